#include "editor/panels/outliner.h"

#include <QDropEvent>
#include <QHeaderView>
#include <QLineEdit>
#include <QMimeData>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <map>

#include "editor/document/arrange.h"
#include "editor/document/commands.h"
#include "editor/panels/style.h"
#include "importers/files/files.h"
#include "simcore/level/camera_settings.h"
#include "simcore/level/mission/course_settings.h"
#include "simcore/level/mission/rule_settings.h"
#include "simcore/level/record_json.h"
#include "simcore/level/road_settings.h"
#include "simcore/level/row_settings.h"

namespace grouser {
namespace {

const char* const playerMark = "  (player)";

bool showMatches(QTreeWidgetItem& item, const QString& text) {
  bool below = false;
  for (int i = 0; i < item.childCount(); ++i) below |= showMatches(*item.child(i), text);
  const bool shown = below || item.text(0).contains(text, Qt::CaseInsensitive);
  item.setHidden(!shown);
  if (below && !text.isEmpty()) item.setExpanded(true);
  return shown;
}

Id idOf(const QTreeWidgetItem* item) { return {item->data(0, Qt::UserRole).toULongLong()}; }

QString iconFor(const Entity& entity) {
  if (const RigKind kind = vehicleKind(entity); kind != RigKind::None)
    return kind == RigKind::Tracked ? "tank" : kind == RigKind::Wheeled ? "car" : "person";
  if (entity.get<RoadSettings>() || entity.get<JunctionSettings>()) return "road";
  if (entity.get<FollowCameraSettings>()) return "camera";
  if (entity.get<ZoneSettings>()) return "zone";
  if (entity.get<RouteSettings>() || entity.get<RaceSettings>()) return "route";
  if (entity.get<RuleSettings>()) return "rule";
  if (entity.get<WaterSettings>()) return "water";
  if (entity.get<RowSettings>()) return "row";
  return entity.prefab ? "prefab" : entity.components.empty() ? "group" : "mesh";
}

}  // namespace

Outliner::Outliner(Document& document) : document_(document) {
  setHeaderHidden(true);
  setUniformRowHeights(true);
  setSelectionMode(ExtendedSelection);
  setColumnCount(3);
  header()->setStretchLastSection(false);
  header()->setMinimumSectionSize(20);
  header()->setSectionResizeMode(0, QHeaderView::Stretch);
  for (const int column : {1, 2}) header()->resizeSection(column, 22);
  setEditTriggers(NoEditTriggers);
  setDragDropMode(DragDrop);
  setExpandsOnDoubleClick(false);
  connect(this, &QTreeWidget::itemClicked, this, [this](const QTreeWidgetItem* item, int column) {
    bool Entity::*const flag = column == 1 ? &Entity::hidden : &Entity::locked;
    if (const Entity* entity = document_.level().entity(idOf(item)); entity && column > 0)
      setFlag(document_, {entity->id}, flag, !(entity->*flag));
  });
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
  prefabs_ = addFixed("Prefabs", "prefab", {});
  for (QTreeWidgetItem* folder : {models_, prefabs_}) folder->setFlags(Qt::ItemIsEnabled);
  for (const auto& [id, prefab] : document_.level().prefabs()) place(id);
  for (const auto& [id, asset] : document_.level().assets()) place(id);
  for (const auto& [id, entity] : document_.level().entities()) place(id);
  search(searched_);
}

QTreeWidgetItem* Outliner::place(Id id) {
  const Level& level = document_.level();
  const Entity* entity = level.entity(id);
  const Prefab* prefab = level.prefab(id);
  if (!entity && !prefab && !level.asset(id)) return nullptr;
  QTreeWidgetItem* parent = entity ? invisibleRootItem() : prefab ? prefabs_ : models_;
  if (entity && level.entity(entity->parent)) parent = place(entity->parent);
  // A part is made after its parent, and a file that says otherwise must not make this recurse for ever.
  if (prefab && prefab->parent < id && level.prefab(prefab->parent)) parent = place(prefab->parent);
  QTreeWidgetItem*& item = items_[id];
  if (!item) item = new QTreeWidgetItem;
  QTreeWidgetItem* current = item->parent() ? item->parent() : item->treeWidget() ? invisibleRootItem() : nullptr;
  if (current != parent) {
    if (current) current->removeChild(item);
    // Keep siblings in order of id, so that undo puts a row back where it was.
    const int first = parent == invisibleRootItem() ? indexOfTopLevelItem(prefabs_) + 1 : 0;
    int row = parent->childCount();
    while (row > first && idOf(parent->child(row - 1)) > id) --row;
    parent->insertChild(row, item);
    if (current && std::ranges::count(document_.selection(), id)) setCurrentItem(item);
  }
  item->setData(0, Qt::UserRole, QVariant::fromValue<qulonglong>(id.value));
  const std::string& name = entity ? entity->name : prefab ? prefab->name : level.asset(id)->name;
  item->setText(0, toQt(name) + (id == level.settings().player ? playerMark : ""));
  item->setIcon(0, iconNamed(entity ? iconFor(*entity) : prefab ? "prefab" : "mesh"));
  item->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsEditable |
                 (entity ? Qt::ItemIsDragEnabled | Qt::ItemIsDropEnabled : Qt::NoItemFlags));
  if (!entity) return item;
  item->setIcon(1, iconNamed(entity->hidden ? "hidden" : "shown"));
  item->setIcon(2, iconNamed(entity->locked ? "locked" : "unlocked"));
  item->setToolTip(1, "Hide or show");
  item->setToolTip(2, "Lock or unlock");
  return item;
}

