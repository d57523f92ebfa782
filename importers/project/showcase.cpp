#include "importers/project/showcase.h"

#include "simcore/base/random.h"
#include "simcore/level/camera_settings.h"
#include "simcore/level/scenery_settings.h"
#include "simcore/roads/segment.h"

namespace grouser {
namespace {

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
  const int material = within(-38, 16, 15) < 1 ? 2 : within(-48, -18, 9) < 1 ? 3 : 0;
  return {rim * hills + swell + moguls, material};
}

class ShowcaseBuilder {
 public:
  Result<Project> build() {
    for (const char* name : {"tank", "car", "house", "tree"}) {
      const Result<Id> asset = addAsset(edit_, project_.assets, std::string(builtInPrefix) + name + ".fbx");
      if (!asset) return failure(asset.error());
      assets_[name] = *asset;
    }
    TerrainLayout layout{{}, {-256, 0, -256}, 2, 256, 256, project_.level.terrain()->layout().materials};
    edit_.put(Terrain::generate(layout, showcaseGround));
    const Id tank = edit_.put(entityFor(edit_, project_.assets, assets_["tank"], {-17, 0, -24}, glm::radians(8.0)));
    edit_.editSettings([&](LevelSettings& settings) {
      settings.player = tank;
      settings.traffic.cars = 9;
    });
    Entity camera;
    camera.name = "Camera";
    camera.edit<FollowCameraSettings>();
    edit_.put(camera);
    addRoads();
    project_.level.apply(edit_.finish());
    for (const auto& [id, name] : project_.level.candidates(Target::Road))
      roads_.push_back(centreLine(project_.level, id));
    addCourse();
    addHouses();
    addTrees();
    project_.level.apply(edit_.finish());
    return std::move(project_);
  }

 private:
  Vec3 onGround(double x, double z) const {
    return rounded(valueAs<Terrain>(edit_.value(terrainId))->groundAt({x, 0, z}));
  }

  Id addGroup(const std::string& name) {
    Entity group;
    group.name = name;
    return edit_.put(group);
  }

  void addRoads() {
    const Id group = addGroup("Roads");
    const auto add = [&](const std::string& name, double limit, const std::vector<Vec2>& points) {
      Entity road;
      road.name = name;
      road.parent = group;
      auto& settings = road.edit<RoadSettings>();
      settings.width = 4.5;
      settings.speedLimit = limit;
      for (const Vec2& point : points) settings.waypoints.push_back({{}, {}, onGround(point.x, point.y)});
      return edit_.put(road);
    };
    const Id east = add("East road", 13.89, {{14, -58}, {30, -58}, {62, -44}, {76, -4}, {62, 42}, {30, 56}, {14, 56}});
    const Id west = add("Hill road", 13.89,
                        {{-14, 56}, {-30, 57}, {-70, 72}, {-108, 48}, {-112, -8}, {-76, -50}, {-30, -58}, {-14, -58}});
    const Id street = add("High street", 8.33, {{0, 42}, {0, 28}, {3, 0}, {0, -30}, {0, -44}});
    const auto link = [&](Id from, Id to) {
      edit_.editEntity(from, [&](Entity& road) { road.edit<RoadSettings>().next.push_back({{}, to}); });
    };
    link(east, west);
    link(east, street);
    link(west, east);
    link(street, east);
  }

