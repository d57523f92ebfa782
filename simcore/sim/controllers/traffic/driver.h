#pragma once

#include <optional>
#include <vector>

#include "simcore/core/random.h"
#include "simcore/level/driver_settings.h"
#include "simcore/level/vehicle_settings.h"
#include "simcore/sim/controllers/controller.h"
#include "simcore/sim/controllers/traffic/route.h"
#include "simcore/sim/state/traffic_report.h"

namespace grouser {

/// Drivers think this often, and hold their acceleration and steering in between.
inline constexpr int stepsPerThought = 6;
inline constexpr double thoughtSeconds = stepsPerThought * stepSeconds;
/// Slower than this, in m/s, a vehicle stands.
inline constexpr double standingSpeed = 0.3;

/// Somewhere that a driver is to go.
struct Goal {
  std::vector<std::pair<int, double>> places;  ///< Ways, each with a distance along it.
  std::vector<float> seconds;                  ///< From the start of each way to the start of one of those.
};

/// Something that the sensor has found in the way.
struct Obstacle {
  double gap = infinity;
  double speed = 0;  ///< Along the way.
  Id id;
  Vec3 point{0};
  double depth = 0;  ///< How far it goes on beyond that point.
  bool isTraffic = false;
};

/// A part of a lane, other than its own, that a swerving vehicle takes up.
struct Straddle {
  int lane = -1;
  double nose = 0;
  double length = 0;
};

/// What a driver has decided and remembers, which an edit of its vehicle leaves as it is.
struct DriverMind {
  Route route;
  std::size_t goal = 0;
  bool isDetour = false;  ///< Its swerve goes round an obstacle, and is no change of lane.
  Straddle straddle;
  /// It came into its junction without leave, so the others must watch for it.
  bool intrudes = false;

  double waited = 0;      ///< At the head of its queue, while it might have gone.
  double stoppedAt = -1;  ///< When it made its stop at the line.
  double stood = 0;
  double blocked = 0;  ///< By an obstacle.
  double stalled = 0;  ///< With the throttle open.
  double backing = 0;  ///< Seconds of reversing left.
  double backingSteer = 0;
  double standOff = 0;  ///< The gap to its obstacle that it has backed to, for room to pull out.
  int failedTries = 0;  ///< To get free, since it last drove properly.
};

/// Follows the roads by throttle, brake and steering alone. The files beside this one each hold a part of its thinking.
struct Driver : DriverMind {
  /// The settings must have their automatic fields filled.
  Driver(DriverSettings filled, Body& vehicleBody, const Controller& controller, const BodyState& bodyState,
         Random stream);

  /// Takes over from the driver that this one replaces after an edit.
  void copyStateFrom(const Driver& before);
  /// For the coming step.
  Input input() const;
  /// Asks for what that reads.
  void prefetch() const;

  /// Where its nose is along a leg.
  double noseOn(int leg) const { return route.odometer + nose - route.legs[leg].start; }
  Vec3 guidePoint() const { return state.pose.position + state.ahead() * guide; }
  /// The speed at which it takes a bend.
  double speedIn(double bend) const;
  /// It cannot go on, so the others treat it as an obstacle and do not queue behind it.
  bool isWrecked() const { return state.up().y < 0.5 || failedTries > 4; }

  DriverSettings settings;
  Body& body;
  Random random;
  std::uint32_t sensedLayers = 0;
  std::vector<Goal> goals;

  double guide = 0;  ///< See guideOf.
  double nose = 0;   ///< Ahead of the guide point.
  double length = 0;
  double halfWidth = 0;
  double sharpestLane = 0;  ///< The greatest curvature that its guide point can follow.
  bool isLong = false;

  // The present thought.
  double speed = 0;
  double lateral = 0;  ///< To the left of its lane's centre.
  bool astray = false;
  bool hasLeft = false;  ///< It has driven out of the level.
  Hold refusal;          ///< Why it has no leave to enter the next junction.
  Obstacle obstacle;
  DriverView view;
  double acceleration = 0;
  const Controller& vehicle;
  const BodyState& state;
  double curvature = 0;
};

/// Gives each automatic field its value.
void sizeDriver(DriverSettings& settings, const VehicleSpec& vehicle, CarPreset preset);

}  // namespace grouser
