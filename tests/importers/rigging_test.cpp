#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "editor/export/obj_text.h"
#include "importers/project/project.h"
#include "importers/project/rig_file.h"
#include "importers/rigging/guess_rig.h"
#include "simcore/level/geometry/primitives.h"
#include "simcore/sim/controllers/vehicles/vehicle_sizing.h"
#include "simcore/vehicle/mounts.h"
#include "simcore/view/vehicle_pose.h"
#include "tests/support/checks.h"
#include "tests/support/stage.h"
#include "tests/support/vehicle_maker.h"

namespace grouser {
namespace {

std::shared_ptr<RiggedModel> rigged(const Model& model, const Rig& rig) {
  return applyRig(std::make_shared<Model>(model), rig);
}

/// Where a vertex is drawn, in the chassis's frame.
Vec3 posedAt(const Instance& instance, const Mesh& mesh, std::size_t vertex) {
  const Vec3 rest = transformPoint(instance.look.model->chassis.fromModel, mesh.restPosition(vertex));
  if (!mesh.skinned()) return transformPoint(instance.pose[mesh.node].motion, rest);
  Vec3 sum(0);
  for (int k = 0; k < 4; ++k) {
    const Influence& influence = mesh.influences[vertex];
    sum += transformPoint(instance.pose[mesh.joints[influence.joints[k]].node].motion, rest) *
           double{influence.weights[k]};
  }
  return sum;
}

/// What differs between a made vehicle and the rig that is found for it, or nothing.
std::string missesOf(const VehiclePlan& plan) {
  const MadeVehicle made = buildVehicle(plan);
  const Rig rig = guessRig(made.model);
  if (rig.kind != (plan.tracked ? RigKind::Tracked : RigKind::Wheeled)) return "kind " + choiceName(rig.kind);
  if (std::abs(glm::dot(rig.turn(), plan.frame.turn())) < std::cos(glm::radians(0.1)))
    return "forward " + choiceName(rig.forward) + ", up " + choiceName(rig.up) + ", yaw " + std::to_string(rig.yaw);
  const auto found = rigged(made.model, rig);
  const Chassis& chassis = found->chassis;
  if (!chassis.drivable() || !chassis.warnings.empty() || !found->model->warnings.empty()) return "it is not sound";
  if (std::ranges::count(chassis.wheels, true, &Wheel::road) != 2 * plan.axles)
    return "road wheels " + std::to_string(rig.left.roadWheels.size());
  if (std::ssize(rig.left.upperWheels) != made.upperWheels)
    return "upper wheels " + std::to_string(rig.left.upperWheels.size());
  const double radius = made.radius * plan.scale * rig.scale;
  for (const Vec3& hub : made.hubs) {
    const auto isIt = [&](const Wheel& wheel) {
      return glm::distance(wheel.hub, transformPoint(chassis.fromModel * made.toModel, hub)) < 0.02 * radius &&
             std::abs(wheel.radius - radius) < 0.02 * radius;
    };
    if (std::ranges::none_of(chassis.wheels, isIt)) return "a hub or a radius";
  }
  for (const Mesh& mesh : found->model->meshes) {
    const Role truth = MadeVehicle::roleOf(mesh);
    const Role role = chassis.roles[mesh.node].role;
    if (truth != Role::None && role != truth)
      return "a part of role " + std::to_string(mesh.material) + " has role " + std::to_string(static_cast<int>(role));
  }
  if (plan.turret && std::abs(rig.turretTurn - plan.turretTurn * (plan.mirrored ? -1 : 1)) > 0.5)
    return "the turret's turn";
  if (chassis.bounds.size().z < 2.2 || chassis.bounds.size().z > 20) return "scale";
  // An untextured band is given a tread, so that it can be seen to move.
  if (plan.tracked && plan.belt == Belt::Band && !rig.tread) return "tread";
  return plan.tracked && chassis.links != (plan.belt != Belt::Band) ? "links" : "";
}

TEST(Rigging, RandomVehiclesAreRecoveredPartForPart) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    const VehiclePlan plan = VehiclePlan::from(seed);
    EXPECT_EQ(missesOf(plan), "") << "seed " << seed << ", merging " << static_cast<int>(plan.merging);
  }
}

