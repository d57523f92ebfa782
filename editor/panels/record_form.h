#pragma once

#include <QWidget>
#include <functional>
#include <vector>

#include "editor/panels/field_editor.h"

namespace grouser {

/// Edits the plain fields of a struct that is no part of the level, such as a brush. Its rows stand side by side.
class RecordForm : public QWidget {
  Q_OBJECT

 public:
  RecordForm(void* record, const FieldType& type, const Level& level);

  /// After the struct has been changed from outside.
  void refresh();

 Q_SIGNALS:
  void changed();
  void refused(const QString& reason);

 private:
  std::vector<std::function<void()>> shows_;
};

}  // namespace grouser
