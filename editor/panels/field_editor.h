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
  /// Says what *auto* comes to. It may be null.
  std::function<void(const Json&)> showAutomatic;

  /// What a number's editor has besides. It is null for the others.
  struct Numbers {
    int part = -1;                       ///< Of a vector: which was entered last.
    std::function<void(bool)> onDrag;    ///< Told as a drag of a number begins and ends.
    std::function<void(int)> showMixed;  ///< Blanks a part in which the selected things differ.
  };
  std::shared_ptr<Numbers> numbers;
};

/// Whether a value is edited in one row, rather than as a section of rows.
bool isPlain(const FieldType& type);

/// `commit` is called with what the user entered, which may be out of range. The caller then shows the true value.
FieldEditor makeFieldEditor(const Field& row, const FieldType& type, const Level& level,
                            const std::function<void(const Json&)>& commit);

}  // namespace grouser