TEST(Rigging, ThroughAFileEachKindOfMergingDrivesAndTurns) {
  const Scratch scratch;
  for (int merging = 0; merging <= static_cast<int>(Merging::Welded); ++merging) {
    const VehiclePlan plan{.tracked = merging % 3 > 0,
                           .axles = 4,
                           .merging = static_cast<Merging>(merging),
                           .frame = {.forward = Axis::MinusY, .up = Axis::PlusZ},
                           .scale = 100};
    const Project project = projectFromModel(scratch.write("v.obj", objText(buildVehicle(plan).model))).value();
    Simulation play(project.level, project.models());
    drive(play, 5, {1});
    EXPECT_GT(play.player()->state.pose.position.z, 12) << merging;
    drive(play, 2, {0.3, 1});
    EXPECT_LT(play.player()->state.spin.y, -0.1) << merging;
  }
}

TEST(Rigging, AGeneratedSkinBendsTheTrackUnderALiftedWheelAndNowhereElse) {
  const Model model = buildVehicle({}).model;
  Instance tank{{}, {rigged(model, guessRig(model))}};
  const Chassis& chassis = tank.look.model->chassis;
  const Wheel& lifted = chassis.wheels[2];
  poseWheels(tank, [&](const Wheel& wheel) { return WheelMotion{&wheel == &lifted ? 0.2 : 0}; });
  double most = 0;
  for (const Mesh& mesh : tank.look.model->model->meshes) {
    for (std::size_t i = 0; i < mesh.vertices.size() && MadeVehicle::roleOf(mesh) == Role::Track; ++i) {
      const Vec3 rest = transformPoint(chassis.fromModel, mesh.restPosition(i));
      const double rise = posedAt(tank, mesh, i).y - rest.y;
      most = std::max(most, rise);
      if (rest.x < 0 || rest.y > 2 * lifted.radius || rest.z > chassis.wheels[1].hub.z - 1e-4 ||
          rest.z < chassis.wheels[3].hub.z + 1e-4) {
        EXPECT_NEAR(rise, 0, 1e-4);
      }
    }
  }
  EXPECT_NEAR(most, 0.2, 1e-4) << "though the band had no vertex under that wheel";
}

TEST(Rigging, AWheelModelledSteeredSpinsWithoutWobbling) {
  const Model model = buildVehicle({.tracked = false, .axles = 2, .turret = false, .steer = 18}).model;
  Instance car{{}, {rigged(model, guessRig(model))}};
  const Chassis& chassis = car.look.model->chassis;
  for (const double travelled : {0.0, 0.7, 1.5}) {
    poseWheels(car, [&](const Wheel&) { return WheelMotion{0, 0, travelled}; });
    Box front;
    for (const Mesh& mesh : car.look.model->model->meshes) {
      for (std::size_t i = 0; i < mesh.vertices.size() && chassis.roles[mesh.node] == NodeRole{Role::RoadWheel, 0}; ++i)
        front.add(posedAt(car, mesh, i));
    }
    EXPECT_NEAR(front.size().x, 0.28, 1e-3);
  }
}

TEST(Rigging, ATurretModelledTurnedPointsItsGunAtTheAim) {
  const Model model = buildVehicle({.merging = Merging::Skin, .turretTurn = 30}).model;
  Instance tank{{}, {rigged(model, guessRig(model))}};
  const Chassis& chassis = tank.look.model->chassis;
  poseWheels(tank, [](const Wheel&) { return WheelMotion(); });
  const std::array angles{-1.0, 0.2};
  poseTurrets(tank, chassis.turretAngles(angles));
  const Ray barrel = barrelOf(sizeMounts({}, chassis, 1), angles, 1);
  for (const Mesh& mesh : tank.look.model->model->meshes) {
    for (std::size_t i = 0; i < mesh.vertices.size() && MadeVehicle::roleOf(mesh) == Role::Gun; ++i)
      EXPECT_LT(glm::length(glm::cross(posedAt(tank, mesh, i) - barrel.origin, barrel.direction)), 0.11);
  }
}

