// On a large level an edit rebuilds only what it changed, and must show what a rebuild of everything would.

#include <QTest>

#include "editor/document/document.h"
#include "editor/tools/overlays.h"
#include "editor/tools/picking.h"
#include "editor/tools/road_picking.h"
#include "editor/viewport/model_mesh.h"
#include "simcore/level/geometry/terrain_brush.h"
#include "simcore/level/roads/segment.h"
#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

class LargeTown : public testing::Test {
 protected:
  LargeTown() {
    Stage stage;
    stage.shapeGround(1024, 4, [](double x, double z) { return 4 * std::sin(x / 50) * std::cos(z / 70); });
    for (int i = 0; i < 16; ++i) {
      std::vector<Vec2> points(15);
      for (int k = 0; k < 15; ++k)
        points[k] = i < 8 ? Vec2(50 * k - 350, 100 * i - 350) : Vec2(100 * i - 1150, 50 * k - 350);
      roads.push_back(stage.addRoad(points, twoWay()));
    }
    document.reset({stage.level, stage.assets});
  }

  void change(const std::function<void(EditBuilder&)>& modify) {
    EditBuilder edit(document.level(), "Change");
    modify(edit);
    document.apply(edit.finish());
  }
  WaypointRef waypoint(int road, int index) const {
    return {roads[road], document.level().entity(roads[road])->get<RoadSettings>()->waypoints[index].id};
  }
  void bend(int road, int index, const Vec3& by) {
    change([&](EditBuilder& edit) {
      moveWaypoint(edit, waypoint(road, index), positionOf(document.level(), waypoint(road, index)) + by, 0);
    });
  }

  /// The area of each material of the roads and their signs.
  static std::map<std::string, double> areasIn(const Frame& frame) {
    std::map<std::string, double> areas;
    for (const auto& [model, batch] : frame.batches) {
      for (const Mesh& mesh : model->model->meshes) {
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
          const auto at = [&](int k) { return Vec3(mesh.vertices[mesh.indices[i + k]].position); };
          areas[model->materials[mesh.material].name] +=
              glm::length(glm::cross(at(1) - at(0), at(2) - at(0))) / 2 * static_cast<double>(batch->size);
        }
      }
    }
    return areas;
  }

  void expectAsIfRebuilt(double heightTolerance) {
    const Frame shown = document.scene().frame(document.level());
    const Frame rebuilt = LevelScene(document.level(), document.models()).frame(document.level());
    std::map<std::string, double> areas = areasIn(shown);
    for (const auto& [material, area] : areasIn(rebuilt)) EXPECT_NEAR(areas[material], area, 1e-4 * area) << material;
    double worst = 0;
    for (int i = 0; i < 257 * 257; ++i)
      worst = std::max(
          worst, std::abs(shown.terrain->vertex(i % 257, i / 257).y - rebuilt.terrain->vertex(i % 257, i / 257).y));
    EXPECT_LE(worst, heightTolerance);
    for (const Junction& junction : rebuilt.roads->network.junctions) {
      const RoadNetwork& network = document.scene().networkAt(junction.centre);
      const int found = network.junctionAt(junction.centre);
      ASSERT_GE(found, 0);
      EXPECT_EQ(network.junctions[found].arms.size(), junction.arms.size());
      EXPECT_EQ(network.junctions[found].kind, junction.kind);
    }
  }

  Document document;
  std::vector<Id> roads;
};

TEST_F(LargeTown, WaypointsShowFromAboveButDoNotPileUpOnTheHorizon) {
  const auto dotsSeenBy = [&](const Camera& camera) {
    Frame frame = document.scene().frame(document.level());
    addOverlays(frame, document.level(), {.waypoints = true}, camera);
    std::set<std::pair<double, double>> places;
    for (const Line& dot : frame.lines) places.emplace(dot.from.x, dot.from.z);
    return places;
  };
  EXPECT_EQ(dotsSeenBy({{0, 600, -100}, Vec3(0)}).size(), 16U * 15 - 8 * 8);
  const auto fromStreet = dotsSeenBy({{-350, 10, -370}, {-350, 0, -350}});
  EXPECT_TRUE(fromStreet.contains({-350, -150}));
  EXPECT_FALSE(fromStreet.contains({-350, 150}));
}

