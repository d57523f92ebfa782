#include "importers/opendrive/strand_roads.h"

#include <span>

#include "importers/maps/map_roads.h"
#include "simcore/level/geometry/mesh_islands.h"
#include "simcore/level/roads/curves.h"
#include "simcore/level/roads/segment.h"

namespace grouser::xodr {
namespace {

// All in metres.
/// How far the straight lines between waypoints may be from the file's line. The curve through them is nearer.
constexpr double waypointTolerance = 0.08;
/// A link takes half a metre from each road, so a linked road runs on by a little more than that.
constexpr double linkOverhang = 0.55;
/// The least radius of a turn. A car needs about 4 m, and some files end their roads too near each other for that.
constexpr double turnRadius = 5.5;
/// A road whose height is within this of the terrain's lies on it.
constexpr double onGround = 0.01;
/// A ring's centre is no further from its roads, since its radius is at most 60 m.
constexpr double furthestRing = 100;

/// Brings a value into the range of the field that it is for.
double clampedWeight(double weight) { return std::clamp(weight, 0.0, 1000.0); }

/// The stations' points, without those near a sideways step. One is left where a lane begins at its full width and that
/// change was left out, or where linked roads do not quite meet. The curve then crosses the gap gently.
std::vector<Vec3> steadyLine(std::span<const Station> all) {
  // A step is a chord that leads this many metres aside, between two that point nearly the same way.
  constexpr double leastStep = 0.15;
  constexpr double sharpest = glm::radians(15.0);
  constexpr std::ptrdiff_t clearance = 8;
  const std::ptrdiff_t last = std::ssize(all) - 1;
  std::vector<bool> dropped(all.size());
  for (std::ptrdiff_t i = 1; i + 1 < last; ++i) {
    const auto chord = [&](std::ptrdiff_t from) { return flat(all[from + 1].point - all[from].point); };
    const Vec3 ahead = unitOr(unitOr(chord(i - 1), Vec3(0)) + unitOr(chord(i + 1), Vec3(0)), forward);
    const bool isCorner = std::abs(turnBetween(chord(i - 1), chord(i + 1))) > sharpest;
    if (isCorner || std::abs(glm::dot(chord(i), leftOf(ahead))) < leastStep) continue;
    std::fill(dropped.begin() + std::max<std::ptrdiff_t>(1, i - clearance),
              dropped.begin() + std::min(last, i + clearance), true);
  }
  std::vector<Vec3> line;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (!dropped[i]) line.push_back(all[i].point);
  }
  return line;
}

std::vector<Vec3> waypointsAlong(const std::vector<Vec3>& line, bool closed) {
  const int last = static_cast<int>(line.size()) - 1;
  std::vector<int> kept{0};
  keepWaypoints(kept, line, 0, last, waypointTolerance);
  // A road leaves its end toward the next waypoint. On a bend that one must be near, or the road would point aside.
  constexpr double askew = glm::radians(1.0);
  constexpr int near = 2;
  const auto pointsAside = [&](int end, int inward, int next) {
    return !closed && std::abs(next - end) > 2 * near &&
           std::abs(turnBetween(line[end + inward] - line[end], line[next] - line[end])) > askew;
  };
  if (pointsAside(0, 1, kept[1])) kept.insert(kept.begin() + 1, near);
  if (pointsAside(last, -1, kept.end()[-2])) kept.insert(kept.end() - 1, last - near);
  if (closed && kept.size() > 3) kept.pop_back();
  std::vector<Vec3> points;
  points.reserve(kept.size());
  for (const int index : kept) points.push_back(line[index]);
  return points;
}

RoadSettings settingsFor(const Strand& strand) {
  const Station& model = strand.stations[0];
  const auto lanesOf = [&](int side) { return std::min(model.lanes[side], 8); };
  const auto limitOf = [&](int side) { return rounded(Vec3(std::clamp(model.limits[side], 0.1, 100.0))).x; };
  std::vector<double> widths;
  widths.reserve(strand.stations.size());
  for (const Station& station : strand.stations) widths.push_back(station.plainWidth);
  const auto median = widths.begin() + std::ssize(widths) / 2;
  std::ranges::nth_element(widths, median);
  RoadSettings road{{}, lanesOf(1) > 0, lanesOf(0), {}, rounded(Vec3(std::clamp(*median, 1.0, 12.0))).x, limitOf(0)};
  if (road.twoWay && lanesOf(1) != road.lanes) road.lanesBack = lanesOf(1);
  if (road.twoWay && limitOf(1) != road.speedLimit) road.speedLimitBack = limitOf(1);
  road.closed = strand.closed;
  road.fromMap = model.fromMap;
  road.start.kind = road.end.kind = DeadEnd::Open;
  return road;
}

class StrandPlacer {
 public:
  StrandPlacer(EditBuilder& edit, const Document& document, const StrandNetwork& network)
      : edit_(edit), document_(document), strands_(network.strands), joints_(2 * strands_.size()) {
    std::map<int, int> byLeaving, byEntering;
    for (int end = 0; end < std::ssize(joints_); ++end) {
      if (strands_[end / 2].closed) continue;
      byLeaving[strands_[end / 2].ends[end % 2].leaving] = end;
      byEntering[strands_[end / 2].ends[end % 2].entering] = end;
    }
    for (const Strand& strand : strands_) roads_.push_back(settingsFor(strand));
    for (Movement movement : network.graph.movements) {
      if (!byLeaving.contains(movement.from) || !byEntering.contains(movement.to)) continue;
      movement.from = byLeaving[movement.from];
      movement.to = byEntering[movement.to];
      plan(movement);
    }
    uniteJunctions();
  }

