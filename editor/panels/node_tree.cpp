#include "editor/panels/node_tree.h"

#include <QHeaderView>
#include <map>
#include <utility>

#include "editor/export/model_report.h"
#include "editor/panels/style.h"
#include "editor/tools/rig_slots.h"
#include "importers/files/files.h"

namespace grouser {

NodeTree::NodeTree(Document& document) : document_(document) {
  setHeaderLabels({"Node", "Role"});
  setUniformRowHeights(true);
  setIndentation(12);
  setMouseTracking(true);
  header()->resizeSection(0, 165);
  const auto nodeOf = [](const QTreeWidgetItem* item) { return item->data(0, Qt::UserRole).toInt(); };
  connect(this, &QTreeWidget::itemClicked, this,
          [=, this](QTreeWidgetItem* item) { Q_EMIT nodeClicked(nodeOf(item)); });
  connect(this, &QTreeWidget::itemEntered, this,
          [=, this](QTreeWidgetItem* item) { Q_EMIT nodeHovered(nodeOf(item)); });
  connect(&document, &Document::selectionChanged, this, &NodeTree::refresh);
  connect(&document, &Document::edited, this, &NodeTree::refresh);
}

void NodeTree::refresh() {
  const std::shared_ptr<const RiggedModel> before =
      std::exchange(shown_, document_.models().find(document_.level(), document_.selectedAsset()));
  if (shown_ == before) return;
  if (!shown_ || !before ||
      !std::ranges::equal(shown_->parted->nodes, before->parted->nodes, {}, &Node::path, &Node::path)) {
    clear();
    items_.clear();
  }
  if (!shown_) return;
  const Model& model = *shown_->parted;
  Rig rig = document_.level().asset(document_.selectedAsset())->rig;
  std::map<std::string, std::string> limbs;
  for (const Side side : bothSides) {
    for (const auto kind : {RigSlot::UpperArm, RigSlot::Forearm, RigSlot::Hand, RigSlot::Foot})
      limbs[*jointOf(rig, {kind, side})] = slotText({kind, side}).substr(4);
  }
  for (int i = 0; i < std::ssize(model.nodes); ++i) {
    const Node& node = model.nodes[i];
    if (i == std::ssize(items_)) {
      items_.push_back(
          new QTreeWidgetItem(node.parent < 0 ? invisibleRootItem() : items_[node.parent], {toQt(node.name)}));
      items_[i]->setIcon(0, iconNamed(node.isBone ? "bone" : model.hasMesh(i) ? "mesh" : "group"));
      items_[i]->setData(0, Qt::UserRole, i);
      items_[i]->setToolTip(0, plainTip(node.path));
      items_[i]->setExpanded(true);
    }
    std::string role = roleText(model, shown_->chassis, i);
    for (const auto& [path, limb] : limbs) role = path == node.path ? limb : role;
    items_[i]->setText(1, toQt(role));
    items_[i]->setToolTip(1, plainTip(role));
  }
}

}  // namespace grouser
