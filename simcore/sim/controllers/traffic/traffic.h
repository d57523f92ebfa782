#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "simcore/level/roads/compiled_roads.h"
#include "simcore/sim/controllers/traffic/right_of_way.h"
#include "simcore/sim/physics/physics_world.h"

namespace grouser {

/// All the drivers together: it has them think in phases, and keeps the figures.
class Traffic {
 public:
  explicit Traffic(std::shared_ptr<const CompiledRoads> roads);

  /// Returns whether the lanes are as they were, so that routes along them still hold.
  bool setRoads(std::shared_ptr<const CompiledRoads> roads, double seconds);
  /// `drivers` must be in id order.
  void think(const std::vector<Driver*>& drivers, const PhysicsWorld& physics, double seconds, const ForEach& forEach);

  const std::shared_ptr<const CompiledRoads>& roads() const { return roads_; }
  const RoadNetwork& network() const { return roads_->network; }
  const TrafficFigures& figures() const { return figures_; }
  // These two point at the drivers of the last thought.
  const LaneTraffic& lanes() const { return lanes_; }
  const RightOfWay& rightOfWay() const { return rightOfWay_; }

 private:
  void count(const std::vector<Driver*>& drivers, double seconds);
  void findCircularWaits(const std::vector<Driver*>& drivers);

  std::shared_ptr<const CompiledRoads> roads_;
  LaneTraffic lanes_;
  RightOfWay rightOfWay_;
  TrafficFigures figures_;
  double countedFrom_ = 0;
  std::vector<std::pair<double, int>> losses_;  ///< For each way: the speed that its vehicles lack, and their number.
};

}  // namespace grouser
