#include <algorithm>
#include <array>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "importers/model/model_file.h"
#include "importers/project/samples.h"
#include "importers/rigging/guess_rig.h"
#include "simcore/level/character_settings.h"
#include "simcore/level/geometry/humanoid_rig.h"
#include "simcore/view/actor_pose.h"
#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

/// A sample, whose player is looked at as it is drawn.
class OnFoot : public testing::Test {
 protected:
  void open(const std::string& sample, const std::vector<std::string>& changes = {}) {
    Project project = makeSample(sample).value();
    ASSERT_EQ(errorOf(assignFields(project, changes)), "");
    play = std::make_unique<Simulation>(project.level, project.models());
  }

  const BodyState& player() const { return play->player()->state; }
  const BodyState& named(const std::string& name) const {
    for (const auto& actor : play->actors()) {
      if (play->level().entity(actor->state.id)->name == name) return actor->state;
    }
    throw std::invalid_argument(name);
  }
  const Model& model() const { return *play->player()->look.model->model; }
  int bone(const std::string& name) const {
    return static_cast<int>(std::ranges::find(model().nodes, name, &Node::name) - model().nodes.begin());
  }

  /// From the imported frame to the world, for each node.
  std::vector<Mat4> placements() const {
    Instance instance{player().id, play->player()->look};
    poseActor(instance, *play->level().entity(player().id), play->player()->snapshot());
    std::vector<Mat4> all;
    for (const NodePose& node : instance.pose)
      all.push_back(player().pose.matrix() * Mat4(node.motion) * play->player()->look.model->chassis.fromModel);
    return all;
  }
  Vec3 joint(const std::string& name) const {
    return transformPoint(placements()[bone(name)], model().origin(bone(name)));
  }

  /// The vertices that a bone moves most, skinned.
  std::vector<Vec3> skin(const std::string& name) const {
    const std::vector<Mat4> placed = placements();
    const int wanted = bone(name);
    std::vector<Vec3> points;
    for (const Mesh& mesh : model().meshes) {
      for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        if (mesh.mover(i) != wanted) continue;
        Vec3& point = points.emplace_back(0);
        for (int k = 0; k < 4; ++k) {
          const Joint& moving = mesh.joints[mesh.influences[i].joints[k]];
          point += transformPoint(placed[moving.node] * Mat4(moving.toRest), mesh.vertices[i].position) *
                   double{mesh.influences[i].weights[k]};
        }
      }
    }
    return points;
  }

  /// How far the nearest and the furthest of a hand's vertices are from the block's near face.
  Vec2 gapOf(const std::string& hand, const Transform& block) const {
    Vec2 range(infinity, -infinity);
    for (const Vec3& point : skin(hand)) {
      const double gap = -0.8 - (glm::conjugate(block.rotation) * (point - block.position)).z;
      range = {std::min(range.x, gap), std::max(range.y, gap)};
    }
    return range;
  }

  double pushedIn(double seconds, const std::vector<std::string>& changes) {
    open("push", changes);
    const Vec3 before = named("Block").pose.position;
    drive(*play, seconds, {.throttle = 1, .heading = 0}, [&] {
      // Where it skips at a seam of the terrain, it keeps the friction that the push allowed for, for a step or two.
      ASSERT_LT(glm::length(named("Block").velocity), 1.5 + 2 * gravity * stepSeconds);
      ASSERT_GT(named("Block").up().y, 0.995);
    });
    return glm::distance(named("Block").pose.position, before);
  }

  std::unique_ptr<Simulation> play;
};

TEST_F(OnFoot, TheSamplePersonRigsItselfAndItsClipsAreMeasured) {
  const auto person = readModel("builtin:person.fbx").value();
  const Rig rig = guessRig(*person);
  EXPECT_EQ(rig.kind, RigKind::Humanoid);
  EXPECT_THAT(rig.left.forearm, testing::EndsWith("LeftLowerArm"));
  EXPECT_THAT(rig.right.foot, testing::EndsWith("RightFoot"));
  EXPECT_THAT(rig.clips.fall, HasSubstr("Fall"));
  const auto rigged = applyRig(person, rig);
  EXPECT_THAT(rigged->chassis.warnings, testing::IsEmpty());
  // The generator plants the feet for these speeds.
  EXPECT_NEAR(rigged->humanoid->walk.speed, 1.5, 0.03);
  EXPECT_NEAR(rigged->humanoid->run.speed, 4.5, 0.1);
}

