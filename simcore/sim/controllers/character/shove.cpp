#include "simcore/sim/controllers/character/shove.h"

#include <algorithm>

#include "simcore/sim/state/input.h"

namespace grouser {

void Shove::push(Body& body, const Vec3& direction, double speed, double force) {
  constexpr double briskest = 8;  // m/s², so that a light thing is eased away and not struck.
  const double mass = body.setup().mass;
  const double now = glm::dot(body.velocity(), direction);
  // What the ground has been taking in a step it will take again.
  drag_ = body_ == body.setup().id ? glm::mix(drag_, std::clamp(given_ - now, 0.0, 3 * gravity * stepSeconds), 0.3) : 0;
  const double gain =
      std::clamp(std::min(speed - now, briskest * stepSeconds) + drag_, 0.0, force * stepSeconds / mass);
  body_ = body.setup().id;
  given_ = now + gain;
  if (gain <= 0) return;
  body.setVelocity(body.velocity(), body.spin() * 0.7);  // Being held steadies it.
  // Friction is met at the base and the rest goes through the centre, so a tall block slides and does not topple.
  const double base = (body.axes() * body.setup().shape->extreme(-upward * body.axes())).y;
  body.push(direction * (gain * mass), body.centreOfMass() + upward * (base * std::min(drag_ / gain, 1.0)));
}

}  // namespace grouser
