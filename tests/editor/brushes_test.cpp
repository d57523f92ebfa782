#include <cmath>
#include <vector>

#include "editor/tools/scatter_tool.h"
#include "editor/tools/terrain_tool.h"
#include "simcore/level/roads/segment.h"
#include "tests/editor/editor_fixture.h"

namespace grouser {
namespace {

class Brushes : public EditorFixture {
 protected:
  double height(double x, double z) const { return level().terrain()->groundAt({x, 0, z}).y; }
  void stroke(Brush brush, const Vec2& from, const Vec2& to, double seconds = 0) {
    tool.settings.brush = brush;
    tool.press(over({from.x, height(from.x, from.y), from.y}));
    tool.move(over({to.x, height(to.x, to.y), to.y}));
    for (int i = 0; i < seconds * 30; ++i) tool.advance(1.0 / 30);
    tool.release();
  }
  double roughness() const {
    double sum = 0;
    for (int x = -4; x <= 4; x += 2) sum += std::abs(height(x - 2, 0) - 2 * height(x, 0) + height(x + 2, 0));
    return sum;
  }

  TerrainTool tool{document};
};

TEST_F(Brushes, RaisingLiftsWhatStandsThereLeavesNoSeamAndIsOneUndoStep) {
  const Id child = stage.addBlock({40, 0, 0}, Vec3(1));
  const Id block = stage.addBlock({2, 0, 2}, Vec3(1));
  stage.change([&](EditBuilder& edit) { edit.editEntity(child, [&](Entity& entity) { entity.parent = block; }); });
  open();
  stroke(Brush::Raise, {0, 0}, {0, 0}, 1);
  EXPECT_NEAR(height(0, 0), 0.5 * 12 * 1.08, 1e-3);
  EXPECT_EQ(height(13, 0), 0);
  EXPECT_NEAR(height(-0.001, 5), height(0.001, 5), 1e-3);  // Four tiles meet at the origin.
  EXPECT_NEAR(level().entity(block)->position.y, height(2, 2), 1e-3);
  EXPECT_NEAR(level().world(child).position.y, 0, 2e-3);
  document.undo();
  EXPECT_EQ(textOf(level()), textOf(stage.level));
  stroke(Brush::Lower, {-20, 0}, {20, 0});
  for (const double x : {-20, -7, 0, 11, 20}) EXPECT_LT(height(x, 0), -0.4);
}

TEST_F(Brushes, NoiseRoughensSmoothingEasesAndFlatteningLevels) {
  stage.shapeGround(256, 2, [](double x, double) { return 0.2 * x; });
  open();
  stroke(Brush::Noise, {0, 0}, {0, 0}, 0.3);
  const double rough = roughness();
  EXPECT_GT(rough, 0.5);
  stroke(Brush::Smooth, {0, 0}, {0, 0}, 1);
  EXPECT_LT(roughness(), rough / 3);
  stroke(Brush::Flatten, {40, 0}, {30, 0}, 2);
  EXPECT_NEAR(height(30, 0), 8, 0.01);
}

TEST_F(Brushes, ARampJoinsTwoHeightsEvenlyAndEscapeDropsAStroke) {
  stage.shapeGround(256, 2, [](double x, double) { return x > 0 ? 6 : 0; });
  open();
  stroke(Brush::Ramp, {-20, 0}, {20, 0});
  for (const double x : {-10, 0, 10}) EXPECT_NEAR(height(x, 2), 3 + 0.15 * x, 1e-3);
  const std::string before = textOf(level());
  tool.press(over({-30, 0, 20}));
  tool.move(over({30, 6, 20}));
  EXPECT_TRUE(tool.key(ToolKey::Escape));
  tool.release();
  EXPECT_EQ(textOf(level()), before);
}

TEST_F(Brushes, PaintedIceSlowsATanksStart) {
  stage.addVehicle(standInTank());
  open();
  const auto speedAfterASecond = [&] {
    Simulation simulation(level(), document.models());
    drive(simulation, 1, {1});
    return simulation.player()->state.forwardSpeed();
  };
  const double onSoil = speedAfterASecond();
  tool.settings.material = ice;
  stroke(Brush::Paint, {0, -5}, {0, 10});
  EXPECT_LT(speedAfterASecond(), 0.6 * onSoil);
}

TEST_F(Brushes, ScatteredTreesKeepTheirSpacingAndOffTheRoadAndShiftErases) {
  stage.addRoad({{-60, 0}, {60, 0}}, twoWay());
  open();
  ScatterTool scatter(document);
  const auto trees = [&] {
    std::vector<Vec3> places;
    for (const auto& [id, entity] : level().entities()) {
      if (entity->get<ModelSettings>()) places.push_back(level().world(id).position);
    }
    return places;
  };
  drag(scatter, over({-30, 0, 0}), over({30, 0, 0}));
  const std::vector<Vec3> planted = trees();
  EXPECT_GT(planted.size(), 12);
  for (const Vec3& place : planted) {
    EXPECT_GT(std::abs(place.z), 4);
    EXPECT_NEAR(place.y, 0, 0.05);
    EXPECT_EQ(std::ranges::count_if(planted, [&](const Vec3& other) { return levelDistance(place, other) < 5.99; }), 1);
  }
  scatter.settings.radius = 25;
  drag(scatter, over({-30, 0, 0}, true), over({30, 0, 0}, true));
  EXPECT_EQ(trees().size(), 0);
  document.undo();
  document.undo();
  EXPECT_EQ(textOf(level()), textOf(stage.level));
}

}  // namespace

}  // namespace grouser
