#include "editor/panels/inspector.h"

#include <QBoxLayout>
#include <QGridLayout>
#include <QMenu>
#include <QPushButton>
#include <QScrollBar>
#include <QToolButton>

#include "editor/document/commands.h"
#include "editor/panels/style.h"
#include "importers/files/files.h"
#include "simcore/base/text.h"
#include "simcore/level/components.h"
#include "simcore/level/record_json.h"
#include "simcore/world/automatic_values.h"

namespace grouser {
namespace {

constexpr int indentPixels = 10;

FieldPath operator/(FieldPath path, const std::string& key) {
  path.push_back(key);
  return path;
}

void appendShape(std::string& shape, const Json& json) {
  for (const auto& [key, value] : json.items()) {
    // A vector, or an automatic value in its place, is one row. So is a reference, set or not.
    const bool isVector = value.is_array() && value.size() == 3 && value[0].is_number_float();
    if (json.is_array()) shape += ',';
    if (!value.is_structured() || isVector) continue;
    shape += key + '(';
    appendShape(shape, value);
    shape += ')';
  }
}

const FieldType& typeOf(const Value& value) {
  if (valueAs<AssetEntry>(value)) return fieldType<AssetEntry>();
  if (valueAs<LevelSettings>(value)) return fieldType<LevelSettings>();
  return valueAs<Terrain>(value) ? fieldType<TerrainLayout>() : fieldType<Entity>();
}

}  // namespace

Inspector::Inspector(Document& document) : document_(document) {
  setWidgetResizable(true);
  setFrameShape(NoFrame);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  connect(&document, &Document::selectionChanged, this, &Inspector::refresh);
  connect(&document, &Document::edited, this, &Inspector::refresh);
  rebuild();
}

void Inspector::refresh() {
  const Id subject = document_.selection().size() == 1 ? document_.selection()[0] : Id();
  record_ = recordToJson(document_.level().value(subject));
  std::string shape = std::to_string(document_.selection().size());
  if (subject) appendShape(shape, record_);
  if (subject != subject_ || shape != shape_) {
    subject_ = subject;
    shape_ = shape;
    rebuild();
  }
  const Entity* entity = document_.level().entity(subject);
  const Json automatic =
      entity ? entityToJson(withAutomaticValues(document_.level(), document_.models(), *entity)) : Json();
  for (const auto& [path, editor] : editors_) {
    const Json* value = findField(record_, path);
    editor.show(value ? *value : Json());
    const Json* filled = findField(automatic, path);
    if (editor.showAutomatic) editor.showAutomatic(filled ? *filled : Json());
  }
}

void Inspector::commit(const FieldPath& path, const Json& value) {
  if (const Result<> done = changeField(document_, subject_, path, value); !done) {
    Q_EMIT refused("Not changed: " + toQt(done.error()) + ".");
  }
  refresh();
}

void Inspector::rebuild() {
  const int scrolled = verticalScrollBar()->value();
  editors_.clear();
  if (QWidget* old = widget()) {
    // It may be one of these widgets that is calling, and what is half typed in them is not for the next subject.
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
  const Value value = document_.level().value(subject_);
  if (value.index() != 0) {
    addFields(typeOf(value), {});
    if (const auto* entity = valueAs<Entity>(value)) addComponents(*entity);
  } else {
    const std::size_t count = document_.selection().size();
    grid_->addWidget(plainLabel(count > 1 ? QString("%1 things are selected.").arg(count)
                                          : "Select something in the view or the outliner to see its fields.",
                                true),
                     0, 0, 1, 2);
  }
  setWidget(page);
  verticalScrollBar()->setValue(scrolled);
}

void Inspector::addFields(const FieldType& type, const FieldPath& path) {
  for (const Field& row : type.table()) {
    const bool isOwnId = row.type->kind == FieldKind::Id && row.target == Target::Self;
    if (!isOwnId) addValue(titleOf(row.key), row, *row.type, path / row.key);
  }
}

void Inspector::addValue(const QString& title, const Field& row, const FieldType& type, const FieldPath& path,
                         const std::function<void()>& remove) {
  if (!isPlain(type)) {
    const Json& value = *findField(record_, path);
    const bool isList = type.kind == FieldKind::List;
    const bool small = !row.isFolded && (!isList || value.size() <= 2);
    if (!addHeading(isList ? QString("%1 (%2)").arg(title).arg(value.size()) : title, row.help, path, small, remove))
      return;
    return isList ? addList(row, type, path) : addFields(type, path);
  }
  const FieldEditor editor =
      makeFieldEditor(row, type, document_.level(), [this, path](const Json& value) { commit(path, value); });
  editor.widget->setObjectName(toQt(joined(path, ".")));
  editor.widget->setToolTip(plainTip(row.help));
  QLabel* label = plainLabel(title);
  label->setIndent(indentPixels * (static_cast<int>(path.size()) - 1));
  label->setToolTip(editor.widget->toolTip());
  auto* line = new QHBoxLayout;
  line->addWidget(editor.widget, 1);
  if (remove) addButton(*line, "×", "Remove", remove);
  const int place = grid_->rowCount();
  grid_->addWidget(label, place, 0);
  grid_->addLayout(line, place, 1);
  editors_.emplace_back(path, editor);
}

void Inspector::addList(const Field& row, const FieldType& type, const FieldPath& path) {
  for (std::size_t i = 0; i < findField(record_, path)->size(); ++i) {
    addValue(QString::number(i + 1), row, *type.element, path / std::to_string(i), [this, path, i] {
      Json list = *findField(record_, path);
      list.erase(i);
      commit(path, list);
    });
  }
  auto* line = new QHBoxLayout;
  line->addStretch();
  addButton(*line, "+", "Add one", [this, path, &type] {
    Json list = *findField(record_, path);
    // A copy of the last, so that a new waypoint starts at the road's end.
    list.push_back(list.empty() ? toJson(type.element->make().get(), *type.element) : list.back());
    if (list.back().contains("id")) list.back().erase("id");
    commit(path, list);
  });
  grid_->addLayout(line, grid_->rowCount(), 1);
}

void Inspector::addComponents(const Entity& entity) {
  auto* add = new QPushButton("Add component");
  auto* menu = new QMenu(add);
  for (const ComponentType& component : componentTypes()) {
    const FieldPath path{component.key};
    if (!entity.find(*component.type)) {
      menu->addAction(titleOf(component.key), this, [this, path] { commit(path, Json::object()); });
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
  line->addSpacing(indentPixels * (static_cast<int>(path.size()) - 1));
  line->addWidget(toggle, 1);
  if (remove) addButton(*line, "×", "Remove", remove);
  grid_->addLayout(line, grid_->rowCount(), 0, 1, 2);
  return open;
}

void Inspector::addButton(QHBoxLayout& row, const QString& text, const QString& tip,
                          const std::function<void()>& action) {
  auto* button = new QToolButton;
  button->setText(text);
  button->setToolTip(tip);
  button->setAutoRaise(true);
  connect(button, &QToolButton::clicked, this, action);
  row.addWidget(button);
}

}  // namespace grouser
