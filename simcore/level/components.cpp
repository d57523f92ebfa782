#include "simcore/level/components.h"

#include "simcore/level/building_settings.h"
#include "simcore/level/camera_settings.h"
#include "simcore/level/car_settings.h"
#include "simcore/level/character_settings.h"
#include "simcore/level/driver_settings.h"
#include "simcore/level/junction_settings.h"
#include "simcore/level/light_settings.h"
#include "simcore/level/mission/course_settings.h"
#include "simcore/level/mission/rule_settings.h"
#include "simcore/level/road_settings.h"
#include "simcore/level/row_settings.h"
#include "simcore/level/scenery_settings.h"
#include "simcore/level/tank_settings.h"
#include "simcore/level/water_settings.h"
#include "simcore/level/weapon_settings.h"

namespace grouser {

const std::vector<ComponentType>& componentTypes() {
  static const std::vector<ComponentType> types{
      {"model", &fieldType<ModelSettings>(), "Shows an imported model."},
      {"block", &fieldType<BlockSettings>(), "Shows a plain shape."},
      {"buildings", &fieldType<BuildingsSettings>(), "Shows outlines drawn up into buildings."},
      {"collider", &fieldType<ColliderSettings>(), "Makes a model or a block solid."},
      {"tank", &fieldType<TankSettings>(), "Drives a rigged model on its tracks."},
      {"car", &fieldType<CarSettings>(), "Drives a rigged model on its wheels."},
      {"trailer", &fieldType<TrailerSettings>(), "Rolls on its wheels behind another vehicle."},
      {"character", &fieldType<CharacterSettings>(), "Walks, jumps and pushes."},
      {"driver", &fieldType<DriverSettings>(), "Steers the entity's vehicle along the roads."},
      {"road", &fieldType<RoadSettings>(), "One segment of road."},
      {"junction", &fieldType<JunctionSettings>(), "The settings of a place where roads meet."},
      {"launcher", &fieldType<LauncherSettings>(), "Fires homing missiles."},
      {"target", &fieldType<TargetSettings>(), "Draws missiles, and counts their hits."},
      {"follow_camera", &fieldType<FollowCameraSettings>(), "The view during play."},
      {"water", &fieldType<WaterSettings>(), "A lake or a river, wherever the terrain is below its surface."},
      {"row", &fieldType<RowSettings>(), "A fence, a wall, lamps or copies of a model, along a line or a road."},
      {"light", &fieldType<LightSettings>(), "Lights what is near it."},
      {"breakable", &fieldType<BreakableSettings>(), "Lets a fixed collider give way to a hard enough blow."},
      {"gate", &fieldType<GateSettings>(), "Swings or slides open when a rule says so."},
      {"team", &fieldType<TeamSettings>(), "Puts the entity and its children on a side."},
      {"health", &fieldType<HealthSettings>(), "Takes damage. A vehicle becomes a wreck, and anything else vanishes."},
      {"gunner", &fieldType<GunnerSettings>(), "Fires the entity's gun and launchers at its team's enemies."},
      {"orders", &fieldType<OrdersSettings>(), "Drives the entity's vehicle across country."},
      {"route", &fieldType<RouteSettings>(), "A line across country for vehicles to follow."},
      {"zone", &fieldType<ZoneSettings>(), "Notices who enters and leaves."},
      {"rule", &fieldType<RuleSettings>(), "Does something when something happens."},
      {"race", &fieldType<RaceSettings>(), "Times the player and the rivals through checkpoints."},
  };
  return types;
}

const ComponentType* findComponentType(std::string_view key) {
  for (const ComponentType& type : componentTypes()) {
    if (type.key == key) return &type;
  }
  return nullptr;
}

}  // namespace grouser
