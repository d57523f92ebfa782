#pragma once

#include <cstdint>
#include <variant>

#include "simcore/level/edit.h"

namespace grouser {

inline constexpr int stepsPerSecond = 60;
inline constexpr double stepSeconds = 1.0 / stepsPerSecond;

/// What any driver asks of any vehicle: the keyboard, a file of inputs and the traffic AI all give this.
struct Input {
  double throttle = 0;      ///< -1 to 1; positive is forward.
  double steer = 0;         ///< -1 to 1; positive is right.
  double brake = 0;         ///< 0 to 1.
  std::optional<Vec3> aim;  ///< The point in the world that a turret turns to.
  bool recover = false;     ///< Each press sets the vehicle back on its wheels.
  bool fromKeys = false;    ///< The axes jump between their ends, so the vehicle may ease them.

  double handbrake = 0;  ///< 0 to 1.

  bool fire = false;    ///< The gun, as often as it can while this holds.
  bool launch = false;  ///< The same for launchers.

  bool operator==(const Input&) const = default;
};

/// The only way into a running simulation. It takes effect just before the step with that number, and an Input
/// drives the player until the next one.
struct Stamped {
  std::int64_t step = 0;
  std::variant<Input, Edit> event;
};

}  // namespace grouser
