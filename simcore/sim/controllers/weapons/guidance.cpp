#include "simcore/sim/controllers/weapons/guidance.h"

#include "simcore/sim/state/input.h"

namespace grouser {
namespace {

/// The intercept point at constant velocities, or the target's position if it cannot be caught. Solves |offset +
/// velocity t| = speed t for the earliest positive t.
Vec3 interceptOf(const Vec3& position, double speed, const TargetState& mark) {
  const Vec3 offset = mark.centre() - position;
  const double a = glm::dot(mark.velocity, mark.velocity) - speed * speed;
  const double b = glm::dot(offset, mark.velocity);
  const double c = glm::dot(offset, offset);
  const double discriminant = b * b - a * c;
  const double divisor = discriminant < 0 ? 0 : std::sqrt(discriminant) - b;
  return mark.centre() + mark.velocity * (divisor > 1e-9 ? c / divisor : 0);
}

}  // namespace

std::optional<double> TargetState::firstWithin(const Vec3& from, const Vec3& to, double reach) const {
  // Sphere tracing: the point cannot get closer by more than it moves, so a step of the remaining distance is safe.
  constexpr double leastStep = 0.01;
  const double length = glm::distance(from, to);
  for (double along = 0;;) {
    const double share = length > 0 ? std::min(along / length, 1.0) : 1;
    const double left = distanceTo(glm::mix(from, to, share)) - reach;
    if (left <= 1e-6) return share;
    if (share >= 1 || !std::isfinite(left)) return {};
    along += std::max(left, leastStep);
  }
}

Vec3 guide(const MissileSettings& missile, const Vec3& position, const Vec3& direction, const TargetState& mark,
           double height) {
  const double most = glm::radians(missile.turnRate) * stepSeconds;
  const Vec3 toAim = (missile.lead ? interceptOf(position, missile.speed, mark) : mark.centre()) - position;
  const double angle = std::atan2(glm::length(glm::cross(direction, toAim)), glm::dot(direction, toAim));
  if (most <= 0 || angle <= most) return most > 0 ? unitOr(toAim, direction) : direction;
  const double radius = missile.speed / glm::radians(missile.turnRate);
  const Vec3 level = unitOr(glm::cross(upward, direction), leftward);
  Vec3 inward = unitOr(toAim - direction * glm::dot(toAim, direction), level);
  // A missile that turns toward a point inside its turning circle orbits it for ever, so fly straight until the point
  // is outside. Once the point is ahead again, flying straight would bring it back inside, so keep turning as long as
  // the miss distance is within the fuse's range.
  const bool isBehind = glm::dot(toAim, direction) < 0;
  const double step = missile.speed * stepSeconds;
  if (glm::distance(toAim, inward * radius) < radius + (isBehind ? 2 * step : -0.8 * missile.fuse)) return direction;
  // Make a large turn horizontally if its arc would otherwise hit the ground.
  const double lowest = height + radius * (inward.y - std::hypot(inward.y, direction.y));
  if (angle > pi / 3 && lowest < 0.3 && inward.y < 0) inward = level * std::copysign(1.0, glm::dot(level, toAim));
  return glm::normalize(direction * std::cos(most) + inward * std::sin(most));
}

}  // namespace grouser
