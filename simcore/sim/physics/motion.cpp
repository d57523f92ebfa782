#include "simcore/sim/physics/motion.h"

#include "simcore/core/compiler.h"
#include "simcore/sim/state/input.h"

namespace grouser {

GROUSER_HOT void Motion::coast(const Vec3& inertia) {
  // Semi-implicit Euler: v += g Δt, then x += v Δt.
  velocity.y -= gravity * stepSeconds;
  centre += velocity * stepSeconds;

  // Gyroscopic torque: one Newton step on the implicit Euler equations I (ω' − ω) + Δt ω' × I ω' = 0, in the body frame
  // (Catto, "Numerical Methods", GDC 2015). The explicit form gains energy. The Jacobian's columns are a, b and c, and
  // Cramer's rule solves the system.
  const Vec3 own = spin * axes;
  const Vec3 k = Vec3(inertia.z - inertia.y, inertia.x - inertia.z, inertia.y - inertia.x) * stepSeconds;
  const Vec3 a(inertia.x, k.y * own.z, k.z * own.y);
  const Vec3 b(k.x * own.z, inertia.y, k.z * own.x);
  const Vec3 c(k.x * own.y, k.y * own.x, inertia.z);
  const Vec3 torque(k.x * own.y * own.z, k.y * own.z * own.x, k.z * own.x * own.y);
  const Vec3 bc = glm::cross(b, c);
  const Vec3 ta = glm::cross(torque, a);
  spin -= axes * (Vec3(glm::dot(torque, bc), -glm::dot(c, ta), glm::dot(b, ta)) * (1 / glm::dot(a, bc)));

  // q' = (cos |h|, h sin |h| / |h|) q, where h = ω Δt / 2, by Taylor series to fourth order.
  const Vec3 half = spin * (stepSeconds / 2);
  const double squared = std::min(glm::dot(half, half), 1.0);
  const Quat turn(1 - squared * (0.5 - squared * (1.0 / 24)), half * (1 - squared * (1.0 / 6 - squared * (1.0 / 120))));
  rotation = glm::normalize(turn * rotation);
  axes = glm::mat3_cast(rotation);
}

}  // namespace grouser
