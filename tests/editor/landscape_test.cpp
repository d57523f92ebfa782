// Water, rows, tunnels, lights and ground that are made in the editor.
#include "editor/document/commands.h"
#include "editor/document/landscape_commands.h"
#include "editor/export/level_export.h"
#include "editor/tools/outline_tool.h"
#include "editor/tools/terrain_tool.h"
#include "importers/project/project_file.h"
#include "simcore/level/landscape/rows.h"
#include "simcore/level/landscape/waters.h"
#include "simcore/level/roads/segment.h"
#include "tests/editor/editor_fixture.h"
#include "tests/support/checks.h"
#include "tests/support/model_makers.h"

namespace grouser {
namespace {

class Landscape : public EditorFixture {
 protected:
  Id draw(OutlineTool& tool, const std::vector<Vec2>& points) {
    document.select({});
    for (const Vec2& point : points) click(tool, level().terrain()->groundAt({point.x, 0, point.y}));
    tool.key(ToolKey::Enter);
    return document.selection().at(0);
  }
  Frame frame() const { return document.scene().frame(level()); }
  std::vector<Vec3> piecesShown(Id row) const {
    std::vector<Vec3> places;
    const Frame shown = frame();
    for (const auto& [model, batch] : shown.batches) {
      for (const auto& chunk : batch->chunks) {
        for (const Instance& instance : chunk->instances) {
          if (instance.row == row) places.push_back(instance.look.world.position);
        }
      }
    }
    return places;
  }
  void set(Id id, const FieldPath& path, const Json& value) {
    ASSERT_EQ(errorOf(changeField(document, id, path, value)), "");
  }
  /// Drives a car north from (0, 0, -100), and returns its state at the end.
  BodyState driveNorth(double seconds, const Input& input = {1}, double x = 0) {
    Stage copy{level(), stage.assets};
    copy.addVehicle(standInCar(), {x, 0, -100});
    const auto simulation = copy.play();
    drive(*simulation, seconds, input);
    return simulation->player()->state;
  }

