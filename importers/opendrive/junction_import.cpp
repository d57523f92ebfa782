#include "importers/opendrive/junction_import.h"

#include "importers/maps/map_roads.h"
#include "simcore/level/roads/junction_rules.h"

namespace grouser::xodr {
namespace {

/// Relates the arms of a compiled network to the ports of the file.
class ArmPorts {
 public:
  ArmPorts(const RoadGraph& graph, const PlacedStrands& placed, const RoadNetwork& network)
      : placed_(placed), network_(network) {
    for (const Stretch& stretch : network.stretches) drawn_.insert(network.roads[stretch.road].id());
    for (const Movement& movement : graph.movements) {
      if (!placed.leaving.contains(movement.from) || !placed.entering.contains(movement.to)) continue;
      movements_[movement.from].push_back(movement);
      entered_.insert(movement.to);
    }
  }

  /// The ports of an arm. Nothing if its road passes through the junction, or was not imported.
  std::optional<StrandEnd> of(const Arm& arm) const {
    const bool atStart = arm.name.toward == RoadEnd::End;
    const int beyond = arm.stretch + (atStart ? -1 : 1);
    const bool goesOn = beyond >= 0 && beyond < std::ssize(network_.stretches) &&
                        network_.stretches[beyond].road == network_.stretches[arm.stretch].road;
    if (goesOn || !placed_.ports.contains(arm.name.road)) return {};
    return placed_.ports.at(arm.name.road)[atStart ? Start : Finish];
  }

  /// The movements from a port, by the port that they lead to. They pass through roads that a junction has swallowed.
  std::map<int, Movement> movementsFrom(int port) const {
    std::map<int, Movement> found;
    for (std::vector<int> open{port}; !open.empty();) {
      const auto onward = movements_.find(open.back());
      open.pop_back();
      if (onward == movements_.end()) continue;
      for (Movement movement : onward->second) {
        if (movement.from != port) movement.lanes.clear();
        const ArmName& entry = placed_.entering.at(movement.to);
        if (found.emplace(movement.to, movement).second && !isDrawn(entry.road))
          open.push_back(placed_.ports.at(entry.road)[entry.toward == RoadEnd::Start ? Finish : Start].leaving);
      }
    }
    return found;
  }

  bool isEntered(int port) const { return entered_.contains(port); }
  bool isDrawn(Id road) const { return drawn_.contains(road); }

 private:
  const PlacedStrands& placed_;
  const RoadNetwork& network_;
  std::set<Id> drawn_;
  std::set<int> entered_;
  std::map<int, std::vector<Movement>> movements_;
};

class JunctionImporter {
 public:
  JunctionImporter(EditBuilder& edit, const Document& document, const RoadGraph& graph, const PlacedStrands& placed,
                   const RoadNetwork& network)
      : edit_(edit), document_(document), graph_(graph), network_(network), ports_(graph, placed, network) {
    for (const Controller& controller : document.controllers) controllers_[controller.id] = &controller;
  }

  void add(const grouser::Junction& junction, Id group) {
    const auto isImported = [&](const Arm& arm) { return network_.findRoad(arm.name.road)->entity->parent == group; };
    if (junction.turning || junction.arms.empty() || !std::ranges::all_of(junction.arms, isImported)) return;
    JunctionSettings rules;
    std::set<int> sources;
    for (int arm = 0; arm < std::ssize(junction.arms); ++arm) addTurns(junction, arm, rules, sources);
    addSignals(junction, sources, rules);
    for (const int source : sources) restoreRing(document_.junctions[source].extras, rules);
    // A ramp gets no acceleration or deceleration lane that the file does not have.
    const auto isWidened = [&](const Arm& arm) {
      return network_.stretches[arm.stretch].auxiliary != std::array<Auxiliary, 2>{};
    };
    if (junction.isRamp && std::ranges::any_of(junction.arms, isWidened)) rules.rampLane = 0;
    if (rules.kind == JunctionKind::Auto && junction.usualKind != JunctionKind::Priority)
      rules.kind = JunctionKind::Priority;
    if (rules.kind == JunctionKind::Auto && rules.turns.empty() && rules.stopSigns.empty() &&
        rules.giveWaySigns.empty() && !rules.rampLane)
      return;
    putJunction(edit_, network_, junction, std::move(rules), group);
  }

