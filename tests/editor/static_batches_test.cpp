#include "editor/viewport/static_batches.h"

#include "simcore/level/building_settings.h"
#include "tests/support/checks.h"

namespace grouser {
namespace {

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
  const Scene::Batches drawn = StaticBatches().merge(town.batches());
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
  Scene::Batches drawn = staticBatches.merge(town.batches());
  const auto countNewModels = [&] {
    const Scene::Batches before = std::exchange(drawn, staticBatches.merge(town.batches()));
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

}  // namespace
}  // namespace grouser
