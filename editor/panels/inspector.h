#pragma once

#include <QScrollArea>
#include <map>
#include <vector>

#include "editor/document/document.h"
#include "editor/panels/field_editor.h"
#include "simcore/level/field_path.h"

class QGridLayout;
class QHBoxLayout;

namespace grouser {

/// The fields of what is selected, laid out from their field tables. Each editor's object name is its path.
class Inspector : public QScrollArea {
  Q_OBJECT

 public:
  explicit Inspector(Document& document);

 Q_SIGNALS:
  void refused(const QString& reason);

 private:
  void refresh();
  void rebuild();
  void commit(const FieldPath& path, const Json& value);

  void addFields(const FieldType& type, const FieldPath& path);
  void addValue(const QString& title, const Field& row, const FieldType& type, const FieldPath& path,
                const std::function<void()>& remove = {});
  void addList(const Field& row, const FieldType& type, const FieldPath& path);
  void addComponents(const Entity& entity);
  /// Returns whether the section is open.
  bool addHeading(const QString& title, const std::string& help, const FieldPath& path, bool openAtFirst,
                  const std::function<void()>& remove);
  void addButton(QHBoxLayout& row, const QString& text, const QString& tip, const std::function<void()>& action);

  Document& document_;
  Id subject_;
  Json record_;
  std::string shape_;  ///< The keys and list lengths that the rows were made for.
  QGridLayout* grid_ = nullptr;
  std::vector<std::pair<FieldPath, FieldEditor>> editors_;
  std::map<FieldPath, bool> opened_;
};

}  // namespace grouser