 private:
  /// Sets the weights and lanes of the turns from one arm, and collects the file's junctions that they belong to.
  void addTurns(const grouser::Junction& junction, int from, JunctionSettings& rules, std::set<int>& sources) {
    const Arm& arm = junction.arms[from];
    if (arm.in < 0) return;
    const std::optional<StrandEnd> start = ports_.of(arm);
    const std::map<int, Movement> movements = ports_.movementsFrom(start ? start->leaving : -1);
    // A road that ends on another with no link, as at a virtual junction, keeps the usual turns.
    if (start && movements.empty()) return;
    for (int to = 0; to < std::ssize(junction.arms); ++to) {
      const Arm& exit = junction.arms[to];
      const std::optional<StrandEnd> end = ports_.of(exit);
      const std::optional<double> usual = usualWeight(network_, junction, from, to);
      const auto movement = movements.find(end ? end->entering : -1);
      if (movement == movements.end()) {
        const bool isKept = !start && (exit.name.road == arm.name.road || (end && !ports_.isEntered(end->entering)));
        if (!isKept && usual.value_or(0) > 0) rules.turns.push_back({{}, arm.name, exit.name, 0});
        continue;
      }
      const Movement& wanted = movement->second;
      if (wanted.junction >= 0) sources.insert(wanted.junction);
      if (!usual && from != to)
        linkEnds(edit_, {{}, arm.name.road, opposite(arm.name.toward)},
                 {{}, exit.name.road, opposite(exit.name.toward)}, wanted.weight);
      TurnRule rule{{}, arm.name, exit.name, std::clamp(wanted.weight, 0.0, 1000.0)};
      const bool fits = !wanted.lanes.empty() && *wanted.lanes.rbegin() <= network_.ways[arm.in].lanes;
      if (fits && network_.ways[arm.in].lanes > 1 && wanted.lanes != lanesOfTurn(arm, exit))
        rule.lanes.assign(wanted.lanes.begin(), wanted.lanes.end());
      // Only a roundabout has room for a U-turn.
      if (from == to ? isRing(wanted) : rule.weight != usual.value_or(rule.weight) || !rule.lanes.empty())
        rules.turns.push_back(std::move(rule));
    }
  }

  bool isRing(const Movement& movement) const {
    return movement.junction >= 0 && ringCentreOf(document_.junctions[movement.junction]);
  }

  /// The lanes that a turn is made from by default, where 1 is at the kerb.
  std::set<int> lanesOfTurn(const Arm& arm, const Arm& exit) const {
    const Way& way = network_.ways[arm.in];
    std::set<int> lanes;
    for (const Turn& turn : way.turns) {
      for (const int connector : turn.connectors) {
        if (turn.to == exit.out) lanes.insert(network_.lanes[connector].from - way.firstLane + 1);
      }
    }
    return lanes;
  }

  Approach approachOf(const Arm& arm) const {
    const std::optional<StrandEnd> end = ports_.of(arm);
    return end && graph_.approaches.contains(end->leaving) ? graph_.approaches.at(end->leaving) : Approach();
  }

  void addSignals(const grouser::Junction& junction, const std::set<int>& sources, JunctionSettings& rules) const {
    // A sign before a mere change of lanes is for the junction after it.
    if (sources.empty()) return;
    int approaches = 0;
    bool hasLights = false;
    for (const Arm& arm : junction.arms) {
      if (arm.in < 0) continue;
      ++approaches;
      const Approach approach = approachOf(arm);
      hasLights = hasLights || !approach.lights.empty();
      if (approach.stops || approach.givesWay)
        (approach.stops ? rules.stopSigns : rules.giveWaySigns).push_back(arm.name);
    }
    if (!hasLights && (approaches < 2 || std::ssize(rules.stopSigns) < approaches)) return;
    rules.kind = hasLights ? JunctionKind::Lights : JunctionKind::Stop;
    rules.stopSigns.clear();
    rules.giveWaySigns.clear();
    if (hasLights) addPhases(junction, sources, rules);
  }