TEST_F(LargeTown, APatchShowsWhatARebuildWould) {
  const Frame before = document.scene().frame(document.level());
  bend(3, 7, {0, 0, 14});
  ASSERT_TRUE(document.scene().isPatched());
  const Frame after = document.scene().frame(document.level());
  EXPECT_EQ(after.roads, before.roads);
  EXPECT_LT(after.roadPatch->replaced.size(), before.roads->pavings.size() / 5);
  expectAsIfRebuilt(0.05);
  bend(12, 3, {120, 0, 0});  // Across its neighbour.
  expectAsIfRebuilt(0.05);
  change([&](EditBuilder& edit) { edit.remove({roads[6]}); });
  expectAsIfRebuilt(0.05);
  change([&](EditBuilder& edit) {
    edit.put(changeTerrain(*document.level().terrain(), {{-270, 0, -270}, {-230, 0, -230}},
                           [](const Vec3& point, int) { return TerrainSample{point.y + 2}; }));
  });
  expectAsIfRebuilt(0.05);
  for (int i = 0; i < 4; ++i) document.undo();
  ASSERT_TRUE(document.scene().isPatched());
  expectAsIfRebuilt(0.05);
}

TEST_F(LargeTown, APatchCompilesOnlyTheNearPartOfEachRoad) {
  bend(3, 7, {0, 0, 14});
  const Frame frame = document.scene().frame(document.level());
  EXPECT_LT(frame.roadPatch->local.network.findRoad(roads[11])->centre.length(), 600);
  EXPECT_NEAR(document.scene().findRoad(roads[11])->centre.length(), 700, 1);
  EXPECT_GT(document.scene().findRoad(roads[3])->centre.length(), 702);
}

TEST_F(LargeTown, APatchKeepsTheHillOverATunnel) {
  change([&](EditBuilder& edit) {
    RoadSettings tunnel = twoWay();
    for (const double x : {-40, -20, 20, 40})
      tunnel.waypoints.push_back({{}, edit.newId(), {x, -15, 0}, RoadStructure::Tunnel});
    Entity entity;
    entity.position = {0, 0, -20};
    entity.edit<RoadSettings>() = tunnel;
    edit.put(std::move(entity));
  });
  document.wholeNetwork();
  bend(3, 7, {0, 0, 2});
  ASSERT_TRUE(document.scene().isPatched());
  expectAsIfRebuilt(0.05);
}

TEST_F(LargeTown, LabelsFollowAPatch) {
  const auto labelsOf = [&](const LevelScene& scene) {
    Frame frame = scene.frame(document.level());
    addOverlays(frame, document.level(), {.labels = true}, {{0, 600, -100}, Vec3(0)});
    std::multiset<std::string> texts;
    for (const Label& label : frame.labels) texts.insert(label.text);
    return texts;
  };
  change([&](EditBuilder& edit) {
    edit.remove({roads[6]});
    edit.editEntity(roads[2], [](Entity& road) { road.name = "Renamed"; });
  });
  ASSERT_TRUE(document.scene().isPatched());
  const std::multiset<std::string> shown = labelsOf(document.scene());
  EXPECT_EQ(shown, labelsOf(LevelScene(document.level(), document.models())));
  EXPECT_EQ(std::ranges::count_if(shown, [](const std::string& text) { return text.starts_with("Renamed"); }), 1);
}

TEST_F(LargeTown, TheWholeIsCompiledAgainOnceTheEditsPause) {
  bend(3, 7, {0, 0, 14});
  QTest::qWait(270);
  bend(5, 3, {0, 0, -9});  // As a rule, while the first is being compiled.
  ASSERT_TRUE(QTest::qWaitFor([&] { return !document.scene().isPatched(); }, 30000));
  EXPECT_TRUE(document.scene().roads().network.hasLanesOf(compileRoadNetwork(document.level())));
  expectAsIfRebuilt(0);
}

TEST_F(LargeTown, EditsMadeDuringACompilationAreKept) {
  LevelScene scene(document.level(), document.models());
  QObject::connect(&document, &Document::edited,
                   [&](const Edit& edit) { scene.update(document.level(), document.models(), edit); });
  bend(3, 7, {0, 0, 14});
  const auto compile = scene.startCompiling(document.level());
  bend(5, 3, {0, 0, -9});
  scene.finishCompiling(document.level(), document.models(), compile());
  ASSERT_TRUE(scene.isPatched());
  for (const int road : {3, 5})
    EXPECT_EQ(scene.findRoad(roads[road])->centre.points(), centreLine(document.level(), roads[road]).points());
}

