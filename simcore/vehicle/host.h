// What a vehicle is told by its host: the program that owns the rigid body and the world, such as Bullet or a game.
#pragma once

#include <optional>

#include "simcore/core/id.h"
#include "simcore/core/math.h"

namespace grouser {

/// Turns a rating in g, such as a brake's, into a force. It is the same whatever gravity the host has.
inline constexpr double standardGravity = gravity;

struct TimeStep {
  double seconds = 0;
  double gravity = 0;  ///< In m/s², along the world's -Y.

  double perSecond() const { return 1 / seconds; }
  bool operator==(const TimeStep&) const = default;
};

/// Where a rigid body's centre of mass is and how the body moves, in the world's axes.
struct RigidState {
  Vec3 centre{0};
  Quat rotation{1, 0, 0, 0};
  Vec3 velocity{0};
  Vec3 spin{0};  ///< Angular velocity, in rad/s.

  double forwardSpeed() const { return glm::dot(velocity, forwardOf(rotation)); }
};

/// In the world's axes.
struct BodyVelocity {
  Vec3 linear{0};
  Vec3 angular{0};
};

/// The handle of a moving body that a wheel may stand on. The host derives its own type from this.
struct HostBody {
  Id id;  ///< Never zero, and never used again for another body.
};

/// What a driver asks of a vehicle.
struct VehicleInput {
  double throttle = 0;          ///< -1 to 1; positive is forward.
  double steer = 0;             ///< -1 to 1; positive is right.
  double brake = 0;             ///< 0 to 1.
  double handbrake = 0;         ///< 0 to 1.
  bool fromKeys = false;        ///< The axes jump between their ends, so the vehicle may ease them.
  std::optional<Vec3> aim;      ///< The point that the mounts turn to, in the vehicle's frame.
  int shift = 0;                ///< A manual gearbox's lever: 1 for up, -1 for down. It acts once each time it moves.
  bool automaticGears = false;  ///< Even a manual gearbox shifts by itself.
  bool towed = false;           ///< It rolls freely but for `brake`, and does not hold itself still.
};

}  // namespace grouser