TEST_F(OnFoot, WithoutNamesTheSkeletonsShapeGivesTheLimbs) {
  for (const Axis axis : {Axis::PlusZ, Axis::MinusZ, Axis::PlusX, Axis::MinusX}) {
    Model person = *readModel("builtin:person.fbx").value();
    const Rig named = guessRig(person);
    const std::array wanted{person.find(named.left.upperArm), person.find(named.right.hand),
                            person.find(named.left.foot)};
    const Mat4 turn = Transform{{3, 1, 2}, glm::conjugate(Rig{.forward = axis}.turn()), Vec3(100)}.matrix();
    for (Node& node : person.nodes) node = {"Bone", {}, node.parent, turn * node.rest, node.isBone};
    for (Mesh& mesh : person.meshes) {
      for (Joint& moving : mesh.joints) moving.toRest = Mat4f(turn) * moving.toRest;
    }
    person.assignPaths();
    const Rig rig = guessRig(person);
    EXPECT_EQ(rig.forward, axis);
    EXPECT_NEAR(rig.scale, 0.01, 0.0002);
    EXPECT_EQ((std::array{person.find(rig.left.upperArm), person.find(rig.right.hand), person.find(rig.left.foot)}),
              wanted);
  }
}

TEST_F(OnFoot, TheDiverFallsTheSameHoweverLongItStood) {
  std::array<std::vector<double>, 2> falls;
  for (const int stood : {0, 1}) {
    open("diver");
    drive(*play, stood == 0 ? 0.5 : 60);
    drive(*play, 3.5, {1}, [&] {
      if (!play->player()->controller->readout().grounded) falls[stood].push_back(player().velocity.y);
    });
  }
  EXPECT_EQ(falls[0], falls[1]);
  ASSERT_GT(falls[0].size(), 120U);
  EXPECT_LT(falls[0][0], -1);
  for (std::size_t i = 1; i < falls[0].size(); ++i)
    ASSERT_NEAR(falls[0][i], std::max(falls[0][i - 1] - 12.0 / 60, -10.0), 1e-9) << i;
}

TEST_F(OnFoot, APlantedFootKeepsStillAtEverySpeed) {
  for (const double speed : {0.5, 1.0, 1.5, 2.2, 3.2, 4.5, 6.0}) {
    open("push", {"Block.position=50,0,0", "player.character.walk_speed=" + std::to_string(speed)});
    drive(*play, 2, {1});
    const double rest = model().origin(bone("LeftToes")).y;
    Vec3 last = joint("LeftToes");
    double slipped = 0;
    int planted = 0;
    drive(*play, 4, {1}, [&] {
      const Vec3 now = joint("LeftToes");
      const Vec3 before = std::exchange(last, now);
      if (std::max(now.y, before.y) > player().pose.position.y + rest + 0.004) return;
      slipped += glm::length(flat(now - before));
      ++planted;
    });
    measured("slip over speed at " + std::to_string(speed), slipped / (planted * stepSeconds) / speed);
    EXPECT_GT(planted, 20) << speed;
    EXPECT_LT(slipped / (planted * stepSeconds), 0.01 * speed) << speed;
  }
}

TEST_F(OnFoot, PushingBothPalmsTouchNoBoneStretchesAndTheBlockMoves) {
  open("push");
  const Vec3 before = named("Block").pose.position;
  const auto checkBones = [&] {
    const std::vector<Mat4> placed = placements();
    for (int node = bone("Hips") + 1; node < std::ssize(placed); ++node) {
      const int parent = model().nodes[node].parent;
      if (!model().nodes[node].isBone) continue;
      ASSERT_NEAR(glm::distance(transformPoint(placed[node], model().origin(node)),
                                transformPoint(placed[parent], model().origin(parent))),
                  glm::distance(model().origin(node), model().origin(parent)), 1e-4)
          << model().nodes[node].name;
    }
  };
  drive(*play, 3, {1}, checkBones);
  measured("block moved in 3 s, m", named("Block").pose.position.z - before.z);
  EXPECT_GT(named("Block").pose.position.z - before.z, 1);
  const double reached = named("Block").pose.position.z;
  double worst = 0;
  drive(*play, 1, {1}, [&] {
    for (const std::string side : {"Left", "Right"}) {
      const Vec2 gap = gapOf(side + "Hand", named("Block").pose);
      worst = std::max(worst, std::abs(gap.x));
      ASSERT_LT(gap.y, 0.08) << "the hand lies flat";
      ASSERT_LT(joint(side + "LowerArm").y, joint(side + "UpperArm").y) << "the elbow hangs";
    }
  });
  EXPECT_NEAR(named("Block").pose.position.z - reached, 1.5, 0.02);
  measured("palm from block, m", worst);
  EXPECT_LT(worst, 0.003);
  drive(*play, 1.5, {-1}, checkBones);
  EXPECT_LT(joint("LeftHand").y, 1.1);
}

