#include "editor/export/vehicle_export.h"

#include <algorithm>
#include <cmath>

#include "editor/export/gltf_scene.h"
#include "importers/files/files.h"
#include "simcore/frame/track_links.h"
#include "simcore/geometry/track_link.h"
#include "simcore/level/tank_settings.h"
#include "simcore/world/actor.h"

namespace grouser {
namespace {

Json physicsOf(const Entity& entity, const Chassis& chassis, const VehicleSpec& spec, double scale) {
  Json json{{"format", "grouser-vehicle"},
            {"version", 1},
            {"name", entity.name},
            {"kind", spec.belted ? "tracked" : "wheeled"},
            {"mass", spec.mass},
            {"centre_of_mass", toJson(rounded(spec.centreOfMass))},
            {"inertia", toJson(rounded(spec.inertia))}};
  std::array<std::size_t, 2> counted{};
  for (const Wheel& wheel : chassis.wheels) {
    Json entry{{"node", wheelName(chassis, wheel)},
               {"side", choiceName(wheel.side)},
               {"hub", toJson(rounded(wheel.hub * scale))},
               {"radius", wheel.radius * scale},
               {"width", wheel.width * scale}};
    if (wheel.road) {
      const WheelSpec& sprung = spec.sides[indexOf(wheel.side)].wheels[counted[indexOf(wheel.side)]++];
      entry.update({{"rolling_radius", sprung.radius},
                    {"travel", sprung.travel},
                    {"droop", sprung.droop},
                    {"spring", sprung.spring},
                    {"damper", sprung.damper},
                    {"steers", sprung.steers}});
    }
    json[wheel.road ? "wheels" : "upper_wheels"].push_back(entry);
  }
  if (chassis.turretPivot) json["turret_pivot"] = toJson(rounded(*chassis.turretPivot * scale));
  if (chassis.gunPivot) json["gun_pivot"] = toJson(rounded(*chassis.gunPivot * scale));
  for (const Vec3& corner : spec.hull) json["hull"].push_back(toJson(rounded(corner)));
  return json;
}

}  // namespace

Result<> exportVehicle(const Level& level, const ModelLibrary& models, Id id, const std::string& path) {
  const Entity& entity = *level.entity(id);
  const Appearance look = models.appearance(level, entity);
  if (!look.model || (level.assetOf(entity) && !models.find(level, level.assetOf(entity)->id)))
    return failure("its model is missing");
  const Level flatGround;
  PhysicsWorld physics(groundOf(flatGround, *buildRoadscape(flatGround)));
  const std::unique_ptr<Actor> actor = Spawner(level, models, physics, 0).spawn(entity);

  GltfScene scene;
  const double scale = look.world.scale.x;
  const int root = scene.show({id, {look.model, {}, look.tint}}, entity.name, 0, scale);
  const Chassis& chassis = look.model->chassis;
  if (const auto* tank = entity.get<TankSettings>();
      tank && chassis.drivable() && std::ranges::count(chassis.roles, Role::Track, &NodeRole::role) == 0) {
    const std::shared_ptr<const RiggedModel> own = models.link(level, entity);
    Instance links{{}, {own ? own : builtInLink(), {.scale = Vec3(scale)}}};
    links.copies = layLinks({id, look}, tank->track, *links.look.model);
    scene.show(links, "track_links");
  }
  if (!actor || !actor->body->gear())
    return scene.finish().and_then([&](const std::string& bytes) { return writeFile(path, bytes); });
  const Json json = physicsOf(entity, chassis, actor->body->gear()->spec(), scale);
  scene.file.model.nodes[root].extras = GltfFile::valueOf({{"grouser", json}});
  return scene.finish().and_then([&](const std::string& bytes) { return writeFile(path, bytes); }).and_then([&] {
    return writeFile(path.substr(0, path.rfind('.')) + ".vehicle.json", formatJson(json));
  });
}

}  // namespace grouser
