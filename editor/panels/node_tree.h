// The Nodes panel: the selected model's nodes and bones as a tree, each with its role in the rig.
#pragma once

#include <QTreeWidget>
#include <memory>
#include <vector>

#include "editor/document/document.h"

namespace grouser {

class NodeTree : public QTreeWidget {
  Q_OBJECT

 public:
  explicit NodeTree(Document& document);

 Q_SIGNALS:
  void nodeClicked(int node);
  void nodeHovered(int node);

 private:
  void refresh();

  Document& document_;
  std::shared_ptr<const RiggedModel> shown_;
  std::vector<QTreeWidgetItem*> items_;
};

}  // namespace grouser
