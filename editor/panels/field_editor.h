// Makes the widget that edits one field, such as a number box, a check box or a colour, from the field's type.
#pragma once

#include <QWidget>
#include <functional>
#include <memory>

#include "simcore/level/fields/json.h"
#include "simcore/level/level.h"

namespace grouser {

/// The widget for one plain value.
struct FieldEditor {
  QWidget* widget = nullptr;
  std::function<void(const Json&)> show;
  /// Shows the value that "auto" resolves to, as placeholder text. May be null.
  std::function<void(const Json&)> showAutomatic;

  /// The extra state of a number or vector editor. `numbers` is null for other editors.
  struct Numbers {
    int part = -1;                       ///< The vector component that was edited last, or -1.
    std::function<void(bool)> onDrag;    ///< Called with true when a drag begins, and false when it ends.
    std::function<void(int)> showMixed;  ///< Marks a component that differs across the selection.
  };
  std::shared_ptr<Numbers> numbers;
};

/// Whether a value is edited in one row, rather than as a section of rows.
bool isPlain(const FieldType& type);

/// `commit` is called with what the user entered, which may be out of range. The caller then shows the true value.
FieldEditor makeFieldEditor(const Field& row, const FieldType& type, const Level& level,
                            const std::function<void(const Json&)>& commit);

}  // namespace grouser
