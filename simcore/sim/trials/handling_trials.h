// The trials of cornering: a skid pad, a double lane change and a trailer's off-tracking. See docs/trials.md.
#pragma once

#include <optional>
#include <vector>

#include "simcore/sim/trials/trial_run.h"

namespace grouser {

struct SkidPad {
  std::optional<double> lateral;     ///< The most that it holds for a second, in g.
  std::optional<double> understeer;  ///< In degrees for each g.
  std::vector<Vec2> steering;        ///< The steering beyond what the circle's geometry needs, in degrees, against g.
};

/// Drives round a circle ever faster: the constant-radius method of ISO 4138.
SkidPad skidPad(const TrialSubject& subject);
/// The highest speed from which it gets through the obstacle-avoidance course of ISO 3888-2 with every wheel inside the
/// cones.
std::optional<double> laneChangeSpeed(const TrialSubject& subject, double topSpeed);
/// How much nearer to the centre of a slow circle the last trailer's axles run than the vehicle's front axle, in
/// metres.
std::optional<double> offTracking(const TrialSubject& subject);

}  // namespace grouser
