// The Inspector panel, which edits the fields of the selection.
#pragma once

#include <QScrollArea>
#include <map>
#include <vector>

#include "editor/document/document.h"
#include "editor/panels/field_editor.h"
#include "simcore/level/field_path.h"

class QGridLayout;
class QHBoxLayout;
class QLabel;

namespace grouser {

/// Builds its rows from the field tables. With several entities selected, shows the fields that they all have. Each
/// editor's object name is its field's path.
class Inspector : public QScrollArea {
  Q_OBJECT

 public:
  /// With `component`, it shows only the name and that component, and of the entity given to `showEntity`.
  explicit Inspector(Document& document, std::string component = {});

  void showEntity(Id id);

 Q_SIGNALS:
  void refused(const QString& reason);

 private:
  struct Row {
    FieldPath path;
    FieldEditor editor;
    QLabel* label = nullptr;
    QWidget* reset = nullptr;
  };

  void refresh();
  void rebuild();
  void commit(const FieldPath& path, const Json& value);
  void showRow(const Row& row, const Json& automatic) const;
  /// The value that a field resets to: the prefab's, or else that of a new record. Null if the field cannot be reset.
  const Json* defaultOf(const FieldPath& path) const;

  void addFields(const FieldType& type, const FieldPath& path);
  /// A struct whose `kind` says which of its other fields apply. That choice is its heading.
  void addVariant(const QString& title, const FieldType& type, const FieldPath& path,
                  const std::function<void()>& remove);
  void addValue(const QString& title, const Field& row, const FieldType& type, const FieldPath& path,
                const std::function<void()>& remove = {});
  /// Adds a plot with handles, if a field of that type has one.
  void addCurve(const FieldType& type, const FieldPath& path);
  void addList(const Field& row, const FieldType& type, const FieldPath& path);
  void addComponents();
  void addPickButton(QHBoxLayout& line, const Field& row, const FieldPath& path);
  int indentOf(const FieldPath& path) const;
  /// Returns whether the section is open.
  bool addHeading(const QString& title, const std::string& help, const FieldPath& path, bool openAtFirst,
                  const std::function<void()>& remove);
  QWidget* addButton(QHBoxLayout& row, const QString& text, const QString& tip, const std::function<void()>& action);

  Document& document_;
  std::string component_;
  Id shown_;
  std::vector<Id> subjects_;
  Json record_;  ///< The first subject's JSON, without the components that the others lack.
  std::vector<Json> others_;
  Json defaults_;
  std::string shape_;  ///< The keys and list lengths that the rows were made for.
  QGridLayout* grid_ = nullptr;
  Json automatic_;                             ///< The record with its automatic values filled in, or null.
  std::vector<std::function<void()>> curves_;  ///< Each refreshes one plot.
  bool draggingCurve_ = false;
  std::vector<Row> rows_;
  std::map<FieldPath, bool> opened_;
};

}  // namespace grouser
