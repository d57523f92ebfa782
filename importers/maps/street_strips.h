// Proximity queries between the pieces of a street graph, and the detection of overpasses.
#pragma once

#include <cmath>
#include <set>
#include <utility>
#include <vector>

#include "importers/maps/street_heights.h"
#include "simcore/level/geometry/spatial_grid.h"
#include "simcore/level/roads/curves.h"

namespace grouser {

/// A piece of a street, from graph point `a` to `b`.
struct Strip {
  int a, b;
  const RoadStyle* style;
  const Street* street;
  int layer;  ///< The OSM layer. A bridge's or tunnel's layer is extended by two pieces beyond each end.
};

/// Finds which strips lie beside, over and under each other. A base class for code that moves the graph's points.
class StreetStrips {
 protected:
  explicit StreetStrips(StreetGraph& graph);

  /// Calls visit(own, other) for each pair of strips whose edges come within `margin` metres at the start of `own`.
  template <class Visit>
  void visitNeighbours(double margin, Visit&& visit) {
    SpatialGrid<const Strip*> grid(32);
    for (const Strip& strip : strips_) grid.insert(points_[strip.a], &strip);
    for (const Strip& own : strips_) {
      measuredFrom_ = -1;
      grid.visitNear(points_[own.a], own.style->halfWidth() + widest_ + margin + 6, [&](const Strip* other) {
        if (std::abs(other - &own) < 4 && other->style == own.style) return;
        const double reach = own.style->halfWidth() + other->style->halfWidth() + margin;
        const Vec3 offset = points_[other->a] - points_[own.a];
        if (glm::dot(offset, offset) < (reach + 10) * (reach + 10) &&
            glm::distance(nearest(*other, points_[own.a]), points_[own.a]) < reach)
          visit(own, *other);
      });
    }
  }

  Vec3 nearest(const Strip& strip, const Vec3& point) const {
    return glm::mix(points_[strip.a], points_[strip.b], nearestFraction(points_[strip.a], points_[strip.b], point));
  }

  double sideOf(const Strip& strip, const Vec3& point) const {
    return glm::dot(point - points_[strip.a], leftOf(unitOr(points_[strip.b] - points_[strip.a], forward)));
  }

  /// The shortest distance along the streets from `own` to `other`, or infinity if well beyond forkLength(own).
  double routeDistance(const Strip& own, const Strip& other);
  /// The distance in metres over which two forking roads may overlap, measured from one to the other via the fork.
  static double forkLength(const Strip& strip) { return strip.style->speedLimit > 16 ? 100 : 45; }
  bool isOverOrUnder(const Strip& own, const Strip& other) const {
    return stacked_.contains({&own, &other}) || stacked_.contains({&other, &own});
  }

  bool hasRoomForRamps(const Strip& own, const Strip& other) { return routeDistance(own, other) > 62; }

  /// Finds streets that cross on different layers. Streets that do not cross count as side by side, whatever their
  /// layers. A crossing on one layer, or with no room for ramps, is linked into a junction.
  std::vector<Overpass> findOverpasses(MapReport& report);

  StreetGraph& graph_;
  std::vector<Vec3>& points_;
  std::vector<std::vector<const Strip*>> stripsAt_;
  std::vector<int> reached_;  ///< The points that the last search by routeDistance reached.

 private:
  Overpass growOverpass(const Strip& top, const Strip& bottom);

  std::vector<Strip> strips_;
  std::set<std::pair<const Strip*, const Strip*>> stacked_;  ///< Pairs of upper and lower strip.
  double widest_ = 0;
  std::vector<double> apart_;  ///< Each point's distance along the streets from point `measuredFrom_`.
  int measuredFrom_ = -1;
};

}  // namespace grouser
