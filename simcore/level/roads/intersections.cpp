#include "simcore/level/roads/intersections.h"

#include <map>
#include <set>

namespace grouser {
namespace {

/// Roads further apart in height than this pass over each other.
constexpr double oneLevel = 2.5;
constexpr double kerbRadius = JunctionSettings::usualCornerRadius - junctionLead;

struct RoadPiece {
  int road;
  std::size_t point;
};

class IntersectionFinder {
 public:
  explicit IntersectionFinder(const RoadNetwork& network) : network_(network), roads_(network.roads) {}

  std::vector<Intersection> find() {
    for (int road = 0; road < std::ssize(roads_); ++road) {
      widest_ = std::max(widest_, roads_[road].settings->halfWidth());
      const std::vector<Vec3>& points = roads_[road].centre.points();
      for (std::size_t i = 0; i + 1 < points.size(); ++i) {
        const double length = std::min(levelDistance(points[i], points[i + 1]), 50.0);
        longest_ = std::max(longest_, length);
        const Vec3 middle = (points[i] + points[i + 1]) / 2.0;
        pieces_.visitNear(middle, (length + longest_) / 2, [&](const RoadPiece& other) { cross({road, i}, other); });
        pieces_.insert(middle, {road, i});
      }
    }
    for (int road = 0; road < std::ssize(roads_); ++road) {
      if (roads_[road].loop) continue;
      for (const double distance : {0.0, roads_[road].centre.length()}) touch(road, distance);
    }
    for (int road = 0; road < std::ssize(roads_); ++road) graze(road);
    for (Intersection& intersection : found_) {
      measure(intersection.contacts[0], intersection.contacts[1]);
      measure(intersection.contacts[1], intersection.contacts[0]);
    }
    for (int road = 0; road < std::ssize(roads_); ++road) addLinks(road);
    return std::move(found_);
  }

 private:
  double apartAlong(int road, double a, double b) const {
    const double direct = std::abs(a - b);
    return roads_[road].loop ? std::min(direct, roads_[road].centre.length() - direct) : direct;
  }

  /// Whether two places are on the same road and too close along it to count as the road meeting itself.
  bool isNeighbour(int road, double distance, int other, double otherDistance) const {
    return road == other && apartAlong(road, distance, otherDistance) < 4 * roads_[road].settings->halfWidth() + 8;
  }

  void cross(const RoadPiece& a, const RoadPiece& b) {
    const Path& first = roads_[a.road].centre;
    const Path& second = roads_[b.road].centre;
    if (isNeighbour(a.road, first.distanceTo(a.point), b.road, second.distanceTo(b.point))) return;
    const Vec3 along = first.points()[a.point + 1] - first.points()[a.point];
    const Vec3 across = second.points()[b.point + 1] - second.points()[b.point];
    const Vec3 between = second.points()[b.point] - first.points()[a.point];
    const double sine = glm::dot(along, leftOf(across));
    if (std::abs(sine) < 1e-6) return;
    const Vec2 share = Vec2(glm::dot(between, leftOf(across)), glm::dot(between, leftOf(along))) / sine;
    if (std::min(share.x, share.y) < -1e-9 || std::max(share.x, share.y) > 1 + 1e-9) return;
    add(a.road, glm::mix(first.distanceTo(a.point), first.distanceTo(a.point + 1), share.x), b.road,
        glm::mix(second.distanceTo(b.point), second.distanceTo(b.point + 1), share.y));
  }

  /// Adds an intersection for each road that this road's end lies on or nearly touches.
  void touch(int road, double distance) {
    constexpr double slack = 1.5;
    const Vec3 end = roads_[road].centre.at(distance);
    std::map<int, Vec2> nearest;  // By road: the distance to its centre line (x), and along it (y).
    pieces_.visitNear(end, widest_ + slack + longest_, [&](const RoadPiece& piece) {
      const Path& path = roads_[piece.road].centre;
      const double along = path.nearest(end, path.distanceTo(piece.point), path.distanceTo(piece.point));
      const double off = levelDistance(path.at(along), end);
      if (off > roads_[piece.road].settings->halfWidth() + slack || std::abs(path.at(along).y - end.y) > oneLevel ||
          isNeighbour(road, distance, piece.road, along))
        return;
      Vec2& best = nearest.try_emplace(piece.road, off, along).first->second;
      if (off < best.x) best = {off, along};
    });
    for (const auto& [other, place] : nearest) add(road, distance, other, place.y);
  }