TEST(Rigging, TheAxlesThatSteerFollowTheirSpacingAndTheUser) {
  const auto steering = [](const Rig& rig) {
    std::string text;
    for (const RigWheel& wheel : rig.left.roadWheels) text += wheel.steers == true ? 'S' : '-';
    return text;
  };
  EXPECT_EQ(steering(loadModel("builtin:lorry.fbx")->rig), "S--");
  EXPECT_EQ(steering(guessRig(buildVehicle({.tracked = false, .axles = 3}).model)), "SS-");
  EXPECT_EQ(steering(guessRig(buildVehicle({.tracked = false, .axles = 4}).model)), "SS--");

  Project forklift = projectFromModel(sampleCarPath).value();
  EditBuilder edit(forklift.level, "");
  edit.editAsset(forklift.level.assets().begin()->first, [](AssetEntry& asset) {
    for (const Side side : bothSides)
      asset.rig.side(side).roadWheels[0].steers = false, asset.rig.side(side).roadWheels[1].steers = true;
  });
  forklift.level.apply(edit.finish());
  Simulation play(forklift.level, forklift.models());
  drive(play, 2, {0.2, 0.5});
  EXPECT_LT(play.player()->state.spin.y, -0.1) << "it still turns right";
  EXPECT_EQ(play.player()->body->gear()->wheels[0].steer(), 0);
  EXPECT_GT(play.player()->body->gear()->wheels[1].steer(), 0.1);
}

TEST(Rigging, ATankWithSolidTracksGetsWheelsAlongThem) {
  Model model = buildVehicle({}).model;
  std::erase_if(model.meshes, [](const Mesh& mesh) { return NodeRole{MadeVehicle::roleOf(mesh)}.isWheel(); });
  const Rig rig = guessRig(model);
  EXPECT_EQ(rig.kind, RigKind::Tracked);
  EXPECT_TRUE(rigged(model, rig)->chassis.drivable());
  EXPECT_EQ(rig.left.track.size(), 1U);
  std::erase_if(model.meshes, [](const Mesh& mesh) { return MadeVehicle::roleOf(mesh) == Role::Gun; });
  EXPECT_EQ(guessRig(model).kind, RigKind::Tracked) << "a bulldozer has no gun either";
}

TEST(Rigging, CollidersAreHiddenAndSceneryIsNoVehicle) {
  Model model = buildVehicle({}).model;
  for (const char* name : {"UCX_body", "Hull_Collider", "body_LOD2", "body_LOD0"}) {
    model.nodes.push_back({name, name});
    addCuboid(model.meshes.emplace_back(Mesh{static_cast<int>(model.nodes.size()) - 1}), {0, 0.5F, 0}, {1, 0.3F, 2});
  }
  EXPECT_THAT(guessRig(model).hidden, testing::ElementsAre("UCX_body", "Hull_Collider", "body_LOD2"));
  for (const char* name : {"house", "tree", "wheel"})
    EXPECT_EQ(loadModel("builtin:" + std::string(name) + ".fbx")->rig.kind, RigKind::None);
  for (const char* name : {"car", "van", "bus", "lorry"}) {
    const Rig rig = loadModel("builtin:" + std::string(name) + ".fbx")->rig;
    EXPECT_TRUE(rig.turret.empty() && rig.hidden.empty() && rig.pieces.empty() && rig.scale == 1) << name;
  }
}

