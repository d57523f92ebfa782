#include "importers/project/showcase.h"

#include <algorithm>
#include <array>

#include <glm/gtc/noise.hpp>

#include "importers/project/character_samples.h"
#include "importers/project/missile_sample.h"
#include "importers/project/mission_samples.h"
#include "importers/project/sample_builder.h"
#include "simcore/level/camera_settings.h"
#include "simcore/level/landscape/digging.h"
#include "simcore/level/landscape/rows.h"
#include "simcore/level/weapon_settings.h"

namespace grouser {
namespace {

constexpr Vec3 lakeMiddle{52, 0, 104};

TerrainSample showcaseGround(double x, double z) {
  const double rim = glm::smoothstep(85.0, 235.0, std::hypot(x, 1.1 * z));
  const double hills = 26 + 12 * std::sin(x / 47 + 1) * std::cos(z / 59) + 5 * std::sin(x / 23 + z / 31);
  const double swell = 0.9 * std::sin(x / 29) * std::sin(z / 37 + 2);
  const auto within = [&](double atX, double atZ, double radius) {
    return std::hypot(x - atX, z - atZ) / (radius * (1 + 0.15 * std::sin(x / 3) * std::cos(z / 4)));
  };
  // Moguls, to show the suspension.
  const double moguls =
      0.4 * std::sin(x * 0.9) * std::sin(z * 0.8) * (1 - glm::smoothstep(0.6, 1.0, within(-38, 16, 17)));
  // Crags, where the hills are highest.
  const double crags =
      16 * glm::smoothstep(0.55, 1.0, rim) * glm::smoothstep(0.0, 0.3, glm::perlin(Vec2(x, z) / 70.0 + 5.2));
  // A frozen pond, and a sandy trail that winds round the town through the woods.
  const double pond = glm::smoothstep(1.0, 1.7, within(-52, -84, 13));
  const double trail = std::abs(std::hypot(x, 1.1 * z) - 150 - 9 * std::sin(5 * std::atan2(z, x)));
  const bool sandy = within(-38, 16, 15) < 1 || trail < 3.2;
  const int material = pond == 0 ? 4 : sandy ? 2 : within(-48, -18, 9) < 1 ? 3 : 0;
  const double shore = glm::smoothstep(0.9, 1.9, std::hypot(x - lakeMiddle.x, 1.25 * (z - lakeMiddle.z)) / 26);
  return {shore * pond * (rim * hills + swell + moguls + crags * glm::smoothstep(5.0, 22.0, trail)), material};
}

void addTownRoads(SampleBuilder& sample) {
  RoadSettings road;
  road.closed = true;
  road.priority = 1;
  const Id ring = sample.addRoad("Ring road", road,
                                 {{0, 0, -58},
                                  {40, 0, -58},
                                  {74, 0, -38},
                                  {84, 0, 0},
                                  {74, 0, 38},
                                  {40, 0, 57},
                                  {0, 0, 57},
                                  {-32, 0, 58},
                                  {-70, 0, 72},
                                  {-108, 0, 48},
                                  {-112, 0, -8},
                                  {-76, 0, -50},
                                  {-36, 0, -58}});
  road.closed = false;
  road.priority = 0;
  road.speedLimit = 8.33;
  const Id high = sample.addRoad("High street", road, {{0, 0, -58}, {0, 0, -30}, {3, 0, 0}, {0, 0, 28}, {0, 0, 57}});
  const Id lane = sample.addRoad("Church lane", road, {{3, 0, 0}, {44, 0, 2}, {84, 0, 0}});
  for (const auto& [id, name] :
       {std::pair(ring, "Ring road lamps"), {high, "High street lamps"}, {lane, "Church lane lamps"}}) {
    Entity lamps;
    lamps.name = name;
    lamps.parent = id;
    RowSettings& row = makeRow(lamps, RowStyle::Lamps);
    row.path = RowPath::Road;
    row.road = id;
    row.side = RowSide::Left;
    row.offset = 2.5;
    sample.edit().put(lamps);
  }
  road.speedLimit = 11.11;
  sample.addRoad("Viaduct", road,
                 {{0, 0, 57},
                  {0, 0, 90},
                  {-30, 1, 116},
                  {-72, 2, 100},
                  {-84, 7.5, 64},
                  {-84, 5, 30},
                  {-78, 0, -16},
                  {-76, 0, -50}});
  sample.addJunction("Lights", JunctionKind::Lights, 3, 0);
  sample.addJunction("Roundabout", JunctionKind::Roundabout, 0, 57);
}

void addLake(Project& project) {
  EditBuilder edit(project.level, "Sample");
  Entity lake;
  lake.name = "Lake";
  lake.position = lakeMiddle;
  lake.edit<WaterSettings>().points = {{-25, 0, -4}, {-12, 0, -17}, {8, 0, -15}, {26, 0, -8},
                                       {22, 0, 12},  {2, 0, 19},    {-17, 0, 13}};
  settleWater(lake, *project.level.terrain());
  const RoadNetwork none;
  Digger digger(project.level, none);
  digger.dig(WaterBody(lake.local(), *lake.get<WaterSettings>()), lake.get<WaterSettings>()->depth);
  digger.finish(edit);
  edit.put(lake);
  project.level.apply(edit.finish());
}

void addTankCourse(SampleBuilder& sample) {
  const Id group = sample.addGroup("Tank course");
  const auto add = [&](const std::string& name, const BlockSettings& block, const Vec3& position, double yaw,
                       double mass) {
    Entity entity;
    entity.name = name;
    entity.parent = group;
    entity.position = rounded(sample.onGround(position.x, position.z) + upward * position.y);
    entity.rotation.y = yaw;
    entity.edit<BlockSettings>() = block;
    entity.edit<ColliderSettings>() = {{}, ColliderShape::Convex, mass, mass > 0 ? blockLayer : sceneryLayer};
    sample.edit().put(entity);
  };
  for (int i = 0; i < 3; ++i) {
    add("Log " + std::to_string(i + 1), {{}, Shape::Cylinder, {6, 0.45, 0.45}, rgb(0x7a5636)},
        {-15.4 + 0.5 * i, -0.15, -12.0 + 3.5 * i}, 8, 0);
  }
  add("Ramp", {{}, Shape::Ramp, {6, 1.7, 8}}, {-14, -0.25, 10}, 0, 0);
  for (int i = 0; i < 5; ++i) {
    add("Barrel " + std::to_string(i + 1), {{}, Shape::Cylinder, {1.1, 0.8, 0.8}, rgb(i % 2 ? 0xc2452f : 0x2f6ec2)},
        {-56.0 - 1.4 * i, 0.05, 2.0 + 0.3 * (i % 2)}, 90, 40);
  }
  int count = 0;
  for (int row = 0; row < 3; ++row) {
    for (int i = 0; i < 4 - row; ++i) {
      add("Crate " + std::to_string(++count), {{}, Shape::Box, {1, 1, 1}, rgb(i % 2 ? 0xb98a4e : 0xa67840)},
          {-15.7 + 1.1 * i + 0.55 * row, 0.02 + 1.02 * row, 30}, 0, 60);
    }
  }
}

}  // namespace

Result<Project> makeShowcase() {
  SampleBuilder sample;
  if (auto done = sample.addAssets({"tank", "car", "van", "bus", "lorry", "house", "tree", "person"}); !done)
    return failure(done.error());
  EditBuilder& edit = sample.edit();
  edit.put(Terrain::generate({{}, {-256, 0, -256}, 2, 256, 256, edit.level().terrain()->layout().materials},
                             showcaseGround));
  const Id tank = edit.put(entityFor(edit, sample.files(), sample.asset("tank"), {-17, 0, -24}, glm::radians(8.0)));
  edit.editSettings([&](LevelSettings& settings) { settings.player = tank; });
  Entity camera;
  camera.name = "Camera";
  camera.edit<FollowCameraSettings>();
  edit.put(camera);
  edit.editEntity(tank, [](Entity& entity) {
    entity.edit<LauncherSettings>() = {{}, Trigger::Key, 1, Targeting::Locked, {}, {0, 3, 0}, {{}, 15, 120, 1, true}};
  });
  Entity target = makeTarget("Target", sample.onGround(-24, 36) + upward * 1.5);
  target.edit<TargetSettings>().waypoints = {{-34, 0, 0}};
  edit.put(target);
  edit.put(entityFor(edit, sample.files(), sample.asset("person"), {-10, 0, -27}));
  edit.put(makeBlock("Block", sample.onGround(-10, -21) + upward * 0.05));
  addTownRoads(sample);
  sample.setTraffic(18, {{"car", 10}, {"van", 4}, {"lorry", 1}, {"bus", 1}});
  addTankCourse(sample);
  sample.addHouses({{15, -38, -90},
                    {17, -21, -86},
                    {17, 21, -94},
                    {36, 16, 178},
                    {54, 16, 182},
                    {38, -12, 0},
                    {56, -13, 2},
                    {38, 42, 10},
                    {42, -43, 170},
                    {34, 72, 184},
                    {-2, -74, 0},
                    {-42, 46, -15}});
  sample.addTrees(220, {{-185, 0, -165}, {175, 0, 175}}, [](const Vec3& point) {
    const bool inWood = std::sin(point.x / 19) * std::cos(point.z / 23 + 1) > 0.2 || glm::length(point) < 75;
    const auto isClear = [&](const Vec3& aside) {
      const TerrainSample ground = showcaseGround(point.x + aside.x, point.z + aside.z);
      return ground.material == 0 && std::abs(ground.height - showcaseGround(point.x, point.z).height) < 1.5;
    };
    return inWood && levelDistance(point, lakeMiddle) > 31 && levelDistance(point, {-28, 0, 0}) > 42 &&
           std::ranges::all_of(std::array{leftward * 3.0, leftward * -3.0, forward * 3.0, forward * -3.0}, isClear);
  });
  addShowcaseMission(sample);
  Project project = sample.finish();
  addLake(project);
  return project;
}

}  // namespace grouser
