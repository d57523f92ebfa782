#include "importers/maps/map_roads.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>
#include <utility>

#include "simcore/level/roads/junction_rules.h"

namespace grouser {
namespace {

Entity roadFor(const StreetGraph& graph, const Street& street, int first, int last) {
  const RoadStyle& style = graph.styles[street.pieces[first].style];
  Entity entity;
  entity.name = style.name;
  RoadSettings& road = entity.edit<RoadSettings>() = {
      {}, style.lanesBack > 0, style.lanes, {}, style.laneWidth, style.speedLimit, {}, style.priority};
  if (road.twoWay && style.lanesBack != style.lanes) road.lanesBack = style.lanesBack;
  if (style.speedLimitBack != style.speedLimit) road.speedLimitBack = style.speedLimitBack;
  road.fromMap = true;
  road.material = style.material;
  // The structures of the pieces before and after a point of the street.
  const auto before = [&](int point) { return street.pieces[std::max(point - 1, first)].structure; };
  const auto after = [&](int point) { return street.pieces[std::min(point, last - 1)].structure; };
  std::vector<Vec3> line;
  // In metres. A map is no more exact than this.
  constexpr double tolerance = 0.2;
  std::vector<int> kept{0};
  for (int i = first; i <= last; ++i) {
    line.push_back(graph.points[street.points[i]]);
    if (i > first && (i == last || graph.isJunction(street.points[i]) || before(i) != after(i)))
      keepWaypoints(kept, line, kept.back(), i - first, tolerance);
  }
  road.closed = street.points[first] == street.points[last] && kept.size() > 3 &&
                (style.roundabout || !graph.isJunction(street.points[first]));
  if (road.closed) kept.pop_back();
  for (const int index : kept) {
    const int point = first + index;
    road.waypoints.push_back(
        {{}, {}, rounded(line[index]), before(point) != RoadStructure::Ground ? before(point) : after(point)});
  }
  if (graph.cutOff[street.points[first]] && graph.links[street.points[first]].size() == 1)
    road.start.kind = DeadEnd::Open;
  if (graph.cutOff[street.points[last]] && graph.links[street.points[last]].size() == 1) road.end.kind = DeadEnd::Open;
  return entity;
}

/// A point on a road, with a direction of travel. Identifies the "from" or "to" side of a turn restriction.
struct Gate {
  int road;
  double distance;
  bool forward;

  bool isOn(const std::vector<Passage>& route, const RoadNetwork& network) const {
    const Road& whole = network.roads[road];
    return std::ranges::any_of(route, [&](const Passage& passage) {
      const double beyond = whole.wrapped((distance - passage.from) * (forward ? 1 : -1));
      return passage.road == road && (passage.to > passage.from) == forward && beyond >= 0 &&
             beyond <= std::abs(passage.to - passage.from);
    });
  }
};

class RuleWriter {
 public:
  RuleWriter(const MapData& map, const StreetGraph& graph, const RoadNetwork& network, MapReport& report)
      : map_(map), graph_(graph), network_(network), report_(report), rules_(network.junctions.size()) {
    for (const Street& street : graph.streets) {
      for (std::size_t i = 0; i < street.pieces.size(); ++i) {
        for (const bool atStart : {true, false}) {
          roadAt_[street.points[i + !atStart]] = street.pieces[i].road;
          if (graph.isJunction(street.points[i + !atStart]))
            pieces_[{street.pieces[i].way, street.points[i + !atStart]}] = {street.pieces[i].road, atStart};
        }
      }
    }
  }

  void write(EditBuilder& edit, Id group) {
    for (const auto& [node, tags] : map_.signs) {
      if (graph_.pointOf.contains(node)) addSign(graph_.pointOf.at(node), tags);
    }
    for (const Restriction& restriction : map_.restrictions) {
      if (!restrict(restriction))
        ++report_["Turn restrictions that span several junctions, name a missing road or leave no way on, left out"];
    }
    for (std::size_t i = 0; i < rules_.size(); ++i) {
      const Junction& junction = network_.junctions[i];
      JunctionSettings& rules = rules_[i];
      const auto approaches = std::ranges::count_if(junction.arms, [](const Arm& arm) { return arm.in >= 0; });
      if (rules.kind == JunctionKind::Auto && approaches > 1 && std::ssize(rules.stopSigns) == approaches)
        rules.kind = JunctionKind::Stop;
      // The map tags no lights or all-way stop here, so do not let the junction default to either.
      if (rules.kind == JunctionKind::Auto && junction.usualKind != JunctionKind::Priority)
        rules.kind = JunctionKind::Priority;
      if (rules.kind == JunctionKind::Lights || rules.kind == JunctionKind::Stop)
        rules.stopSigns.clear(), rules.giveWaySigns.clear();
      if (rules.kind == JunctionKind::Auto && rules.turns.empty() && rules.stopSigns.empty() &&
          rules.giveWaySigns.empty())
        continue;
      putJunction(edit, network_, junction, rules, group);
    }
  }

