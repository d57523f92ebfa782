#include "editor/panels/inspector.h"

#include <QBoxLayout>
#include <QGridLayout>
#include <QMenu>
#include <QPushButton>
#include <QScrollBar>
#include <QToolButton>

#include "editor/document/commands.h"
#include "editor/document/component_fit.h"
#include "editor/panels/curve_editor.h"
#include "editor/panels/style.h"
#include "importers/files/files.h"
#include "simcore/core/text.h"
#include "simcore/level/components.h"
#include "simcore/level/record_json.h"
#include "simcore/sim/automatic_values.h"

namespace grouser {
namespace {

constexpr int indentPixels = 10;
constexpr int buttonPixels = 18;

FieldPath operator/(FieldPath path, const std::string& key) {
  path.push_back(key);
  return path;
}

void appendShape(std::string& shape, const Json& json) {
  for (const auto& [key, value] : json.items()) {
    // Leave out whatever is always one row, so that a vector or a reference has the same shape whether set or null.
    const bool isVector = value.is_array() && value.size() == 3 && value[0].is_number_float();
    if (json.is_array()) shape += ',';
    if (!value.is_structured() || isVector) continue;
    shape += key + '(';
    appendShape(shape, value);
    shape += ')';
  }
}

bool appliesIn(const Field& row, const FieldType& type, const Json& record) {
  return applies(row, type.table(), [&](const Field& choice) { return record.value(choice.key, ""); });
}

/// Notes which fields are left out, since a choice that changes them needs new rows.
void appendHiddenFields(std::string& shape, const FieldType& type, const Json& json) {
  if (type.element && type.element->table) {
    for (const Json& item : json) appendHiddenFields(shape, *type.element, item);
  }
  for (std::size_t i = 0; type.table && i < type.table().size(); ++i) {
    const Field& row = type.table()[i];
    if (!appliesIn(row, type, json)) {
      shape += '-' + row.key;
    } else if (json.contains(row.key)) {
      appendHiddenFields(shape, *row.type, json[row.key]);
    }
  }
  shape += ';';
}

bool isVariant(const FieldType& type) {
  return type.table && std::ranges::any_of(type.table(), [&](const Field& row) {
           return !row.uses.empty() && row.uses[0].key == "kind" && type.table()[0].key == "kind";
         });
}

const FieldType& typeOf(const Value& value) {
  if (valueAs<AssetEntry>(value)) return fieldType<AssetEntry>();
  if (valueAs<LevelSettings>(value)) return fieldType<LevelSettings>();
  return valueAs<Terrain>(value) ? fieldType<TerrainLayout>() : fieldType<Entity>();
}

Json defaultsFor(const Level& level, const Value& value) {
  const Entity* entity = valueAs<Prefab>(value) ? valueAs<Prefab>(value) : valueAs<Entity>(value);
  if (!entity) return valueAs<LevelSettings>(value) ? toJson(LevelSettings()) : Json();
  Entity fresh;
  for (const Entity::Component& component : entity->components) fresh.put(*component.type, component.type->make());
  if (const Prefab* prefab = level.prefab(entity->prefab)) {
    for (const Entity::Component& component : prefab->components) fresh.put(*component.type, component.settings);
  }
  return entityToJson(fresh);
}

}  // namespace

Inspector::Inspector(Document& document, std::string component)
    : document_(document), component_(std::move(component)) {
  setWidgetResizable(true);
  setFrameShape(NoFrame);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);  // Otherwise every button would shift as it came and went.
  connect(&document, &Document::selectionChanged, this, &Inspector::refresh);
  connect(&document, &Document::edited, this, &Inspector::refresh);
  connect(&document, &Document::replaced, this, [this] { shape_.clear(), refresh(); });
  refresh();
}

void Inspector::showEntity(Id id) {
  shown_ = id;
  refresh();
}

int Inspector::indentOf(const FieldPath& path) const {
  // The fields of a lone component begin at the margin, and those of its lists' items only one step in.
  const int depth = static_cast<int>(path.size()) - 1;
  return indentPixels * (component_.empty() ? depth : depth > 1 && path.back() != "kind");
}

