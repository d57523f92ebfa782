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

/// The fields of what is selected, or those that all the selected entities have, laid out from their field tables. Each
/// editor's object name is its path.
class Inspector : public QScrollArea {
  Q_OBJECT

 public:
  explicit Inspector(Document& document);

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
  /// That of the prefab, or else of a new record. Null for a field that has none to go back to.
  const Json* defaultOf(const FieldPath& path) const;

  void addFields(const FieldType& type, const FieldPath& path);
  void addValue(const QString& title, const Field& row, const FieldType& type, const FieldPath& path,
                const std::function<void()>& remove = {});
  void addList(const Field& row, const FieldType& type, const FieldPath& path);
  void addComponents();
  /// Returns whether the section is open.
  bool addHeading(const QString& title, const std::string& help, const FieldPath& path, bool openAtFirst,
                  const std::function<void()>& remove);
  QWidget* addButton(QHBoxLayout& row, const QString& text, const QString& tip, const std::function<void()>& action);

  Document& document_;
  std::vector<Id> subjects_;
  Json record_;  ///< The first subject's, without what the others lack.
  std::vector<Json> others_;
  Json defaults_;
  std::string shape_;  ///< The keys and list lengths that the rows were made for.
  QGridLayout* grid_ = nullptr;
  std::vector<Row> rows_;
  std::map<FieldPath, bool> opened_;
};

}  // namespace grouser