  /// Adds an intersection wherever this road runs so close beside a later one that their cars would touch, although the
  /// centre lines do not cross.
  void graze(int road) {
    constexpr double stride = 3;
    /// Between the middles of two lanes, as a share of their mean width.
    constexpr double passingRoom = 0.85;
    struct Overlap {
      double from = 0;
      double to = 0;
      double least = infinity;
      Vec2 nearest{0};  ///< The distances along the two roads at which they are `least` apart.
    };
    const Path& path = roads_[road].centre;
    const RoadSettings& own = *roads_[road].settings;
    std::map<int, std::vector<Overlap>> overlaps;
    for (int step = 0; step * stride < path.length(); ++step) {
      const double distance = step * stride;
      const Vec3 point = path.at(distance);
      pieces_.visitNear(point, own.halfWidth() + widest_, [&](const RoadPiece& piece) {
        const Path& other = roads_[piece.road].centre;
        const RoadSettings& theirs = *roads_[piece.road].settings;
        const double along = other.distanceTo(piece.point);
        if (piece.road < road || (piece.road == road && along < distance) ||
            isNeighbour(road, distance, piece.road, along))
          return;
        const Vec3 offset = other.points()[piece.point] - point;
        const double apart = glm::length(flat(offset));
        const double needed = own.halfWidth() + theirs.halfWidth() - 2 * RoadSettings::margin -
                              (1 - passingRoom) * (own.laneWidth + theirs.laneWidth) / 2;
        const Vec3 direction = other.directionAt(along);
        if (apart >= needed || std::abs(offset.y) > oneLevel || std::abs(glm::dot(offset, direction)) > 1 ||
            std::abs(glm::dot(direction, path.directionAt(distance))) < std::cos(pi / 4))
          return;
        std::vector<Overlap>& runs = overlaps[piece.road];
        if (runs.empty() || distance - runs.back().to > 2 * stride) runs.push_back({distance});
        runs.back().to = distance;
        if (apart < runs.back().least) runs.back().least = apart, runs.back().nearest = {distance, along};
      });
    }
    for (const auto& [other, runs] : overlaps) {
      for (const Overlap& run : runs) {
        const std::set<double>& met = meetings_[{road, other}];
        const auto next = met.lower_bound(run.from - 2 * stride);
        if (next == met.end() || *next > run.to + 2 * stride) add(road, run.nearest.x, other, run.nearest.y);
      }
    }
  }

  void add(int road, double distance, int other, double otherDistance) {
    meetings_[{road, other}].insert(distance);
    meetings_[{other, road}].insert(otherDistance);
    const Vec3 point = roads_[road].centre.at(distance);
    const Vec3 otherPoint = roads_[other].centre.at(otherDistance);

    found_.push_back({{{{road, distance}, {other, otherDistance}}},
                      (point + otherPoint) / 2.0,
                      false,
                      std::abs(point.y - otherPoint.y) > oneLevel});
  }

  /// Whether a road goes on from a contact toward its start (0) or its end (1).
  bool goesOn(const RoadContact& contact, int side) const {
    const Road& road = roads_[contact.road];
    return road.loop || (side == 0 ? contact.distance : road.centre.length() - contact.distance) > 3;
  }

  Vec3 awayFrom(const RoadContact& contact, int side) const {
    const Road& road = roads_[contact.road];
    const double sign = 2 * side - 1;
    return road.centre.directionAt(road.wrapped(contact.distance + sign * 3)) * sign;
  }

