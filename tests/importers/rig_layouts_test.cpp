// Vehicles that are neither a plain car nor a plain tank, put together from the sample models.
#include "editor/export/obj_text.h"
#include "editor/tools/rig_doubts.h"
#include "importers/project/project.h"
#include "importers/rigging/guess_rig.h"
#include "simcore/level/car_settings.h"
#include "simcore/level/geometry/primitives.h"
#include "tests/support/checks.h"
#include "tests/support/model_changes.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

Model sampleModel(const std::string& name) { return *readModel("builtin:" + name + ".fbx").value(); }
Mat4 movedBy(const Vec3& offset) { return Transform{offset}.matrix(); }
auto startingWith(const std::string& start) {
  return [=](const std::string& name) { return name.starts_with(start); };
}
Chassis chassisOf(const Model& model, const Rig& rig) { return applyRig(std::make_shared<Model>(model), rig)->chassis; }
Chassis chassisOf(const Model& model) { return chassisOf(model, guessRig(model)); }

/// A model's hub, in the model's own frame.
Vec3 hubIn(const Model& model, const std::string& wheel) {
  Box box;
  for (const Mesh& mesh : model.meshes) {
    for (std::size_t i = 0; i < mesh.vertices.size() && model.nodes[mesh.node].name == wheel; ++i)
      box.add(mesh.restPosition(i));
  }
  return box.centre();
}

class RigLayouts : public testing::Test {
 protected:
  /// Imports the model from a file, without its names.
  Project imported(const Model& model) {
    return projectFromModel(scratch.write("v.obj", objText(renamed(model)))).value();
  }
  static void expectDrivesAndTurns(const Project& project) {
    Simulation play(project.level, project.models());
    drive(play, 5, {1});
    EXPECT_GT(play.player()->state.pose.position.z, 8);
    drive(play, 3, {-1});
    drive(play, 3, {0.4, 0.6});
    drive(play, 3, {0.4, 0.6});
    EXPECT_LT(play.player()->state.spin.y, -0.05);
    EXPECT_GT((play.player()->state.pose.rotation * upward).y, 0.9);
  }

  Scratch scratch;
};

TEST_F(RigLayouts, AThreeWheelerSteersItsSingleWheel) {
  const Model car = sampleModel("car");
  Model model = without(car, startingWith("wheel_front"));
  addModel(model, car, movedBy({-hubIn(car, "wheel_front_left").x, 0, 0}), startingWith("wheel_front_left"));
  const Chassis chassis = chassisOf(model);
  ASSERT_TRUE(chassis.drivable());
  for (const Wheel& wheel : chassis.wheels) EXPECT_EQ(wheel.steers, std::abs(wheel.hub.x) < 0.2) << wheel.hub.x;
  EXPECT_EQ(std::ranges::count(chassis.wheels, true, &Wheel::steers), 2) << "one wheel, as a half on each side";
  expectDrivesAndTurns(imported(model));
}

TEST_F(RigLayouts, TwinWheelsAreOneWheelOfBothTyres) {
  const Model van = sampleModel("van");
  Model model = van;
  addModel(model, van, movedBy({-0.3, 0, 0}), startingWith("wheel_rear_left"));
  addModel(model, van, movedBy({0.3, 0, 0}), startingWith("wheel_rear_right"));
  const Rig rig = guessRig(renamed(model));
  ASSERT_EQ(rig.left.roadWheels.size(), 2U);
  EXPECT_EQ(rig.left.roadWheels[0].parts.size(), 1U);
  EXPECT_EQ(rig.left.roadWheels[1].parts.size(), 2U);
}

TEST_F(RigLayouts, AHalfTrackSteersItsTyresAndRollsOnItsTracks) {
  Model model = without(without(sampleModel("tank"), startingWith("turret")), startingWith("gun"));
  model = merged(transformed(model, Transform{.scale = Vec3(0.6)}.matrix()));
  const Model car = sampleModel("car");
  addModel(model, car, movedBy({0, 0, 3.2 - hubIn(car, "wheel_front_left").z}), startingWith("wheel_front"));
  addCuboid(model.meshes.emplace_back(), {0, 0.35F, 2.9F}, {1.1F, 0.7F, 1.9F});
  const Rig rig = guessRig(renamed(model));
  EXPECT_EQ(rig.kind, RigKind::Wheeled);
  EXPECT_EQ(rig.forward, Axis::PlusZ);
  EXPECT_FALSE(rig.left.track.empty());
  ASSERT_EQ(rig.left.roadWheels.size(), 8U);
  for (std::size_t i = 0; i < 8; ++i) EXPECT_EQ(rig.left.roadWheels[i].steers == true, i == 0) << i;
  expectDrivesAndTurns(imported(model));
}

