#include "simcore/sim/controllers/character/shove.h"

#include <algorithm>

#include "simcore/sim/state/input.h"

namespace grouser {

void Shove::push(Body& body, const Vec3& direction, double speed, double force) {
  constexpr double briskest = 8;  // In m/s², so that a light body is eased away and not struck.
  const double mass = body.setup().mass;
  const double now = glm::dot(body.velocity(), direction);
  // Estimate the speed lost to friction in each step, as a moving average of the losses so far.
  drag_ = body_ == body.setup().id ? glm::mix(drag_, std::clamp(given_ - now, 0.0, 3 * gravity * stepSeconds), 0.3) : 0;
  const double gain =
      std::clamp(std::min(speed - now, briskest * stepSeconds) + drag_, 0.0, force * stepSeconds / mass);
  body_ = body.setup().id;
  given_ = now + gain;
  if (gain <= 0) return;
  body.setVelocity(body.velocity(), body.spin() * 0.7);  // Damp the spin, as hands on the body would.
  // Apply the part that cancels friction at the base, and the rest at the centre of mass, so that a tall block slides
  // and does not topple.
  const double base = (body.axes() * body.setup().shape->extreme(-upward * body.axes())).y;
  body.push(direction * (gain * mass), body.centreOfMass() + upward * (base * std::min(drag_ / gain, 1.0)));
}

}  // namespace grouser
