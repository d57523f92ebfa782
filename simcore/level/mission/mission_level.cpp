#include "simcore/level/mission/mission_level.h"

#include "simcore/level/building_settings.h"
#include "simcore/level/edit_builder.h"
#include "simcore/level/geometry/outline.h"
#include "simcore/level/junction_settings.h"
#include "simcore/level/mission/course_settings.h"
#include "simcore/level/mission/rule_settings.h"

namespace grouser {

std::string teamOf(const Level& level, Id id) {
  for (const Entity* at = level.entity(id); at; at = level.entity(at->parent)) {
    if (const auto* team = at->get<TeamSettings>()) return nameKey(team->name);
  }
  return {};
}

bool isWithin(const Level& level, Id id, Id top) {
  const Entity* at = level.entity(id);
  while (at && at->id != top) at = level.entity(at->parent);
  return at != nullptr;
}

bool canBeSpawned(const Level& level, Id id) {
  return level.entity(id) && std::ranges::none_of(level.subtree(id), [&](Id part) {
           const Entity& entity = *level.entity(part);
           return part == level.settings().player || entity.get<RoadSettings>() || entity.get<JunctionSettings>() ||
                  entity.get<BuildingsSettings>();
         });
}

std::vector<Vec3> routePoints(const Level& level, Id id) {
  const Entity* entity = level.entity(id);
  if (!entity) return {};
  if (!entity->get<RouteSettings>()) return {middleOf(level, id)};
  std::vector<Vec3> points = entity->get<RouteSettings>()->points;
  const Transform world = level.world(id);
  for (Vec3& point : points) point = world.apply(point);
  return points;
}

Vec3 middleOf(const Level& level, Id id) {
  const auto* zone = level.entity(id) ? level.entity(id)->get<ZoneSettings>() : nullptr;
  const bool isDrawn = zone && zone->shape == ZoneShape::Outline;
  return level.world(id).apply(isDrawn ? flat(boundsOf(zone->points).centre()) : Vec3(0));
}

Level withoutMission(Level level) {
  const std::array types{&fieldType<RuleSettings>(), &fieldType<RaceSettings>(), &fieldType<GunnerSettings>(),
                         &fieldType<OrdersSettings>()};
  EditBuilder edit(level, "Leave out the mission");
  for (const auto& [id, entity] : level.entities()) {
    for (const FieldType* type : types) {
      if (entity->find(*type)) edit.editEntity(id, [&](Entity& copy) { copy.put(*type, nullptr); });
    }
  }
  level.apply(edit.finish());
  return level;
}

}  // namespace grouser
