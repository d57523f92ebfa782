#include "simcore/level/roads/segment.h"

#include "simcore/core/limits.h"
#include "simcore/level/level_limits.h"
#include "simcore/level/road_settings.h"

namespace grouser {
namespace {

struct Knot {
  Vec3 point{0};
  bool onGround = true;
  bool isTunnel = false;
};

class RoadTracer {
 public:
  RoadTracer(const Terrain& terrain, const RoadSettings& road, const std::vector<Vec3>& waypoints)
      : terrain_(terrain), road_(road) {
    constexpr double apart = 0.1;
    for (std::size_t i = 0; i < waypoints.size(); ++i) {
      if (knots_.empty() || levelDistance(knots_.back().point, waypoints[i]) > apart)
        knots_.push_back(
            {waypoints[i], road.waypoints[i].position.y == 0, road.waypoints[i].structure == RoadStructure::Tunnel});
      knotOf_.push_back(knots_.size() - 1);
    }
    while (road.closed && knots_.size() > 3 && levelDistance(knots_[0].point, knots_.back().point) <= apart)
      knots_.pop_back();
    count_ = static_cast<int>(knots_.size());
    loop_ = road.closed && count_ > 2;
  }

  CentreLine trace() {
    if (count_ < 2) return {};
    std::vector<double> distances{0};
    for (int span = 0; span < (loop_ ? count_ : count_ - 1); ++span) {
      const std::size_t first = points_.size();
      road_.curved ? addCurved(span) : addStraight(span);
      double length = 0;
      for (std::size_t i = first + 1; i < points_.size(); ++i) length += levelDistance(points_[i - 1], points_[i]);
      const bool follows =
          knot(span).onGround && knot(span + 1).onGround && !(knot(span).isTunnel && knot(span + 1).isTunnel);
      double passed = 0;
      for (std::size_t i = first; i < points_.size(); ++i) {
        if (i > first) passed += levelDistance(points_[i - 1], points_[i]);
        points_[i].y = follows ? terrain_.groundAt(points_[i]).y
                               : glm::mix(knot(span).point.y, knot(span + 1).point.y, passed / std::max(length, 1e-9));
      }
      distances.push_back(distances.back() + length);
    }
    CentreLine line{Path(points_)};
    if (line.path.empty()) return {};
    for (const std::size_t index : knotOf_) line.waypoints.push_back(distances[std::min(index, distances.size() - 1)]);
    if (road_.surface) smooth(line.path);
    return line;
  }

 private:
  const Knot& knot(int i) const { return knots_[(i + count_) % count_]; }
  Vec3 chord(int i) const { return flat(knot(i + 1).point - knot(i).point); }
  bool isEnd(int i) const { return !loop_ && (i == 0 || i == count_ - 1); }

  /// The tangent at a knot, weighted toward the longer chord so that a long straight stays straight up to a corner.
  Vec3 tangent(int i) const {
    if (isEnd(i)) return glm::normalize(chord(i == 0 ? 0 : i - 1));
    const Vec3 before = chord(i - 1);
    const Vec3 after = chord(i);
    return unitOr(before * glm::length(before) + after * glm::length(after), leftOf(glm::normalize(after)));
  }

  void addCurved(int span) {
    appendCurve(points_, {knot(span).point, tangent(span)}, {knot(span + 1).point, tangent(span + 1)});
  }

  /// Where the rounding of a corner begins, where it is half done, and where it ends.
  std::array<DirectedPoint, 3> corner(int i) const {
    const Vec3& point = knot(i).point;
    if (isEnd(i)) return {DirectedPoint{point, tangent(i)}, {point, tangent(i)}, {point, tangent(i)}};
    const Vec3 before = glm::normalize(chord(i - 1));
    const Vec3 after = glm::normalize(chord(i));
    const double half = std::abs(turnBetween(before, after)) / 2;
    const double room = 0.5 * std::min(glm::length(chord(i - 1)), glm::length(chord(i)));
    constexpr double insideRadius = 8;  // A bus can then follow the inner lane.
    const double reach = std::min(room, (road_.halfWidth() + insideRadius) * std::tan(std::min(half, 1.5)));
    const Vec3 middle = point + unitOr(after - before, Vec3(0)) * (reach * std::tan(half / 2));
    return {DirectedPoint{point - before * reach, before},
            {middle, unitOr(before + after, leftOf(before))},
            {point + after * reach, after}};
  }

