// The state of one AI driver, and the conversion of its decisions into throttle, brake and steering.
#pragma once

#include <optional>
#include <vector>

#include "simcore/core/random.h"
#include "simcore/level/driver_settings.h"
#include "simcore/level/vehicle_settings.h"
#include "simcore/sim/controllers/controller.h"
#include "simcore/sim/controllers/traffic/route.h"
#include "simcore/sim/controllers/traffic/turning_limit.h"
#include "simcore/sim/state/traffic_report.h"

namespace grouser {

/// Drivers decide once in this many steps, and hold their acceleration and steering in between.
inline constexpr int stepsPerDecision = 6;
inline constexpr double decisionSeconds = stepsPerDecision * stepSeconds;
/// Below this speed, in m/s, a vehicle counts as stationary.
inline constexpr double standingSpeed = 0.3;

/// A point of a driver's route, or its destination.
struct Goal {
  std::vector<std::pair<int, double>> places;  ///< Where the goal is: (way, distance along it) pairs.
  std::vector<float> seconds;  ///< For each way, the travel time from its start to the start of a way in `places`.
};

/// Something that the sensor has found in the way.
struct Obstacle {
  double gap = infinity;
  double speed = 0;  ///< The obstacle's speed along the driver's path, in m/s.
  Id id;
  Vec3 point{0};
  double depth = 0;  ///< How far the obstacle extends beyond `point`, along the path.
  bool isTraffic = false;
};

/// A part of a lane, other than its own, that a swerving vehicle takes up.
struct Straddle {
  int lane = -1;
  double nose = 0;
  double length = 0;
};

/// The part of a driver's state that survives an edit of its vehicle. Times are in seconds.
struct DriverState {
  Route route;
  std::size_t goal = 0;
  bool isDetour = false;  ///< The current swerve passes an obstacle, and is not a lane change.
  Straddle straddle;
  /// The vehicle was placed or pushed into its junction, and did not wait for a reservation.
  bool intrudes = false;

  double waited = 0;      ///< Time spent first in the queue, while no light or stop sign held the driver.
  double stoppedAt = -1;  ///< When the driver halted at a stop sign, or -1.
  double stood = 0;
  double blocked = 0;  ///< Time spent blocked by an obstacle.
  double stalled = 0;  ///< Time spent motionless while trying to accelerate.
  double backing = 0;  ///< Seconds of reversing left.
  double backingSteer = 0;
  double standOff = 0;  ///< The gap to the obstacle that the driver reverses to, for room to pull out.
  int failedTries = 0;  ///< Attempts to get unstuck since the driver last drove normally.
};

/// What a driver saw and chose when it last decided.
struct DriverDecision {
  double acceleration = 0;
  double curvature = 0;
  double speed = 0;
  double lateral = 0;  ///< The guide point's offset to the left of the lane's centre, in metres.
  /// The vehicle is well off its planned line, or faces away from it.
  bool astray = false;
  bool hasLeft = false;  ///< The vehicle has driven out of the level.
  Hold refusal;          ///< Why the driver has no reservation for the next junction.
  Obstacle obstacle;
  DriverView view;
};

/// All of a driver that changes.
struct SavedDriver {
  DriverState state;
  DriverDecision decision;
  Random random;
};

/// Follows the roads by throttle, brake and steering alone. Its logic is in navigation.h, driving.h and manoeuvres.h.
struct Driver : DriverState, DriverDecision {
  /// The settings must have their automatic fields filled.
  Driver(DriverSettings filled, Body& vehicleBody, const BodyState& bodyState, Random stream);

  SavedDriver save() const { return {*this, *this, random}; }
  void restore(const SavedDriver& saved);
  /// The vehicle's controls for the coming step.
  Input input() const;
  /// The throttle, the steering and the brake of `input`.
  Input pedals() const;
  /// Prefetches the members that `input` reads.
  void prefetch() const;

  /// The distance of the vehicle's nose along a leg of the route. Negative before the leg's start.
  double noseOn(int leg) const { return route.odometer + nose - route.legs[leg].start; }
  Vec3 guidePoint() const { return state.pose.position + state.ahead() * guide; }
  /// The cornering speed for a curvature `bend` in 1/m: v = sqrt(lateral acceleration / bend), within the set limits.
  double speedIn(double bend) const;
  /// Whether the vehicle has overturned or is stuck. Others then treat it as an obstacle and do not queue behind it.
  bool isWrecked() const { return state.up().y < 0.5 || failedTries > 4; }

  DriverSettings settings;
  Body& body;
  Random random;
  std::uint32_t sensedLayers = 0;
  std::vector<Goal> goals;

  double guide = 0;  ///< Metres from the origin forward to the guide point, which follows the lane. See guideOf.
  double nose = 0;   ///< Metres from the guide point forward to the front bumper.
  double length = 0;
  double halfWidth = 0;
  TurningLimit turning;
  bool isLong = false;

  const Vehicle& vehicle;
  const BodyState& state;
};

/// Gives each automatic field its value.
void sizeDriver(DriverSettings& settings, const VehicleSpec& vehicle, CarPreset preset);

}  // namespace grouser