  /// Makes a phase of each controller. The usual phases stay unless the controllers give every approach its turn.
  void addPhases(const grouser::Junction& junction, const std::set<int>& sources, JunctionSettings& rules) const {
    bool isTimed = false;
    for (const int index : sources) {
      const Junction& source = document_.junctions[index];
      if (const auto amber = extra(source.extras, "amber")) rules.amber = std::clamp(*amber, 1.0, 20.0);
      rules.allRed = std::clamp(extra(source.extras, "all_red").value_or(rules.allRed), 0.0, 3600.0);
      rules.offset = std::clamp(extra(source.extras, "offset").value_or(rules.offset), -3600.0, 3600.0);
      for (const std::string& id : source.controllers) {
        if (!controllers_.contains(id)) continue;
        const Controller& controller = *controllers_.at(id);
        const std::optional<double> green = extra(controller.extras, "green");
        SignalPhase phase{{}, std::clamp(green.value_or(SignalPhase().green), 1.0, 3600.0)};
        for (const Arm& arm : junction.arms) {
          const std::set<std::string> lights = approachOf(arm).lights;
          if (std::ranges::find_first_of(controller.signals, lights) != controller.signals.end())
            phase.arms.push_back(arm.name);
        }
        isTimed = isTimed || green;
        // Arrows have controllers of their own, but a phase here is for whole arms.
        const bool repeats = !green && std::ranges::count(rules.phases, phase.arms, &SignalPhase::arms) > 0;
        if (!phase.arms.empty() && !repeats) rules.phases.push_back(std::move(phase));
      }
    }
    const auto isServed = [&](const Arm& arm) {
      return arm.in < 0 || std::ranges::any_of(rules.phases, [&](const SignalPhase& phase) {
               return std::ranges::count(phase.arms, arm.name) > 0;
             });
    };
    if (!isTimed && (rules.phases.size() < 2 || !std::ranges::all_of(junction.arms, isServed))) rules.phases.clear();
  }

  static void restoreRing(const Extras& extras, JunctionSettings& rules) {
    const std::optional<double> radius = extra(extras, "ring_radius");
    if (!radius) return;
    rules.kind = JunctionKind::Roundabout;
    rules.radius = std::clamp(*radius, 7.0, 60.0);
    rules.ringLanes = extra(extras, "ring_lanes") == 2 ? 2 : 1;
    rules.giveWaySigns.clear();
  }

  EditBuilder& edit_;
  const Document& document_;
  const RoadGraph& graph_;
  const RoadNetwork& network_;
  ArmPorts ports_;
  std::map<std::string, const Controller*> controllers_;
};

}  // namespace

void addJunctionSettings(EditBuilder& edit, const Document& document, const RoadGraph& graph,
                         const PlacedStrands& placed, const RoadNetwork& network, Id group) {
  JunctionImporter importer(edit, document, graph, placed, network);
  for (const grouser::Junction& junction : network.junctions) importer.add(junction, group);
}

void reportLosses(const RoadGraph& graph, const PlacedStrands& placed, const RoadNetwork& network, MapReport& report) {
  const ArmPorts ports(graph, placed, network);
  std::set<std::pair<int, int>> made;
  for (const grouser::Junction& junction : network.junctions) {
    for (const Arm& arm : junction.arms) {
      const std::optional<StrandEnd> start = ports.of(arm);
      if (arm.in < 0 || !start) continue;
      for (const Turn& turn : network.ways[arm.in].turns) {
        const std::optional<StrandEnd> end = ports.of(*std::ranges::find(junction.arms, turn.to, &Arm::out));
        if (end) made.emplace(start->leaving, end->entering);
      }
    }
  }
  for (const auto& [road, ends] : placed.ports) {
    if (!ports.isDrawn(road)) ++report["Roads that lie wholly within a junction"];
    for (const StrandEnd& end : ends) {
      for (const auto& [to, movement] : ports.movementsFrom(ports.isDrawn(road) ? end.leaving : -1)) {
        if (made.contains({end.leaving, to}) || !ports.isDrawn(placed.entering.at(to).road)) continue;
        ++report[to == end.entering ? "U-turns, left out" : "Turns that cars cannot make here"];
      }
    }
  }
}

}  // namespace grouser::xodr