  OutlineTool water{document, OutlineTool::Draws::Water};
  OutlineTool rows{document, OutlineTool::Draws::Rows};
};

TEST_F(Landscape, ALakeIsDugFilledSavedAndUndoneInOneStep) {
  const Scratch scratch;
  stage.shapeGround(256, 2, [](double x, double) { return x / 50; });
  open();
  const std::string before = textOf(level());
  const Id lake = draw(water, {{-25, -25}, {25, -25}, {25, 25}, {-25, 25}});
  const double surface = waterOf(level(), lake)->surfaceAt(Vec3(0))->height;
  EXPECT_LT(surface, -0.5) << "below the lowest bank";
  EXPECT_NEAR(level().terrain()->groundAt(Vec3(0)).y, surface - 3, 0.02);
  EXPECT_NEAR(level().terrain()->groundAt({60, 0, 0}).y, 1.2, 0.02);
  ASSERT_EQ(errorOf(document.saveAs(scratch / "lake.grouser")), "");
  EXPECT_EQ(textOf(openProject(scratch / "lake.grouser").value().level), textOf(level()));
  document.undo();
  EXPECT_EQ(textOf(level()), before);
}

TEST_F(Landscape, ARiverNeverFlowsUphillAndSparesARoad) {
  stage.shapeGround(256, 2, [](double x, double) { return -x / 40 + std::sin(x / 9); });
  stage.addRoad({{10, -80}, {10, 80}}, twoWay());
  open();
  const double road = level().terrain()->groundAt({10, 0, 0}).y;
  water.water.kind = WaterKind::River;
  const WaterBody river = waterOf(level(), draw(water, {{-45, 0}, {-20, 0}, {-5, 0}, {25, 0}, {45, 0}})).value();
  for (int x = -44; x < 44; ++x)
    EXPECT_LE(river.surfaceAt({x + 1, 0, 0})->height, river.surfaceAt({x, 0, 0})->height + 0.01) << x;
  EXPECT_EQ(level().terrain()->groundAt({10, 0, 0}).y, road);
}

TEST_F(Landscape, AFenceFollowsTheGroundAndLeavesAGapForARoad) {
  stage.shapeGround(256, 2, [](double x, double) { return 3 * std::sin(x / 20); });
  open();
  const Id fence = draw(rows, {{-45, 0}, {45, 0}});
  EXPECT_EQ(piecesShown(fence).size(), 30U);
  for (const Vec3& place : piecesShown(fence)) EXPECT_NEAR(place.y, 3 * std::sin(place.x / 20), 0.05);
  stage.level = level();
  stage.addRoad({{0, -80}, {0, 80}}, twoWay());
  open();
  EXPECT_GE(piecesShown(fence).size(), 26U);
  for (const Vec3& place : piecesShown(fence)) EXPECT_GT(std::abs(place.x), 5);
}

TEST_F(Landscape, AWallStopsACarThatBreaksAFence) {
  open();
  draw(rows, {{-20, 0}, {20, 0}});
  EXPECT_GT(driveNorth(14).pose.position.z, 30);
  rows.row.style = RowStyle::Wall;
  draw(rows, {{-20, 20}, {20, 20}});
  EXPECT_LT(driveNorth(14).pose.position.z, 20);
}

TEST_F(Landscape, RoadsideLampsFollowTheirRoadAndShineOnlyAtNight) {
  const Scratch scratch;
  const Id road = stage.addRoad({{0, -70}, {0, 70}}, twoWay());
  open();
  document.select({road});
  ASSERT_EQ(errorOf(lineSelectedRoads(document, RowStyle::Lamps)), "");
  const Id lamps = document.selection().at(0);
  set(road, {"position"}, {30, 0, 0});
  ASSERT_EQ(piecesShown(lamps).size(), 5U);
  for (const Vec3& place : piecesShown(lamps))
    EXPECT_NEAR(place.x, 30 - level().entity(road)->get<RoadSettings>()->halfWidth() - 1.5, 0.01);
  EXPECT_THAT(frame().lights, testing::IsEmpty());
  set(settingsId, {"sky", "sun_height"}, -20);
  EXPECT_EQ(frame().lights.size(), 5U);
  ASSERT_EQ(errorOf(exportLevel(level(), document.models(), {}, scratch / "night.glb")), "");
  const std::string glb = scratch.read("night.glb");
  EXPECT_THAT(glb, HasSubstr("\"KHR_lights_punctual\":{\"light\":4}"));
}

TEST_F(Landscape, ACarDrivesThroughATunnelAndAnotherOverIt) {
  const auto hill = [](double z) { return 12 * std::exp(-z * z / 1800); };
  stage.shapeGround(400, 2, [&](double, double z) { return hill(z); });
  const Id road = stage.addRoad({{0, -190}, {0, -110}, {0, 110}, {0, 190}}, twoWay());
  open();
  const std::vector<Waypoint>& points = level().entity(road)->get<RoadSettings>()->waypoints;
  document.chooseWaypoints({{road, points[1].id}, {road, points[2].id}});
  ASSERT_EQ(errorOf(toggleTunnel(document)), "");
  Stage both{level(), stage.assets};
  const Id model = both.addAsset(standInCar()), through = both.addVehicle(model, {-1.75, 0, -120});
  const auto simulation = both.play();
  double highest = 0;
  drive(*simulation, 20, {0.6},
        [&] { highest = std::max(highest, simulation->actor(through)->state.pose.position.y); });
  EXPECT_GT(simulation->actor(through)->state.pose.position.z, 60);
  EXPECT_LT(highest, 1);
  Stage above{level(), stage.assets};
  above.addVehicle(standInCar(), {-30, 0, 0}, 90);
  const auto crossing = above.play();
  drive(*crossing, 9, {0.5}, [&] { EXPECT_GT(crossing->player()->state.pose.position.y, 11); });
  EXPECT_GT(crossing->player()->state.pose.position.x, 15);
}

TEST_F(Landscape, ASteepHillKeepsItsTopOverATunnel) {
  stage.shapeGround(400, 2, [](double x, double z) { return std::clamp(60 - 2.5 * std::hypot(x, z), 0.0, 40.0); });
  const Id road = stage.addRoad({{0, -190}, {0, -60}, {0, 60}, {0, 190}}, twoWay());
  open();
  const std::vector<Waypoint>& points = level().entity(road)->get<RoadSettings>()->waypoints;
  document.chooseWaypoints({{road, points[1].id}, {road, points[2].id}});
  ASSERT_EQ(errorOf(toggleTunnel(document)), "");
  for (int z = -20; z <= 20; ++z)
    EXPECT_GT(document.scene().land().groundAt(level().terrain()->groundAt({0.5, 0, z})).y, 4.6) << "a hole at " << z;
  for (const double z : {-16, -8, 0, 8, 16}) {
    const Vec3 hill = level().terrain()->groundAt({0, 0, z});
    EXPECT_NEAR(document.scene().land().groundAt(hill).y, hill.y, 0.01) << z;
  }
}

TEST_F(Landscape, ABrakedCarSlidesFurtherOnGravelAndDirt) {
  const Id road = stage.addRoad({{0, -400}, {0, 400}}, twoWay());
  stage.addVehicle(standInCar(), {0, 0, -350});
  const auto decelerationOn = [&](const std::string& material) {
    stage.set(std::to_string(road.value) + ".road.material=" + material);
    const auto simulation = stage.play();
    drive(*simulation, 10, {1});
    drive(*simulation, 0.5, {.brake = 1});
    const double before = simulation->player()->state.forwardSpeed();
    drive(*simulation, 0.5, {.brake = 1});
    return 2 * (before - simulation->player()->state.forwardSpeed());
  };
  const double asphalt = decelerationOn("asphalt");
  for (const char* loose : {"gravel", "dirt"}) {
    EXPECT_LT(decelerationOn(loose), 0.85 * asphalt) << loose;
    EXPECT_GT(decelerationOn(loose), 0.4 * gravity) << loose;
  }
}

TEST_F(Landscape, SceneryStaysOnTheGroundWhenARoadCutsUnderIt) {
  const Id road = stage.addRoad({{0, -80}, {0, 0}, {0, 80}}, twoWay());
  const Id beside = stage.addBlock({6, 0, 0}, Vec3(1)), hanging = stage.addBlock({6, 5, 5}, Vec3(1));
  open();
  const std::string before = textOf(level());
  set(road, {"road", "waypoints", "1", "position"}, {0, -3, 0});
  const double ground = document.scene().land().terrain->groundAt({6, 0, 0}).y;
  ASSERT_LT(ground, -1);
  EXPECT_NEAR(level().world(beside).position.y, ground, 0.01);
  EXPECT_EQ(level().world(hanging).position.y, 5);
  document.undo();
  EXPECT_EQ(textOf(level()), before);
}

TEST_F(Landscape, ATextureIsPaintedBySlopeAndHeightAndIsExported) {
  const Scratch scratch;
  stage.shapeGround(128, 2, [](double x, double) { return std::max(x, 0.0) / 2; });
  open();
  TerrainTool tool(document);
  tool.settings.brush = Brush::Paint;
  tool.settings.material = addGroundTexture(document, scratch.write("scree.png", pngOf(200, 10, 10)));
  tool.settings.steeperThan = 20;
  tool.settings.below = 15;
  tool.paintAll();
  const auto isPainted = [&](int x) {
    const Terrain& terrain = *level().terrain();
    return terrain.layout().materials.at(terrain.material(32 + x / 2, 32)) == tool.settings.material;
  };
  EXPECT_FALSE(isPainted(-20));
  EXPECT_TRUE(isPainted(20));
  EXPECT_FALSE(isPainted(40));
  EXPECT_EQ(std::ranges::count_if(frame().groundLooks, [](const GroundLook& look) { return look.texture != nullptr; }),
            1);
  ASSERT_EQ(errorOf(exportLevel(level(), document.models(), {}, scratch / "level.glb")), "");
  EXPECT_THAT(scratch.read("level.glb"), HasSubstr(scratch.read("scree.png")));
}

}  // namespace
}  // namespace grouser
