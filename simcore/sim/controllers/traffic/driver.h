// The state of one AI driver, and the conversion of its decisions into throttle, brake and steering.
#pragma once

#include <optional>
#include <vector>

#include "simcore/core/random.h"
#include "simcore/level/driver_settings.h"
#include "simcore/level/vehicle_settings.h"
#include "simcore/sim/controllers/controller.h"
#include "simcore/sim/controllers/traffic/swept_path.h"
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

/// A driver's right to go first at one conflict zone, although its reservation is the later one.
struct CutIn {
  std::uint64_t own = 0;  ///< The numbers of the two reservations.
  std::uint64_t other = 0;
  double zone = 0;  ///< Where the zone begins along the driver's connector.
};

/// The accelerations that a driver keeps to, in m/s²: those of its settings, or less on slippery ground.
struct Comfort {
  double acceleration = 0;
  double braking = 0;
  double cornering = 0;
  double grip = infinity;  ///< The most that the ground could give.
};

/// The part of a driver's state that survives an edit of its vehicle. Times are in seconds.
struct DriverState {
  Route route;
  std::size_t goal = 0;
  bool isDetour = false;  ///< The current swerve passes an obstacle, and is not a lane change.
  Straddle straddle;
  /// The vehicle was placed or pushed into its junction, and did not wait for a reservation.
  bool intrudes = false;
  std::vector<CutIn> cutIns;
  int openLane = -1;     ///< The nearest lane that passes the obstacle in its own, or -1.
  double settledAt = 0;  ///< When it may next change lane merely to go faster.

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
  Comfort comfort;
  /// The lane that it waits to merge into, or -1, and its nose's distance along that lane.
  LanePlace wish{-1};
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
  /// The speed that it keeps to on an empty, straight lane.
  double cruisingSpeed(const Lane& lane) const { return std::min(settings.pace * lane.speedLimit, vehicle.topSpeed()); }
  /// The point that its guide point should pass, `ahead` metres along its route.
  Vec3 aimAt(const RoadNetwork& network, double ahead, const Swerve& swerve) const {
    return isLong() ? steeredPoint(network, route, train, ahead, swerve, passability.get())
                    : route.pointAt(network, ahead, swerve);
  }
  /// Whether the vehicle fits between the start of a lane and its stop line.
  bool canWaitOn(const Lane& lane) const { return lane.path.length() > length + 1; }
  /// Whether an acceleration is too slight to set off for.
  bool wouldStand(double wanted) const { return wanted < std::min(0.1, comfort.acceleration / 5); }
  bool isLong() const { return sweep != SweepClass::Car; }
  /// Sizes the driver for its vehicle alone.
  void dropTrailers();
  /// Adds a trailer to the end of the train.
  void tow(const VehicleSpec& trailer, double trailerPivot, const VehicleSpec& tower, double towerPivot);
  /// Whether the vehicle has overturned or is stuck. Others then treat it as an obstacle and do not queue behind it.
  bool isWrecked() const { return state.up().y < 0.5 || failedTries > 4; }

  DriverSettings settings;
  Body& body;
  Random random;
  std::uint32_t sensedLayers = 0;
  std::vector<Goal> goals;

  double guide = 0;  ///< Metres from the origin forward to the guide point, which follows the lane. See guideOf.
  double nose = 0;   ///< Metres from the guide point forward to the front bumper.
  // These three are of the whole train.
  double length = 0;
  double halfWidth = 0;
  double height = 0;
  SweepClass sweep = SweepClass::Car;

  const Vehicle& vehicle;
  const BodyState& state;
  TurningLimit turning;
  std::shared_ptr<const Passability> passability;  ///< Traffic sets it before each decision.
  Train train;
};

/// The metres in which a driver stops at a constant deceleration.
inline double brakingDistance(const Driver& driver, double deceleration) {
  return driver.speed > 0 ? driver.speed * driver.speed / (2 * deceleration) : 0;
}

/// Gives each automatic field its value.
void sizeDriver(DriverSettings& settings, const VehicleSpec& vehicle, CarPreset preset);

}  // namespace grouser
