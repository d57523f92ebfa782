#include "editor/panels/outliner.h"

#include <QScopedValueRollback>

#include "editor/panels/style.h"
#include "importers/files/files.h"
#include "simcore/level/camera_settings.h"
#include "simcore/level/road_settings.h"

namespace grouser {
namespace {

Id idOf(const QTreeWidgetItem* item) { return {item->data(0, Qt::UserRole).toULongLong()}; }

QString iconFor(const Entity& entity) {
  if (const RigKind kind = vehicleKind(entity); kind != RigKind::None)
    return kind == RigKind::Tracked ? "tank" : kind == RigKind::Wheeled ? "car" : "person";
  if (entity.get<RoadSettings>() || entity.get<JunctionSettings>()) return "road";
  if (entity.get<FollowCameraSettings>()) return "camera";
  return entity.components.empty() ? "group" : "mesh";
}

}  // namespace

Outliner::Outliner(Document& document) : document_(document) {
  setHeaderHidden(true);
  setUniformRowHeights(true);
  setSelectionMode(ExtendedSelection);
  connect(&document, &Document::replaced, this, &Outliner::rebuild);
  connect(&document, &Document::edited, this, &Outliner::follow);
  connect(&document, &Document::selectionChanged, this, &Outliner::showSelection);
  connect(this, &QTreeWidget::itemSelectionChanged, this, [this] {
    if (syncing_) return;
    std::vector<Id> ids;
    for (const QTreeWidgetItem* item : selectedItems()) ids.push_back(idOf(item));
    const QScopedValueRollback guard(syncing_, true);
    document_.select(std::move(ids));
  });
  rebuild();
}

void Outliner::rebuild() {
  const QScopedValueRollback guard(syncing_, true);
  clear();
  items_.clear();
  const auto addFixed = [&](const QString& text, const QString& icon, Id id) {
    auto* item = new QTreeWidgetItem(this, {text});
    item->setIcon(0, iconNamed(icon));
    item->setData(0, Qt::UserRole, QVariant::fromValue<qulonglong>(id.value));
    return id ? items_[id] = item : item;
  };
  addFixed("Level", "level", settingsId);
  addFixed("Terrain", "terrain", terrainId);
  models_ = addFixed("Models", "group", {});
  models_->setFlags(Qt::ItemIsEnabled);
  for (const auto& [id, asset] : document_.level().assets()) place(id);
  for (const auto& [id, entity] : document_.level().entities()) place(id);
}

QTreeWidgetItem* Outliner::place(Id id) {
  const Level& level = document_.level();
  const Entity* entity = level.entity(id);
  if (!entity && !level.asset(id)) return nullptr;
  QTreeWidgetItem* parent = entity ? invisibleRootItem() : models_;
  if (entity && level.entity(entity->parent)) parent = place(entity->parent);
  QTreeWidgetItem*& item = items_[id];
  if (!item) item = new QTreeWidgetItem;
  QTreeWidgetItem* current = item->parent() ? item->parent() : item->treeWidget() ? invisibleRootItem() : nullptr;
  if (current != parent) {
    if (current) current->removeChild(item);
    // In the order of their ids, so that undo puts a row back where it was.
    const int first = parent == invisibleRootItem() ? indexOfTopLevelItem(models_) + 1 : 0;
    int row = parent->childCount();
    while (row > first && idOf(parent->child(row - 1)) > id) --row;
    parent->insertChild(row, item);
    if (current && std::ranges::count(document_.selection(), id)) setCurrentItem(item);
  }
  item->setData(0, Qt::UserRole, QVariant::fromValue<qulonglong>(id.value));
  item->setText(
      0, toQt(entity ? entity->name : level.asset(id)->name) + (id == level.settings().player ? "  (player)" : ""));
  item->setIcon(0, iconNamed(entity ? iconFor(*entity) : "mesh"));
  return item;
}

void Outliner::follow(const Edit& edit) {
  const QScopedValueRollback guard(syncing_, true);
  std::vector<QTreeWidgetItem*> gone;
  for (const Change& change : edit.changes) {
    if (const auto* before = valueAs<LevelSettings>(change.before)) {
      place(before->player);
      place(document_.level().settings().player);
    } else if (!place(change.id) && change.after.index() == 0 && items_.contains(change.id)) {
      gone.push_back(items_.extract(change.id).mapped());
    }
  }
  // A row deletes the rows below it, so each is emptied first.
  for (QTreeWidgetItem* item : gone) item->takeChildren();
  qDeleteAll(gone);
}

void Outliner::showSelection() {
  if (syncing_) return;
  const QScopedValueRollback guard(syncing_, true);
  clearSelection();
  for (const Id id : document_.selection()) {
    if (!items_.contains(id)) continue;
    setCurrentItem(items_[id], 0, QItemSelectionModel::Select);
    scrollToItem(items_[id]);
  }
}

}  // namespace grouser
