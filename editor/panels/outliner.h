// The Outliner panel: everything in the level, as a tree that shares the document's selection.
#pragma once

#include <QTreeWidget>
#include <unordered_map>

#include "editor/document/document.h"

namespace grouser {

class Outliner : public QTreeWidget {
  Q_OBJECT

 public:
  explicit Outliner(Document& document);

  /// Shows only the rows whose names contain `text`, and their ancestors.
  void search(const QString& text);
  void renameCurrent();

 protected:
  void dropEvent(QDropEvent* event) override;
  /// Drags as a copy, so that Qt does not remove the rows. They move when the document reports the edit.
  void startDrag(Qt::DropActions actions) override;
  void commitData(QWidget* editor) override;

 private:
  void rebuild();
  void follow(const Edit& edit);
  /// Makes, moves or renames the row of an entity, an asset or a prefab.
  QTreeWidgetItem* place(Id id);
  void showSelection();

  Document& document_;
  QTreeWidgetItem* models_ = nullptr;
  QTreeWidgetItem* prefabs_ = nullptr;
  QString searched_;
  std::unordered_map<Id, QTreeWidgetItem*> items_;
  bool syncing_ = false;
};

}  // namespace grouser