void Inspector::refresh() {
  constexpr std::size_t mostCompared = 200;
  const Level& level = document_.level();
  std::vector<Id> subjects = component_.empty() ? document_.selection() : std::vector{shown_};
  if (!component_.empty() && !level.entity(shown_)) subjects.clear();
  if (subjects.size() > 1) std::erase_if(subjects, [&](Id id) { return !level.entity(id); });
  if (subjects.empty()) subjects = {settingsId};
  const Value first = level.value(subjects[0]);
  record_ = recordToJson(first);
  others_.clear();
  for (std::size_t i = 1; i < subjects.size(); ++i) {
    const Entity& other = *level.entity(subjects[i]);
    if (i < mostCompared) others_.push_back(entityToJson(other));
    for (const ComponentType& component : componentTypes()) {
      if (!other.find(*component.type)) record_.erase(component.key);
    }
  }
  defaults_ = defaultsFor(level, first);
  std::string shape;
  appendShape(shape, record_);
  for (const ComponentType& component : componentTypes()) {
    if (record_.contains(component.key)) appendHiddenFields(shape, *component.type, record_[component.key]);
  }
  // A drag may fill an empty list, and its plot must outlive the drag.
  if (subjects != subjects_ || (shape != shape_ && !draggingCurve_)) {
    subjects_ = subjects;
    shape_ = shape;
    rebuild();
  }
  const Entity* entity = subjects.size() == 1 ? valueAs<Entity>(first) : nullptr;
  automatic_ = entity ? entityToJson(withAutomaticValues(level, document_.models(), *entity)) : Json();
  for (const Row& row : rows_) showRow(row, automatic_);
  for (const auto& show : curves_) show();
}

void Inspector::showRow(const Row& row, const Json& automatic) const {
  const auto valueIn = [&](const Json& record) {
    return findField(record, row.path) ? *findField(record, row.path) : Json();
  };
  const Json value = valueIn(record_);
  row.editor.show(value);
  if (row.editor.showAutomatic) row.editor.showAutomatic(valueIn(automatic));
  bool mixed = false;
  for (const Json& other : others_) {
    const Json theirs = valueIn(other);
    if (theirs == value) continue;
    mixed = true;
    const bool byParts = value.is_array() && theirs.is_array();
    for (int part = 0; part < (value.is_array() ? 3 : 1) && row.editor.numbers; ++part) {
      if (!byParts || value[part] != theirs[part]) row.editor.numbers->showMixed(part);
    }
  }
  QFont font = row.label->font();
  font.setItalic(mixed);
  row.label->setFont(font);
  if (row.reset) row.reset->setVisible(defaultOf(row.path) && (mixed || value != *defaultOf(row.path)));
}

const Json* Inspector::defaultOf(const FieldPath& path) const {
  const bool isOwn =
      path.back() == "name" || path.back() == "path" || path.back() == "asset" || path == FieldPath{"position"};
  return isOwn ? nullptr : findField(defaults_, path);
}

void Inspector::commit(const FieldPath& path, const Json& value) {
  // The lists of several entities may differ in length, so each gets the whole of the list that is shown.
  for (std::size_t i = 2; subjects_.size() > 1 && i < path.size(); ++i) {
    const FieldPath above(path.begin(), path.begin() + static_cast<std::ptrdiff_t>(i));
    const Json* list = findField(record_, above);
    const auto differs = [&](const Json& other) {
      return !findField(other, above) || findField(other, above)->size() != list->size();
    };
    if (!list || !list->is_array() || std::ranges::none_of(others_, differs)) continue;
    Json changed = record_;
    changed[Json::json_pointer('/' + joined(path, "/"))] = value;
    return commit(above, Json(*findField(changed, above)));
  }
  if (const Result<> done = changeField(document_, subjects_, path, value); !done)
    Q_EMIT refused("Not changed: " + toQt(done.error()) + ".");
  refresh();
}

void Inspector::rebuild() {
  const int scrolled = verticalScrollBar()->value();
  rows_.clear();
  curves_.clear();
  if (std::exchange(draggingCurve_, false)) document_.holdGesture(false);
  if (QWidget* old = widget()) {
    // Delete the old widgets later, since one of them may be the caller. Block their signals, so that half-typed text
    // is not committed to the new selection.
    for (QWidget* child : old->findChildren<QWidget*>()) child->blockSignals(true);
    takeWidget()->deleteLater();
  }
  auto* page = new QWidget;
  auto* column = new QVBoxLayout(page);
  column->setContentsMargins(6, 6, 6, 6);
  column->addLayout(grid_ = new QGridLayout);
  column->addStretch();
  grid_->setVerticalSpacing(3);
  grid_->setColumnStretch(1, 1);
  const Value value = document_.level().value(subjects_[0]);
  const auto say = [&](const QString& text) { grid_->addWidget(plainLabel(text, true), 0, 0, 1, 2); };
  if (subjects_.size() > 1)
    say(QString("%1 entities. A change goes to all; italics mark where they differ.").arg(subjects_.size()));
  if (valueAs<Prefab>(value)) say("A change goes to each instance that has not overridden that field.");
  if (component_.empty()) {
    if (subjects_[0] == settingsId) say("The level's own settings.");
    if (value.index() != 0) addFields(typeOf(value), {});
    if (valueAs<Entity>(value) || valueAs<Prefab>(value)) addComponents();
  } else if (record_.contains(component_)) {
    const Field& name = *std::ranges::find(Entity::fields(), "name", &Field::key);
    addValue("Name", name, *name.type, {name.key});
    addFields(*findComponentType(component_)->type, {component_});
  }
  setWidget(page);
  verticalScrollBar()->setValue(scrolled);
}

