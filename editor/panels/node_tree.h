#pragma once

#include <QTreeWidget>
#include <memory>
#include <vector>

#include "editor/document/document.h"

namespace grouser {

/// The nodes of the selected model, bones included, each with what the rig makes of it.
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
