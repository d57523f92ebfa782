#include "editor/export/vehicle_export.h"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "editor/export/gltf_scene.h"
#include "importers/files/files.h"
#include "simcore/core/text.h"
#include "simcore/level/car_settings.h"
#include "simcore/level/geometry/track_link.h"
#include "simcore/level/tank_settings.h"
#include "simcore/sim/actor.h"
#include "simcore/sim/automatic_values.h"
#include "simcore/view/track_links.h"

namespace grouser {
namespace {

/// The skin weights of a track link at `place`. A link under the road wheels is blended between the two nearest wheels
/// by distance. Other links follow joint 0, the skeleton's root.
Influence influenceAt(const Chassis& chassis, Side side, const Vec3& place) {
  std::vector<std::pair<double, std::uint16_t>> near;
  std::uint16_t joint = 0;
  for (const Wheel& wheel : chassis.wheels) {
    joint += wheel.road;
    if (wheel.road && wheel.side == side && place.y < wheel.hub.y && std::abs(place.z - wheel.hub.z) < 4 * wheel.radius)
      near.emplace_back(std::abs(place.z - wheel.hub.z) + 1e-3, joint);
  }
  std::ranges::sort(near);
  if (near.size() < 2) return {{near.empty() ? std::uint16_t{0} : near[0].second}, {1}};
  const auto share = static_cast<float>(near[1].first / (near[0].first + near[1].first));
  return {{near[0].second, near[1].second}, {share, 1 - share}};
}

/// Adds generated track links as one skinned mesh for each side, for a tank whose model has no track.
void addSkinnedLinks(GltfFile& file, int root, const Chassis& chassis, double scale, const Appearance& link,
                     const std::vector<Transform>& copies) {
  std::vector<int> joints{file.addNode("skeleton", root, {})};
  std::vector<Vec3> pivots{Vec3(0)};
  for (const Wheel& wheel : chassis.wheels) {
    if (wheel.road)
      joints.push_back(file.addNode(boneName(chassis, wheel), joints[0], {pivots.emplace_back(wheel.hub * scale)}));
  }
  const int skin = file.addSkin(joints, pivots);
  const ModelParts parts(link);
  for (const Side side : bothSides) {
    tinygltf::Mesh belt;
    belt.name = "track_" + choiceName(side) + "_skin";
    for (const Mesh& piece : parts.parts.empty() ? std::vector<Mesh>() : parts.parts[0].meshes) {
      Mesh mesh;
      for (const Transform& copy : copies) {
        if ((copy.position.x > 0) != (side == Side::Left)) continue;
        for (const auto index : piece.indices) mesh.indices.push_back(index + mesh.vertices.size());
        for (const Vertex& vertex : piece.vertices)
          mesh.vertices.push_back(
              vertex.movedTo(copy.apply(vertex.position) * scale, copy.rotation * Vec3(vertex.normal)));
        mesh.influences.resize(mesh.vertices.size(), influenceAt(chassis, side, copy.position));
      }
      if (!mesh.indices.empty())
        belt.primitives.emplace_back(file.addPrimitive(mesh)).material =
            file.addMaterial(link.model->materials[piece.material]);
    }
    if (belt.primitives.empty()) continue;
    tinygltf::Node& node = file.model.nodes[file.addNode(belt.name, root, {})];
    node.mesh = static_cast<int>(file.model.meshes.size());
    node.skin = skin;
    file.model.meshes.push_back(std::move(belt));
  }
}

/// The drivetrain's figures as JSON. `entity` must have its automatic values filled in.
Json drivetrainOf(const Entity& entity) {
  if (const auto* tank = entity.get<TankSettings>()) {
    return {{"power", tank->realistic.power.value()},
            {"efficiency", tank->realistic.efficiency},
            {"top_speed", tank->topSpeed.value()},
            {"reverse_speed", tank->reverseSpeed.value()}};
  }
  if (const auto* trailer = entity.get<TrailerSettings>())
    return {{"power", 0},
            {"efficiency", 1},
            {"top_speed", 0},
            {"reverse_speed", 0},
            {"brake_torque", trailer->brakeTorque.value()}};
  const CarSettings* car = entity.get<CarSettings>();
  assert(car && "only tanks, trailers and cars have running gear");
  // A car's power is measured at its wheels, so its efficiency is 1.
  return {{"power", car->power.value()},
          {"efficiency", 1},
          {"top_speed", car->topSpeed.value()},
          {"reverse_speed", car->reverseSpeed},
          {"drive", choiceName(car->drive)},
          {"motor_torque", car->motorTorque.value()},
          {"brake_torque", car->brakeTorque.value()},
          {"steering_angle", car->steeringAngle.value()}};
}

Json physicsOf(const Entity& entity, const Chassis& chassis, const VehicleSpec& spec, double scale) {
  Json json{{"format", "grouser-vehicle"},
            {"version", 1},
            {"name", entity.name},
            {"kind", spec.isTracked() ? "tracked" : "wheeled"},
            {"mass", spec.mass},
            {"centre_of_mass", toJson(rounded(spec.centreOfMass))},
            {"inertia", toJson(rounded(spec.inertia))}};
  json.update(drivetrainOf(entity));
  std::size_t roadWheels = 0;
  for (const Wheel& wheel : chassis.wheels) {
    Json entry{{"node", wheelName(chassis, wheel)},
               {"side", choiceName(wheel.side)},
               {"hub", toJson(rounded(wheel.hub * scale))},
               {"radius", wheel.radius * scale},
               {"width", wheel.width * scale}};
    if (wheel.road) {
      const WheelSpec& sprung = spec.wheels[roadWheels++];
      entry.update({{"rolling_radius", sprung.radius},
                    {"travel", sprung.travel},
                    {"droop", sprung.droop},
                    {"spring", sprung.spring},
                    {"damper", sprung.damper},
                    {"steers", sprung.steers && !spec.isTracked()}});
    }
    json[wheel.road ? "wheels" : "upper_wheels"].push_back(entry);
  }
  if (chassis.turrets[0].pivot) json["turret_pivot"] = toJson(rounded(*chassis.turrets[0].pivot * scale));
  if (chassis.turrets[0].gunPivot) json["gun_pivot"] = toJson(rounded(*chassis.turrets[0].gunPivot * scale));
  for (const Vec3& corner : spec.hull) json["hull"].push_back(toJson(rounded(corner)));
  return json;
}

}  // namespace

Result<> exportVehicle(const Level& level, const ModelLibrary& models, Id id, const OutputGuard& guard,
                       const std::string& path) {
  const Entity& entity = *level.entity(id);
  const Appearance look = models.appearance(level, entity);
  if (!look.model && !level.assetOf(entity)) return failure(inQuotes(entity.name) + " has no model");
  if (!look.model || (level.assetOf(entity) && !models.find(level, level.assetOf(entity)->id)))
    return failure("its model is missing");
  const Level flatGround;
  PhysicsWorld physics(groundOf(flatGround, *compileRoads(flatGround)));
  const std::unique_ptr<Actor> actor = Spawner(level, models, physics, 0).spawn(entity);

  GltfScene scene;
  const double scale = look.world.scale.x;
  const int root = scene.show({id, {look.model, {}, look.tint}}, entity.name, 0, scale);
  const Chassis& chassis = look.model->chassis;
  if (const auto* tank = entity.get<TankSettings>();
      tank && chassis.drivable() && std::ranges::count(chassis.roles, Role::Track, &NodeRole::role) == 0) {
    const std::shared_ptr<const RiggedModel> own = models.link(level, entity);
    const Appearance link{own ? own : builtInLink()};
    addSkinnedLinks(scene.file, root, chassis, scale, link, layLinks({id, look}, tank->track, *link.model));
  }
  const auto writeGlb = [&] { return guard.write(path, [&](const ByteSink& sink) { return scene.write(sink); }); };
  if (!actor || !actor->body->gear()) return writeGlb();
  const Json json = physicsOf(withAutomaticValues(level, models, entity), chassis, actor->body->gear()->spec(), scale);
  scene.file.model.nodes[root].extras = GltfFile::valueOf({{"grouser", json}});
  const std::string beside = path.substr(0, path.rfind('.')) + ".vehicle.json";
  const auto aboutBeside = [&](const std::string& cause) { return fileName(beside) + " goes with it, and " + cause; };
  return guard.check(beside).map_error(aboutBeside).and_then(writeGlb).and_then([&] {
    return guard.write(beside, formatJson(json)).map_error(aboutBeside);
  });
}

}  // namespace grouser