void Inspector::addFields(const FieldType& type, const FieldPath& path) {
  for (const Field& row : type.table()) {
    const bool isOwnId = row.type->kind == FieldKind::Id && row.target == Target::Self;
    // The outliner has the switches for hiding and locking, and the Edit menu the commands for prefabs.
    const bool elsewhere =
        &type == &fieldType<Entity>() &&
        (row.key == "hidden" || row.key == "locked" || (row.key != "name" && document_.level().prefab(subjects_[0])));
    const bool isHeading = isVariant(type) && &row == type.table().data();
    if (!isOwnId && !elsewhere && !isHeading && appliesIn(row, type, *findField(record_, path)))
      addValue(titleOf(row.key), row, *row.type, path / row.key);
  }
}

void Inspector::addVariant(const QString& title, const FieldType& type, const FieldPath& path,
                           const std::function<void()>& remove) {
  const Field& kind = type.table()[0];
  grid_->setRowMinimumHeight(grid_->rowCount(), 4);
  addValue(title, kind, *kind.type, path / kind.key, remove);
  rows_.back().label->setStyleSheet("font-weight: bold");
  addFields(type, path);
}

void Inspector::addPickButton(QHBoxLayout& line, const Field& row, const FieldPath& path) {
  auto* button = static_cast<QToolButton*>(addButton(line, {}, "Pick it in the view", [this, &row, path] {
    document_.requestPick({{&row, [this, path](Id id) { commit(path, id.value); }}});
  }));
  button->setIcon(iconNamed("pick"));
  button->setFixedWidth(buttonPixels + 6);
  button->setObjectName("pick " + toQt(joined(path, ".")));
}

void Inspector::addValue(const QString& title, const Field& row, const FieldType& type, const FieldPath& path,
                         const std::function<void()>& remove) {
  if (isVariant(type)) return addVariant(title, type, path, remove);
  if (type.kind == FieldKind::List && isVariant(*type.element)) return addList(row, type, path);
  if (!isPlain(type)) {
    const Json& value = *findField(record_, path);
    const bool isList = type.kind == FieldKind::List;
    // Points and waypoints are each entity's own, so it makes no sense to give several entities the same.
    if (isList && subjects_.size() > 1 && (row.key == "points" || row.key == "waypoints" || row.key == "list")) return;
    const bool small = !row.isFolded && (!isList || value.size() <= 2);
    // A list's plot stands in for it, and so shows even while the list is folded.
    if (isList) addCurve(type, path);
    if (!addHeading(isList ? QString("%1 (%2)").arg(title).arg(value.size()) : title, row.help, path, small, remove))
      return;
    if (!isList) addCurve(type, path);
    return isList ? addList(row, type, path) : addFields(type, path);
  }
  const FieldEditor editor =
      makeFieldEditor(row, type, document_.level(), [this, path, index = rows_.size()](const Json& value) {
        // With several entities selected, set only the edited component of a vector, so that each keeps its others.
        const int part = subjects_.size() > 1 && value.is_array() && findField(record_, path)->is_array()
                             ? rows_.at(index).editor.numbers->part
                             : -1;
        part < 0 ? commit(path, value) : commit(path / std::to_string(part), value[part]);
      });
  if (editor.numbers) editor.numbers->onDrag = [this](bool begins) { document_.holdGesture(begins); };
  editor.widget->setObjectName(toQt(joined(path, ".")));
  editor.widget->setToolTip(plainTip(row.help));
  QLabel* label = plainLabel(title);
  label->setIndent(indentOf(path));
  label->setToolTip(editor.widget->toolTip());
  auto* line = new QHBoxLayout;
  line->setSpacing(0);
  line->addWidget(editor.widget, 1);
  if (type.kind == FieldKind::Id && row.target != Target::Self) addPickButton(*line, row, path);
  QWidget* reset = nullptr;
  if (remove) {
    addButton(*line, "×", "Remove", remove);
  } else if (defaultOf(path)) {
    reset = addButton(*line, "↺", "Back to the default, or to the prefab's",
                      [this, path] { commit(path, Json(*defaultOf(path))); });
    reset->setObjectName("reset " + editor.widget->objectName());
    QSizePolicy policy = reset->sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    reset->setSizePolicy(policy);
  } else {
    line->addSpacing(buttonPixels);
  }
  const int place = grid_->rowCount();
  grid_->addWidget(label, place, 0);
  grid_->addLayout(line, place, 1);
  rows_.push_back({path, editor, label, reset});
}

