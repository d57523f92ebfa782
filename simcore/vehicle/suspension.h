// The force of a wheel's spring, damper and bump stop over one step.
#pragma once

#include <algorithm>
#include <cmath>

#include "simcore/vehicle/gear_layout.h"
#include "simcore/vehicle/host.h"

namespace grouser {

/// A suspension made linear for one step. If it is compressed by a further Δx in the time h, its force is
/// `force` + `rate` Δx + `damper` Δx/h, but no more than `limit`.
struct SuspensionForce {
  float force = 0;
  float rate = 1;
  float damper = 0;
  float limit = 0;
};

/// `depth` is the compression from full droop, and `coming` is what it would be after the step. `stiffening` multiplies
/// every force.
///
/// The bump stop is progressive: K p² at a penetration p. Its secant through the deepest point of the step joins the
/// spring. It has its own damping, as rubber has, so that it gives little of a blow back.
inline SuspensionForce suspensionForce(const GearLayout::Station& station, float depth, float coming,
                                       float stiffening) {
  // These two forces are multiples of the wheel's load at rest.
  constexpr float damperRelief = 3;  // Where the damper's relief valve opens.
  constexpr float fullStop = 25;     // At the end of the overtravel.
  constexpr float stopDampingRatio = 0.5F;
  const float deepest = std::max(depth, coming);
  const float squeezed = std::min(deepest - station.stroke, station.overtravel);
  SuspensionForce own{
      station.spring * depth, station.spring, station.damper,
      station.spring * std::min(deepest, station.stroke + station.overtravel) + damperRelief * station.restLoad};
  if (squeezed > 0) {
    const float secant = fullStop * station.restLoad * squeezed / (station.overtravel * station.overtravel);
    own.force += secant * (depth - station.stroke);
    own.rate += secant;
    own.damper += 2 * stopDampingRatio * std::sqrt(secant * station.restLoad / static_cast<float>(standardGravity));
    own.limit += secant * squeezed;
  }
  return {own.force * stiffening, own.rate * stiffening, own.damper * stiffening, own.limit * stiffening};
}

}  // namespace grouser
