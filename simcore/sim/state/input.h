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

  bool jump = false;
  bool run = false;
  /// The way that a character takes for forward, in radians. Without it, the way that the camera looks.
  std::optional<double> heading;

  // Each press of these counts once.
  bool next = false;    ///< Takes control of the next vehicle or character.
  bool enter = false;   ///< Gets into a vehicle, or out.
  bool camera = false;  ///< Changes to the next view.

  Vec2 look{0};        ///< Turns the view to the right and up, at a rate from -1 to 1.
  Vec2 dragged{0};     ///< The same in radians, summed since play began.
  double wheeled = 0;  ///< Notches of zooming in, summed likewise.

  bool operator==(const Input&) const = default;
};

/// The only way into a running simulation. It takes effect just before the step with that number, and an Input
/// drives the player until the next one.
struct Stamped {
  std::int64_t step = 0;
  std::variant<Input, Edit> event;
};

}  // namespace grouser