void Inspector::addCurve(const FieldType& type, const FieldPath& path) {
  const CurveKind* kind = curveKindOf(type);
  if (!kind) return;
  auto* editor = new CurveEditor;
  editor->setObjectName("curve " + toQt(joined(path, ".")));
  editor->onDrag = [this](bool begins) {
    document_.holdGesture(draggingCurve_ = begins);
    refresh();
  };
  editor->onMove = [this, kind, path](int handle, const Vec2& place) {
    if (draggingCurve_ && findField(automatic_, path))
      commit(path, kind->drag(*findField(record_, path), *findField(automatic_, path), handle, place));
  };
  grid_->addWidget(editor, grid_->rowCount(), 0, 1, 2);
  curves_.emplace_back([this, editor, kind, path] {
    // Its values stay automatic for a prefab, for several entities, and for a vehicle that cannot drive.
    const Json* shown = findField(automatic_, path);
    const bool isKnown = shown && !shown->empty() && std::ranges::none_of(*shown, &Json::is_null);
    editor->setVisible(isKnown);
    if (isKnown) editor->showPlot(kind->plot(*shown));
  });
}

void Inspector::addList(const Field& row, const FieldType& type, const FieldPath& path) {
  const bool ofVariants = isVariant(*type.element);
  for (std::size_t i = 0; i < findField(record_, path)->size(); ++i) {
    addValue(ofVariants ? titleOf(row.key) : QString::number(i + 1), row, *type.element, path / std::to_string(i),
             [this, path, i] {
               Json list = *findField(record_, path);
               list.erase(i);
               commit(path, list);
             });
  }
  auto* line = new QHBoxLayout;
  line->addStretch();
  QWidget* add =
      addButton(*line, ofVariants ? "+ " + titleOf(row.key) : "+", "Add one", [this, path, &type, ofVariants] {
        Json list = *findField(record_, path);
        // Copy the last element, so that a new waypoint, for example, starts at the road's end.
        list.push_back(list.empty() || ofVariants ? toJson(type.element->make().get(), *type.element) : list.back());
        if (list.back().contains("id")) list.back().erase("id");
        commit(path, list);
      });
  add->setObjectName("add " + toQt(joined(path, ".")));
  if (ofVariants) add->setFixedWidth(3 * buttonPixels);
  grid_->addLayout(line, grid_->rowCount(), 1);
}

void Inspector::addComponents() {
  auto* add = new QPushButton("Add component");
  auto* menu = new QMenu(add);
  for (const ComponentType& component : componentTypes()) {
    const FieldPath path{component.key};
    if (!record_.contains(component.key)) {
      const Value first = document_.level().value(subjects_[0]);
      if (!canTake(document_.level(), valueAs<Entity>(first) ? *valueAs<Entity>(first) : *valueAs<Prefab>(first),
                   component.key))
        continue;
      menu->addAction(titleOf(component.key), this, [this, path] {
        std::vector<Id> lacking = subjects_;
        std::erase_if(lacking, [&](Id id) { return recordToJson(document_.level().value(id)).contains(path[0]); });
        changeField(document_, lacking, path, Json::object());
      });
    } else if (addHeading(titleOf(component.key), component.help, path, true, [this, path] { commit(path, Json()); })) {
      addFields(*component.type, path);
    }
  }
  add->setMenu(menu);
  grid_->addWidget(add, grid_->rowCount(), 0, 1, 2);
}

bool Inspector::addHeading(const QString& title, const std::string& help, const FieldPath& path, bool openAtFirst,
                           const std::function<void()>& remove) {
  const bool open = opened_.try_emplace(path, openAtFirst).first->second;
  auto* toggle = new QPushButton((open ? "▾ " : "▸ ") + title);
  toggle->setToolTip(plainTip(help));
  toggle->setFocusPolicy(Qt::NoFocus);
  toggle->setStyleSheet(
      path.size() == 1 ? "text-align: left; border: none; padding: 4px; font-weight: bold; background: palette(button)"
                       : "text-align: left; border: none; padding: 3px 0");
  connect(toggle, &QPushButton::clicked, this, [this, path, open] {
    opened_[path] = !open;
    shape_.clear();
    refresh();
  });
  auto* line = new QHBoxLayout;
  line->setSpacing(0);
  line->addSpacing(indentOf(path));
  line->addWidget(toggle, 1);
  if (remove) addButton(*line, "×", "Remove", remove);
  grid_->addLayout(line, grid_->rowCount(), 0, 1, 2);
  return open;
}

QWidget* Inspector::addButton(QHBoxLayout& row, const QString& text, const QString& tip,
                              const std::function<void()>& action) {
  auto* button = new QToolButton;
  button->setText(text);
  button->setToolTip(tip);
  button->setAutoRaise(true);
  connect(button, &QToolButton::clicked, this, action);
  button->setFixedWidth(buttonPixels);
  button->setFocusPolicy(Qt::NoFocus);
  row.addWidget(button);
  return button;
}

}  // namespace grouser
