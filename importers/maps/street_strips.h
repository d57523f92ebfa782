#pragma once

#include <cmath>
#include <set>
#include <utility>
#include <vector>

#include "importers/maps/street_heights.h"
#include "simcore/level/geometry/spatial_grid.h"
#include "simcore/level/roads/curves.h"

namespace grouser {

/// A piece of a street, with what its neighbours need to know.
struct Strip {
  int a, b;
  const RoadStyle* style;
  const Street* street;
  int layer;  ///< A bridge's goes on a little beyond its ends.
};

/// Which pieces of a graph's streets lie beside, over and under each other, while its points are moved.
class StreetStrips {
 protected:
  explicit StreetStrips(StreetGraph& graph);

  /// Visits each strip with each other one whose edge comes within `margin` of its own at its start.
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

  /// Along the streets, or infinity beyond what matters.
  double wayBetween(const Strip& own, const Strip& other);
  /// There and back, from where two roads have parted.
  static double forkLength(const Strip& strip) { return strip.style->speedLimit > 16 ? 100 : 45; }
  bool isOverOrUnder(const Strip& own, const Strip& other) const {
    return stacked_.contains({&own, &other}) || stacked_.contains({&other, &own});
  }

  bool hasRoomForRamps(const Strip& own, const Strip& other) { return wayBetween(own, other) > 62; }

  /// Only streets that cross are one above the other. The rest are side by side, whatever their layers.
  std::vector<Overpass> findOverpasses(MapReport& report);

  StreetGraph& graph_;
  std::vector<Vec3>& points_;
  std::vector<std::vector<const Strip*>> stripsAt_;
  std::vector<int> reached_;  ///< By the last `wayBetween`.

 private:
  Overpass growOverpass(const Strip& top, const Strip& bottom);

  std::vector<Strip> strips_;
  std::set<std::pair<const Strip*, const Strip*>> stacked_;  ///< Upper and lower.
  double widest_ = 0;
  std::vector<double> apart_;  ///< From `measuredFrom_`.
  int measuredFrom_ = -1;
};

}  // namespace grouser
