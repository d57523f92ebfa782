#include "editor/panels/rig_panel.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QPushButton>
#include <QScrollBar>
#include <QTimer>
#include <QToolButton>
#include <cmath>
#include <set>

#include "editor/document/commands.h"
#include "editor/panels/style.h"
#include "editor/tools/bind_tool.h"
#include "importers/files/files.h"
#include "importers/rigging/bone_pairing.h"
#include "importers/rigging/guess_rig.h"
#include "simcore/core/text.h"
#include "simcore/level/geometry/humanoid_rig.h"

namespace grouser {

RigPanel::RigPanel(Document& document)
    : document_(document),
      body_(new QWidget),
      tree_(new QTreeWidget),
      clips_(makeClips()),
      status_(plainLabel({}, true)) {
  tree_->setHeaderLabels({"Slot", "Bound to", "Sure"});
  tree_->setUniformRowHeights(true);
  tree_->setIndentation(10);
  tree_->setItemsExpandable(false);
  tree_->setRootIsDecorated(false);
  tree_->setTextElideMode(Qt::ElideMiddle);
  tree_->header()->setStretchLastSection(false);
  tree_->header()->setSectionResizeMode(1, QHeaderView::Stretch);
  tree_->header()->resizeSection(0, 135);
  tree_->header()->resizeSection(2, 44);
  connect(tree_, &QTreeWidget::itemChanged, this, [this](const QTreeWidgetItem* item) {
    const QVariant axle = item->data(0, Qt::UserRole);
    if (!axle.isValid()) return;
    // Defer the edit, because it rebuilds the rows and would delete `item` during its own signal.
    QTimer::singleShot(0, this, [this, index = axle.toUInt(), steers = item->checkState(1) == Qt::Checked] {
      Rig rig = document_.level().asset(document_.selectedAsset())->rig;
      for (const Side side : bothSides) {
        if (index < rig.side(side).roadWheels.size()) rig.side(side).roadWheels[index].steers = steers;
      }
      setRig(document_, document_.selectedAsset(), rig, "Change steering");
    });
  });
  connect(tree_, &QTreeWidget::itemClicked, this, [this](const QTreeWidgetItem* item) {
    const auto row = std::ranges::find(rows_, item, [](const auto& entry) { return entry.second; });
    if (row != rows_.end()) Q_EMIT slotChosen(RigSlot(row->first));
  });

  auto* inner = new QVBoxLayout(body_);
  inner->setContentsMargins({});
  inner->addLayout(makeFields());
  inner->addWidget(tree_, 1);
  inner->addWidget(clips_);
  inner->addLayout(makeButtons());
  auto* outer = new QVBoxLayout(this);
  outer->setContentsMargins(6, 6, 6, 6);
  outer->addWidget(body_, 1);
  outer->addWidget(status_, 0, Qt::AlignTop);
  connect(&document, &Document::selectionChanged, this, &RigPanel::refresh);
  connect(&document, &Document::edited, this, [this] {
    if (shown_ != document_.models().find(document_.level(), document_.selectedAsset())) refresh();
  });
  refresh();
}

QLayout* RigPanel::makeFields() {
  auto* form = new QFormLayout;
  form->setVerticalSpacing(3);
  for (const Field& row : Rig::fields()) {
    if (!std::set<std::string>{"kind", "forward", "up", "scale"}.contains(row.key)) continue;
    const FieldEditor editor = makeFieldEditor(row, *row.type, document_.level(), [this, &row](const Json& value) {
      const Result<> done = changeField(document_, document_.selectedAsset(), {"rig", row.key}, value);
      if (!done) Q_EMIT refused("Not changed: " + toQt(done.error()) + ".");
      refresh();
    });
    editor.widget->setObjectName(toQt(row.key));
    editor.widget->setToolTip(plainTip(row.help));
    auto* line = new QHBoxLayout;
    line->addWidget(editor.widget, 1);
    line->addWidget(sureLabels_[row.key] = plainLabel());
    sureLabels_[row.key]->setFixedWidth(44);
    sureLabels_[row.key]->setIndent(6);
    form->addRow(titleOf(row.key), line);
    editors_.emplace_back(row.key, editor);
  }
  return form;
}

QWidget* RigPanel::makeClips() {
  auto* box = new QWidget;
  auto* form = new QFormLayout(box);
  form->setContentsMargins({});
  form->setVerticalSpacing(3);
  for (const Field& row : RigClips::fields()) {
    auto* combo = new QComboBox;
    combo->setObjectName(toQt(row.key));
    combo->setToolTip(plainTip(row.help));
    combo->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(combo, &QComboBox::activated, this, [this, combo, &row] {
      changeField(document_, document_.selectedAsset(), {"rig", "clips", row.key},
                  combo->currentData().toString().toStdString());
    });
    form->addRow(titleOf(row.key) + " clip", combo);
  }
  return box;
}

void RigPanel::showClips(const Rig& rig) {
  clips_->setVisible(rig.kind == RigKind::Humanoid);
  for (const Field& row : RigClips::fields()) {
    auto* combo = clips_->findChild<QComboBox*>(toQt(row.key));
    combo->clear();
    combo->addItem("none", "");
    for (const Clip& clip : shown_->model->clips) combo->addItem(toQt(clip.name), toQt(clip.name));
    combo->setCurrentIndex(combo->findData(toQt(*static_cast<const std::string*>(row.of(&rig.clips)))));
  }
}

QLayout* RigPanel::makeButtons() {
  auto* line = new QHBoxLayout;
  const auto add = [&](const QString& text, const QString& tip, void (*change)(const RiggedModel&, Rig&)) {
    auto* button = new QPushButton(text);
    button->setToolTip(tip);
    connect(button, &QPushButton::clicked, this, [=, this] {
      Rig rig = document_.level().asset(document_.selectedAsset())->rig;
      change(*shown_, rig);
      (text == "Guess" ? replaceRig : setRig)(document_, document_.selectedAsset(), rig, text.toStdString());
    });
    line->addWidget(button);
  };
  add("Guess", "Find the rig anew from the model's shape",
      [](const RiggedModel& model, Rig& rig) { rig = guessRig(*model.source); });
  add("Pair bones", "Pair each road wheel anew with the bone under it", [](const RiggedModel& model, Rig& rig) {
    for (const Side side : bothSides) {
      clearSlot(rig, {RigSlot::Bones, side});
      pairBones(*model.parted, rig, side);
    }
  });
  add("Clear", "Unbind everything", [](const RiggedModel&, Rig& rig) {
    rig = {.kind = rig.kind, .forward = rig.forward, .scale = rig.scale, .up = rig.up, .yaw = rig.yaw};
  });
  return line;
}

void RigPanel::addButtons(const QList<QAction*>& actions) {
  auto* line = new QHBoxLayout;
  line->setSpacing(3);
  for (QAction* action : actions) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    line->addWidget(button, static_cast<int>(action->iconText().size()) + 2);
  }
  static_cast<QVBoxLayout*>(body_->layout())->addLayout(line);
}

