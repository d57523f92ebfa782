#pragma once

#include <optional>
#include <utility>

#include "simcore/level/roads/network.h"

namespace grouser {

/// How far from a ring's centre its roads end.
double ringSetback(double radius);

/// Finds room for cars to turn round at dead ends.
class TurningPlaces {
 public:
  TurningPlaces(const RoadNetwork& network, const Terrain& terrain);

  /// The centre of one at a road's start (0) or end (1), if it is to have one. `room` is the length of free road there.
  std::optional<Vec3> claim(const Road& road, int side, double room);

 private:
  /// Whether it would lie on another road, or on another such place.
  bool isCrowded(const Road& road, int side, const Vec3& point) const;

  static constexpr double markSpacing = 16;

  const Terrain& terrain_;
  SpatialGrid<std::pair<const Road*, double>> marks_{32};  ///< Distances along every road.
  SpatialGrid<Vec3> taken_{32};
  double widest_ = 0;
};

}  // namespace grouser
