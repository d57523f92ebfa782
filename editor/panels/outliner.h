#pragma once

#include <QTreeWidget>
#include <unordered_map>

#include "editor/document/document.h"

namespace grouser {

/// Everything in the level, as a tree that shares the document's selection.
class Outliner : public QTreeWidget {
  Q_OBJECT

 public:
  explicit Outliner(Document& document);

 private:
  void rebuild();
  void follow(const Edit& edit);
  /// Makes, moves or renames the row of an entity or an asset.
  QTreeWidgetItem* place(Id id);
  void showSelection();

  Document& document_;
  QTreeWidgetItem* models_ = nullptr;
  std::unordered_map<Id, QTreeWidgetItem*> items_;
  bool syncing_ = false;
};

}  // namespace grouser
