#include "simcore/controllers/character/hands.h"

#include <array>
#include <optional>
#include <vector>

#include "simcore/frame/input.h"

namespace grouser {
namespace {

/// The rotation whose X axis is `along`, and whose Y axis is as near to `across` as it can be.
Quat aligned(const Vec3& along, const Vec3& across) {
  const Vec3 x = unitOr(along, forward);
  const Vec3 z = unitOr(glm::cross(x, across), unitOr(glm::cross(x, upward), leftward));
  return glm::quat_cast(Mat3(x, glm::cross(z, x), z));
}

Vec3 squareTo(const Vec3& vector, const Vec3& unit) { return vector - unit * glm::dot(vector, unit); }

}  // namespace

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

void reachFor(std::vector<Mat4>& placed, const Skeleton& skeleton, const Limb& arm, Side side, const HandPose& touch,
              double offset) {
  const auto jointOf = [&](int node) { return Vec3(placed[node][3]); };
  const auto turnOf = [&](int node) { return decomposed(skeleton.motion(placed, node)).rotation; };
  const Vec3 shoulder = jointOf(arm.upperArm);
  const double upper = glm::distance(shoulder, jointOf(arm.forearm));
  const double lower = glm::distance(jointOf(arm.forearm), jointOf(arm.hand));
  const Vec3 toWrist = touch.point + touch.normal * offset - shoulder;
  const Vec3 along = unitOr(toWrist, forward);
  const double span =
      std::min(std::max(glm::length(toWrist), std::abs(upper - lower) + 0.05 * upper), 0.99 * (upper + lower));

  // The law of cosines gives the elbow's circle, and of that it takes the point that is down and a little out.
  const double toElbow = (upper * upper - lower * lower + span * span) / (2 * span);
  const Vec3 pole = unitOr(squareTo(leftward * (0.55 * signOf(side)) - upward, along), -forward);
  const Vec3 elbow = along * toElbow + pole * std::sqrt(std::max(upper * upper - toElbow * toElbow, 0.0));
  const Vec3 forearm = along * span - elbow;
  const Vec3 hinge = glm::cross(pole, along);
  const Vec3 fingers = unitOr(squareTo(upward + leftward * (0.2 * signOf(side)), touch.normal), forward);
  std::array wanted{aligned(elbow, hinge) * glm::conjugate(aligned(arm.upperAxis, arm.hinge)),
                    aligned(forearm, hinge) * glm::conjugate(aligned(arm.lowerAxis, arm.hinge)),
                    aligned(fingers, -touch.normal) * glm::conjugate(aligned(arm.fingers, arm.palm))};
  // The forearm takes half of the hand's twist, so that the wrist is not wrung.
  const Quat wrist = wanted[2] * glm::conjugate(wanted[1]);
  const Vec3 axis = glm::normalize(forearm);
  const double twist = wrapAngle(2 * std::atan2(glm::dot(Vec3(wrist.x, wrist.y, wrist.z), axis), wrist.w));
  wanted[1] = glm::angleAxis(twist / 2, axis) * wanted[1];

  const std::array bones{arm.upperArm, arm.forearm, arm.hand};
  const double share = glm::smoothstep(0.0, 1.0, touch.weight);
  for (int i = 0; i < 3; ++i) wanted[i] = glm::slerp(turnOf(bones[i]), wanted[i], share);
  for (int i = 0; i < 3; ++i)
    skeleton.turn(placed, bones[i], glm::normalize(wanted[i] * glm::conjugate(turnOf(bones[i]))));
}

}  // namespace grouser
