#include "simcore/controllers/character/animator.h"

#include <array>
#include <optional>
#include <vector>

#include "simcore/frame/input.h"

namespace grouser {

void Animator::step(const Figure& figure, double speed, bool grounded) {
  constexpr double blendRate = 6;
  gait_.seconds += stepSeconds;
  airborne_ = grounded ? 0 : airborne_ + stepSeconds;
  gait_.falling = moveToward(gait_.falling, airborne_ > 0.12 ? 1 : 0, blendRate * stepSeconds);
  if (!figure.walk.clip) return;
  // A blend of two gaits skates a little, so each is played alone, faster or slower, over as wide a range as it bears.
  const double slow = figure.walk.speed;
  const double fast = std::max(figure.run.speed, 1.2 * slow);
  gait_.going = moveToward(gait_.going, std::min(speed / (0.2 * slow), 1.0), blendRate * stepSeconds);
  gait_.running =
      moveToward(gait_.running, glm::smoothstep(glm::mix(slow, fast, 0.3), glm::mix(slow, fast, 0.5), speed),
                 blendRate * stepSeconds);
  const double stride = glm::mix(figure.walk.stride(), figure.run.stride(), gait_.running) * std::max(gait_.going, 0.5);
  gait_.strides += speed * stepSeconds / stride;
}

std::vector<NodePose> poseFigure(const RiggedModel& model, const CharacterPose& pose, std::optional<double> offset) {
  const Figure& figure = *model.figure;
  const Skeleton& skeleton = figure.skeleton;
  LocalPose local = figure.stance;
  Vec3 shift = figure.idle.middle;
  const auto layOver = [&](const Gait& gait, double share, bool strides) {
    if (!gait.clip || share <= 0) return;
    const double phase = glm::fract(strides ? pose.gait.strides + gait.start : pose.gait.seconds / gait.clip->seconds);
    blend(local, skeleton.sample(*gait.clip, phase), share);
    shift = glm::mix(shift, gait.middle + gait.drift * phase, share);
  };
  layOver(figure.idle, 1, false);
  const double runShare = pose.gait.going * pose.gait.running;
  layOver(figure.walk, runShare < 1 ? (pose.gait.going - runShare) / (1 - runShare) : 0, true);
  layOver(figure.run, runShare, true);
  layOver(figure.fall, pose.gait.falling, false);

  // Fingers open as the hand comes to the surface.
  for (int side = 0; side < 2; ++side) {
    const std::optional<Limb>& arm = figure.arms[side];
    for (int node = 0; node < std::ssize(local) && arm && pose.hands[side].weight > 0; ++node) {
      if (node != arm->hand && model.model->isWithin(node, arm->hand))
        blend(local[node], skeleton.rest()[node], pose.hands[side].weight);
    }
  }
  std::vector<Mat4> placed = skeleton.place(local);
  for (Mat4& matrix : placed) matrix[3] -= glm::dvec4(shift, 0);
  const double lean = glm::radians(10.0) * std::min(pose.hands[0].weight, pose.hands[1].weight) * pose.gait.going;
  if (figure.spine >= 0) skeleton.turn(placed, figure.spine, glm::angleAxis(lean, leftward));
  for (const Side side : bothSides) {
    const std::optional<Limb>& arm = figure.arms[indexOf(side)];
    const HandPose& touch = pose.hands[indexOf(side)];
    if (arm && touch.weight > 0) reachFor(placed, skeleton, *arm, side, touch, offset.value_or(arm->palmDepth));
  }
  std::vector<NodePose> nodes(placed.size());
  for (int node = 0; node < std::ssize(nodes); ++node) nodes[node].motion = skeleton.motion(placed, node);
  return nodes;
}

}  // namespace grouser