TEST_F(OnFoot, PalmsLieFlatOnATiltedFaceAndOneHandAloneCanTouch) {
  open("push", {"Block.collider.mass=0", "Block.rotation=12,15,0"});
  drive(*play, 1.6, {.throttle = 1, .heading = glm::radians(8.0)});
  drive(*play, 1);
  const Transform tilted = play->level().world(play->level().entities().rbegin()->first);
  for (const char* hand : {"LeftHand", "RightHand"}) {
    EXPECT_LT(std::abs(gapOf(hand, tilted).x), 0.02) << hand;
    EXPECT_LT(gapOf(hand, tilted).y, 0.08) << hand;
  }
  open("push", {"Block.collider.mass=5000", "Block.position.x=0.85"});
  drive(*play, 3, {1});
  EXPECT_LT(std::abs(gapOf("LeftHand", named("Block").pose).x), 0.02);
  EXPECT_LT(joint("RightHand").y, 1.1);
}

TEST_F(OnFoot, AHandTakesTwoThirdsOfASecondAndOnlyReachesForTheBlockLayer) {
  open("push", {"Block.position.z=1.3"});
  drive(*play, 0.5);
  const Vec3 early = joint("LeftHand");
  drive(*play, 1.0 / 6);
  const Vec3 due = joint("LeftHand");
  drive(*play, 1);
  EXPECT_GT(glm::distance(early, due), 0.03);
  EXPECT_LT(glm::distance(joint("LeftHand"), due), 0.001);
  open("push", {"Block.position.z=1.3", "Block.collider.layer=Scenery"});
  drive(*play, 1);
  EXPECT_LT(joint("LeftHand").y, 1.1);
}

// The grip between the block and the soil is sqrt(0.9 * 0.8), so 2,000 N slides 240 kg and half of it 120 kg.
TEST_F(OnFoot, ItStaysBehindABlockThatSlowsIt) {
  for (const auto& [mass, run] : {std::pair("100", true), {"230", false}}) {
    open("push", {std::string("Block.collider.mass=") + mass});
    drive(*play, 25, {.throttle = 1, .run = run, .heading = 0});
    const Vec3 apart = named("Block").pose.position - player().pose.position;
    EXPECT_GT(apart.z, 0.5) << mass;
    EXPECT_LT(std::abs(apart.x), 0.3) << mass;
  }
}

TEST_F(OnFoot, WhatMovesIsWhatTheForceCanSlide) {
  EXPECT_GT(pushedIn(4, {"Block.collider.mass=1"}), 3);
  EXPECT_GT(pushedIn(4, {"Block.collider.mass=220"}), 1);
  EXPECT_LT(pushedIn(4, {"Block.collider.mass=260"}), 0.01);
  EXPECT_GT(pushedIn(4, {"Block.collider.mass=105", "Block.position.x=0.85"}), 1);
  EXPECT_LT(pushedIn(4, {"Block.collider.mass=135", "Block.position.x=0.85"}), 0.01);
  EXPECT_LT(pushedIn(2.5, {"Block.collider.mass=220", "Block.rotation.y=35"}), 0.01);
  EXPECT_GT(pushedIn(4, {"Block.collider.mass=40", "Block.block.size=1,0.8,1"}), 2) << "with its body";
  EXPECT_GT(pushedIn(4, {"Block.block.size=1,2.5,1"}), 2) << "and it does not topple";
}

}  // namespace
}  // namespace grouser