  void addCourse() {
    const Id group = addGroup("Tank course");
    const auto add = [&](const std::string& name, const BlockSettings& block, const Vec3& position, double yaw,
                         double mass) {
      Entity entity;
      entity.name = name;
      entity.parent = group;
      entity.position = rounded(onGround(position.x, position.z) + upward * position.y);
      entity.rotation.y = yaw;
      entity.edit<BlockSettings>() = block;
      entity.edit<ColliderSettings>().mass = mass;
      edit_.put(entity);
    };
    for (int i = 0; i < 3; ++i) {
      add("Log " + std::to_string(i + 1), {{}, Shape::Cylinder, {6, 0.45, 0.45}, rgb(0x7a5636)},
          {-15.4 + 0.5 * i, -0.15, -12.0 + 3.5 * i}, 8, 0);
    }
    add("Ramp", {{}, Shape::Ramp, {6, 1.7, 8}}, {-14, -0.25, 10}, 0, 0);
    int count = 0;
    for (int row = 0; row < 3; ++row) {
      for (int i = 0; i < 4 - row; ++i) {
        add("Crate " + std::to_string(++count), {{}, Shape::Box, {1, 1, 1}, rgb(i % 2 ? 0xb98a4e : 0xa67840)},
            {-15.7 + 1.1 * i + 0.55 * row, 0.02 + 1.02 * row, 30}, 0, 60);
      }
    }
  }

  Id addPrefab(const std::string& name, Id asset, ColliderShape shape) {
    Prefab prefab;
    prefab.name = name;
    prefab.edit<ModelSettings>().asset = asset;
    prefab.edit<ColliderSettings>().shape = shape;
    return edit_.put(prefab);
  }

  Entity instance(Id prefab, Id group, int number, double x, double z, double yaw) {
    Entity entity = *valueAs<Prefab>(edit_.value(prefab));
    entity.id = {};
    entity.name += ' ' + std::to_string(number);
    entity.prefab = prefab;
    entity.parent = group;
    entity.position = onGround(x, z);
    entity.rotation.y = std::round(yaw);
    taken_.push_back(entity.position);
    return entity;
  }

  void addHouses() {
    const Id group = addGroup("Houses");
    const Id prefab = addPrefab("House", assets_["house"], ColliderShape::Convex);
    const std::vector<Vec3> plots{{13, -32, -90}, {15, -16, -86}, {16, 1, -90},   {15, 18, -94},
                                  {13, 35, -90},  {36, 42, 10},   {40, -42, 160}, {58, 0, 90},
                                  {-4, 70, 180},  {26, 70, 184},  {-2, -72, 0},   {-42, 47, -15}};
    constexpr std::array tints{0xffffffU, 0xffe9d2U, 0xe4ecf5U, 0xfff6cfU};
    int count = 0;
    for (const Vec3& plot : plots) {
      Entity house = instance(prefab, group, ++count, plot.x, plot.y, plot.z);
      house.edit<ModelSettings>().tint = rgb(tints[count % tints.size()]);
      edit_.put(house);
    }
  }

  bool isClear(const Vec3& point) const {
    const auto near = [&](const Vec3& other, double reach) { return glm::length(flat(other - point)) < reach; };
    return !near({-28, 0, 0}, 42) && std::ranges::none_of(taken_, [&](const Vec3& other) { return near(other, 8); }) &&
           std::ranges::none_of(roads_, [&](const Path& road) { return near(road.at(road.nearest(point)), 14); });
  }

  void addTrees() {
    const Id group = addGroup("Trees");
    const Id prefab = addPrefab("Tree", assets_["tree"], ColliderShape::Mesh);
    Random random(7);
    for (int count = 0; count < 90;) {
      const Vec3 point{std::round(random.uniform(-170, 150)), 0, std::round(random.uniform(-140, 170))};
      const bool inWood = std::sin(point.x / 19) * std::cos(point.z / 23 + 1) > 0.2 || glm::length(point) < 75;
      if (!inWood || !isClear(point)) continue;
      Entity tree = instance(prefab, group, ++count, point.x, point.z, random.uniform(-180, 180));
      tree.scale = Vec3(std::round(random.uniform(9, 15)) / 10);
      edit_.put(tree);
    }
  }

  Project project_;
  EditBuilder edit_{project_.level, "Showcase"};
  std::map<std::string, Id> assets_;
  std::vector<Path> roads_;
  std::vector<Vec3> taken_;
};

}  // namespace

Result<Project> makeShowcase() { return ShowcaseBuilder().build(); }

}  // namespace grouser