TEST(Rigging, PiecesSurviveANewExportThatReordersRegroupsAndNudges) {
  Model model = buildVehicle({.merging = Merging::IntoHull, .twinDiscs = true}).model;
  const Rig rig = guessRig(model);
  std::ranges::reverse(model.meshes);
  for (Mesh& mesh : model.meshes) {
    for (Vertex& vertex : mesh.vertices) vertex.position += 0.002F;
  }
  model.nodes[0].name = "Scene";
  model.assignPaths();
  const auto again = rigged(model, rig);
  EXPECT_THAT(again->model->warnings, testing::IsEmpty());
  EXPECT_THAT(again->chassis.warnings, testing::IsEmpty());
  for (const Mesh& mesh : again->model->meshes)
    EXPECT_EQ(again->chassis.roles[mesh.node].role, MadeVehicle::roleOf(mesh));

  std::erase_if(model.meshes, [](const Mesh& mesh) { return MadeVehicle::roleOf(mesh) == Role::Gun; });
  EXPECT_THAT(rigged(model, rig)->model->warnings, testing::ElementsAre(HasSubstr("gun\" matches nothing")));
}

TEST(Rigging, ARigSavedBesideAModelIsUsedInPlaceOfAGuess) {
  const Scratch scratch;
  const std::string path = scratch.copyTank();
  Rig rig = loadModel(path)->rig;
  rig.scale = 0.5;
  ASSERT_EQ(errorOf(writeRigFile(rig, rigFileFor(path))), "");
  EXPECT_EQ(toJson(loadModel(path)->rig), toJson(rig));
  EXPECT_THAT(errorOf(writeRigFile(rig, path)), HasSubstr("ends in .grouser-rig"));
  scratch.write("tank.fbx.grouser-rig", R"({"format": "grouser-rig", "version": 1, "rig": {"scale": -1}})");
  EXPECT_THAT(errorOf(loadModel(path)), testing::AllOf(HasSubstr("tank.fbx.grouser-rig"), HasSubstr("scale")));
  scratch.write("tank.fbx.grouser-rig", R"({"format": "grouser-rig", "version": 9, "rig": {}})");
  EXPECT_THAT(errorOf(loadModel(path)), HasSubstr("newer Grouser"));
}

TEST(Rigging, LimbsAreFoundUnderTheUsualNames) {
  const LoadedModel person = loadModel("builtin:person.fbx").value();
  const std::array<std::array<std::string, 3>, 5> schemes{{{"mixamorig:%Arm", "mixamorig:%ForeArm", "mixamorig:%Hand"},
                                                           {"upperarm_#", "lowerarm_#", "hand_#"},
                                                           {"DEF-upper_arm.#", "DEF-forearm.#", "DEF-hand.#"},
                                                           {"Bip01 # UpperArm", "Bip01 # Forearm", "Bip01 # Hand"},
                                                           {"%_shoulder", "%_elbow", "%_wrist"}}};
  for (const auto& scheme : schemes) {
    Model model = *person.model;
    for (Node& node : model.nodes) node.name = "joint";
    for (const Side side : bothSides) {
      const RigSide& limbs = person.rig.side(side);
      for (const auto& [path, name] :
           {std::pair(limbs.upperArm, scheme[0]), {limbs.forearm, scheme[1]}, {limbs.hand, scheme[2]}})
        model.nodes[model.find(path)].name = toQt(name)
                                                 .replace('%', side == Side::Left ? "Left" : "Right")
                                                 .replace('#', side == Side::Left ? "L" : "R")
                                                 .toStdString();
    }
    model.assignPaths();
    const Rig rig = guessRig(model);
    EXPECT_EQ(model.find(rig.left.hand), person.model->find(person.rig.left.hand)) << scheme[0];
    EXPECT_EQ(model.find(rig.right.upperArm), person.model->find(person.rig.right.upperArm)) << scheme[0];
  }
}

}  // namespace
}  // namespace grouser