 private:
  void addSign(int point, const Tags& tags) {
    const std::string& kind = tags.of("highway");
    if (kind != "traffic_signals" && kind != "stop" && kind != "give_way") return;
    const Vec3& place = graph_.points[point];
    const Road* road = network_.findRoad(roadAt_[point]);
    const double height = road ? road->centre.at(road->centre.nearest(place)).y : place.y;
    // Find the approach with the nearest stop line. The sign must stand near that line or within the junction.
    const Way* best = nullptr;
    double least = infinity;
    network_.marks.visitNear(place, 12, [&](const LanePlace& mark) {
      const Lane& lane = network_.lanes[mark.lane];
      const Way& way = network_.ways[lane.way];
      const double off = levelDistance(lane.path.at(lane.path.nearest(place, mark.distance, mark.distance + 4)), place);
      const double toLine = lane.isConnector() ? mark.distance : lane.path.length() - mark.distance;
      if (way.junction < 0 || !network_.junctions[way.junction].isCrossing() || off > 6 ||
          std::abs(lane.path.at(mark.distance).y - height) > 3 || (toLine > 22 && !lane.isConnector()) ||
          toLine + 3 * off >= least)
        return;
      least = toLine + 3 * off;
      best = &way;
    });
    if (!best) return void(++report_["Lights and signs at no junction, left out"]);
    JunctionSettings& rules = rules_[best->junction];
    const ArmName& arm = network_.junctions[best->junction].arms[best->arm].name;
    std::vector<ArmName>& signs = kind == "stop" ? rules.stopSigns : rules.giveWaySigns;
    if (kind == "traffic_signals") {
      rules.kind = JunctionKind::Lights;
    } else if (!graph_.isJunction(point)) {
      if (std::ranges::count(signs, arm) == 0) signs.push_back(arm);
    } else if (kind == "stop" && tags.of("stop") != "minor" && rules.kind != JunctionKind::Lights) {
      rules.kind = JunctionKind::Stop;
    }
  }

  std::optional<Gate> gateOf(OsmId way, const std::vector<OsmId>& via, bool leaving, Vec3& place) const {
    for (const OsmId node : via) {
      const auto found = graph_.pointOf.contains(node) ? pieces_.find({way, graph_.pointOf.at(node)}) : pieces_.end();
      const Road* road = found == pieces_.end() ? nullptr : network_.findRoad(found->second.first);
      if (!road) continue;
      place = graph_.points[found->first.second];
      const bool onward = found->second.second;
      return Gate{static_cast<int>(road - network_.roads.data()), road->centre.nearest(place) + (onward ? 1.2 : -1.2),
                  onward == leaving};
    }
    return {};
  }

  bool restrict(const Restriction& restriction) {
    Vec3 place(0);
    const std::optional<Gate> to = gateOf(restriction.to, restriction.via, true, place);
    const std::optional<Gate> from = gateOf(restriction.from, restriction.via, false, place);
    if (!from || !to) return false;
    std::set<int> near;
    network_.marks.visitNear(place, 10,
                             [&](const LanePlace& mark) { near.insert(network_.lanes[mark.lane].junction); });
    near.erase(-1);
    bool held = false;
    for (const int index : near) {
      const Junction& junction = network_.junctions[index];
      const auto has = [&](const Gate& gate) {
        return std::ranges::any_of(junction.inner, [&](const Passage& inner) {
          return Gate{gate.road, gate.distance, true}.isOn({inner}, network_);
        });
      };
      for (int arm = 0; arm < std::ssize(junction.arms) && has(*from) && has(*to); ++arm) {
        std::vector<TurnRule> bans;
        int left = 0;
        for (const auto& [exit, route] : junction.arms[arm].reaches) {
          const auto isThis = [&, name = junction.arms[exit].name](const TurnRule& rule) {
            return rule.from == junction.arms[arm].name && rule.to == name;
          };
          if (usualWeight(network_, junction, arm, exit).value_or(0) == 0 ||
              std::ranges::any_of(rules_[index].turns, isThis))
            continue;
          from->isOn(route, network_) && to->isOn(route, network_) != restriction.only
              ? bans.push_back({{}, junction.arms[arm].name, junction.arms[exit].name, 0})
              : void(++left);
        }
        held = held || left > 0;
        if (left > 0) rules_[index].turns.insert(rules_[index].turns.end(), bans.begin(), bans.end());
      }
    }
    return held;
  }

