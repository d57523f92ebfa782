// The Materials panel: lists the selected model's materials, and edits the overrides of the chosen one.
#pragma once

#include <QWidget>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "editor/document/document.h"
#include "editor/panels/field_editor.h"

class QLabel;
class QListWidget;

namespace grouser {

class MaterialsPanel : public QWidget {
  Q_OBJECT

 public:
  explicit MaterialsPanel(Document& document);

 Q_SIGNALS:
  void refused(const QString& reason);

 private:
  void refresh();
  void showChosen();
  void change(const std::string& key, const Json& value);

  Document& document_;
  std::shared_ptr<const RiggedModel> shown_;
  QListWidget* list_;
  QWidget* fields_;
  QLabel* status_;
  std::vector<std::pair<std::string, FieldEditor>> editors_;
};

}  // namespace grouser
