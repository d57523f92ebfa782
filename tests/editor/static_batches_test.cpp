#include "editor/viewport/static_batches.h"

#include "simcore/level/building_settings.h"
#include "simcore/level/geometry/primitives.h"
#include "tests/support/checks.h"

namespace grouser {
namespace {

const ViewVolumes fromHighAbove({{0, 4000, -100}, Vec3(0)}, {800, 800}, glm::normalize(Vec3(1)),
                                {Vec3(-2000), Vec3(2000)});

/// Of ten triangles, turned, stretched and coloured by its number.
Instance houseNumber(int number) {
  const BuildingPart part{{}, 0, {{0, 0, 0}, {6, 0, 0}, {6, 0, 9}, {0, 0, 9}}};
  const Vec3 place(number % 100 * 20 - 1000, number % 7, (number - number % 100) / 5.0 - 1000);
  return {Id{1000U + number},
          {buildingsModel({{}, {{{}, 8, rgb(number % 2 ? 0xff0000 : 0x0000ff), {part}}}}),
           {place, headingRotation(number), {1, 1 + number % 3, 2}}}};
}

Scene townOfHouses(int houses) {
  Scene scene;
  for (int i = 0; i < houses; ++i) scene.put(houseNumber(i));
  return scene;
}

/// For each colour, the sum of its triangles' corners in the world, with their number.
std::map<float, glm::dvec4> sumsByRedness(const Scene::Batches& batches) {
  std::map<float, glm::dvec4> sums;
  for (const auto& [model, batch] : batches) {
    const Transform world = batch->instances()[0]->look.world;
    for (const Mesh& mesh : model->model->meshes) {
      for (const std::uint32_t index : mesh.indices) {
        const Vertex& vertex = mesh.vertices[index];
        sums.try_emplace(vertex.colour.r, 0).first->second += glm::dvec4(world.apply(vertex.position), 1);
      }
    }
  }
  return sums;
}

TEST(StaticBatches, HoldEveryTriangleWhereItWasInAFewModels) {
  const Scene town = townOfHouses(8000);
  const Scene::Batches drawn = StaticBatches().merge(town.batches(), fromHighAbove, false);
  EXPECT_EQ(drawn.size(), 4U);
  for (const auto& [model, batch] : drawn) {
    EXPECT_EQ(model->materials.size(), 2U) << "walls and roofs";
    EXPECT_LE(model->model->triangleCount(), StaticBatches::mostTriangles);
  }
  const auto sums = sumsByRedness(drawn);
  for (const auto& [redness, sum] : sumsByRedness(town.batches())) {
    EXPECT_EQ(sums.at(redness).w, sum.w);
    EXPECT_LT(glm::distance(sums.at(redness), sum) / sum.w, 1e-4);
  }
}

TEST(StaticBatches, AnEditRemakesOnlyItsOwnAndWhatMovesStaysApart) {
  Scene town = townOfHouses(8000);
  StaticBatches staticBatches;
  Scene::Batches drawn = staticBatches.merge(town.batches(), fromHighAbove, false);
  const auto countNewModels = [&] {
    const Scene::Batches before = std::exchange(drawn, staticBatches.merge(town.batches(), fromHighAbove, false));
    return std::ranges::count_if(drawn, [&](const auto& entry) { return !before.contains(entry.first); });
  };
  EXPECT_EQ(countNewModels(), 0);
  town.remove(houseNumber(5).id);
  EXPECT_EQ(countNewModels(), 1);

  Instance moving = *town.find(houseNumber(6).id);
  for (const int expected : {2, 0}) {
    moving.look.world.position.x += 1;
    town.put(moving);
    EXPECT_EQ(countNewModels(), expected);
    EXPECT_EQ(drawn.at(moving.look.model.get())->instances()[0]->look.world, moving.look.world);
  }
}

TEST(StaticBatches, TheNearestComeFirstAndAnEditHidesNothing) {
  Mesh mesh = unitShape(Shape::Box)->model->meshes[0];
  while (mesh.indices.size() < StaticBatches::mostTriangles) mesh.indices.insert(mesh.indices.end(), {0, 1, 2});
  Scene scene;
  const auto place = [&](int i) {
    scene.put({Id{i + 1U}, {modelOf({mesh}, {Material()}, true), {Vec3(5, 0, 30.0 * i + 5)}}});
  };
  for (int i = 0; i < 40; ++i) place(i);
  const ViewVolumes view({{0, 50, -50}, {0, 0, 100}}, {800, 600}, glm::normalize(Vec3(1)), {Vec3(-2000), Vec3(2000)});
  StaticBatches batches;
  Box drawn;
  const auto trianglesDrawn = [&] {
    std::size_t sum = 0;
    drawn = {};
    for (const auto& [model, batch] : batches.merge(scene.batches(), view, true)) {
      sum += model->model->triangleCount();
      if (batch->size == 1 && !scene.batches().contains(model)) drawn.add(boundsOf(batch->instances()[0]->look));
    }
    return sum;
  };
  const std::size_t all = 40 * mesh.indices.size() / 3;
  EXPECT_LT(trianglesDrawn(), all / 2);
  EXPECT_LT(drawn.high.z, 400);
  for (int frame = 0; frame < 10 && batches.hasDeferred(); ++frame) trianglesDrawn();
  EXPECT_EQ(trianglesDrawn(), all);
  for (int i = 0; i < 40; i += 2) place(i);
  EXPECT_EQ(trianglesDrawn(), all);
}

}  // namespace
}  // namespace grouser
