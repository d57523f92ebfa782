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

#include "editor/document/commands.h"
#include "editor/panels/guess_choice.h"
#include "editor/panels/style.h"
#include "editor/tools/bind_tool.h"
#include "editor/tools/rig_commands.h"
#include "importers/files/files.h"
#include "importers/rigging/bone_pairing.h"
#include "simcore/core/text.h"
#include "simcore/level/geometry/humanoid_rig.h"

namespace grouser {

/// Pixels for the words "check this".
constexpr int verdictWidth = 72;

RigPanel::RigPanel(Document& document)
    : document_(document),
      body_(new QWidget),
      choice_(new GuessChoice(document)),
      tree_(new QTreeWidget),
      clips_(makeClips()),
      status_(plainLabel({}, true)) {
  tree_->setHeaderLabels({"Slot", "Bound to", "Guess"});
  tree_->setUniformRowHeights(true);
  tree_->setIndentation(10);
  tree_->setItemsExpandable(false);
  tree_->setRootIsDecorated(false);
  tree_->setTextElideMode(Qt::ElideMiddle);
  tree_->header()->setStretchLastSection(false);
  tree_->header()->setSectionResizeMode(1, QHeaderView::Stretch);
  tree_->header()->resizeSection(0, 135);
  tree_->header()->resizeSection(2, verdictWidth);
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
  inner->addWidget(choice_);
  inner->addLayout(makeFields());
  inner->addWidget(tree_, 1);
  inner->addWidget(clips_);
  inner->addLayout(makeButtons());
  auto* outer = new QVBoxLayout(this);
  outer->setContentsMargins(6, 6, 6, 6);
  outer->addWidget(body_, 1);
  outer->addWidget(status_, 0, Qt::AlignTop);
  connect(choice_, &GuessChoice::asked, this, &RigPanel::asked);
  connect(&document, &Document::selectionChanged, this, &RigPanel::refresh);
  connect(&document, &Document::edited, this, [this] {
    if (shown_ != document_.models().find(document_.level(), document_.selectedAsset())) refresh();
  });
  refresh();
}

QLayout* RigPanel::makeFields() {
  auto* form = new QFormLayout;
  form->setVerticalSpacing(3);
  // The user types a size, and the rig stores the scale that gives it.
  static const Field sizeRow =
      field("scale", &Rig::scale, "The real size. Typing another scales the whole model.").in("m").range(0.01, 1000);
  for (const std::string key : {"kind", "type", "forward", "up", "scale"}) {
    const Field& row = key == "scale" ? sizeRow : *std::ranges::find(Rig::fields(), key, &Field::key);
    const FieldEditor editor = makeFieldEditor(row, *row.type, document_.level(), [this, key](const Json& value) {
      const Result<> done = key == "scale" && value.is_number()
                                ? setSize(value.get<double>())
                                : changeField(document_, document_.selectedAsset(), {"rig", key}, value);
      if (!done) Q_EMIT refused("Not changed: " + toQt(done.error()) + ".");
      refresh();
    });
    editor.widget->setObjectName(key == "scale" ? "size" : toQt(key));
    editor.widget->setToolTip(plainTip(row.help));
    auto* line = new QHBoxLayout;
    line->addWidget(editor.widget, 1);
    line->addWidget(sureLabels_[key] = plainLabel());
    sureLabels_[key]->setFixedWidth(verdictWidth);
    sureLabels_[key]->setIndent(6);
    QLabel* title = plainLabel(titleOf(key));
    if (key == "scale") sizeLabel_ = title;
    form->addRow(title, line);
    editors_.emplace_back(key, editor);
  }
  return form;
}

double RigPanel::shownSize() const {
  const Vec3 size = shown_->chassis.bounds.empty() ? Vec3(0) : shown_->chassis.bounds.size();
  return document_.level().asset(document_.selectedAsset())->rig.kind == RigKind::Humanoid ? size.y : size.z;
}

Result<> RigPanel::setSize(double metres) {
  if (metres <= 0) return failure("a size must be more than zero");
  if (shownSize() <= 0) return failure("nothing of the model is shown, so it has no size");
  const AssetEntry& asset = *document_.level().asset(document_.selectedAsset());
  return changeField(document_, asset.id, {"rig", "scale"}, asset.rig.scale * metres / shownSize());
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
  auto* guess = new QPushButton("Guess");
  guess->setToolTip("Find the rig anew from the model's shape");
  connect(guess, &QPushButton::clicked, this, [this] { guessAgain(document_); });
  line->addWidget(guess);
  const auto add = [&](const QString& text, const QString& tip, void (*change)(const RiggedModel&, Rig&)) {
    auto* button = new QPushButton(text);
    button->setToolTip(tip);
    connect(button, &QPushButton::clicked, this, [=, this] {
      Rig rig = document_.level().asset(document_.selectedAsset())->rig;
      change(*shown_, rig);
      setRig(document_, document_.selectedAsset(), rig, text.toStdString());
    });
    line->addWidget(button);
  };
  add("Pair bones", "Pair each road wheel anew with the bone under it", [](const RiggedModel& model, Rig& rig) {
    for (const Side side : bothSides) {
      clearSlot(rig, {RigSlot::Bones, side});
      pairBones(*model.parted, rig, side);
    }
  });
  add("Clear", "Unbind everything", [](const RiggedModel&, Rig& rig) {
    Rig cleared{.kind = rig.kind, .scale = rig.scale, .type = rig.type, .trailer = rig.trailer};
    cleared.setTurn(rig.turn());
    // A lorry and the trailer from the same file stay apart.
    if (rig.type == VehicleType::Trailer) cleared.hidden = rig.hidden;
    if (!cleared.trailer.empty() || !cleared.hidden.empty()) cleared.pieces = rig.pieces;
    rig = cleared;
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
  const auto textOf = [](const RigGuess* guess) { return guess ? toQt(guess->verdict()) : QString(); };
  const auto colourOf = [](const RigGuess& guess) { return toQColor(rgb(guess.isSure() ? 0x45a862 : 0xd98a14)); };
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
  addRow(heading, "Track", namesOf(gear.track), {RigSlot::Track, side});
  QTreeWidgetItem* wheels = addRow(heading, QString("Road wheels (%1)").arg(gear.roadWheels.size()),
                                   namesIn(gear.roadWheels), {RigSlot::RoadWheels, side});
  if (wheeled) addSteering(wheels, side);
  // A wheeled vehicle with a track is a half-track.
  if (wheeled && gear.track.empty()) return;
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

void RigPanel::addBodyRows(Rig& rig) {
  const auto add = [&](const QString& title, const RigSlot& slot) {
    addRow(tree_->invisibleRootItem(), title, namesOf(*partsOf(rig, slot)), slot);
  };
  if (rig.kind != RigKind::Humanoid) {
    add("Hull", {RigSlot::Hull});
    add("Turret", {RigSlot::Turret});
    add("Gun", {RigSlot::Gun});
    // One row is left empty, for a further turret.
    const auto pairs = rig.turret.empty() && rig.moreTurrets.empty() ? 0 : std::ssize(rig.moreTurrets) + 1;
    for (int i = 0; i < pairs; ++i) {
      add(QString("Turret %1").arg(i + 2), {RigSlot::Turret, Side::Left, i});
      if (i + 1 < pairs) add(QString("Gun %1").arg(i + 2), {RigSlot::Gun, Side::Left, i});
    }
    if (!rig.trailer.empty()) add("Trailer", {RigSlot::Trailer});
  }
  add("Hidden", {RigSlot::Hidden});
}

void RigPanel::refresh() {
  shown_ = document_.models().find(document_.level(), document_.selectedAsset());
  body_->setVisible(shown_ != nullptr);
  choice_->refresh();
  if (!shown_) return status_->setText("Select a model to see its rig, or drop a model file on the view.");
  Rig rig = document_.level().asset(document_.selectedAsset())->rig;
  Json json = toJson(rig);
  json["scale"] = std::round(shownSize() * 1000) / 1000;
  sizeLabel_->setText(rig.kind == RigKind::Humanoid ? "Height" : "Length");
  for (const auto& [key, editor] : editors_) editor.show(json[key]);

  const QSignalBlocker quiet(tree_);
  const int scrolled = tree_->verticalScrollBar()->value();
  rows_.clear();
  tree_->clear();
  addBodyRows(rig);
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
  if (chassis.drivable() && rig.type == VehicleType::Trailer)
    lines.emplace_back("A trailer has no engine. Add a vehicle, and choose Edit > Couple Trailer.");
  else if (chassis.drivable())
    lines.push_back(std::string("Ready to drive.") +
                    (rig.kind == RigKind::Tracked && chassis.links ? " Its tracks are drawn as links." : ""));
  if (const auto& figure = shown_->humanoid; figure && figure->walk.clip) {
    lines.push_back("It is " + formatNumber(chassis.bounds.size().y, 2) + " m tall. Its clips walk at " +
                    formatNumber(figure->walk.speed, 1) + " and run at " + formatNumber(figure->run.speed, 1) +
                    " m/s.");
  }
  if (rig.kind == RigKind::None)
    lines.emplace_back("Not a vehicle yet. Press 4 for the Bind tool, and click one of its wheels.");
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