void RigPanel::showGuesses(const Rig& rig) {
  const auto guessOf = [&](const std::string& what) {
    const auto found = std::ranges::find(rig.guesses, what, &RigGuess::what);
    return found == rig.guesses.end() ? nullptr : &*found;
  };
  const auto textOf = [](const RigGuess* guess) {
    return guess ? QString("%1%").arg(std::lround(100 * guess->sure)) : QString();
  };
  const auto colourOf = [](const RigGuess& guess) { return toQColor(rgb(guess.sure < 0.7 ? 0xd98a14 : 0x45a862)); };
  for (const auto& [key, label] : sureLabels_) {
    const RigGuess* guess = guessOf(key);
    label->setText(textOf(guess));
    label->setToolTip(guess ? plainTip(guess->why) : QString());
    if (guess) label->setStyleSheet("QLabel { color: " + colourOf(*guess).name() + " }");
  }
  for (const auto& [slot, item] : rows_) {
    const RigGuess* guess = slot.wheel < 0 ? guessOf(fieldOf(slot)) : nullptr;
    if (!guess) continue;
    item->setText(2, textOf(guess));
    item->setToolTip(2, plainTip(guess->why));
    item->setForeground(2, colourOf(*guess));
  }
}

void RigPanel::addSteering(QTreeWidgetItem* parent, Side side) {
  for (const Wheel& wheel : shown_->chassis.wheels) {
    if (!wheel.road || wheel.side != side) continue;
    auto* item = new QTreeWidgetItem(parent, {QString("Axle %1").arg(parent->childCount() + 1), "steers"});
    item->setFlags(Qt::ItemIsEnabled | Qt::ItemIsUserCheckable);
    item->setCheckState(1, wheel.steers ? Qt::Checked : Qt::Unchecked);
    item->setData(0, Qt::UserRole, wheel.entry);
  }
}

QString RigPanel::namesOf(const Parts& parts) const {
  std::vector<std::string> names;
  for (const std::string& path : parts) {
    const int node = shown_->model->find(path);
    if (!path.empty()) names.push_back(node < 0 ? path + " (missing)" : shown_->model->nodes[node].name);
  }
  return names.empty() ? "–" : toQt(joined(names, ", "));
}

QTreeWidgetItem* RigPanel::addRow(QTreeWidgetItem* parent, const QString& title, const QString& contents,
                                  const RigSlot& slot) {
  auto* item = new QTreeWidgetItem(parent, {title, contents});
  item->setToolTip(1, plainTip(contents.toStdString()));
  rows_.emplace_back(slot, item);
  return item;
}

