#include "simcore/vehicle/driveline.h"

#include <cassert>

namespace grouser {

double forceFor(double acceleration, const RigidState& body, const RunningGear& gear) {
  const VehicleSpec& spec = gear.spec();
  // The body pitches as it speeds up, so once it moves, its path gives the slope better than its attitude does.
  const Vec3 ahead = forwardOf(body.rotation);
  const double slope = glm::dot(body.velocity, ahead) > 1 ? body.velocity.y / glm::length(body.velocity) : ahead.y;
  const double mass = spec.mass + gear.towedMass;
  double force = mass * (acceleration + gear.timeStep.gravity * slope) +
                 gear.towedMass * gear.timeStep.gravity * hardGroundResistance;
  for (std::size_t i = 0; i < gear.shafts.size(); ++i)
    force += (spec.shafts[i].mass + gear.shafts[i].engineMass) * acceleration + gear.shafts[i].drag;
  return force;
}

double gaugeOf(const VehicleSpec& spec) {
  assert(spec.tracks.size() == 2 && spec.shafts.size() == 2);
  return spec.wheelsOf(spec.tracks[0])[0].planeX() - spec.wheelsOf(spec.tracks[1])[0].planeX();
}

double effectiveGauge(const VehicleSpec& spec) {
  const double gauge = gaugeOf(spec);
  const auto moment = [&](double a) {
    double sum = 0;
    for (const TrackSpec& track : spec.tracks) {
      const std::span<const WheelSpec> wheels = spec.wheelsOf(track);
      for (const WheelSpec& wheel : wheels) {
        const double y = wheel.hub.z - (wheels.front().hub.z + wheels.back().hub.z) / 2;
        sum += (a * gauge / 2 - y * y) / std::hypot(a, y);
      }
    }
    return sum;
  };
  // The moment grows with a, so bisection finds its zero.
  Vec2 range(0, 10 * gauge);
  for (int i = 0; i < 30; ++i) range[moment((range.x + range.y) / 2) > 0] = (range.x + range.y) / 2;
  return gauge + 2 * range.x;
}

}  // namespace grouser
