// A one-row form for the plain fields of a struct that is not part of the level, such as a brush's settings.
#pragma once

#include <QWidget>
#include <functional>
#include <vector>

#include "editor/panels/field_editor.h"

namespace grouser {

class RecordForm : public QWidget {
  Q_OBJECT

 public:
  RecordForm(void* record, const FieldType& type, const Level& level);

  /// Shows the struct's current values. Call this after changing the struct from outside the form.
  void refresh();

 Q_SIGNALS:
  void changed();
  void refused(const QString& reason);

 private:
  std::vector<std::function<void()>> shows_;
};

}  // namespace grouser