  void addStraight(int span) {
    const std::array from = corner(span);
    const std::array to = corner(span + 1);
    appendCurve(points_, from[1], from[2]);
    appendLine(points_, from[2].point, to[0].point);
    appendCurve(points_, to[0], to[1]);
  }

  /// Smooths the heights with two passes of a 10 m moving average. Reflecting the profile through each end keeps the
  /// ends fixed.
  void smooth(Path& path) const {
    constexpr int reach = 5;
    const double length = path.length();
    const double stride = std::min(1.0, length / reach);
    const double first = path.points()[0].y;
    if (std::ranges::all_of(path.points(), [&](const Vec3& point) { return point.y == first; })) {
      for (std::size_t i = 0; i < path.points().size(); ++i) path.setHeight(i, first + roadLift);
      return;
    }
    for (int pass = 0; pass < 2; ++pass) {
      const Path before = path;
      const auto beyondEnd = [&](double distance) {
        const double end = std::clamp(distance, 0.0, length);
        return loop_ ? before.at(distance < 0 ? distance + length : distance - length).y
                     : 2 * before.at(end).y - before.at(2 * end - distance).y;
      };
      const std::vector<Vec3>& points = before.points();
      std::vector<double> sums(points.size());
      for (int k = -reach; k <= reach; ++k) {
        // The places only advance, so there is no need to search for each.
        for (std::size_t i = 0, piece = 0; i < points.size(); ++i) {
          const double distance = path.distanceTo(i) + k * stride;
          while (piece + 2 < points.size() && path.distanceTo(piece + 1) <= distance) ++piece;
          const double share =
              (distance - path.distanceTo(piece)) / (path.distanceTo(piece + 1) - path.distanceTo(piece));
          sums[i] += distance < 0 || distance > length ? beyondEnd(distance)
                                                       : glm::mix(points[piece].y, points[piece + 1].y, share);
        }
      }
      for (std::size_t i = 0; i < points.size(); ++i) path.setHeight(i, sums[i] / (2 * reach + 1) + pass * roadLift);
    }
  }

  const Terrain& terrain_;
  const RoadSettings& road_;
  std::vector<Knot> knots_;
  std::vector<std::size_t> knotOf_;  ///< Each waypoint's knot. Coincident waypoints share one.
  int count_ = 0;
  bool loop_ = false;
  std::vector<Vec3> points_;
};

}  // namespace

std::vector<Vec3> waypointsOf(const Level& level, Id road) {
  std::vector<Vec3> points;
  if (!level.holds(Target::Road, road)) return points;
  const Transform world = level.world(road);
  for (const Waypoint& waypoint : level.entity(road)->get<RoadSettings>()->waypoints) {
    // Clamp, because the entity's scale could put a waypoint arbitrarily far away.
    const Vec3 place = glm::clamp(world.apply(flat(waypoint.position)), -1e7, 1e7);
    points.push_back(level.terrain()->groundAt(place) + upward * waypoint.position.y);
  }
  return points;
}

Vec3 waypointPosition(const Level& level, Id road, const Vec3& point, double height) {
  const Transform world = level.world(road);
  // Intersect the vertical through the point with the entity's local plane y = 0, which may be tilted.
  const Vec3 origin = world.unapply(point);
  const Vec3 up = world.unapply(point + upward) - origin;
  const Vec3 local = std::abs(up.y) > 1e-6 ? origin - up * (origin.y / up.y) : origin;
  return glm::clamp(rounded({local.x, height, local.z}), -1e5, 1e5);
}

CentreLine traceRoad(const Level& level, Id road) {
  if (!level.holds(Target::Road, road)) return {};
  // Refuse an absurdly long road, such as one with a mistyped scale, before it exhausts memory.
  if (!(roughLengthOf(level, *level.entity(road)) <= 1000.0 * limits::roadKilometres)) return {};
  return RoadTracer(*level.terrain(), *level.entity(road)->get<RoadSettings>(), waypointsOf(level, road)).trace();
}

}  // namespace grouser
