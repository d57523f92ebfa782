#include "tests/gui/user.h"
#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

DrawCounts countsFor(User& user, const Stage& stage, const Camera& camera) {
  user.workspace().document().reset({stage.level, stage.assets});
  user.viewport().setCamera(camera);
  EXPECT_FALSE(user.viewport().capture().isNull());
  return user.viewport().drawCounts();
}

TEST(GuiDrawingCost, DrawCallsFollowTheKindsOfThingInView) {
  User user;
  Stage stage;
  Id tank;
  stage.change([&](EditBuilder& edit) { tank = addAsset(edit, stage.assets, sampleTankPath).value(); });
  const Camera far{{0, 300, -300}, Vec3(0)};
  const DrawCounts empty = countsFor(user, stage, far);
  stage.addVehicle(tank, Vec3(0));
  stage.addBlock({8, 0, 0}, Vec3(2));
  const DrawCounts two = countsFor(user, stage, far);
  EXPECT_GT(two.calls, empty.calls);

  // From near by, the tank has all its triangles.
  const Camera near{{0, 5, -12}, Vec3(0)};
  EXPECT_GT(countsFor(user, stage, near).triangles - countsFor(user, Stage(), near).triangles,
            2 * (two.triangles - empty.triangles));

  for (int i = 0; i < 1000; ++i) {
    const Vec3 place(i % 40 * 4 - 80, 0, (i - i % 40) * 0.1 - 50);
    i % 20 == 0 ? stage.addVehicle(tank, place) : stage.addBlock(place, Vec3(2));
  }
  const DrawCounts many = countsFor(user, stage, far);
  EXPECT_EQ(many.calls, two.calls);
  EXPECT_GT(many.triangles, two.triangles + 950 * 12);

  const Camera away{{0, 5, -300}, {0, 0, -320}};
  EXPECT_EQ(countsFor(user, stage, away).calls, countsFor(user, Stage(), away).calls);
}

TEST(GuiDrawingCost, RoadsShareDrawCallsHoweverFarApart) {
  User user;
  Stage stage;
  stage.shapeGround(2048, 32, [](double, double) { return 0; });
  const Camera above{{0, 2500, -500}, Vec3(0)};
  const auto addRoadAt = [&](double x) { stage.addRoad({{x, -800}, {x, 0}, {x, 800}}, twoWay()); };
  addRoadAt(-900);
  addRoadAt(900);
  const DrawCounts two = countsFor(user, stage, above);
  for (const double x : {-600, -300, 0, 300, 600}) addRoadAt(x);
  const DrawCounts seven = countsFor(user, stage, above);
  EXPECT_EQ(seven.calls, two.calls);
  EXPECT_GT(seven.triangles, two.triangles);
}

TEST(GuiDrawingCost, DistantTerrainTilesShareDrawCalls) {
  User user;
  Stage stage;
  stage.shapeGround(2048, 2, [](double x, double z) { return 20 * std::sin(x / 150) * std::cos(z / 200); });
  EXPECT_LT(countsFor(user, stage, {{0, 1500, -2000}, Vec3(0)}).calls, 256 / 8);
}

TEST(GuiDrawingCost, ShadowsAreKeptUntilSomethingMoves) {
  User user;
  Stage stage;
  const Id block = stage.addBlock(Vec3(0), Vec3(3));
  const Camera camera{{0, 12, -12}, Vec3(0)};
  countsFor(user, stage, camera);
  const QImage first = user.viewport().capture();
  EXPECT_EQ(user.viewport().capture(), first);
  EXPECT_TRUE(user.viewport().drawCounts().keptShadows);

  // Each picture must be the one that a new renderer draws.
  const auto expectAfter = [&](const std::function<void(EditBuilder&)>& change) {
    EditBuilder edit(user.level(), "Change");
    change(edit);
    user.workspace().document().apply(edit.finish());
    const QImage shown = user.viewport().capture();
    EXPECT_NE(shown, first);
    for (const Quality quality : {Quality::Medium, Quality::Low}) user.viewport().setQuality(quality);
    EXPECT_EQ(user.viewport().capture(), shown);
    user.viewport().capture();
    EXPECT_TRUE(user.viewport().drawCounts().keptShadows);
  };
  expectAfter([&](EditBuilder& edit) { edit.editEntity(block, [](Entity& entity) { entity.position.x = 4; }); });
  expectAfter([&](EditBuilder& edit) { edit.remove({block}); });
}

TEST(GuiDrawingCost, ABlockIsSeenFromInside) {
  User user;
  Stage stage;
  const Id block = stage.addBlock({0, 1, 0}, Vec3(10));
  stage.set(std::to_string(block.value) + ".block.colour=#ff0000");
  for (const double z : {-30, -2, -30}) {
    countsFor(user, stage, {{0, 6, z}, {0, 6, 0}});
    const QImage picture = user.viewport().capture();
    const QColor middle = picture.pixelColor(picture.rect().center());
    EXPECT_GT(middle.red(), 3 * middle.green()) << z;
  }
}

}  // namespace
}  // namespace grouser