TEST_F(RigLayouts, ALorryComesInWithItsTrailerOnItsHitch) {
  Model model = sampleModel("tractor_unit");
  const Model trailer = sampleModel("semi_trailer");
  // The trailer's nose is 1.2 m ahead of the rear axle.
  addModel(model, trailer, movedBy({0, 0, hubIn(model, "wheel_rear_left").z + 1.2 - trailer.bounds().high.z}));
  const Project project = imported(model);
  ASSERT_EQ(project.level.entities().size(), 2U);
  const Id lorry = project.level.settings().player;
  for (const auto& [id, entity] : project.level.entities()) {
    const Appearance look = project.models().appearance(project.level, *entity);
    EXPECT_NEAR(look.model->chassis.bounds.size().z, id == lorry ? 5.9 : 12, 0.1);
    if (id == lorry) continue;
    ASSERT_TRUE(entity->get<TrailerSettings>());
    EXPECT_EQ(entity->get<TrailerSettings>()->hitch.towedBy, lorry);
  }
  expectDrivesAndTurns(project);
}

TEST_F(RigLayouts, ATrailerAloneIsATrailer) {
  Model cart = without(sampleModel("van"), startingWith("wheel"));
  const Model van = sampleModel("van");
  addModel(cart, van, movedBy({0, 0, -0.3 - hubIn(van, "wheel_rear_left").z}), startingWith("wheel_rear"));
  addCuboid(cart.meshes.emplace_back(), {0, 0.4F, 3.1F}, {0.1F, 0.1F, 1.5F});
  for (const Model& model : {cart, sampleModel("semi_trailer")}) {
    const Project project = imported(model);
    const Entity& entity = *project.level.entities().begin()->second;
    EXPECT_TRUE(entity.get<TrailerSettings>());
    EXPECT_EQ(project.level.assetOf(entity)->rig.forward, Axis::PlusZ);
  }
}

TEST_F(RigLayouts, ASecondTurretTurnsButOneInTheSamePlaceIsASpare) {
  const Model tank = sampleModel("tank");
  const auto isMount = [](const std::string& name) { return name == "turret" || name == "gun"; };
  const auto withTurrets = [&](const Vec3& first, const Vec3& second) {
    Model model = without(tank, isMount);
    // Halved about the height of the deck, so that two fit on it.
    const Vec3 ring = *chassisOf(tank).turrets[0].pivot;
    for (const Vec3& place : {first, second})
      addModel(model, tank, Transform{ring * 0.5 + place, Quat(1, 0, 0, 0), Vec3(0.5)}.matrix(), isMount);
    return model;
  };
  const Model two = withTurrets({0.6, 0, 1}, {-0.6, 0, -1.5});
  const Chassis chassis = chassisOf(two);
  ASSERT_EQ(chassis.turrets.size(), 2U);
  EXPECT_NEAR(glm::distance(*chassis.turrets[0].pivot, *chassis.turrets[1].pivot), std::hypot(1.2, 2.5), 0.05);
  EXPECT_TRUE(chassis.turrets[1].gunPivot);
  expectDrivesAndTurns(imported(two));

  const Rig spare = guessRig(withTurrets({0, 0, 0}, {0, 0, 0.05}));
  EXPECT_TRUE(spare.moreTurrets.empty());
  EXPECT_FALSE(spare.hidden.empty());
}

TEST_F(RigLayouts, ACarWithACrewFigureIsACar) {
  Model model = sampleModel("car");
  addModel(model, sampleModel("person"), movedBy({0.3, 0.4, 0}));
  const Rig rig = guessRig(model);
  EXPECT_EQ(rig.kind, RigKind::Wheeled);
  EXPECT_EQ(rig.left.roadWheels.size(), 2U);
  EXPECT_TRUE(rig.turret.empty());
}

TEST_F(RigLayouts, AFilesUnitsAreBelievedOnlyWhereTheySuitItsShape) {
  const auto lengthOf = [](const std::string& sample, double scale) {
    return chassisOf(transformed(sampleModel(sample), Transform{.scale = Vec3(scale)}.matrix())).bounds.size().z;
  };
  EXPECT_NEAR(lengthOf("car", 0.85), 0.85 * lengthOf("car", 1), 1e-3);
  EXPECT_NEAR(lengthOf("car", 3.5), lengthOf("car", 1), 0.5) << "a 15 m saloon";
  EXPECT_NEAR(lengthOf("lorry", 0.33), lengthOf("lorry", 1), 1.5) << "a 2.7 m lorry";
}

TEST_F(RigLayouts, TheSamplesGetTheirTypesAndRaiseNoQuestion) {
  for (const auto& [name, type] : {std::pair("car", VehicleType::Auto),
                                   {"van", VehicleType::Van},
                                   {"bus", VehicleType::Bus},
                                   {"lorry", VehicleType::Lorry},
                                   {"tractor_unit", VehicleType::Lorry},
                                   {"semi_trailer", VehicleType::Trailer},
                                   {"tank", VehicleType::Auto}}) {
    const Rig rig = loadModel("builtin:" + std::string(name) + ".fbx")->rig;
    EXPECT_EQ(choiceName(rig.type), choiceName(type)) << name;
    EXPECT_FALSE(hasDoubt(rig)) << name;
  }
}

TEST_F(RigLayouts, AModelWithNothingButWheelsStillGetsARigThatCanBeSaved) {
  const Project project = imported(without(sampleModel("car"), startingWith("body")));
  for (const auto& [id, asset] : project.level.assets()) {
    for (const RigGuess& guess : asset->rig.guesses) EXPECT_TRUE(guess.sure >= 0 && guess.sure <= 1);
    EXPECT_TRUE(std::isfinite(asset->rig.scale));
  }
}

}  // namespace
}  // namespace grouser
