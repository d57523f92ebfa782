#include "editor/panels/junction_box.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QToolButton>
#include <utility>

#include "editor/panels/style.h"
#include "importers/files/files.h"
#include "simcore/core/text.h"
#include "simcore/level/roads/junction_rules.h"
#include "simcore/sim/run_summary.h"

namespace grouser {
namespace {

template <class Record>
const Field& rowNamed(const std::string& key) {
  return *std::ranges::find(Record::fields(), key, &Field::key);
}

/// Copies a junction's automatic signal phases into its settings, so that one of them can be edited.
void spellOutPhases(JunctionSettings& settings, const Junction& junction) {
  if (!settings.phases.empty()) return;
  for (const SignalPlan::Phase& phase : junction.signals.phases) {
    SignalPhase& written = settings.phases.emplace_back(SignalPhase{{}, phase.green});
    for (const int arm : phase.arms) written.arms.push_back(junction.arms[arm].name);
  }
}

/// The keys of the settings that have an effect on a junction.
std::vector<std::string> keysFor(const Junction& junction) {
  std::vector<std::string> keys{"kind"};
  if (junction.kind == JunctionKind::Roundabout) keys.insert(keys.end(), {"radius", "ring_lanes"});
  if (junction.kind == JunctionKind::Lights) keys.insert(keys.end(), {"amber", "all_red", "offset"});
  if (!junction.isRound() && !junction.isRamp) keys.emplace_back("corner_radius");
  // A length of zero makes it no ramp, and must be there to be changed back.
  if (junction.isRamp || junction.settings.rampLane) keys.emplace_back("ramp_lane");
  return keys;
}

}  // namespace

JunctionBox::JunctionBox(Document& document) : document_(document) {
  (new QVBoxLayout(this))->setContentsMargins({});
  connect(&document, &Document::selectionChanged, this, &JunctionBox::refresh);
  connect(&document, &Document::edited, this, &JunctionBox::refresh);
  connect(&document, &Document::roadsCompiled, this, &JunctionBox::refresh);
  hide();
}

void JunctionBox::refresh() {
  const Junction* junction = document_.chosenJunction();
  setVisible(junction != nullptr);
  if (!junction) return;
  const RoadNetwork& network = document_.scene().networkAt(junction->centre);
  setTitle(fontMetrics().elidedText(toQt(network.nameOf(*junction)), Qt::ElideRight, 280).replace('&', "&&"));
  std::string shape =
      choiceName(junction->kind) + choiceName(junction->usualKind) + std::to_string(junction->signals.phases.size());
  shape += joined(keysFor(*junction), " ");
  for (int from = 0; from < std::ssize(junction->arms); ++from) {
    for (const Side side : bothSides) shape += offersTurnLane(network, *junction, from, side) ? '+' : '-';
    shape += network.nameOf(junction->arms[from]);
    for (int to = 0; to < std::ssize(junction->arms); ++to)
      shape += usualWeight(network, *junction, from, to) ? '1' : '0';
  }
  if (std::exchange(shape_, shape) != shape) rebuild(*junction);
  for (const auto& show : refreshCallbacks_) show(*junction);
}

void JunctionBox::rebuild(const Junction& junction) {
  refreshCallbacks_.clear();
  figures_.clear();
  if (page_) {
    // Delete the old widgets later and block their signals, since one of them may be the caller.
    for (QWidget* child : page_->findChildren<QWidget*>()) child->blockSignals(true), child->setObjectName({});
    // Clear the focus, or Qt would pass it on and further typing would go into another field.
    if (page_->isAncestorOf(window()->focusWidget())) window()->focusWidget()->clearFocus();
    page_->hide();
    page_->deleteLater();
  }
  layout()->addWidget(page_ = new QWidget);
  column_ = new QVBoxLayout(page_);
  addSettings(junction);
  addApproaches(junction);
  if (junction.kind == JunctionKind::Lights) addPhases(junction);
  addTurns(junction);
  addTurnLanes(junction);
}

QGridLayout* JunctionBox::addTable(const QString& title, const QString& help) {
  if (!title.isEmpty()) {
    QLabel* heading = plainLabel(title);
    heading->setStyleSheet("font-weight: bold");
    heading->setToolTip(help);
    column_->addWidget(heading);
  }
  auto* grid = new QGridLayout;
  grid->setVerticalSpacing(2);
  column_->addLayout(grid);
  return grid;
}

QWidget* JunctionBox::addEditor(const Field& row, const QString& name, const std::function<Json(const Junction&)>& read,
                                const std::function<void(JunctionEditor&, const Json&)>& apply) {
  const FieldEditor editor = makeFieldEditor(row, *row.type, document_.level(), [this, &row, apply](const Json& typed) {
    if (const Result<> done = JsonReader().readField(typed, row.type->make().get(), row); !done) {
      Q_EMIT refused("Not changed: " + toQt(done.error()) + ".");
    } else {
      changeChosenJunction(document_, "Change " + titleOf(row.key).toLower().toStdString(),
                           [&](JunctionEditor& changed) { apply(changed, typed); });
    }
    refresh();
  });
  editor.widget->setObjectName("chosen." + name);
  editor.widget->setToolTip(plainTip(row.help));
  refreshCallbacks_.emplace_back([editor, read, isAmber = row.key == "amber"](const Junction& junction) {
    editor.show(read(junction));
    if (isAmber) editor.showAutomatic(junction.signals.amber);
  });
  return editor.widget;
}

void JunctionBox::addSettings(const Junction& junction) {
  QGridLayout* grid = addTable({}, {});
  for (const std::string& key : keysFor(junction)) {
    const Field& row = rowNamed<JunctionSettings>(key);
    const int line = grid->rowCount();
    grid->addWidget(
        plainLabel(key == "kind" ? "Kind (auto: " + toQt(choiceName(junction.usualKind)) + ")" : titleOf(key)), line,
        0);
    grid->addWidget(
        addEditor(
            row, toQt(key), [&row](const Junction& now) { return toJson(row.of(&now.settings), *row.type); },
            [&row](JunctionEditor& editor, const Json& typed) {
              [[maybe_unused]] const Result<> done = JsonReader().readField(typed, row.member(&editor.settings), row);
            }),
        line, 1);
  }
}

void JunctionBox::addApproaches(const Junction& junction) {
  QGridLayout* grid = addTable(
      "Approaches",
      "During play: the vehicles that stand, their mean wait, and how many pass in an hour. The worst is red.");
  grid->setColumnStretch(0, 1);
  int column = 0;
  for (const char* title : {"Queue", "Wait", "Cars/h"}) grid->addWidget(plainLabel(title), 0, ++column, Qt::AlignRight);
  for (int arm = 0; arm < std::ssize(junction.arms); ++arm) {
    const std::string name =
        armLetter(arm) + "  " + document_.scene().networkAt(junction.centre).nameOf(junction.arms[arm]);
    const auto& labels =
        figures_.emplace_back(std::array{plainLabel(toQt(name)), plainLabel(), plainLabel(), plainLabel()});
    labels[0]->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    labels[0]->setToolTip(plainTip(name));
    labels[3]->setObjectName(QString("chosen.throughput.%1").arg(arm));
    for (int i = 0; i < 4; ++i) grid->addWidget(labels[i], arm + 1, i, i == 0 ? Qt::Alignment() : Qt::AlignRight);
  }
}

void JunctionBox::showPlay(const Frame* frame) {
  const Junction* chosen = document_.chosenJunction();
  const int index = frame && frame->traffic && chosen ? frame->roads->network.junctionAt(chosen->centre) : -1;
  const Junction* played = index < 0 ? nullptr : &frame->roads->network.junctions[index];
  const int worst = played ? worstArm(*played, frame->traffic->figures) : -1;
  for (int arm = 0; arm < std::ssize(figures_); ++arm) {
    std::array<std::string, 3> texts;
    if (const int way = played && arm < std::ssize(played->arms) ? played->arms[arm].in : -1; way >= 0) {
      const TrafficFigures& all = frame->traffic->figures;
      texts = {std::to_string(all.ways[way].queue), formatNumber(all.ways[way].meanWait(), 0) + " s",
               formatNumber(all.perHour(way), 0)};
    }
    for (int i = 0; i < 3; ++i) figures_[arm][i + 1]->setText(toQt(texts[i]));
    const QString style = arm == worst ? "color: #ff6257" : "";
    if (figures_[arm][0]->styleSheet() != style) figures_[arm][0]->setStyleSheet(style);
  }
}

void JunctionBox::addTurns(const Junction& junction) {
  const RoadNetwork& network = document_.scene().networkAt(junction.centre);
  QGridLayout* grid =
      addTable("Turn weights", "From the arm of each row to that of each column. Zero forbids the turn.");
  for (int from = 0; from < std::ssize(junction.arms); ++from) {
    if (junction.arms[from].out >= 0)
      grid->addWidget(plainLabel("to " + toQt(armLetter(from))), 0, from + 1, Qt::AlignCenter);
    if (junction.arms[from].in >= 0) grid->addWidget(plainLabel("from " + toQt(armLetter(from))), from + 1, 0);
    for (int to = 0; to < std::ssize(junction.arms); ++to) {
      if (!usualWeight(network, junction, from, to)) continue;
      const auto read = [this, from, to](const Junction& now) {
        return Json(turnWeight(document_.scene().networkAt(now.centre), now, from, to).value_or(0));
      };
      const auto apply = [from, to](JunctionEditor& editor, const Json& typed) {
        editor.setWeight(from, to, typed.get<double>());
      };
      grid->addWidget(addEditor(rowNamed<TurnRule>("weight"), QString("turn.%1.%2").arg(from).arg(to), read, apply),
                      from + 1, to + 1);
    }
  }
}

void JunctionBox::addTurnLanes(const Junction& junction) {
  QGridLayout* grid = nullptr;
  for (int arm = 0; arm < std::ssize(junction.arms); ++arm) {
    for (const Side side : bothSides) {
      if (!offersTurnLane(document_.scene().networkAt(junction.centre), junction, arm, side)) continue;
      if (!grid) grid = addTable("Turn lanes", "An extra lane for the cars that turn to one side, and its length.");
      const int column = 1 + 2 * indexOf(side);
      if (!grid->itemAtPosition(0, column))
        grid->addWidget(plainLabel(toQt(choiceName(side))), 0, column, 1, 2, Qt::AlignCenter);
      if (!grid->itemAtPosition(arm + 1, 0)) grid->addWidget(plainLabel(toQt(armLetter(arm))), arm + 1, 0);
      const QString name = QString("turn_lane.%1.%2").arg(arm).arg(toQt(choiceName(side)));
      auto* box = new QCheckBox;
      box->setObjectName("chosen." + name);
      connect(box, &QCheckBox::clicked, this, [this, arm, side](bool adds) {
        changeChosenJunction(document_, adds ? "Add turn lane" : "Remove turn lane",
                             [&](JunctionEditor& editor) { editor.toggleTurnLane(arm, side); });
      });
      const auto read = [=](const Junction& now) {
        return Json(turnLaneOf(now, arm, side) ? turnLaneOf(now, arm, side)->length : TurnLane().length);
      };
      QWidget* length = addEditor(
          rowNamed<TurnLane>("length"), name + ".length", read,
          [=](JunctionEditor& editor, const Json& typed) { editor.setTurnLaneLength(arm, side, typed.get<double>()); });
      refreshCallbacks_.emplace_back([=](const Junction& now) {
        box->setChecked(turnLaneOf(now, arm, side) != nullptr);
        length->setEnabled(box->isChecked());
      });
      grid->setHorizontalSpacing(2);
      grid->addWidget(box, arm + 1, column);
      grid->addWidget(length, arm + 1, column + 1);
    }
  }
}

void JunctionBox::addPhases(const Junction& junction) {
  QGridLayout* grid = addTable("Phases", "In order: the seconds of green, and the arms that have it.");
  const int arms = static_cast<int>(junction.arms.size());
  const int phases = static_cast<int>(junction.signals.phases.size());
  const auto changePhases = [this](const std::function<void(std::vector<SignalPhase>&, const Junction&)>& modify) {
    changeChosenJunction(document_, "Change phases", [&](JunctionEditor& editor) {
      spellOutPhases(editor.settings, editor.junction);
      modify(editor.settings.phases, editor.junction);
    });
  };
  const auto addButton = [&](const QString& text, const QString& tip, int row, const std::function<void()>& action) {
    auto* button = new QToolButton;
    button->setText(text);
    button->setToolTip(tip);
    connect(button, &QToolButton::clicked, this, action);
    grid->addWidget(button, row, arms + 1);
  };
  for (int phase = 0; phase < phases; ++phase) {
    grid->addWidget(addEditor(
                        rowNamed<SignalPhase>("green"), QString("green.%1").arg(phase),
                        [phase](const Junction& now) { return Json(now.signals.phases[phase].green); },
                        [phase](JunctionEditor& editor, const Json& typed) {
                          spellOutPhases(editor.settings, editor.junction);
                          editor.settings.phases[phase].green = typed.get<double>();
                        }),
                    phase, 0);
    for (int arm = 0; arm < arms; ++arm) {
      if (junction.arms[arm].in < 0) continue;
      auto* box = new QCheckBox(toQt(armLetter(arm)));
      connect(box, &QCheckBox::clicked, this, [=](bool green) {
        changePhases([&](std::vector<SignalPhase>& list, const Junction& now) {
          std::erase(list[phase].arms, now.arms[arm].name);
          if (green) list[phase].arms.push_back(now.arms[arm].name);
        });
      });
      refreshCallbacks_.emplace_back(
          [=](const Junction& now) { box->setChecked(std::ranges::count(now.signals.phases[phase].arms, arm) > 0); });
      grid->addWidget(box, phase, arm + 1);
    }
    addButton("×", "Remove the phase", phase, [=] {
      changePhases([&](std::vector<SignalPhase>& list, const Junction&) { list.erase(list.begin() + phase); });
    });
  }
  addButton("+", "Add a phase", phases,
            [=] { changePhases([](std::vector<SignalPhase>& list, const Junction&) { list.emplace_back(); }); });
}

}  // namespace grouser
