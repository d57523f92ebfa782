// The force of a tyre in a steady slip.
//
// Slip ratio κ and slip angle α combine into one slip s = √((κ/κp)² + (tan α/αp)²), where κp and αp are those at the
// peak (Pacejka, "Tire and Vehicle Dynamics", on normalised slip). The force opposes the slip. As a share of the peak,
// it is 2s/(1 + s²) up to s = 1. Beyond that it falls smoothly to the sliding grip.
#pragma once

#include "simcore/core/pack.h"
#include "simcore/vehicle/vehicle_spec.h"

namespace grouser {

/// The force over the slip s, up to the peak. It takes s².
template <class F>
F tyreSecant(F slipSquared) {
  return 2 / (1 + min(slipSquared, spread<F>(1)));
}

/// The most force at that slip: 1 up to the peak, and then less.
template <class F>
F tyreLimit(F slipSquared, F slidingGrip) {
  const F beyond = clamped(slipSquared, spread<F>(1), spread<F>(1e6F));
  return slidingGrip + (1 - slidingGrip) * 4 * beyond / ((1 + beyond) * (1 + beyond));
}

/// The whole curve: the force at a slip s, as a share of the peak.
inline float tyreForce(float slip, float slidingGrip) {
  return min(slip * tyreSecant(slip * slip), tyreLimit(slip * slip, slidingGrip));
}

/// The slip angle for each g of lateral acceleration, in radians, while the tyre is far from its peak: the load over
/// the cornering stiffness.
inline double corneringCompliance(const TyreSpec& tyre, double groundGrip) {
  return tyre.slipAngle / std::max(2 * tyre.peakGrip * groundGrip, 1e-3);
}

/// Below this speed, in m/s, a wheel of that radius hardly rolls, and its tyre comes to grip by Coulomb's law. The root
/// makes vehicles of all sizes move alike.
inline float creepSpeed(float radius) { return 2 * std::sqrt(radius); }

}  // namespace grouser
