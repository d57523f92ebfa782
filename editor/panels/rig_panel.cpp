#include "editor/panels/rig_panel.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QPushButton>
#include <QScrollBar>

#include "editor/document/commands.h"
#include "editor/panels/style.h"
#include "editor/tools/bind_tool.h"
#include "importers/files/files.h"
#include "importers/rigging/bone_pairing.h"
#include "importers/rigging/guess_rig.h"
#include "simcore/base/text.h"
#include "simcore/geometry/figure.h"

namespace grouser {

RigPanel::RigPanel(Document& document)
    : document_(document),
      body_(new QWidget),
      tree_(new QTreeWidget),
      clips_(makeClips()),
      status_(plainLabel({}, true)) {
  tree_->setHeaderLabels({"Slot", "Bound to"});
  tree_->setUniformRowHeights(true);
  tree_->setIndentation(10);
  tree_->setItemsExpandable(false);
  tree_->setRootIsDecorated(false);
  tree_->setTextElideMode(Qt::ElideMiddle);
  tree_->header()->resizeSection(0, 150);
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
    if (!isPlain(*row.type)) continue;
    const FieldEditor editor = makeFieldEditor(row, *row.type, document_.level(), [this, &row](const Json& value) {
      const Result<> done = changeField(document_, document_.selectedAsset(), {"rig", row.key}, value);
      if (!done) Q_EMIT refused("Not changed: " + toQt(done.error()) + ".");
      refresh();
    });
    editor.widget->setObjectName(toQt(row.key));
    editor.widget->setToolTip(plainTip(row.help));
    form->addRow(titleOf(row.key), editor.widget);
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
  const auto add = [&](const QString& text, const QString& tip, void (*change)(const Model&, Rig&)) {
    auto* button = new QPushButton(text);
    button->setToolTip(tip);
    connect(button, &QPushButton::clicked, this, [=, this] {
      Rig rig = document_.level().asset(document_.selectedAsset())->rig;
      change(*shown_->model, rig);
      setRig(document_, document_.selectedAsset(), rig, text.toStdString());
    });
    line->addWidget(button);
  };
  add("Guess", "Fill the rig in from the nodes' names", [](const Model& model, Rig& rig) {
    const double scale = rig.scale;
    rig = guessRig(model);
    rig.scale = scale;
  });
  add("Pair bones", "Pair each road wheel anew with the bone under it", [](const Model& model, Rig& rig) {
    for (const Side side : bothSides) {
      clearSlot(rig, {RigSlot::Bones, side});
      pairBones(model, rig, side);
    }
  });
  add("Clear", "Unbind everything", [](const Model&, Rig& rig) { rig = {{}, rig.kind, rig.forward, rig.scale}; });
  return line;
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
  addRow(heading, "Track", namesOf(gear.track), {RigSlot::Track, side});
  addRow(heading, QString("Road wheels (%1)").arg(gear.roadWheels.size()), namesIn(gear.roadWheels),
         {RigSlot::RoadWheels, side});
  const auto paired = std::ranges::count_if(gear.roadWheels, [](const RigWheel& wheel) { return !wheel.bone.empty(); });
  QTreeWidgetItem* bones = addRow(heading, QString("Bones (%1)").arg(paired), "", {RigSlot::Bones, side});
  for (int i = 0; i < std::ssize(gear.roadWheels); ++i) {
    const RigWheel& wheel = gear.roadWheels[i];
    addRow(bones, namesOf(wheel.parts), namesOf({wheel.bone}), {RigSlot::Bones, side, i})
        ->setForeground(1, toQColor(boneColour));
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
  status_->setText(statusOf(rig));
}

QString RigPanel::statusOf(const Rig& rig) const {
  const Chassis& chassis = shown_->chassis;
  std::vector<std::string> lines = chassis.errors;
  if (chassis.drivable())
    lines.push_back("Ready to drive. It is " + formatNumber(chassis.bounds.size().z, 1) + " m long.");
  if (const auto& figure = shown_->figure; figure && figure->walk.clip) {
    lines.push_back("It is " + formatNumber(chassis.bounds.size().y, 2) + " m tall. Its clips walk at " +
                    formatNumber(figure->walk.speed, 1) + " and run at " + formatNumber(figure->run.speed, 1) +
                    " m/s.");
  }
  if (rig.kind == RigKind::None)
    lines.emplace_back("Not a vehicle yet. Choose a row, then click its parts in the view.");
  lines.insert(lines.end(), chassis.warnings.begin(), chassis.warnings.end());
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
