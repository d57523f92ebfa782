#include "simcore/level/baked_level.h"

#include <string>

#include "importers/project/samples.h"
#include "simcore/level/car_settings.h"
#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

std::string hashAfterPlaying(const Level& level, const ModelLibrary& models) {
  Simulation simulation(level, models, {.seed = 3});
  drive(simulation, 4, {.throttle = 1, .aim = Vec3(20, 2, 40), .fire = true, .launch = true});
  drive(simulation, 3, {.throttle = 1, .steer = 0.5, .run = true, .next = true});
  return simulation.stateHash();
}

TEST(BakedLevel, EverySampleRunsAsItsProjectDoesBitForBit) {
  for (const SampleEntry& sample : samples()) {
    const Project project = makeSample(sample.name).value();
    const Result<BakedLevel> baked = readBakedLevel(bakeLevel(project.level, project.models()));
    ASSERT_EQ(errorOf(baked), "") << sample.name;
    EXPECT_EQ(hashAfterPlaying(baked->level, baked->models), hashAfterPlaying(project.level, project.models()))
        << sample.name;
  }
}

TEST(BakedLevel, KeepsTheTrianglesOfColliders) {
  for (const std::string shape : {"mesh", "convex"}) {
    Stage stage;
    stage.addVehicle(standInTank());
    const Id wreck = stage.addVehicle(standInCar(), {1, -0.9, 8}, 30);
    stage.change(
        [&](EditBuilder& edit) { edit.editEntity(wreck, [](Entity& entity) { entity.remove<CarSettings>(); }); });
    const std::string without = hashAfterPlaying(stage.level, stage.models());
    stage.set(std::to_string(wreck.value) + R"(.collider={"shape": ")" + shape + R"("})");
    const BakedLevel baked = readBakedLevel(bakeLevel(stage.level, stage.models())).value();
    EXPECT_EQ(hashAfterPlaying(baked.level, baked.models), hashAfterPlaying(stage.level, stage.models()));
    EXPECT_NE(hashAfterPlaying(baked.level, baked.models), without);
  }
}

TEST(BakedLevel, NamesNoFolderAndRefusesDamage) {
  Stage stage;
  const Id asset = stage.addAsset(standInTank());
  const std::string path = "/home/secret/tank.fbx";
  stage.assets.models[path] = stage.assets.model(stage.level.asset(asset)->path);
  stage.change([&](EditBuilder& edit) { edit.editAsset(asset, [&](AssetEntry& entry) { entry.path = path; }); });
  const std::string bytes = bakeLevel(stage.level, stage.models());
  EXPECT_THAT(bytes, testing::AllOf(testing::HasSubstr("tank.fbx"), testing::Not(testing::HasSubstr("secret"))));
  EXPECT_EQ(errorOf(readBakedLevel("{}")), "it is not a baked level");
  for (std::size_t place = 8; place < bytes.size(); place += 97) {
    std::string damaged = bytes;
    damaged[place] ^= 1;
    EXPECT_THAT(errorOf(readBakedLevel(damaged)), testing::HasSubstr("damaged"));
    EXPECT_THAT(errorOf(readBakedLevel(bytes.substr(0, place))), testing::HasSubstr("cut short"));
  }
}

}  // namespace
}  // namespace grouser
