// The ways in which the viewport draws less, as far as they need no OpenGL.
#include "editor/viewport/closed_parts.h"
#include "editor/viewport/resolution_governor.h"
#include "editor/viewport/terrain_mesh.h"
#include "simcore/level/geometry/primitives.h"
#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

/// The triangles of a tile's mesh, without its skirt.
std::vector<Face> groundFacesOf(const Terrain& terrain, int tile, double error, const TilePoints& paved = {}) {
  TileMesh mesh;
  addTileMesh(mesh, Vec3(0), terrain, measureTile(terrain, tile, paved, 1000), terrainDetailFor(terrain, error), {});
  std::vector<Face> faces;
  for (std::size_t i = 0; i < mesh.indices[0].size(); i += 3) {
    const auto at = [&](int k) { return Vec3(mesh.vertices[mesh.indices[0][i + k]].position); };
    if (glm::cross(at(1) - at(0), at(2) - at(0)).y != 0) faces.push_back({at(0), at(1), at(2)});
  }
  return faces;
}

double strayAt(const Terrain& terrain, const Pavement& drawn, int x, int z) {
  const Vec3 point = terrain.groundAt(terrain.vertex(x, z) + Vec3(0.011, 0, 0.007));
  return std::abs(drawn.heightAt(point, 50, 50).value_or(infinity) - point.y);
}

std::shared_ptr<const Terrain> plainWithHill() {
  return Terrain::generate({.origin = Vec3(0), .cellsX = 101, .cellsZ = 64}, [](double x, double z) {
    return TerrainSample{9 * std::exp(-((x - 120) * (x - 120) + (z - 60) * (z - 60)) / 400)};
  });
}

TEST(TerrainMesh, ItCoversItsTileWithoutCracksAndKeepsNearTheGround) {
  const auto terrain = plainWithHill();
  for (const auto& [tile, columns] : {std::pair(0, 64), {1, 37}}) {
    for (const double error : {0.01, 0.1, 1.0}) {
      const std::vector<Face> faces = groundFacesOf(*terrain, tile, error);
      double area = 0;
      std::set<std::array<double, 4>> edges;
      for (const Face& face : faces) {
        area += glm::cross(face[1] - face[0], face[2] - face[0]).y / 2;
        for (int k = 0; k < 3; ++k) edges.insert({face[k].x, face[k].z, face[(k + 1) % 3].x, face[(k + 1) % 3].z});
      }
      EXPECT_EQ(area, 4.0 * columns * 64);
      // Only the rim may have edges without a twin.
      double unmatched = 0;
      for (const auto& [x0, z0, x1, z1] : edges)
        unmatched += edges.contains({x1, z1, x0, z0}) ? 0 : std::hypot(x1 - x0, z1 - z0);
      EXPECT_NEAR(unmatched, 4.0 * (columns + 64), 1e-9);
      const Pavement drawn(faces);
      double worst = 0;
      for (int i = 0; i < columns * 64; ++i)
        worst = std::max(worst, strayAt(*terrain, drawn, 64 * tile + i % columns, i / columns));
      EXPECT_LT(worst, 2 * error);  // A fan's corners stray from its square by the error too.
    }
  }
  EXPECT_LT(groundFacesOf(*terrain, 0, 0.1).size(), 2U * 64 * 64 / 10);
}

TEST(TerrainMesh, ItStaysTrueUnderARoad) {
  const auto terrain = plainWithHill();
  TilePoints paved;
  for (int i = 0; i < 2 * TerrainTile::side; ++i) paved[30 * TerrainTile::side + i] = true;
  const Pavement drawn(groundFacesOf(*terrain, 0, 1, paved));
  for (int x = 0; x < 64; ++x) EXPECT_LT(strayAt(*terrain, drawn, x, 30), 0.005) << x;
}

TEST(ClosedParts, OnlyASolidThatFacesOutwardIsClosed) {
  const Mesh box = unitShape(Shape::Box)->model->meshes[0];
  const auto closedOf = [](const Mesh& mesh) { return splitByClosure(mesh)[1].size(); };
  EXPECT_EQ(closedOf(box), 36U);
  Mesh changed = box;
  changed.indices.resize(30);
  EXPECT_EQ(closedOf(changed), 0U);
  changed = box;
  std::ranges::reverse(changed.indices);
  EXPECT_EQ(closedOf(changed), 0U);
  // A loose triangle beside it.
  changed = box;
  for (int i = 0; i < 3; ++i) {
    changed.indices.push_back(changed.vertices.size());
    changed.vertices.push_back({Vec3f(5 + i, i * i, 0)});
  }
  EXPECT_EQ(closedOf(changed), 36U);
  EXPECT_EQ(splitByClosure(changed)[0].size(), 3U);
}

TEST(ResolutionGovernor, ItSettlesAtTheMostThatIsInTime) {
  ResolutionGovernor governor;
  const auto settle = [&](double secondsAtFull) {
    std::set<double> seen;
    for (int frame = 0; frame < 200; ++frame) {
      // Every fifth frame is held up by something else.
      governor.note(secondsAtFull * governor.resolution() * governor.resolution() + (frame % 5 == 0 ? 1 : 0));
      if (frame > 50) seen.insert(governor.resolution());
    }
    return seen;
  };
  EXPECT_THAT(settle(0.03), testing::ElementsAre(1));
  EXPECT_THAT(settle(0.05), testing::ElementsAre(0.75));
  EXPECT_THAT(settle(2), testing::ElementsAre(0.5));
  EXPECT_THAT(settle(0.08), testing::ElementsAre(0.6));
  EXPECT_THAT(settle(0.01), testing::ElementsAre(1));
}

TEST(ResolutionGovernor, ItDoesNotBlurWhatFewerPixelsWouldNotSpeedUp) {
  ResolutionGovernor governor;
  int blurred = 0;
  for (int frame = 0; frame < 5000; ++frame) {
    blurred += governor.resolution() < 1;
    governor.note(0.1);
  }
  EXPECT_LT(blurred, 5000 / 25);
}

TEST(ResolutionGovernor, ItGoesOnPastAFirstStepThatGainsNothing) {
  ResolutionGovernor governor;
  for (int frame = 0; frame < 100; ++frame) governor.note(governor.resolution() > 0.7 ? 0.04 : 0.03);
  EXPECT_EQ(governor.resolution(), 0.6);
}

}  // namespace
}  // namespace grouser