TEST_F(LargeTown, AJunctionsSettingsShowAtOnce) {
  document.chooseJunction(document.level().terrain()->groundAt({50, 0, 50}));
  for (const JunctionKind kind : {JunctionKind::Lights, JunctionKind::Roundabout}) {
    const Junction& junction = *document.chosenJunction();
    change([&](EditBuilder& edit) {
      editJunction(edit, document.scene().networkAt(junction.centre), junction,
                   [&](JunctionSettings& settings) { settings.kind = kind; });
    });
    ASSERT_TRUE(document.scene().isPatched());
    EXPECT_EQ(document.chosenJunction()->kind, kind);
    expectAsIfRebuilt(0.05);
  }
  EXPECT_EQ(document.level().entities().size(), roads.size() + 1);
}

TEST_F(LargeTown, EveryWaypointCanBePickedFromAfar) {
  change(
      [&](EditBuilder& edit) { moveWaypoint(edit, waypoint(0, 1), positionOf(document.level(), waypoint(0, 1)), 60); });
  for (int i = 0; i < 16 * 7; ++i) {
    const WaypointRef ref = waypoint(i / 7, i % 7 * 2 + 1);
    Pointer pointer{{{-300, 400, -700}, Vec3(0), 70}};
    pointer.pixel = *pointer.camera.project(positionOf(document.level(), ref), pointer.screen) + Vec2(3, 0);
    EXPECT_EQ(waypointUnder(document, pointer), ref);
  }
}

TEST(LargeCrowd, AnEditCopiesOneChunkAndPickingFindsEveryBlock) {
  Stage stage;
  std::vector<Id> blocks(2000);
  const auto placeOf = [](int i) { return Vec3(i % 50 * 9 - 200, 0, (i - i % 50) * 0.2 - 200); };
  for (int i = 0; i < 2000; ++i) blocks[i] = stage.addBlock(placeOf(i), Vec3(2));
  LevelScene scene(stage.level, stage.models());
  const Frame before = scene.frame(stage.level);
  const Edit moved =
      stage.change([&](EditBuilder& edit) { edit.editEntity(blocks[7], [](Entity& block) { block.position.y = 1; }); });
  scene.update(stage.level, stage.models(), moved);
  const Frame after = scene.frame(stage.level);
  std::size_t copied = 0;
  const Batch& batch = *after.batches.begin()->second;
  for (std::size_t i = 0; i < batch.chunks.size(); ++i)
    copied += batch.chunks[i] == before.batches.begin()->second->chunks[i] ? 0 : batch.chunks[i]->instances.size();
  EXPECT_GT(copied, 0);
  EXPECT_LT(copied, 100);
  for (int i = 0; i < 2000; i += 7) EXPECT_EQ(pick(after, {placeOf(i) + Vec3(0.9, 50, 0.9), -upward})->id, blocks[i]);
}

TEST(LevelsOfDetail, ACoarseMeshHasFewerTrianglesAndStraysLessThanItsFeatureSize) {
  Mesh mesh;
  for (int i = 0; i < 41 * 41; ++i) {
    const Vec2f at = Vec2f(i % 41, i / 41) / 40.F;
    mesh.vertices.push_back({{at.x, 0.1F * std::sin(6 * at.x), at.y}, {0, 1, 0}, at});
    const auto corner = static_cast<std::uint32_t>(i);
    if (i % 41 > 0 && i > 41)
      mesh.indices.insert(mesh.indices.end(), {corner - 42, corner, corner - 41, corner - 42, corner - 1, corner});
  }
  ModelMesh whole;
  ModelMesh coarse;
  whole.add(mesh, 0);
  constexpr double featureSize = 0.02;
  coarse.add(mesh, 0, featureSize);
  EXPECT_EQ(whole.indices.size(), mesh.indices.size());
  EXPECT_LT(coarse.indices.size(), mesh.indices.size() / 6);
  double area = 0;
  for (std::size_t i = 0; i < coarse.indices.size(); i += 3) {
    const auto at = [&](std::size_t k) { return coarse.vertices[coarse.indices[i + k]].position; };
    const Vec3f middle = (at(0) + at(1) + at(2)) / 3.F;
    EXPECT_NEAR(middle.y, 0.1 * std::sin(6 * middle.x), featureSize);
    area += std::abs(glm::cross(at(1) - at(0), at(2) - at(0)).y) / 2;
  }
  EXPECT_NEAR(area, 1, 1e-3);
  for (const ModelVertex& vertex : coarse.vertices)
    EXPECT_EQ(Vec2f(vertex.position.x, vertex.position.z), Vec2f(vertex.uvSlot));
}

}  // namespace
}  // namespace grouser