  PlacedStrands place(const Vec3& shift, Id group) {
    PlacedStrands placed;
    std::vector<Id> ids;
    const Terrain& terrain = *edit_.level().terrain();
    for (std::size_t i = 0; i < strands_.size(); ++i) {
      Entity entity;
      entity.name = strands_[i].name;
      entity.parent = group;
      RoadSettings& road = entity.edit<RoadSettings>() = roads_[i];
      for (const Vec3& point : waypointsAlong(lineOf(i), road.closed)) {
        const double height = point.y + shift.y - terrain.groundAt(point + shift).y;
        // A file's flat roads lie at zero, and those that Grouser wrote a little above.
        const bool lies = std::min(std::abs(height), std::abs(height - roadLift)) < onGround;
        road.waypoints.push_back({{}, {}, rounded(flat(point + shift) + upward * (lies ? 0 : height - roadLift))});
      }
      const Id id = ids.emplace_back(edit_.put(std::move(entity)));
      if (strands_[i].closed) continue;
      placed.ports[id] = strands_[i].ends;
      for (const End end : {Start, Finish}) {
        placed.leaving[strands_[i].ends[end].leaving] = {{}, id, static_cast<RoadEnd>(end)};
        placed.entering[strands_[i].ends[end].entering] = {{}, id, static_cast<RoadEnd>(end)};
      }
    }
    const auto nameOf = [&](int end) { return ArmName{{}, ids[end / 2], static_cast<RoadEnd>(end % 2)}; };
    for (const Movement& link : links_) linkEnds(edit_, nameOf(link.from), nameOf(link.to), link.weight);
    return placed;
  }

 private:
  /// What happens at an end of a strand.
  struct Joint {
    bool linked = false;
    double setback = 0;  ///< How much shorter the road must be, for its turns to have room.
    std::optional<Vec3> ring;
  };

  const Vec3& pointOf(int end) const { return strands_[end / 2].at(static_cast<End>(end % 2)).point; }

  /// Points out of the strand.
  Vec3 directionOf(int end) const {
    const std::vector<Station>& stations = strands_[end / 2].stations;
    return unitOr(flat(pointOf(end) - (end % 2 == Start ? stations[1] : stations.end()[-2]).point), forward);
  }

  /// Sets both ends back until an arc of `turnRadius` fits between their kerbside lanes.
  void makeRoom(const Movement& turn) {
    const std::array ends{turn.from, turn.to};
    const double angle = std::abs(turnBetween(directionOf(turn.from), -directionOf(turn.to)));
    // A slighter turn has room, and for a sharper one the roads would have to shrink too much.
    if (angle < pi / 4 || angle > 3 * pi / 4) return;
    const double sine = glm::dot(directionOf(turn.from), leftOf(directionOf(turn.to)));
    std::array<Vec3, 2> inside{};
    for (int i = 0; i < 2; ++i) {
      const RoadSettings& road = roads_[ends[i] / 2];
      const double offset = (road.lanes + road.backwardLanes() - 1) * road.laneWidth / 2;
      inside[i] = pointOf(ends[i]) + leftOf(directionOf(ends[i])) * std::copysign(offset, i == 0 ? sine : -sine);
    }
    for (int i = 0; i < 2; ++i) {
      const Vec3 across = leftOf(directionOf(ends[1 - i]));
      const double toCorner = glm::dot(inside[1 - i] - inside[i], across) / glm::dot(directionOf(ends[i]), across);
      double& setback = joints_[ends[i]].setback;
      setback = std::max(setback, turnRadius * std::tan(angle / 2) - std::max(toCorner, 0.0));
    }
  }