void RigPanel::addSide(Rig& rig, Side side) {
  const RigSide& gear = rig.side(side);
  auto* heading = new QTreeWidgetItem(tree_, {titleOf(choiceName(side)) + " side"});
  heading->setFlags(Qt::ItemIsEnabled);
  heading->setForeground(0, toQColor(sideColours[indexOf(side)]));
  if (rig.kind == RigKind::Humanoid) {
    for (const auto& [title, kind] : {std::pair("Upper arm", RigSlot::UpperArm),
                                      {"Forearm", RigSlot::Forearm},
                                      {"Hand", RigSlot::Hand},
                                      {"Foot", RigSlot::Foot}})
      addRow(heading, title, namesOf({*jointOf(rig, {kind, side})}), {kind, side});
    return;
  }
  const auto namesIn = [&](const std::vector<RigWheel>& wheels) {
    Parts parts;
    for (const RigWheel& wheel : wheels) parts.insert(parts.end(), wheel.parts.begin(), wheel.parts.end());
    return namesOf(parts);
  };
  const bool wheeled = rig.kind == RigKind::Wheeled;
  if (!wheeled) addRow(heading, "Track", namesOf(gear.track), {RigSlot::Track, side});
  QTreeWidgetItem* wheels = addRow(heading, QString("Road wheels (%1)").arg(gear.roadWheels.size()),
                                   namesIn(gear.roadWheels), {RigSlot::RoadWheels, side});
  if (wheeled) return addSteering(wheels, side);
  const auto paired = std::ranges::count_if(gear.roadWheels, [](const RigWheel& wheel) { return !wheel.bone.empty(); });
  QTreeWidgetItem* bones = addRow(heading, QString("Bones (%1)").arg(paired),
                                  paired == 0 && !gear.track.empty() && shown_->chassis.drivable() ? "generated" : "",
                                  {RigSlot::Bones, side});
  for (int i = 0; i < std::ssize(gear.roadWheels); ++i) {
    const RigWheel& wheel = gear.roadWheels[i];
    addRow(bones, namesOf(wheel.parts), namesOf({wheel.bone}), {RigSlot::Bones, side, i})
        ->setForeground(1, QColor(0xb89b10));
  }
  addRow(heading, QString("Upper wheels (%1)").arg(gear.upperWheels.size()), namesIn(gear.upperWheels),
         {RigSlot::UpperWheels, side});
}

void RigPanel::refresh() {
  shown_ = document_.models().find(document_.level(), document_.selectedAsset());
  body_->setVisible(shown_ != nullptr);
  if (!shown_) return status_->setText("Select a model to see its rig, or drop a model file on the view.");
  Rig rig = document_.level().asset(document_.selectedAsset())->rig;
  const Json json = toJson(rig);
  for (const auto& [key, editor] : editors_) editor.show(json[key]);

  const QSignalBlocker quiet(tree_);
  const int scrolled = tree_->verticalScrollBar()->value();
  rows_.clear();
  tree_->clear();
  for (const auto& [title, kind] : {std::pair("Hull", RigSlot::Hull),
                                    {"Turret", RigSlot::Turret},
                                    {"Gun", RigSlot::Gun},
                                    {"Hidden", RigSlot::Hidden}}) {
    if (rig.kind != RigKind::Humanoid || kind == RigSlot::Hidden)
      addRow(tree_->invisibleRootItem(), title, namesOf(*partsOf(rig, {kind})), {kind});
  }
  for (const Side side : bothSides) addSide(rig, side);
  tree_->expandAll();
  tree_->doItemsLayout();
  tree_->verticalScrollBar()->setValue(scrolled);
  showSlot(slot_);
  showClips(rig);
  showGuesses(rig);
  status_->setText(statusOf(rig));
}

QString RigPanel::statusOf(const Rig& rig) const {
  const Chassis& chassis = shown_->chassis;
  std::vector<std::string> lines = chassis.errors;
  if (chassis.drivable())
    lines.push_back("Ready to drive. It is " + formatNumber(chassis.bounds.size().z, 1) + " m long" +
                    (rig.kind == RigKind::Tracked && chassis.links ? ", and its tracks are drawn as links." : "."));
  if (const auto& figure = shown_->humanoid; figure && figure->walk.clip) {
    lines.push_back("It is " + formatNumber(chassis.bounds.size().y, 2) + " m tall. Its clips walk at " +
                    formatNumber(figure->walk.speed, 1) + " and run at " + formatNumber(figure->run.speed, 1) +
                    " m/s.");
  }
  if (rig.kind == RigKind::None)
    lines.emplace_back("Not a vehicle yet. Choose a row, then click its parts in the view.");
  lines.insert(lines.end(), chassis.warnings.begin(), chassis.warnings.end());
  lines.insert(lines.end(), shown_->model->warnings.begin(), shown_->model->warnings.end());
  lines.resize(std::min<std::size_t>(lines.size(), 3));  // The Problems panel has the rest.
  return toQt(joined(lines, "\n"));
}

QTreeWidgetItem* RigPanel::rowOf(const RigSlot& slot) const {
  const auto row = std::ranges::find(rows_, slot, [](const auto& entry) { return entry.first; });
  return row == rows_.end() ? nullptr : row->second;
}

void RigPanel::showSlot(const std::optional<RigSlot>& slot) {
  slot_ = slot;
  for (const auto& [held, item] : rows_) item->setSelected(held == slot);
}

}  // namespace grouser
