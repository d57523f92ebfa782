#pragma once

#include <optional>

#include "simcore/controllers/controller.h"
#include "simcore/controllers/traffic/lane_traffic.h"
#include "simcore/controllers/traffic/obstacle_sensor.h"
#include "simcore/level/road_settings.h"

namespace grouser {

/// What every driver sees of the last step.
struct TrafficView {
  const LaneGraph& lanes;
  const LaneTraffic& traffic;
  const PhysicsWorld& physics;
  std::int64_t step;
};

/// Follows the roads by throttle, brake and steering alone.
class TrafficDriver {
 public:
  TrafficDriver(DriverSettings settings, const Body& body, Random random)
      : settings_(std::move(settings)), body_(body), random_(random) {}

  /// For when the lanes have been compiled anew.
  void forgetRoute() { route_.reset(); }
  /// Tells the other drivers where this one is and where it is going.
  void announce(const LaneGraph& lanes, LaneTraffic& traffic, const BodyState& state) const;
  Input sense(const TrafficView& view, const Controller& vehicle, const BodyState& state);

 private:
  void look(const TrafficView& view, const BodyState& state);
  double safeSpeed(const LaneGraph& lanes, double range) const;
  Obstacle leader(const TrafficView& view, Id self) const;
  double accelerationBehind(const Obstacle& obstacle, double speed) const;
  double curvatureToAim(const Controller& vehicle, const BodyState& state) const;

  DriverSettings settings_;
  const Body& body_;
  Random random_;
  std::optional<Route> route_;
  double wantedSpeed_ = 0;
  Obstacle obstacle_;
};

}  // namespace grouser
