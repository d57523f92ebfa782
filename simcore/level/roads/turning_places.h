// Places turning circles at the dead ends of roads.
#pragma once

#include <optional>
#include <utility>

#include "simcore/level/roads/network.h"

namespace grouser {

/// How far from the centre of a roundabout or turning circle its roads end, in metres.
double ringSetback(double radius);

/// Finds room for cars to turn round at dead ends.
class TurningPlaces {
 public:
  TurningPlaces(const RoadNetwork& network, const Terrain& terrain);

  /// Reserves a turning place at a road's start (0) or end (1), and returns its centre, or nothing if that end gets
  /// none. `room` is the length of free road there.
  std::optional<Vec3> claim(const Road& road, int side, double room);

 private:
  /// Whether a turning place at `point` would overlap another road or another turning place.
  bool isCrowded(const Road& road, int side, const Vec3& point) const;

  static constexpr double markSpacing = 16;

  const Terrain& terrain_;
  SpatialGrid<std::pair<const Road*, double>> marks_{32};  ///< Distances along every road.
  SpatialGrid<Vec3> taken_{32};
  double widest_ = 0;
};

}  // namespace grouser