  /// Here a movement is between ends of strands, which are numbered as ports are.
  void plan(const Movement& movement) {
    const std::optional<Vec3> ring =
        movement.junction < 0 ? std::nullopt : ringCentreOf(document_.junctions[movement.junction]);
    const auto isNearRing = [&](int end) { return ring && glm::distance(*ring, pointOf(end)) < furthestRing; };
    // A turn back into the same road counts only where that road meets no other.
    if (movement.from == movement.to)
      roads_[movement.from / 2].at(static_cast<RoadEnd>(movement.from % 2)).kind = DeadEnd::TurnRound;
    if (isNearRing(movement.from) && isNearRing(movement.to)) {
      joints_[movement.from].ring = joints_[movement.to].ring = ring;
    } else if (movement.from != movement.to) {
      turns_.push_back(movement);
      // Ends that touch make a junction by themselves.
      const double reach = std::max(roads_[movement.from / 2].halfWidth(), roads_[movement.to / 2].halfWidth());
      if (glm::distance(pointOf(movement.from), pointOf(movement.to)) > reach) addLink(movement);
    }
  }

  void addLink(const Movement& movement) {
    links_.push_back(movement);
    if (movement.weight > 0) makeRoom(movement);
    joints_[movement.from].linked = joints_[movement.to].linked = true;
  }

  /// Where two one-way streets cross and no car may turn, nothing would tell their drivers of each other.
  void uniteJunctions() {
    DisjointSets groups(joints_.size());
    for (const Movement& turn : turns_) groups.join(turn.from, turn.to);
    std::map<int, int> firstEntry;
    for (const Movement& turn : turns_) {
      const int from = firstEntry.try_emplace(turn.junction, turn.from).first->second;
      if (turn.junction < 0 || groups.find(from) == groups.find(turn.to)) continue;
      groups.join(from, turn.to);
      addLink({from, turn.to, turn.junction, 0});
    }
  }

  std::vector<Vec3> lineOf(std::size_t strand) const {
    // Stations are about a metre apart. Each end may lose a quarter of those beyond a car's length.
    std::span<const Station> stations = strands_[strand].stations;
    const std::size_t spare = std::max<std::size_t>(stations.size(), 5) - 5;
    const auto lostAt = [&](End end) {
      return std::min(static_cast<std::size_t>(std::round(joints_[portOf(strand, end)].setback)), spare / 4);
    };
    stations = stations.subspan(lostAt(Start), stations.size() - lostAt(Start) - lostAt(Finish));
    std::vector<Vec3> line = steadyLine(stations);
    for (const End end : {Start, Finish}) {
      std::ranges::reverse(line);
      const Joint& joint = joints_[portOf(strand, end)];
      const Vec3 last = line.back();
      if (joint.ring) {
        line.pop_back();
        appendLine(line, last, *joint.ring);
      } else if (joint.linked) {
        line.back() += unitOr(last - line.end()[-2], Vec3(0)) * linkOverhang;
      }
    }
    return line;
  }

  EditBuilder& edit_;
  const Document& document_;
  const std::vector<Strand>& strands_;
  std::vector<RoadSettings> roads_;  ///< By strand.
  std::vector<Joint> joints_;        ///< By end of a strand.
  std::vector<Movement> turns_;
  std::vector<Movement> links_;
};

}  // namespace

std::optional<Vec3> ringCentreOf(const Junction& junction) {
  if (!junction.extras.contains("ring_x")) return {};
  const auto coordinate = [&](const char* name) { return extra(junction.extras, name).value_or(0); };
  return toLevel({coordinate("ring_x"), coordinate("ring_y")}, coordinate("ring_z"));
}

PlacedStrands addStrandRoads(EditBuilder& edit, const Document& document, const StrandNetwork& network,
                             const Vec3& shift, Id group) {
  return StrandPlacer(edit, document, network).place(shift, group);
}

void linkEnds(EditBuilder& edit, const ArmName& from, const ArmName& to, double weight) {
  edit.editEntity(from.road, [&](Entity& entity) {
    entity.edit<RoadSettings>().next.push_back({{}, to.road, clampedWeight(weight), from.toward, to.toward});
  });
}

}  // namespace grouser::xodr
