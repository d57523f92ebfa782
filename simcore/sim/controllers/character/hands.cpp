#include "simcore/sim/controllers/character/hands.h"

#include <array>
#include <optional>
#include <vector>

#include "simcore/sim/state/input.h"

namespace grouser {

Ray handRay(const HandSettings& settings, const Limb& arm, Side side, const Transform& pose) {
  const Quat turn = rotationFromDegrees({-settings.rise, signOf(side) * settings.outward, 0});
  return {pose.apply(arm.shoulder), pose.rotation * turn * forward * settings.rayLength};
}

void feel(HandTouch& touch, const PhysicsWorld& world, const Ray& ray, std::uint32_t layer, const Transform& pose,
          double rate) {
  const Vec3 end = ray.at(1);
  double nearest = infinity;
  touch.body = {};
  world.visitBodies({glm::min(ray.origin, end), glm::max(ray.origin, end)}, [&](const Body& body) {
    if (body.setup().filter.layer != layer || body.setup().isWalker) return;
    const std::optional<RayHit> hit = body.castRay(ray.origin, end);
    if (!hit || hit->fraction >= nearest) return;
    nearest = hit->fraction;
    touch = {{pose.unapply(ray.at(nearest)), hit->normal * pose.rotation, touch.weight}, body.setup().id};
  });
  touch.weight = moveToward(touch.weight, touch.body ? 1 : 0, rate * stepSeconds);
}

}  // namespace grouser
