// The water, ground, trees and roofs that a map gives.
#include "importers/project/place_import.h"
#include "simcore/level/building_settings.h"
#include "simcore/level/landscape/waters.h"
#include "simcore/level/row_settings.h"
#include "tests/support/checks.h"
#include "tests/support/map_maker.h"

namespace grouser {
namespace {

class MapScenery : public testing::Test {
 protected:
  MapScenery() { map.cross(); }
  void import() {
    const Scratch scratch;
    source.map = scratch.write("map.osm", map.xml());
    level = projectFromPlace(source, nullptr, nullptr).value().level;
  }
  Vec3 groundAt(double east, double north) const { return level.terrain()->groundAt({east, 0, -north}); }
  double depthAt(double east, double north) const {
    Waters waters(level);
    for (const auto& [id, entity] : level.entities()) waters.note(id);
    const std::optional<WaterSurface> surface = waters.at(groundAt(east, north));
    return surface ? surface->height - groundAt(east, north).y : 0;
  }
  std::string materialAt(double east, double north) const {
    const Terrain& terrain = *level.terrain();
    const CellRange cell = terrain.cellsUnder({groundAt(east, north), groundAt(east, north)});
    return level.settings().groundMaterial(terrain.layout().materials.at(terrain.material(cell.x0, cell.z0))).name;
  }
  std::size_t pointsOf(RowStyle style) const {
    std::size_t count = 0;
    for (const auto& [id, entity] : level.entities()) {
      if (const auto* row = entity->get<RowSettings>(); row && row->style == style) count += row->points.size();
    }
    return count;
  }

  MapMaker map;
  PlaceSource source;
  Level level;
};

TEST_F(MapScenery, TheSeaIsOnTheRightOfACoastlineThatTheEdgeHasCut) {
  for (const double way : {1, -1}) {
    map = {};
    map.cross();
    map.way({{60, -140 * way}, {60, -60 * way}, {70, 0}}, "natural=coastline");
    map.way({{70, 0}, {60, 60 * way}, {60, 140 * way}}, "natural=coastline");
    import();
    EXPECT_GT(depthAt(way > 0 ? 120 : -60, 70), 3) << way;
    EXPECT_EQ(depthAt(way > 0 ? -60 : 120, 70), 0) << way;
    EXPECT_EQ(depthAt(0, 70), 0) << "a road stays dry";
  }
}

TEST_F(MapScenery, APavedShoreIsAQuay) {
  map.way({{-140, -40}, {140, -40}}, "natural=coastline");
  map.box({20, -40}, {140, -10}, "amenity=parking");
  import();
  EXPECT_GE(pointsOf(RowStyle::Quay), 2U);
  EXPECT_EQ(materialAt(80, -25), "Asphalt");
  EXPECT_GT(depthAt(80, -48), 4);
}

TEST_F(MapScenery, AMultipolygonLakeInTwoHalvesKeepsItsIsland) {
  const auto member = [&](const std::vector<Vec2>& places, const std::string& role) {
    return "<member type='way' role='" + role + "' ref='" + std::to_string(map.way(places, "")) + "'/>";
  };
  const std::string members = member({{20, 20}, {140, 20}, {140, 140}}, "outer") +
                              member({{20, 20}, {20, 140}, {140, 140}}, "outer") +
                              member({{70, 70}, {100, 70}, {100, 100}, {70, 100}, {70, 70}}, "inner");
  map.rest +=
      "<relation id='900'>" + members + "<tag k='type' v='multipolygon'/><tag k='natural' v='water'/></relation>";
  import();
  EXPECT_GT(depthAt(45, 80), 1);
  EXPECT_EQ(depthAt(85, 85), 0);
  EXPECT_EQ(depthAt(-45, 80), 0);
}

TEST_F(MapScenery, LandUseBecomesGroundAndTreesUnlessItIsLeftOut) {
  map.box({20, 20}, {120, 120}, "landuse=forest");
  map.box({-120, 20}, {-20, 120}, "landuse=farmland");
  map.box({-80, 50}, {-50, 80}, "leisure=pitch");
  map.way({{-120, -30}, {-20, -30}}, "barrier=fence");
  import();
  EXPECT_EQ(materialAt(70, 70), "Woodland");
  EXPECT_EQ(materialAt(-100, 100), "Field");
  EXPECT_EQ(materialAt(-65, 65), "Lawn");
  EXPECT_NEAR(pointsOf(RowStyle::Models), 100, 10) << "a hectare, with a tree each 10 m";
  EXPECT_EQ(pointsOf(RowStyle::Fence), 2U);
  source.options.scenery = false;
  import();
  EXPECT_EQ(materialAt(70, 70), materialAt(-100, 100));
  EXPECT_EQ(pointsOf(RowStyle::Models), 0U);
}

TEST_F(MapScenery, ARoofHasTheShapeAndTheHeightOfItsTags) {
  // A house of 20 m by 10 m with its eaves at 6 m and its ridge at 9 m. The volumes are those of a prism and a pyramid.
  for (const auto& [shape, volume] :
       {std::pair("flat", 1800.0), {"gabled", 1500}, {"hipped", 1450}, {"pyramidal", 1400}}) {
    map = {};
    map.cross();
    map.box({30, 30}, {50, 40},
            std::string("building=house|height=9|roof:height=3|roof:colour=#f00|roof:shape=") + shape);
    import();
    double sum = 0;
    for (const auto& [id, entity] : level.entities()) {
      const auto* buildings = entity->get<BuildingsSettings>();
      if (!buildings) continue;
      EXPECT_EQ(buildings->list.at(0).roofColour, rgb(0xff0000));
      const auto built = buildingsModel(*buildings);
      for (const Mesh& mesh : built->model->meshes) {
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
          const auto at = [&](int k) { return Vec3(mesh.vertices[mesh.indices[i + k]].position); };
          sum += std::max(glm::cross(at(1) - at(0), at(2) - at(0)).y, 0.0) / 2 * (at(0).y + at(1).y + at(2).y) / 3;
        }
      }
    }
    EXPECT_NEAR(sum / volume, 1, 0.005) << shape;
  }
}

}  // namespace
}  // namespace grouser
