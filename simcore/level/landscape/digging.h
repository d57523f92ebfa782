// Digs the beds of lakes, rivers and the sea, without drowning the roads.
#pragma once

#include <functional>

#include "simcore/level/edit_builder.h"
#include "simcore/level/geometry/spatial_grid.h"
#include "simcore/level/landscape/waters.h"
#include "simcore/level/roads/network.h"

namespace grouser {

class Digger {
 public:
  /// `roads` must be the level's.
  Digger(const Level& level, const RoadNetwork& roads);

  /// Gives each grid point in `area` the height that `bed` returns, and sand if that is lower. The ground under a road
  /// is spared, unless the road is raised there.
  void dig(const Box& area, const std::function<double(const Vec3& point)>& bed);
  /// Digs a basin that shelves from the banks to `depth`. `isLand` can spare its islands.
  void dig(const WaterBody& water, double depth, const std::function<bool(const Vec3&)>& isLand = {});
  /// Stages the new terrain. Raised waypoints get new heights above it, so that bridges stay where they are.
  void finish(EditBuilder& edit) const;

  const Terrain& terrain() const { return *terrain_; }

 private:
  struct Footprint {
    Vec3 place{0};
    double radius = 0;
  };

  const Level& level_;
  const RoadNetwork& roads_;
  std::shared_ptr<const Terrain> terrain_;
  SpatialGrid<Footprint> spared_{16};
  double widest_ = 0;
};

/// Sets the surface of a lake or a river whose points lie on the terrain: just under the lowest of a lake's banks, or
/// under the ground along a river, which never flows uphill.
void settleWater(Entity& entity, const Terrain& terrain);

}  // namespace grouser
