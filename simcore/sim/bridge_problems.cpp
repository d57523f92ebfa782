#include "simcore/sim/bridge_problems.h"

#include <set>

#include "simcore/core/text.h"
#include "simcore/level/roads/intersections.h"
#include "simcore/level/roads/segment.h"

namespace grouser {
namespace {

/// Roads that differ less in height, in metres, were meant to meet.
constexpr double leastBridgeRise = 1;
/// The height between two roads that the fix aims for, in metres. It leaves room for the deck and a lorry.
constexpr double goodBridgeRise = 5.5;

/// One of the two roads at a crossing, with the waypoints before and after it.
struct CrossingRoad {
  CrossingRoad(const Level& level, const RoadNetwork& network, const RoadContact& contact)
      : road(&network.roads[contact.road]), point(road->centre.at(contact.distance)) {
    const std::vector<double> distances = traceRoad(level, road->id()).waypoints;
    const auto after =
        std::max<std::size_t>(std::ranges::upper_bound(distances, contact.distance) - distances.begin(), 1);
    waypoints = {after - 1, after % distances.size()};
    const double span = (after < distances.size() ? distances[after] : road->centre.length()) - distances[after - 1];
    share = span > 0 ? (contact.distance - distances[after - 1]) / span : 0;
    // A side road may well join at the very end of a bridge, so the bridge must reach past the crossing both ways.
    const auto first = std::ranges::upper_bound(distances, contact.distance - junctionLead) - distances.begin() - 1;
    const auto last = std::ranges::lower_bound(distances, contact.distance + junctionLead) - distances.begin();
    const std::vector<Waypoint>& all = road->settings->waypoints;
    if (first >= 0 && last < std::ssize(all) && all[first].structure == all[last].structure)
      structure = all[first].structure;
  }

  const Waypoint& waypoint(int side) const { return road->settings->waypoints[waypoints[side]]; }
  /// How far the user has raised the road here.
  double lift() const { return glm::mix(waypoint(0).position.y, waypoint(1).position.y, share); }

  const Road* road;
  Vec3 point;
  std::array<std::size_t, 2> waypoints{};
  RoadStructure structure = RoadStructure::Ground;
  double share = 0;  ///< Of the way from the first waypoint to the second.
};

/// The junction that both roads are within at an intersection, or null.
const Junction* junctionHolding(const RoadNetwork& network, const Intersection& intersection) {
  const auto found = std::ranges::find_if(network.junctions, [&](const Junction& junction) {
    return std::ranges::all_of(intersection.contacts, [&](const RoadContact& contact) {
      return std::ranges::any_of(junction.inner, [&](const Passage& passage) {
        if (passage.road != contact.road) return false;
        const double beyond = network.roads[contact.road].wrapped(contact.distance - passage.from);
        return beyond >= 0 && beyond <= passage.to - passage.from;
      });
    });
  });
  return found == network.junctions.end() ? nullptr : &*found;
}

/// Moves a road by `rise` at the crossing, by those of its two waypoints that have already been moved that way. A
/// waypoint on the ground may hold a junction, so it stays. Empty if the moved waypoints are too far off to do it.
std::function<void(EditBuilder&)> heightFix(const CrossingRoad& crossing, double rise) {
  constexpr double leastEffect = 0.5;
  const auto moves = [&](int side) { return crossing.waypoint(side).position.y * rise > 0; };
  const double effect = moves(0) * (1 - crossing.share) + moves(1) * crossing.share;
  if (effect < leastEffect) return {};
  std::vector<std::size_t> moved;
  for (const int side : {0, 1}) {
    if (moves(side)) moved.push_back(crossing.waypoints[side]);
  }
  return [moved, id = crossing.road->id(), step = std::round(4 * rise / effect) / 4](EditBuilder& edit) {
    edit.editEntity(id, [&](Entity& road) {
      for (const std::size_t index : moved) road.edit<RoadSettings>().waypoints[index].position.y += step;
    });
  };
}

}  // namespace

void findBridgeProblems(std::vector<Problem>& found, const Level& level, const RoadNetwork& network) {
  const auto isOffGround = [](const Road& road) {
    return std::ranges::any_of(road.settings->waypoints, [](const Waypoint& waypoint) {
      return waypoint.position.y != 0 || waypoint.structure != RoadStructure::Ground;
    });
  };
  if (std::ranges::none_of(network.roads, isOffGround)) return;
  // A road that ends at another was meant to join it.
  const auto passesThrough = [&](const RoadContact& contact) {
    const Road& road = network.roads[contact.road];
    return road.loop || std::min(contact.distance, road.centre.length() - contact.distance) > 2 * junctionLead;
  };
  std::set<const Junction*> named;
  for (const Intersection& intersection : findIntersections(network)) {
    const auto& [first, second] = intersection.contacts;
    if (intersection.byHand || !passesThrough(first) || !passesThrough(second)) continue;
    if (!isOffGround(network.roads[first.road]) && !isOffGround(network.roads[second.road])) continue;
    CrossingRoad upper(level, network, first);
    CrossingRoad lower(level, network, second);
    if (upper.point.y < lower.point.y) std::swap(upper, lower);
    const double rise = upper.point.y - lower.point.y;
    const bool isTooLow = !intersection.overpass && std::min(rise, upper.lift() - lower.lift()) >= leastBridgeRise;
    if (!isTooLow && !intersection.overpass && upper.structure == lower.structure) continue;
    const Junction* junction = junctionHolding(network, intersection);
    if (!junction || !named.insert(junction).second) continue;
    // A map's bridge or tunnel that had no room for its ramps was imported level with the other road.
    if (!isTooLow && !intersection.overpass &&
        (lower.structure == RoadStructure::Bridge || upper.structure == RoadStructure::Tunnel))
      std::swap(upper, lower);
    const std::string own = inQuotes(upper.road->entity->name);
    const std::string other = inQuotes(lower.road->entity->name);
    Problem problem{Severity::Warning, own, upper.road->id(), intersection.point};
    problem.kind = "Bridges that have become junctions";
    if (isTooLow) {
      problem.message += ": It crosses " + formatNumber(rise, 1) + " m above " + other +
                         ", which is too low for a bridge, so the two make a junction. A bridge needs " +
                         formatNumber(goodBridgeRise) + " m.";
      const auto raise = heightFix(upper, goodBridgeRise - rise);
      problem.fix = raise ? raise : heightFix(lower, rise - goodBridgeRise);
      if (problem.fix) problem.remedy = raise ? "Raise it" : "Lower " + other;
    } else {
      problem.message +=
          ": It should pass over " + other +
          ", but there is no room for a ramp, so the two make a junction. Move the crossing further from "
          "where the roads meet.";
    }
    found.push_back(std::move(problem));
  }
}

}  // namespace grouser