void Outliner::follow(const Edit& edit) {
  // Moving or removing one row takes Qt time proportional to the row count, so rebuild the tree if many rows move.
  constexpr std::ptrdiff_t fewRows = 20;
  const auto movesRow = [](const Change& change) {
    const auto* before = valueAs<Entity>(change.before);
    const auto* after = valueAs<Entity>(change.after);
    return change.before.index() != change.after.index() || (before && after && before->parent != after->parent);
  };
  if (std::ranges::count_if(edit.changes, movesRow) > fewRows) {
    std::vector<Id> expanded;
    for (const auto& [id, item] : items_) {
      if (item->childCount() > 0 && item->isExpanded()) expanded.push_back(id);
    }
    const std::array folders{models_->isExpanded(), prefabs_->isExpanded()};
    const int scrolled = verticalScrollBar()->value();
    rebuild();
    models_->setExpanded(folders[0]);
    prefabs_->setExpanded(folders[1]);
    for (const Id id : expanded) {
      if (items_.contains(id)) items_[id]->setExpanded(true);
    }
    verticalScrollBar()->setValue(scrolled);
    return showSelection();
  }
  const QScopedValueRollback guard(syncing_, true);
  // Block the model's signals in a bulk change: each signal would make the view search for its row.
  const bool isBulk = std::ssize(edit.changes) > fewRows && std::ranges::none_of(edit.changes, movesRow);
  model()->blockSignals(isBulk);
  std::vector<QTreeWidgetItem*> gone;
  for (const Change& change : edit.changes) {
    if (const auto* before = valueAs<LevelSettings>(change.before)) {
      place(before->player);
      place(document_.level().settings().player);
    } else if (!place(change.id) && change.after.index() == 0 && items_.contains(change.id)) {
      gone.push_back(items_.extract(change.id).mapped());
    }
  }
  model()->blockSignals(false);
  if (isBulk) viewport()->update();
  // Detach the children first: deleting a row deletes its children, which may also be in `gone`.
  for (QTreeWidgetItem* item : gone) item->takeChildren();
  qDeleteAll(gone);
  if (!searched_.isEmpty()) search(searched_);
}

void Outliner::showSelection() {
  if (syncing_) return;
  const QScopedValueRollback guard(syncing_, true);
  const std::vector<Id>& ids = document_.selection();
  // Select adjacent rows as one range, since Qt compares each new range with every existing one.
  std::map<QTreeWidgetItem*, std::vector<int>> rowsByParent;
  for (const Id id : ids) {
    if (const auto item = items_.find(id); item != items_.end())
      rowsByParent[item->second->parent()].push_back(indexFromItem(item->second).row());
  }
  QItemSelection ranges;
  for (auto& [parent, rows] : rowsByParent) {
    std::ranges::sort(rows);
    const QModelIndex above = parent ? indexFromItem(parent) : QModelIndex();
    for (std::size_t first = 0, last = 0; first < rows.size(); first = ++last) {
      while (last + 1 < rows.size() && rows[last + 1] <= rows[last] + 1) ++last;
      ranges.select(model()->index(rows[first], 0, above), model()->index(rows[last], columnCount() - 1, above));
    }
    if (parent) scrollTo(model()->index(rows[0], 0, above));  // Scrolling to a row expands its ancestors.
  }
  clearSelection();
  selectionModel()->select(ranges, QItemSelectionModel::Select);
  if (ids.empty() || !items_.contains(ids.back())) return;
  setCurrentItem(items_[ids.back()], 0, QItemSelectionModel::NoUpdate);
  scrollToItem(items_[ids.back()]);
}

void Outliner::search(const QString& text) {
  searched_ = text;
  for (int i = 0; i < topLevelItemCount(); ++i) showMatches(*topLevelItem(i), text.trimmed());
}

void Outliner::renameCurrent() {
  if (!currentItem() || !(currentItem()->flags() & Qt::ItemIsEditable)) return;
  setFocus();
  editItem(currentItem());
  if (auto* line = qobject_cast<QLineEdit*>(indexWidget(currentIndex().siblingAtColumn(0)))) {
    line->setText(toQt(recordToJson(document_.level().value(idOf(currentItem())))["name"].get<std::string>()));
    line->setProperty("id", currentItem()->data(0, Qt::UserRole));
    line->selectAll();
  }
}

void Outliner::commitData(QWidget* editor) {
  const QString name = static_cast<QLineEdit*>(editor)->text().trimmed();
  if (!name.isEmpty()) changeField(document_, Id{editor->property("id").toULongLong()}, {"name"}, name.toStdString());
}

void Outliner::startDrag(Qt::DropActions /*actions*/) { QTreeWidget::startDrag(Qt::CopyAction); }

void Outliner::dropEvent(QDropEvent* event) {
  if (event->mimeData()->hasUrls()) return event->ignore();
  const QTreeWidgetItem* over = itemAt(event->position().toPoint());
  const Entity* target = over ? document_.level().entity(idOf(over)) : nullptr;
  const bool between = dropIndicatorPosition() == AboveItem || dropIndicatorPosition() == BelowItem;
  reparent(document_, document_.selection(), !target ? Id() : between ? target->parent : target->id);
  setState(NoState);
  viewport()->update();
  event->accept();
}

}  // namespace grouser
