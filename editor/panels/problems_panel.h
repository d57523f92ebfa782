#pragma once

#include <QListWidget>
#include <QTimer>

#include "editor/document/document.h"

namespace grouser {

/// What `grouser check` reports. A click selects what a problem is about.
class ProblemsPanel : public QListWidget {
  Q_OBJECT

 public:
  explicit ProblemsPanel(Document& document);

 private:
  void refresh();

  Document& document_;
  QTimer pause_;  ///< The whole level is checked, so only once the edits have stopped.
};

}  // namespace grouser