  bool overlaps(const Road& road, double distance, const RoadContact& other, double reach) const {
    const Road& crossed = roads_[other.road];
    const Vec3 left = leftOf(road.centre.directionAt(distance)) * road.settings->halfWidth();
    // Sample across the road closely enough that a narrower road cannot fall between the samples.
    const int steps = static_cast<int>(std::ceil(road.settings->halfWidth() / crossed.settings->halfWidth() - 1e-6));
    for (int across = -steps; across <= steps; ++across) {
      const Vec3 point = road.centre.at(distance) + left * (static_cast<double>(across) / steps);
      for (const double lap : {0, -1, 1}) {
        const double middle = other.distance + lap * crossed.centre.length();
        if (lap != 0 && (!crossed.loop || middle + reach < 0 || middle - reach > crossed.centre.length())) continue;
        const double along = crossed.centre.nearest(point, middle - reach, middle + reach);
        const bool beside = along > 0 && along < crossed.centre.length();
        if (beside && levelDistance(crossed.centre.at(along), point) < crossed.settings->halfWidth() - 0.05)
          return true;
      }
    }
    return false;
  }

  void measure(RoadContact& contact, const RoadContact& other) const {
    // Two-lane roads that cross at 1° lie on each other for 440 m either way.
    constexpr double furthest = 600;
    const Road& road = roads_[contact.road];
    const RoadSettings& own = *road.settings;
    const RoadSettings& theirs = *roads_[other.road].settings;
    const double room = contact.road == other.road
                            ? apartAlong(contact.road, contact.distance, other.distance) / 2 - own.halfWidth()
                            : infinity;
    for (int side = 0; side < 2; ++side) {
      if (!goesOn(contact, side)) continue;
      double& overlap = contact.overlap[side];
      double corner = 0;
      for (int otherSide = 0; otherSide < 2; ++otherSide) {
        if (!goesOn(other, otherSide)) continue;
        const double turn = std::abs(turnBetween(-awayFrom(contact, side), awayFrom(other, otherSide)));
        overlap = std::max(overlap, theirs.halfWidth() * std::tan(std::min(turn, pi / 2) / 2));
        const bool driven = own.twoWay || theirs.twoWay || side != otherSide;
        if (driven)
          corner = std::max(corner, turn > glm::radians(140.0) ? 4 : std::min(12.0, kerbRadius * std::tan(turn / 2)));
        // Where the road continues at a different width, its lanes need room to shift sideways.
        if (turn < pi / 4) corner = std::max(corner, std::min(8.0, 3 * std::abs(own.halfWidth() - theirs.halfWidth())));
      }
      while (overlap < std::min(furthest, room) &&
             overlaps(road, road.wrapped(contact.distance + (2 * side - 1) * (overlap + 0.05)), other,
                      std::min(room, overlap + 2 * widest_ + 5)))
        overlap += std::max(0.5, 0.02 * overlap);
      contact.corner[side] = corner + junctionLead;
    }
  }

  void addLinks(int road) {
    for (const RoadLink& link : roads_[road].settings->next) {
      const Road* other = network_.findRoad(link.road);
      if (!other || !isDriven(link, roads_[road], *other)) continue;
      const auto contactAt = [&](const Road& linked, RoadEnd end) {
        return RoadContact{
            static_cast<int>(&linked - roads_.data()), end == RoadEnd::End ? linked.centre.length() : 0, {0.5, 0.5}};
      };
      Intersection intersection{{contactAt(roads_[road], link.from), contactAt(*other, link.to)}, Vec3(0), true};
      for (const RoadContact& contact : intersection.contacts)
        intersection.point += roads_[contact.road].centre.at(contact.distance) / 2.0;
      found_.push_back(intersection);
    }
  }

  const RoadNetwork& network_;
  const std::vector<Road>& roads_;
  SpatialGrid<RoadPiece> pieces_{6};
  double longest_ = 0;
  double widest_ = 0;
  std::vector<Intersection> found_;
  /// For each pair of roads: the distances along the first at which it meets the second.
  std::map<std::pair<int, int>, std::set<double>> meetings_;
};

}  // namespace

std::vector<Intersection> findIntersections(const RoadNetwork& network) { return IntersectionFinder(network).find(); }

}  // namespace grouser
