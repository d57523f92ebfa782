#include "tests/support/stage.h"

#include <stdexcept>

#include "simcore/level/field_path.h"
#include "simcore/view/play_scene.h"

namespace grouser {

Edit Stage::change(const std::function<void(EditBuilder&)>& modify) {
  EditBuilder builder(level, "Change");
  modify(builder);
  Edit edit = builder.finish();
  level.apply(edit);
  return edit;
}

void Stage::shapeGround(double side, double cellSize, const std::function<double(double, double)>& height,
                        Id material) {
  const int cells = static_cast<int>(side / cellSize);
  const TerrainLayout layout{{}, {-side / 2, 0, -side / 2}, cellSize, cells, cells, {material}};
  change([&](EditBuilder& edit) {
    edit.put(Terrain::generate(layout, [&](double x, double z) { return TerrainSample{height(x, z)}; }));
  });
}

Id Stage::addAsset(const StandIn& standIn) {
  const std::string name = "stand-in " + std::to_string(assets.models.size());
  assets.models.emplace(name, standIn.model);
  return change([&](EditBuilder& edit) { edit.put(AssetEntry{{}, {}, name, name, standIn.rig}); }).changes[0].id;
}

Id Stage::addVehicle(Id asset, const Vec3& position, double headingDegrees, bool withDriver) {
  Entity entity;
  entity.name = level.asset(asset)->rig.kind == RigKind::Tracked ? "Tank" : "Car";
  const Terrain& terrain = *level.terrain();
  entity.place({terrain.groundAt(position) + upward * position.y,
                standingOn(terrain.normalAt(position, 1.5), glm::radians(headingDegrees))});
  entity.edit<ModelSettings>().asset = asset;
  makeVehicle(entity, level.asset(asset)->rig.kind);
  if (withDriver) entity.edit<DriverSettings>();
  Id id;
  change([&](EditBuilder& edit) {
    id = edit.put(entity);
    if (!withDriver && !level.settings().player)
      edit.editSettings([&](LevelSettings& settings) { settings.player = id; });
  });
  return id;
}

Id Stage::addBlock(const Vec3& position, const Vec3& size, double mass, Shape shape) {
  Entity entity;
  entity.name = "Block";
  entity.position = position;
  entity.edit<BlockSettings>() = {{}, shape, size};
  entity.edit<ColliderSettings>().mass = mass;
  return change([&](EditBuilder& edit) { edit.put(entity); }).changes[0].id;
}

Id Stage::addJunction(const Vec2& place, JunctionKind kind) {
  Entity entity;
  entity.name = "Junction";
  entity.position = {place.x, 0, place.y};
  entity.edit<JunctionSettings>().kind = kind;
  return change([&](EditBuilder& edit) { edit.put(entity); }).changes[0].id;
}

void Stage::addGrid(int count, double block, JunctionKind kind, int lanes) {
  const double half = (count - 1) * block / 2;
  for (int i = 0; i < count; ++i) {
    const double place = i * block - half;
    addRoad({{-half, place}, {half, place}}, twoWay(lanes), "Street " + std::to_string(i + 1));
    addRoad({{place, -half}, {place, half}}, twoWay(lanes), "Avenue " + std::to_string(i + 1));
    for (int k = 0; k < count; ++k) {
      const bool isCorner = i % (count - 1) == 0 && k % (count - 1) == 0;
      if (!isCorner) addJunction({place, k * block - half}, kind);
    }
  }
}

Id Stage::addRoad(const std::vector<Vec2>& points, const RoadSettings& settings, const std::string& name) {
  Entity entity;
  entity.name = name;
  auto& road = entity.edit<RoadSettings>() = settings;
  for (const Vec2& point : points) road.waypoints.push_back({{}, {}, {point.x, 0, point.y}});
  return change([&](EditBuilder& edit) { edit.put(entity); }).changes[0].id;
}

void Stage::link(Id from, Id to, double weight) {
  change([&](EditBuilder& edit) {
    edit.editEntity(from, [&](Entity& road) { road.edit<RoadSettings>().next.push_back({{}, to, weight}); });
  });
}

void Stage::set(const std::string& assignment) {
  change([&](EditBuilder& edit) {
    if (const Result<> done = assignField(edit, assignment); !done) throw std::invalid_argument(done.error());
  });
}

Frame frameOf(Simulation& simulation) {
  Frame frame =
      PlayScene(simulation.level(), simulation.models(), simulation.traffic().roads()).frame(simulation.snapshot());
  frame.traffic = simulation.trafficReport();
  return frame;
}

void drive(Simulation& simulation, double seconds, const Input& input, const std::function<void()>& each) {
  simulation.submit({simulation.steps(), input});
  for (long i = std::lround(seconds * stepsPerSecond); i > 0; --i) {
    simulation.step();
    if (each) each();
  }
}

}  // namespace grouser
