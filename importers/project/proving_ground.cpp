#include "importers/project/proving_ground.h"

#include "simcore/core/text.h"
#include "simcore/level/scenery_settings.h"

namespace grouser {
namespace {

// The lanes run along +Z from z = 0, side by side.
constexpr double laneSpacing = 12;
constexpr std::array<std::pair<int, double>, 3> slopeLanes{{{2, 0.2}, {3, 0.4}, {4, 0.6}}};
enum ProvingLane { Steps = 1, Bumps = 0, Trenches = -1, Loose = -2, Sand = -3, Mud = -4, Ice = -5 };

/// A trapezoid: 0 outside [from, to], rising linearly to 1 at `edge` inside each end.
double plateau(double value, double from, double to, double edge) {
  return std::clamp(std::min(value - from, to - value) / edge, 0.0, 1.0);
}

TerrainSample provingGround(double x, double z) {
  const int lane = static_cast<int>(std::lround(x / laneSpacing));
  const double across = plateau(x - lane * laneSpacing, -6, 6, 2);
  TerrainSample sample{14 * glm::smoothstep(95.0, 128.0, std::hypot(x, z - 30)) *
                       (1 + 0.4 * std::sin(x / 17) * std::cos(z / 21))};
  const bool inLane = across > 0.9 && lane >= Ice && lane <= 4 && z >= 0 && z <= 70;
  // Indices into the default level's list of materials: soil, asphalt, sand, mud, ice.
  if (inLane || (z > -24 && z < 0 && x > -65 && x < 53)) sample.material = 1;
  if (inLane && lane <= Sand) sample.material = 2 + Sand - lane;
  for (const auto& [slopeLane, grade] : slopeLanes) {
    if (lane == slopeLane) sample.height += 12 * grade * std::min(plateau(z, 4, 40, 12), across);
  }
  // The waves are in phase under both tracks up to z = 46, and in antiphase beyond.
  if (lane == Bumps)
    sample.height +=
        0.16 * across * plateau(z, 26, 68, 3) * std::sin(z * pi / 2) * (z < 46 ? 1 : std::clamp(x, -1.0, 1.0));
  return sample;
}

class ProvingGroundBuilder {
 public:
  Result<Project> build() {
    const Result<Id> asset = addAsset(edit_, project_.assets, sampleTankPath);
    if (!asset) return failure(asset.error());
    edit_.put(Terrain::generate({{}, {-128, 0, -98}, 1, 256, 256, project_.level.terrain()->layout().materials},
                                provingGround));
    const Id tank = edit_.put(entityFor(edit_, project_.assets, *asset, {0, 0, -14}));
    edit_.editSettings([&](LevelSettings& settings) { settings.player = tank; });
    addBumps();
    addSteps();
    addTrenches();
    addLooseThings();
    project_.level.apply(edit_.finish());
    return std::move(project_);
  }

 private:
  void startLane(const std::string& name, ProvingLane lane) {
    Entity group;
    group.name = name;
    group.position.x = laneSpacing * static_cast<int>(lane);
    lane_ = edit_.put(group);
  }

  void add(const std::string& name, Shape shape, const Vec3& position, const Vec3& size, unsigned colour,
           double mass = 0, const Vec3& rotation = Vec3(0)) {
    Entity entity;
    entity.name = name;
    entity.parent = lane_;
    entity.position = rounded(position);
    entity.rotation = rotation;
    entity.edit<BlockSettings>() = {{}, shape, size, rgb(colour)};
    entity.edit<ColliderSettings>().mass = mass;
    edit_.put(entity);
  }

  void addBumps() {
    startLane("Bumps", Bumps);
    add("Kerb", Shape::Box, {0, 0, 3}, {7, 0.15, 1.2}, 0xe0b53c);
    for (int i = 0; i < 4; ++i) {
      add("Log " + std::to_string(i + 1), Shape::Cylinder, {i % 2 ? -1.6 : 1.6, -0.2, 9 + 3.5 * i}, {2.4, 0.45, 0.45},
          0x7a5636);
    }
  }

  void addSteps() {
    startLane("Steps", Steps);
    for (int i = 0; i < 4; ++i) {
      const double height = 0.3 * (i + 1);
      add("Step " + formatNumber(height) + " m", Shape::Box, {0, 0, 8.0 + 19 * i}, rounded({8, height, 9}), 0xb0aca2);
    }
  }

  void addTrenches() {
    startLane("Trenches", Trenches);
    add("Ramp up", Shape::Ramp, {0, 0, 5}, {8, 1.8, 10}, 0xb0aca2);
    double z = 10;
    for (const double width : {1.0, 2.0, 2.8, 0.0}) {
      add(width > 0 ? "Before the " + formatNumber(width) + " m trench" : "Far bank", Shape::Box, {0, 0, z + 5},
          {8, 1.8, 10}, 0xb0aca2);
      z += 10 + width;
    }
    add("Ramp down", Shape::Ramp, {0, 0, z + 5}, {8, 1.8, 10}, 0xb0aca2, 0, {0, 180, 0});
  }

  void addLooseThings() {
    startLane("Loose things", Loose);
    add("Fulcrum", Shape::Cylinder, {0, 0, 14}, {6, 0.9, 0.9}, 0x7a5636);
    add("See-saw", Shape::Box, {0, 0.87, 13.5}, {5, 0.2, 14}, 0xa67840, 6000, {-6.6, 0, 0});
    for (int i = 0; i < 15; ++i) {
      const Vec3 place(1.1 * (i % 5 - 2), 0, 40 + 0.9 * std::floor(i / 5.0));
      add("Crate " + std::to_string(i + 1), Shape::Box, place, {0.7, 0.35, 0.7}, i % 2 ? 0xb98a4e : 0xa67840, 25);
    }
  }

  Project project_;
  EditBuilder edit_{project_.level, "Proving ground"};
  Id lane_;
};

}  // namespace

Result<Project> makeProvingGround() { return ProvingGroundBuilder().build(); }

}  // namespace grouser
