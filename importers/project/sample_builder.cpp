#include "importers/project/sample_builder.h"

#include <functional>

#include "simcore/core/random.h"

namespace grouser {

Result<> SampleBuilder::addAssets(const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    const Result<Id> added = addAsset(edit_, project_.assets, std::string(builtInPrefix) + name + ".fbx");
    if (!added) return failure(added.error());
    assets_[name] = *added;
  }
  return {};
}

Vec3 SampleBuilder::onGround(double x, double z) const {
  return rounded(valueAs<Terrain>(edit_.value(terrainId))->groundAt({x, 0, z}));
}

Id SampleBuilder::addGroup(const std::string& name) {
  Entity group;
  group.name = name;
  return edit_.put(group);
}

Id SampleBuilder::addRoad(const std::string& name, RoadSettings settings, const std::vector<Vec3>& points) {
  if (!roads_) roads_ = addGroup("Roads");
  for (const Vec3& point : points) settings.waypoints.push_back({{}, {}, rounded(point)});
  Entity road;
  road.name = name;
  road.parent = roads_;
  road.edit<RoadSettings>() = std::move(settings);
  return edit_.put(road);
}

void SampleBuilder::addJunction(const std::string& name, JunctionKind kind, double x, double z) {
  Entity junction;
  junction.name = name;
  junction.parent = roads_;
  junction.position = onGround(x, z);
  junction.edit<JunctionSettings>().kind = kind;
  edit_.put(junction);
}

Id SampleBuilder::addPrefab(const std::string& name, Id model, ColliderShape shape) {
  Prefab prefab;
  prefab.name = name;
  prefab.edit<ModelSettings>().asset = model;
  prefab.edit<ColliderSettings>().shape = shape;
  if (valueAs<AssetEntry>(edit_.value(model))->path == sampleTreePath)
    prefab.edit<BreakableSettings>().strength = BreakableSettings::treeStrength;
  return edit_.put(prefab);
}

Entity SampleBuilder::instance(Id prefab, Id group, int number, const Vec3& plot) {
  Entity entity = *valueAs<Prefab>(edit_.value(prefab));
  entity.id = {};
  entity.name += ' ' + std::to_string(number);
  entity.prefab = prefab;
  entity.parent = group;
  entity.position = onGround(plot.x, plot.y);
  entity.rotation.y = std::round(plot.z);
  taken_.push_back(entity.position);
  return entity;
}

void SampleBuilder::addHouses(const std::vector<Vec3>& plots) {
  constexpr std::array tints{0xffffffU, 0xffe9d2U, 0xe4ecf5U, 0xfff6cfU};
  const Id group = addGroup("Houses");
  const Id prefab = addPrefab("House", asset("house"), ColliderShape::Convex);
  int count = 0;
  for (const Vec3& plot : plots) {
    Entity house = instance(prefab, group, ++count, plot);
    house.edit<ModelSettings>().tint = rgb(tints[count % tints.size()]);
    edit_.put(house);
  }
}

void SampleBuilder::addTrees(int count, const Box& area, const std::function<bool(const Vec3&)>& grows) {
  Level soFar = project_.level;
  soFar.apply(edit_.finish());
  const RoadNetwork network = compileRoadNetwork(soFar);
  const Id group = addGroup("Trees");
  const Id prefab = addPrefab("Tree", asset("tree"), ColliderShape::Mesh);
  Random random(7);
  for (int planted = 0; planted < count;) {
    const Vec3 point{std::round(random.uniform(area.low.x, area.high.x)), 0,
                     std::round(random.uniform(area.low.z, area.high.z))};
    const auto isNear = [&](const Vec3& other) { return levelDistance(other, point) < 8; };
    if (!grows(point) || std::ranges::any_of(taken_, isNear) || network.locate(point, Vec3(0), 11)) continue;
    Entity tree = instance(prefab, group, ++planted, {point.x, point.z, random.uniform(-180, 180)});
    tree.scale = Vec3(std::round(random.uniform(9, 15)) / 10);
    edit_.put(tree);
  }
}

void SampleBuilder::setTraffic(int cars, const std::vector<std::pair<std::string, double>>& mix) {
  edit_.editSettings([&](LevelSettings& settings) {
    settings.traffic.cars = cars;
    for (const auto& [name, weight] : mix) settings.traffic.models.push_back({{}, asset(name), weight});
  });
}

Project SampleBuilder::finish() {
  project_.level.apply(edit_.finish());
  return std::move(project_);
}

}  // namespace grouser
