// A sample model must get the same rig however it is turned, mirrored, scaled, raked, renamed, merged or split.
#include <gtest/gtest.h>

#include "importers/project/project.h"
#include "importers/rigging/guess_rig.h"
#include "simcore/core/random.h"
#include "tests/support/model_changes.h"

namespace grouser {
namespace {

/// How the rig of `changed`, which is `model` moved by `by`, differs from the rig of `model`. Empty if it does not.
std::string differenceOf(const Model& model, const Model& changed, const Mat4& by, bool keepsSize) {
  const Rig rig = guessRig(model);
  const Rig found = guessRig(changed);
  if (found.kind != rig.kind) return "kind " + choiceName(found.kind);
  const auto before = applyRig(std::make_shared<Model>(model), rig);
  const auto after = applyRig(std::make_shared<Model>(changed), found);
  const Chassis& old = before->chassis;
  const Chassis& now = after->chassis;
  // From the old chassis's frame to the new one's. It may mirror and scale, and nothing else.
  const Mat4 between = now.fromModel * by * glm::inverse(old.fromModel);
  const double scale = glm::length(Vec3(between[1]));
  if (between[1].y < scale * std::cos(glm::radians(0.5))) return "up";
  if (between[2].z < scale * std::cos(glm::radians(0.5))) return "forward";
  if (keepsSize ? std::abs(scale - 1) > 0.01 : scale < 0.7 || scale > 1.4) return "size " + std::to_string(scale);
  if (now.wheels.size() != old.wheels.size()) return std::to_string(now.wheels.size()) + " wheels";
  for (const Wheel& wheel : old.wheels) {
    const auto isIt = [&](const Wheel& other) {
      return glm::distance(other.hub, transformPoint(between, wheel.hub)) < 0.05 * other.radius &&
             std::abs(other.radius - scale * wheel.radius) < 0.03 * other.radius && other.road == wheel.road &&
             other.steers == wheel.steers;
    };
    if (std::ranges::none_of(now.wheels, isIt)) return "a wheel";
  }
  if (found.turret.empty() != rig.turret.empty() || found.gun.empty() != rig.gun.empty()) return "turret";
  if (found.left.track.empty() != rig.left.track.empty()) return "track";
  return found.hidden.empty() && found.trailer.empty() && found.moreTurrets.empty() ? "" : "extra parts";
}

class RigInvariance : public testing::TestWithParam<std::string> {};

TEST_P(RigInvariance, ChangesOfFrameNamesAndNodesLeaveTheRigAsItIs) {
  const Model model = *readModel("builtin:" + GetParam() + ".fbx").value();
  for (std::uint64_t seed = 0; seed < 16; ++seed) {
    Random random(seed, 7);
    const auto quarterTurns = [&](const Vec3& axis) {
      return glm::angleAxis(pi / 2 * static_cast<double>(random.next() % 4), axis);
    };
    const Quat rake = glm::angleAxis(seed % 3 == 0 ? glm::radians(random.uniform(-4, 4)) : 0, leftward);
    const Quat yaw = headingRotation(seed % 4 == 1 ? random.uniform(-pi, pi) : 0);
    Quat turn = quarterTurns(upward);
    turn = turn * quarterTurns(leftward);
    turn = turn * quarterTurns(upward) * yaw * rake;
    // Metres, centimetres, millimetres, and no unit at all.
    const double scale = std::array{1.0, 100.0, 1000.0, 0.013}[seed / 4];
    const Mat4 by = Transform{Vec3(3, -2, 5) * scale, turn, Vec3(seed % 2 ? -scale : scale, scale, scale)}.matrix();
    Model changed = seed % 3 == 1 ? merged(model) : seed % 3 == 2 ? halved(model) : model;
    if (random.next() % 2) changed = renamed(changed);
    EXPECT_EQ(differenceOf(model, transformed(changed, by), by, scale >= 1), "") << "seed " << seed;
  }
}

INSTANTIATE_TEST_SUITE_P(Samples, RigInvariance,
                         testing::Values("tank", "car", "van", "bus", "lorry", "tractor_unit", "semi_trailer"),
                         [](const auto& sample) { return sample.param; });

}  // namespace
}  // namespace grouser
