// Runs all the AI drivers, and collects traffic statistics.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "simcore/level/roads/compiled_roads.h"
#include "simcore/sim/controllers/traffic/right_of_way.h"
#include "simcore/sim/physics/physics_world.h"

namespace grouser {

/// What Traffic keeps from one decision to the next. The rest is in the drivers.
struct TrafficState {
  std::shared_ptr<const CompiledRoads> roads;
  TrafficFigures figures;
  double countedFrom = 0;
  std::uint64_t lastReservation = 0;
};

/// Each decision has phases: navigation in parallel, manoeuvres and right of way serially, then decisions in parallel.
class Traffic {
 public:
  explicit Traffic(std::shared_ptr<const CompiledRoads> roads);
  explicit Traffic(const TrafficState& state);
  TrafficState state() const { return {roads_, figures_, countedFrom_, rightOfWay_.lastNumber()}; }

  /// Replaces the roads. Returns whether the lanes are unchanged, in which case existing routes are still valid.
  bool setRoads(std::shared_ptr<const CompiledRoads> roads, double seconds);
  /// `drivers` must be in id order.
  void think(const std::vector<Driver*>& drivers, PhysicsWorld& physics, double seconds, const ForEach& forEach);

  const std::shared_ptr<const CompiledRoads>& roads() const { return roads_; }
  const RoadNetwork& network() const { return roads_->network; }
  const TrafficFigures& figures() const { return figures_; }
  // These two hold pointers to the drivers passed to the last `think`.
  const LaneTraffic& lanes() const { return lanes_; }
  const RightOfWay& rightOfWay() const { return rightOfWay_; }

 private:
  void checkPassability(Driver& driver);
  void count(const std::vector<Driver*>& drivers, double seconds);
  void findCircularWaits(const std::vector<Driver*>& drivers);

  std::shared_ptr<const CompiledRoads> roads_;
  LaneTraffic lanes_;
  RightOfWay rightOfWay_;
  std::vector<std::shared_ptr<const Passability>> passabilities_;  ///< One for each kind of vehicle.
  SensorFan scratchFan_;
  TrafficFigures figures_;
  double countedFrom_ = 0;
  /// For each way: the sum of 1 - speed / limit over its vehicles, and their number.
  std::vector<std::pair<double, int>> losses_;
};

}  // namespace grouser
