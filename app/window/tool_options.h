// The toolbar row that shows the settings of the active tool.
#pragma once

#include <QStackedWidget>

#include "app/window/workspace.h"

namespace grouser {

class ToolOptions : public QStackedWidget {
  Q_OBJECT

 public:
  /// `gizmoActions` are the buttons of the Select tool.
  ToolOptions(Workspace& workspace, const QList<QAction*>& gizmoActions);

 Q_SIGNALS:
  void refused(const QString& reason);
};

}  // namespace grouser
