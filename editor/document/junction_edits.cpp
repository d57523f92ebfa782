#include "editor/document/junction_edits.h"

#include <cassert>
#include <set>

#include "simcore/level/roads/junction_rules.h"

namespace grouser {
namespace {

bool turnsToward(const Junction& junction, int from, int to, Side side) {
  return from != to && signOf(side) * turnAngle(junction, from, to) > straightOn;
}

}  // namespace

void JunctionEditor::changeRule(int from, int to, const std::function<void(TurnRule&)>& modify) {
  const std::optional<double> usual = usualWeight(network_, junction, from, to);
  assert(usual);
  TurnRule rule{{}, junction.arms[from].name, junction.arms[to].name, *usual};
  const auto isThis = [&](const TurnRule& old) { return old.from == rule.from && old.to == rule.to; };
  if (const auto old = std::ranges::find_if(settings.turns, isThis); old != settings.turns.end()) rule = *old;
  modify(rule);
  std::erase_if(settings.turns, isThis);
  if (rule.weight != *usual || !rule.lanes.empty()) settings.turns.push_back(std::move(rule));
}

void JunctionEditor::setWeight(int from, int to, double weight) {
  changeRule(from, to, [&](TurnRule& rule) { rule.weight = weight; });
}

void JunctionEditor::toggleTurn(int from, int to) {
  const double usual = usualWeight(network_, junction, from, to).value_or(0);
  changeRule(from, to, [&](TurnRule& rule) { rule.weight = rule.weight > 0 ? 0 : usual > 0 ? usual : 1; });
}

void JunctionEditor::toggleLane(int from, int to, int lane) {
  std::vector<int> lanes = lanesOfTurn(network_, junction, from, to);
  if (std::erase(lanes, lane) == 0) lanes.insert(std::ranges::lower_bound(lanes, lane), lane);
  changeRule(from, to, [&](TurnRule& rule) { lanes.empty() ? void(rule.weight = 0) : void(rule.lanes = lanes); });
}

void JunctionEditor::toggleTurnLane(int arm, Side side) {
  const ArmName& name = junction.arms[arm].name;
  const bool adds = std::erase_if(settings.turnLanes,
                                  [&](const TurnLane& lane) { return lane.arm == name && lane.side == side; }) == 0;
  if (adds) settings.turnLanes.push_back({{}, name, side});
  const int step = adds ? 1 : -1;
  const int count = network_.ways[junction.arms[arm].in].lanes + step;
  for (int to = 0; to < std::ssize(junction.arms); ++to) {
    if (!usualWeight(network_, junction, arm, to)) continue;
    changeRule(arm, to, [&](TurnRule& rule) {
      // The turns that the lane is for go back to the usual lanes, which include it.
      if (turnsToward(junction, arm, to, side)) rule.lanes.clear();
      for (int& lane : rule.lanes) lane += side == network_.side ? step : 0;
      std::erase_if(rule.lanes, [&](int lane) { return lane < 1 || lane > count; });
    });
  }
}

void JunctionEditor::setTurnLaneLength(int arm, Side side, double length) {
  for (TurnLane& lane : settings.turnLanes) {
    if (lane.arm == junction.arms[arm].name && lane.side == side) lane.length = length;
  }
}

void changeChosenJunction(Document& document, const std::string& label,
                          const std::function<void(JunctionEditor&)>& modify) {
  const Junction* junction = document.chosenJunction();
  if (!junction) return;
  const RoadNetwork& network = document.scene().networkAt(junction->centre);
  EditBuilder edit(document.level(), label);
  editJunction(edit, network, *junction, [&](JunctionSettings& settings) {
    JunctionEditor editor(settings, network, *junction);
    modify(editor);
  });
  document.apply(edit.finish());
}

std::vector<int> connectorsOf(const RoadNetwork& network, const Junction& junction, int from, int to) {
  assert(junction.arms[from].in >= 0);
  const std::vector<Turn>& turns = network.ways[junction.arms[from].in].turns;
  const auto turn = std::ranges::find(turns, junction.arms[to].out, &Turn::to);
  return turn == turns.end() ? std::vector<int>() : turn->connectors;
}

std::vector<int> lanesOfTurn(const RoadNetwork& network, const Junction& junction, int from, int to) {
  std::set<int> lanes;
  for (const int connector : connectorsOf(network, junction, from, to))
    lanes.insert(network.lanes[connector].from - network.ways[junction.arms[from].in].firstLane + 1);
  return {lanes.begin(), lanes.end()};
}

const TurnLane* turnLaneOf(const Junction& junction, int arm, Side side) {
  const auto found = std::ranges::find_if(junction.settings.turnLanes, [&](const TurnLane& lane) {
    return lane.arm == junction.arms[arm].name && lane.side == side;
  });
  return found == junction.settings.turnLanes.end() ? nullptr : &*found;
}

bool offersTurnLane(const RoadNetwork& network, const Junction& junction, int arm, Side side) {
  if (junction.arms[arm].in < 0) return false;
  if (turnLaneOf(junction, arm, side)) return true;
  if (junction.isRound() || junction.isRamp || junction.arms.size() < 3) return false;
  for (int to = 0; to < std::ssize(junction.arms); ++to) {
    if (turnWeight(network, junction, arm, to).value_or(0) > 0 && turnsToward(junction, arm, to, side)) return true;
  }
  return false;
}

}  // namespace grouser
