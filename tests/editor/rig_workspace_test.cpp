#include <QTest>
#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "editor/document/asset_watcher.h"
#include "editor/document/commands.h"
#include "editor/export/obj_text.h"
#include "editor/tools/bind_tool.h"
#include "editor/tools/rig_commands.h"
#include "editor/tools/rig_doubts.h"
#include "importers/project/project_file.h"
#include "simcore/core/text.h"
#include "simcore/level/car_settings.h"
#include "simcore/sim/problems.h"
#include "tests/support/checks.h"
#include "tests/support/model_changes.h"
#include "tests/support/vehicle_maker.h"

namespace grouser {
namespace {

class RigWorkspace : public testing::Test {
 protected:
  void write(Model model) {
    for (std::size_t i = 0; i < model.materials.size(); ++i) model.materials[i].name = "role" + std::to_string(i);
    for (Node& node : model.nodes) node.path = lowered(node.path);
    scratch.write("v.obj", objText(model));
  }
  void open(const VehiclePlan& plan) {
    write(buildVehicle(plan).model);
    document.reset({});
    importModel(document, loadModel(scratch / "v.obj").value(), Vec3(0));
  }

  Rig rig() const { return document.level().asset(document.selectedAsset())->rig; }
  std::shared_ptr<const RiggedModel> model() const {
    return document.models().find(document.level(), document.selectedAsset());
  }
  Wheel wheel(int index) const { return model()->chassis.wheels.at(index); }
  /// In the imported frame, which stays where it is while the rig changes.
  Vec3 hubOf(int index) const { return transformPoint(glm::inverse(model()->chassis.fromModel), wheel(index).hub); }
  bool isGuessed(const std::string& what) const { return std::ranges::count(rig().guesses, what, &RigGuess::what) > 0; }

  /// `point` is in the chassis's frame.
  Pointer over(const Vec3& point, bool shift = false, bool control = false) const {
    const Camera side{{40, 1, 0}, {0, 1, 0}, 10};
    return {side, side.project(tool.subject().world.apply(point), {1280, 720}).value(), {1280, 720}, shift, control};
  }
  void drag(const Vec3& from, const Vec3& by, bool shift = false) {
    tool.press(over(from, shift));
    tool.move(over(from + by, shift));
    tool.release();
  }
  Vec3 faceOf(int index) const { return wheel(index).hub + leftward * 0.14; }

