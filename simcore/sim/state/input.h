// The simulation's fixed time step, and its inputs: driver controls and level edits.
#pragma once

#include <cstdint>
#include <variant>

#include "simcore/level/edit.h"

namespace grouser {

inline constexpr int stepsPerSecond = 60;
inline constexpr double stepSeconds = 1.0 / stepsPerSecond;

/// The controls of a vehicle or character. The keyboard, input files and the traffic AI all produce this.
struct Input {
  double throttle = 0;      ///< -1 to 1; positive is forward.
  double steer = 0;         ///< -1 to 1; positive is right.
  double brake = 0;         ///< 0 to 1.
  std::optional<Vec3> aim;  ///< The point in the world that a turret turns to.
  bool recover = false;     ///< Each press sets the vehicle back on its wheels.
  bool fromKeys = false;    ///< The axes are digital, so the vehicle may smooth them.

  double handbrake = 0;  ///< 0 to 1.

  bool fire = false;    ///< Fires the gun whenever it is loaded, while held.
  bool launch = false;  ///< Fires launchers in the same way.

  bool jump = false;
  bool run = false;
  /// The heading that a character treats as forward, in radians. Defaults to the camera's.
  std::optional<double> heading;

  // Edge-triggered: each press acts once, however long it is held.
  bool next = false;    ///< Takes control of the next vehicle or character.
  bool enter = false;   ///< Gets into a vehicle, or out.
  bool camera = false;  ///< Changes to the next view.

  bool shiftUp = false;
  bool shiftDown = false;
  bool couple = false;  ///< Couples a trailer that is within reach, or else uncouples the last one.

  // Only the simulation's own drivers and hitches set these, so a recording does not hold them.
  bool automaticGears = false;
  bool towed = false;

  Vec2 look{0};        ///< Turns the view to the right and up, at a rate from -1 to 1.
  Vec2 dragged{0};     ///< View rotation by mouse drag, in radians, summed since play began.
  double wheeled = 0;  ///< Mouse-wheel notches of zooming in, summed since play began.

  bool operator==(const Input&) const = default;
};

/// A timestamped event, the only way to affect a running simulation. It takes effect just before step `step`. An Input
/// stays in force until the next one.
struct TimedEvent {
  std::int64_t step = 0;
  std::variant<Input, Edit> event;
};

}  // namespace grouser
