#include "simcore/view/humanoid_pose.h"

#include "simcore/level/geometry/humanoid_rig.h"

namespace grouser {
namespace {

/// The rotation whose X axis is `along`, and whose Y axis is as near to `across` as it can be.
Quat aligned(const Vec3& along, const Vec3& across) {
  const Vec3 x = unitOr(along, forward);
  const Vec3 z = unitOr(glm::cross(x, across), unitOr(glm::cross(x, upward), leftward));
  return glm::quat_cast(Mat3(x, glm::cross(z, x), z));
}

Vec3 squareTo(const Vec3& vector, const Vec3& unit) { return vector - unit * glm::dot(vector, unit); }

/// Applies analytic two-bone inverse kinematics to an arm. The wrist goes `offset` out from the touched point, or as
/// near as the arm reaches, and the palm turns flat against the surface.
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

  // The law of cosines puts the elbow on a circle. The pole vector picks the point that is down and a little outward.
  const double toElbow = (upper * upper - lower * lower + span * span) / (2 * span);
  const Vec3 pole = unitOr(squareTo(leftward * (0.55 * signOf(side)) - upward, along), -forward);
  const Vec3 elbow = along * toElbow + pole * std::sqrt(std::max(upper * upper - toElbow * toElbow, 0.0));
  const Vec3 forearm = along * span - elbow;
  const Vec3 hinge = glm::cross(pole, along);
  const Vec3 fingers = unitOr(squareTo(upward + leftward * (0.2 * signOf(side)), touch.normal), forward);
  std::array wanted{aligned(elbow, hinge) * glm::conjugate(aligned(arm.upperAxis, arm.hinge)),
                    aligned(forearm, hinge) * glm::conjugate(aligned(arm.lowerAxis, arm.hinge)),
                    aligned(fingers, -touch.normal) * glm::conjugate(aligned(arm.fingers, arm.palm))};
  // The forearm takes half of the hand's twist, so that the skin at the wrist does not pinch.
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

}  // namespace

std::vector<NodePose> poseHumanoid(const RiggedModel& model, const CharacterPose& pose, std::optional<double> offset) {
  const HumanoidRig& humanoid = *model.humanoid;
  const Skeleton& skeleton = humanoid.skeleton;
  LocalPose local = humanoid.stance;
  Vec3 shift = humanoid.idle.middle;
  const auto layOver = [&](const Gait& gait, double share, bool strides) {
    if (!gait.clip || share <= 0) return;
    const double phase = glm::fract(strides ? pose.gait.strides + gait.start : pose.gait.seconds / gait.clip->seconds);
    blend(local, skeleton.sample(*gait.clip, phase), share);
    shift = glm::mix(shift, gait.middle + gait.drift * phase, share);
  };
  layOver(humanoid.idle, 1, false);
  const double runShare = pose.gait.going * pose.gait.running;
  layOver(humanoid.walk, runShare < 1 ? (pose.gait.going - runShare) / (1 - runShare) : 0, true);
  layOver(humanoid.run, runShare, true);
  layOver(humanoid.fall, pose.gait.falling, false);

  // Fingers open as the hand comes to the surface.
  for (int side = 0; side < 2; ++side) {
    const std::optional<Limb>& arm = humanoid.arms[side];
    for (int node = 0; node < std::ssize(local) && arm && pose.hands[side].weight > 0; ++node) {
      if (node != arm->hand && model.model->isWithin(node, arm->hand))
        blend(local[node], skeleton.rest()[node], pose.hands[side].weight);
    }
  }
  std::vector<Mat4> placed = skeleton.place(local);
  for (Mat4& matrix : placed) matrix[3] -= glm::dvec4(shift, 0);
  const double lean = glm::radians(10.0) * std::min(pose.hands[0].weight, pose.hands[1].weight) * pose.gait.going;
  if (humanoid.spine >= 0) skeleton.turn(placed, humanoid.spine, glm::angleAxis(lean, leftward));
  for (const Side side : bothSides) {
    const std::optional<Limb>& arm = humanoid.arms[indexOf(side)];
    const HandPose& touch = pose.hands[indexOf(side)];
    if (arm && touch.weight > 0) reachFor(placed, skeleton, *arm, side, touch, offset.value_or(arm->palmDepth));
  }
  std::vector<NodePose> nodes(placed.size());
  for (int node = 0; node < std::ssize(nodes); ++node) nodes[node].motion = skeleton.motion(placed, node);
  return nodes;
}

}  // namespace grouser