  Scratch scratch;
  Document document;
  BindTool tool{document};
};

TEST_F(RigWorkspace, AHubAndARimAreDraggedAndAreThenNoGuess) {
  open({});
  const Vec3 hub = hubOf(1);
  const double radius = wheel(1).radius;
  EXPECT_TRUE(isGuessed("left.road_wheels"));
  drag(faceOf(1), forward * 0.1);
  EXPECT_LT(glm::distance(hubOf(1), hub + forward * 0.1), 1e-4);
  drag(faceOf(1) + upward * radius, upward * -0.05);
  EXPECT_NEAR(wheel(1).radius, radius - 0.05, 1e-4);
  EXPECT_FALSE(isGuessed("left.road_wheels"));
  EXPECT_TRUE(isGuessed("right.road_wheels"));
  const Vec3 ring = *model()->chassis.turrets[0].pivot;
  drag(ring, forward * -0.2);
  EXPECT_NEAR(model()->chassis.turrets[0].pivot->z, ring.z - 0.2, 1e-4);
  for (int i = 0; i < 3; ++i) document.undo();
  EXPECT_EQ(hubOf(1), hub);
  EXPECT_TRUE(isGuessed("left.road_wheels"));
}

TEST_F(RigWorkspace, PiecesArePickedOnOneSideAndMirroredToTheOther) {
  for (const Merging merging : {Merging::None, Merging::IntoHull, Merging::Welded}) {
    SCOPED_TRACE(static_cast<int>(merging));
    open({.tracked = false, .axles = 2, .merging = merging, .turret = false});
    const std::array hubs{hubOf(0), hubOf(1), hubOf(2), hubOf(3)};
    const double radius = wheel(0).radius;
    setRig(document, document.selectedAsset(), {.kind = RigKind::Wheeled}, "Clear");
    tool.setSlot(RigSlot{RigSlot::RoadWheels, Side::Left});
    for (const int index : {1, 0}) {
      const Vec3 face = transformPoint(model()->chassis.fromModel, hubs[index]) + leftward * 0.14;
      merging == Merging::Welded ? drag(face, upward * (1.03 * radius), true)
                                 : tool.press(over(face, false, merging == Merging::IntoHull));
    }
    mirrorSide(document, Side::Left);
    ASSERT_THAT(model()->chassis.errors, testing::IsEmpty());
    for (int i = 0; i < 4; ++i) {
      EXPECT_LT(glm::distance(hubOf(i), hubs[i]), 1e-3);
      EXPECT_NEAR(wheel(i).radius, radius, 1e-3);
    }
  }
}

TEST_F(RigWorkspace, FlippingSwapsTheSidesAndTwiceIsAsBefore) {
  open({});
  const Rig before = rig();
  flipForward(document);
  EXPECT_EQ(rig().forward, Axis::MinusZ);
  EXPECT_TRUE(model()->chassis.drivable());
  EXPECT_EQ(rig().left.roadWheels[0].parts, before.right.roadWheels.back().parts);
  flipForward(document);
  Rig after = rig();
  after.guesses = before.guesses;
  EXPECT_EQ(toJson(after), toJson(before));
}

TEST_F(RigWorkspace, OnTheTestStandEveryRoadWheelRidesOverItsBump) {
  open({});
  tool.setTesting(true);
  std::vector<double> highest(model()->chassis.wheels.size());
  for (int step = 0; step < 300; ++step) {
    tool.advance(0.03);
    const Frame frame = tool.frame();
    const Instance& tank = *frame.batches.at(model().get())->instances()[0];
    for (int i = 0; i < std::ssize(highest); ++i)
      highest[i] = std::max(highest[i], tank.wheels[i].apply(wheel(i).hub).y - wheel(i).hub.y);
  }
  for (int i = 0; i < std::ssize(highest); ++i)
    EXPECT_NEAR(highest[i], wheel(i).road ? 0.45 * wheel(0).radius : 0, 0.005);
}

TEST_F(RigWorkspace, AChangedFileIsReadAgainAndWhatTheUserSetStays) {
  const VehiclePlan plan{.merging = Merging::IntoHull};
  open(plan);
  AssetWatcher watcher(document);
  QString message;
  QObject::connect(&watcher, &AssetWatcher::reported, [&](const QString& text) { message = text; });
  const auto materialOf = [&](Role role) {
    const auto& materials = model()->materials;
    return static_cast<int>(
        std::ranges::find(materials, "role" + std::to_string(static_cast<int>(role)), &Material::name) -
        materials.begin());
  };
  ASSERT_EQ(errorOf(changeMaterial(document, document.selectedAsset(), materialOf(Role::Turret), "tiling_u", 4)), "");
  ASSERT_EQ(errorOf(changeMaterial(document, document.selectedAsset(), materialOf(Role::Gun), "two_sided", false)), "");
  ASSERT_EQ(errorOf(changeField(document, document.selection()[0], {"tank", "body", "mass"}, 9000)), "");
  const std::string saved = textOf(document.level());
  const int placeBefore = materialOf(Role::Turret);
  QTest::qWait(700);

  scratch.write("v.obj", "not a model");
  ASSERT_TRUE(QTest::qWaitFor([&] { return message.contains("The last version stays"); }, 20000));
  EXPECT_TRUE(model()->chassis.drivable());

  Model changed = buildVehicle(plan).model;
  std::erase_if(changed.meshes, [](const Mesh& mesh) { return MadeVehicle::roleOf(mesh) == Role::Gun; });
  std::ranges::reverse(changed.meshes);
  write(changed);
  ASSERT_TRUE(QTest::qWaitFor([&] { return message.contains("read again"); }, 20000));
  EXPECT_EQ(textOf(document.level()), saved);
  EXPECT_TRUE(model()->chassis.drivable());
  EXPECT_NE(materialOf(Role::Turret), placeBefore);
  EXPECT_EQ(model()->materials[materialOf(Role::Turret)].tiling.x, 4);
  std::string problems;
  for (const Problem& problem : findProblems(document.level(), document.models())) problems += problem.message;
  EXPECT_THAT(problems, testing::AllOf(HasSubstr("gun\" matches nothing"), HasSubstr("no material \"role3\"")));

  ASSERT_EQ(errorOf(document.saveAs(scratch / "p.grouser")), "");
  EXPECT_EQ(textOf(openProject(scratch / "p.grouser")->level), saved);
}

TEST_F(RigWorkspace, OneClickOnAWheelFindsItsMirrorAndItsLike) {
  open({.tracked = false, .axles = 3, .merging = Merging::IntoHull, .turret = false});
  const Vec3 hub = hubOf(1);
  setRig(document, document.selectedAsset(), {.scale = 1.1, .type = VehicleType::Van}, "Clear");
  EXPECT_THAT(tool.hint(), HasSubstr("Click one wheel"));
  tool.press(over(transformPoint(model()->chassis.fromModel, hub) + leftward * 0.14));
  EXPECT_EQ(rig().kind, RigKind::Wheeled);
  EXPECT_EQ(rig().left.roadWheels.size(), 3U);
  EXPECT_EQ(rig().right.roadWheels.size(), 3U);
  EXPECT_EQ(rig().scale, 1.1);
  EXPECT_EQ(rig().type, VehicleType::Van);
  document.undo();
  EXPECT_EQ(rig().kind, RigKind::None);
}

TEST_F(RigWorkspace, AClickOnAWheelThatIsFusedToTheBodyFindsItToo) {
  open({.tracked = false, .axles = 2, .merging = Merging::Welded, .turret = false});
  const Vec3 hub = hubOf(1);
  setRig(document, document.selectedAsset(), {}, "Clear");
  guessAgain(document, hub + leftward * 0.14);
  EXPECT_EQ(rig().left.roadWheels.size(), 2U);
}

TEST_F(RigWorkspace, EntitiesFollowTheTypeAndSceneryStaysOnTheGround) {
  open({.tracked = false, .axles = 2, .turret = false, .offset = {3, -5, 1}});
  const Id id = document.selection().at(0);
  const Id asset = document.selectedAsset();
  ASSERT_EQ(errorOf(changeField(document, asset, {"rig", "type"}, "trailer")), "");
  EXPECT_TRUE(document.level().entity(id)->get<TrailerSettings>());
  ASSERT_EQ(errorOf(changeField(document, asset, {"rig", "type"}, "van")), "");
  EXPECT_TRUE(document.level().entity(id)->get<CarSettings>());
  const Box before = document.scene().boundsOf(id);
  replaceRig(document, asset, {}, "Scenery");
  EXPECT_LT(glm::distance(document.scene().boundsOf(id).low, before.low), 0.3);
}

TEST_F(RigWorkspace, ResizingALorryResizesTheTrailerFromItsFile) {
  Model lorry = *readModel("builtin:tractor_unit.fbx").value();
  addModel(lorry, *readModel("builtin:semi_trailer.fbx").value(), Transform{{0, 0, -6.6}}.matrix());
  importModel(document, loadModel(scratch.write("lorry.obj", objText(renamed(lorry)))).value(), Vec3(0));
  const auto lengthOfBoth = [&] {
    Box both;
    for (const auto& [id, entity] : document.level().entities()) both.add(document.scene().boundsOf(id));
    return both.size().z;
  };
  ASSERT_EQ(document.level().entities().size(), 2U);
  const double before = lengthOfBoth();
  ASSERT_EQ(errorOf(changeField(document, document.selectedAsset(), {"rig", "scale"}, 0.5 * rig().scale)), "");
  EXPECT_NEAR(lengthOfBoth(), before / 2, 0.01);
}

TEST_F(RigWorkspace, ACloseGuessHasARivalUnlessThatWouldDiscardCorrections) {
  open({});
  const Model& source = *model()->source;
  Rig close = rig();
  EXPECT_FALSE(findDoubt(source, close, "v"));
  std::ranges::find(close.guesses, "turret", &RigGuess::what)->sure = 0.5;
  const RigDoubt doubt = findDoubt(source, close, "v").value();
  EXPECT_EQ(doubt.what, "turret");
  EXPECT_FALSE(doubt.answers[0].turret.empty());
  EXPECT_TRUE(doubt.answers[1].turret.empty());
  EXPECT_EQ(doubt.answers[1].left.roadWheels.size(), 5U);
  EXPECT_FALSE(hasDoubt(doubt.answers[0]));
  close.scale *= 1.1;
  EXPECT_FALSE(findDoubt(source, close, "v"));
}

}  // namespace
}  // namespace grouser
