// What exports say of materials and drivetrains, and what becomes of a vertex's colours and UVs on the way to them.
#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "editor/export/gltf_file.h"
#include "editor/export/obj_text.h"
#include "editor/export/vehicle_export.h"
#include "editor/viewport/simplify.h"
#include "editor/viewport/static_batches.h"
#include "importers/project/project.h"
#include "importers/rigging/guess_rig.h"
#include "simcore/level/geometry/primitives.h"
#include "tests/support/checks.h"
#include "tests/support/vehicle_maker.h"

namespace grouser {
namespace {

constexpr VertexColour orange{255, 128, 0, 200};

void paint(Mesh& mesh) {
  for (Vertex& vertex : mesh.vertices) {
    vertex.colour = orange;
    vertex.secondUv = {0.25, 0.5};
  }
}

bool isPainted(const Mesh& mesh) {
  return !mesh.vertices.empty() && std::ranges::all_of(mesh.vertices, [](const Vertex& vertex) {
    return vertex.colour == orange && glm::distance(vertex.secondUv, Vec2f(0.25, 0.5)) < 1e-6;
  });
}

Mesh cubeMesh(int material = 0) {
  Mesh mesh{0, material};
  addCuboid(mesh, Vec3f(0), Vec3f(1));
  return mesh;
}

TEST(ModelExport, UnequalMaterialsNeverShareANameAndEqualOnesDo) {
  const Material red{"Paint", rgb(0xff0000)};
  const std::vector<Material> materials{red, {"Paint", rgb(0x0000ff)}, red, {"Paint_2"}};
  std::vector<std::string> names;
  for (const QString& line :
       toQt(objText({{Node()}, {cubeMesh(0), cubeMesh(1), cubeMesh(2), cubeMesh(3)}, materials})).split('\n')) {
    if (line.startsWith("usemtl ")) names.push_back(line.section(' ', 1).toStdString());
  }
  const std::vector<std::string> wanted{"Paint", "Paint_2", "Paint", "Paint_2_2"};
  EXPECT_EQ(names, wanted);
  GltfFile file;
  for (std::size_t i = 0; i < materials.size(); ++i) {
    const int index = file.addMaterial(materials[i]);
    EXPECT_EQ(file.model.materials.at(index).name, wanted[i]);
  }
  EXPECT_EQ(file.model.materials.size(), 3U);
}

TEST(ModelExport, AGlbPastItsLimitIsRefused) {
  const auto sizeUnder = [](std::size_t limit) {
    GltfFile file(limit);
    file.model.meshes.emplace_back().primitives.push_back(file.addPrimitive(cubeMesh()));
    return file.takePieces().map([](const std::vector<std::string>& pieces) {
      std::size_t size = 0;
      for (const std::string& piece : pieces) size += piece.size();
      return size;
    });
  };
  const std::size_t size = sizeUnder(GltfFile::largestGlb).value();
  EXPECT_EQ(errorOf(sizeUnder(size)), "");
  for (const std::size_t limit : {size - 1, std::size_t{100}})
    EXPECT_THAT(errorOf(sizeUnder(limit)), HasSubstr("all that a GLB can hold"));
}

TEST(ModelExport, AVehicleFileHasItsPowerAndOnlyACarsWheelsSteer) {
  const Scratch scratch;
  const auto fileOf = [&](const char* model, const std::vector<std::string>& settings) {
    Project project = projectFromModel(model).value();
    EXPECT_EQ(errorOf(assignFields(project, settings)), "");
    EXPECT_EQ(
        errorOf(exportVehicle(project.level, project.models(), project.level.settings().player, {}, scratch / "v.glb")),
        "");
    return Json::parse(scratch.read("v.vehicle.json"));
  };
  const auto steered = [](const Json& file) {
    std::vector<std::string> nodes;
    for (const Json& wheel : file["wheels"]) {
      if (wheel.at("steers") == true) nodes.push_back(wheel["node"]);
    }
    return nodes;
  };
  const Json tank = fileOf("builtin:tank.fbx", {"player.tank.realistic.power=400000"});
  EXPECT_THAT(steered(tank), testing::IsEmpty());
  EXPECT_EQ(tank["power"], 400000);
  EXPECT_EQ(tank["efficiency"], 0.75);
  const Json car = fileOf("builtin:car.fbx", {});
  EXPECT_THAT(steered(car), testing::UnorderedElementsAre("wheel_left_1", "wheel_right_1"));
  EXPECT_DOUBLE_EQ(car["power"].get<double>(), 58 * car["mass"].get<double>())
      << "a hatchback's automatic power is 58 W/kg";
  EXPECT_EQ(car["drive"], "front");
}

TEST(VertexColours, SurviveTheRigsPiecesAndTheSkinningOfTracks) {
  Model model = buildVehicle({.merging = Merging::IntoHull}).model;
  for (Mesh& mesh : model.meshes) paint(mesh);
  const auto rigged = applyRig(std::make_shared<Model>(model), guessRig(model));
  EXPECT_GT(rigged->parted->nodes.size(), model.nodes.size());
  EXPECT_TRUE(std::ranges::any_of(rigged->model->meshes, &Mesh::skinned));
  EXPECT_TRUE(std::ranges::all_of(rigged->model->meshes, isPainted));
}

TEST(VertexColours, SurviveMergingIntoAStaticBatch) {
  Mesh mesh = cubeMesh();
  paint(mesh);
  Scene scene;
  for (const unsigned id : {1000U, 1001U}) scene.put({Id{id}, {modelOf({mesh}, {Material()}, true)}});
  const ViewVolumes view({Vec3(9), Vec3(0)}, {800, 600}, glm::normalize(Vec3(1)), {Vec3(-9), Vec3(9)});
  const Scene::Batches drawn = StaticBatches().merge(scene.batches(), view, false);
  ASSERT_EQ(drawn.size(), 1U);
  EXPECT_TRUE(isPainted(drawn.begin()->first->model->meshes.at(0)));
}

TEST(LevelsOfDetail, APatchOfColourOnAFlatWallKeepsItsArea) {
  constexpr int cells = 9;
  Mesh wall;
  for (int i = 0; i < cells * cells; ++i) {
    const Vec3f at(i % cells, i / cells, 0);
    addFace(wall, {at, at + Vec3f(1, 0, 0), at + Vec3f(1, 1, 0), at + Vec3f(0, 1, 0)});
    const bool inPatch = at.x >= 3 && at.x < 6 && at.y >= 3 && at.y < 6;
    for (int k = 0; k < 4 && inPatch; ++k) wall.vertices.rbegin()[k].colour = orange;
  }
  const Mesh coarse = simplified(wall, 0.5);
  EXPECT_LT(coarse.indices.size(), wall.indices.size() / 6);
  double area = 0;
  for (std::size_t i = 0; i < coarse.indices.size(); i += 3) {
    const auto at = [&](std::size_t k) { return coarse.vertices[coarse.indices[i + k]].position; };
    if (coarse.vertices[coarse.indices[i]].colour == orange) area += glm::cross(at(1) - at(0), at(2) - at(0)).z / 2;
  }
  EXPECT_EQ(area, 9);
}

TEST(LevelsOfDetail, AFlatShadedBoxOfManyFacetsKeepsEachSidesNormalColourAndIslandOfTexture) {
  constexpr int cells = 8;
  const Mesh cube = cubeMesh();
  const auto islandOf = [](const Vec3f& normal) { return Vec2f(glm::dot(normal, Vec3f(10, 20, 30)), 0); };
  Mesh fine;
  for (std::size_t side = 0; side < cube.vertices.size(); side += 4) {
    const Vec3f origin = cube.vertices[side].position;
    const Vec3f u = (cube.vertices[side + 1].position - origin) / float{cells};
    const Vec3f v = (cube.vertices[side + 3].position - origin) / float{cells};
    for (int i = 0; i < cells * cells; ++i) {
      const Vec2f cell(i % cells, i / cells);
      const Vec3f at = origin + u * cell.x + v * cell.y;
      addFace(fine, {at, at + u, at + u + v, at + v});
    }
  }
  const auto uvOf = [&](const Vertex& vertex) {
    return islandOf(vertex.normal) +
           Vec2f(vertex.position.x + vertex.position.y, vertex.position.y + 2 * vertex.position.z);
  };
  for (Vertex& vertex : fine.vertices) vertex.uv = uvOf(vertex);
  paint(fine);
  const Mesh coarse = simplified(fine, 0.01);
  EXPECT_EQ(coarse.indices.size(), cube.indices.size());
  EXPECT_TRUE(isPainted(coarse));
  for (std::size_t i = 0; i < coarse.indices.size(); ++i) {
    const auto corner = [&](std::size_t k) { return coarse.vertices[coarse.indices[i - i % 3 + k]]; };
    const Vec3f facing = glm::cross(corner(1).position - corner(0).position, corner(2).position - corner(0).position);
    EXPECT_EQ(corner(i % 3).normal, glm::normalize(facing));
    EXPECT_EQ(corner(i % 3).uv, uvOf(corner(i % 3)));
  }
}

}  // namespace
}  // namespace grouser