  const MapData& map_;
  const StreetGraph& graph_;
  const RoadNetwork& network_;
  MapReport& report_;
  std::vector<JunctionSettings> rules_;
  std::vector<Id> roadAt_ = std::vector<Id>(graph_.points.size());
  std::map<std::pair<OsmId, int>, std::pair<Id, bool>>
      pieces_;  ///< By OSM way and junction point: the road, and whether it starts there.
};

}  // namespace

void keepWaypoints(std::vector<int>& kept, const std::vector<Vec3>& line, int first, int last, double tolerance) {
  int worst = (first + last) / 2;
  double most = tolerance;
  for (int i = first + 1; i < last; ++i) {
    const Vec3 off = glm::mix(line[first], line[last], nearestFraction(line[first], line[last], line[i])) - line[i];
    if (const double error = glm::length(off * Vec3(1, 3, 1)); error > most)
      std::tie(most, worst) = std::pair(error, i);
  }
  if (last - first < 2 || (most == tolerance && glm::distance(line[first], line[last]) < 45))
    return kept.push_back(last);
  keepWaypoints(kept, line, first, worst, tolerance);
  keepWaypoints(kept, line, worst, last, tolerance);
}

void putJunction(EditBuilder& edit, const RoadNetwork& network, const Junction& junction, JunctionSettings rules,
                 Id group) {
  for (const Arm& arm : junction.arms) {
    if (std::ranges::count(rules.roads, arm.name.road) == 0) rules.roads.push_back(arm.name.road);
  }
  Entity entity;
  entity.name = network.nameOf(junction);
  entity.parent = group;
  entity.position = rounded(junction.centre);
  entity.edit<JunctionSettings>() = std::move(rules);
  edit.put(std::move(entity));
}

std::vector<Id> addRoads(EditBuilder& edit, StreetGraph& graph, Id group) {
  std::vector<Id> roads;
  for (Street& street : graph.streets) {
    for (int first = 0, last = 0; first < std::ssize(street.pieces); first = last) {
      while (last < std::ssize(street.pieces) && street.pieces[last].style == street.pieces[first].style) ++last;
      // A road must be at least a metre long. mendStreets can also shrink a mini-roundabout to a single point.
      constexpr double shortest = 1.2;
      const auto isAtStart = [&](int point) {
        return glm::distance(graph.points[point], graph.points[street.points[first]]) < shortest;
      };
      if (std::all_of(street.points.begin() + first, street.points.begin() + last + 1, isAtStart)) continue;
      Entity road = roadFor(graph, street, first, last);
      road.parent = group;
      roads.push_back(edit.put(std::move(road)));
      for (int i = first; i < last; ++i) street.pieces[i].road = roads.back();
    }
  }
  return roads;
}

void addJunctionRules(EditBuilder& edit, const MapData& map, const StreetGraph& graph, const RoadNetwork& network,
                      Id group, MapReport& report) {
  RuleWriter(map, graph, network, report).write(edit, group);
  // A map's dead ends are intended. Give each an explicit kind, so that it is not reported as a problem.
  for (const Stretch& stretch : network.stretches) {
    const Road& road = network.roads[stretch.road];
    for (int side = 0; side < 2 && !stretch.loop && road.entity->parent == group; ++side) {
      const int junction = stretch.junctions[side];
      if (junction >= 0 && !network.junctions[junction].turning) continue;
      edit.editEntity(road.id(), [&](Entity& entity) {
        entity.edit<RoadSettings>().at(static_cast<RoadEnd>(side)).kind =
            junction < 0 ? DeadEnd::Open : DeadEnd::TurnRound;
      });
    }
  }
}

}  // namespace grouser
