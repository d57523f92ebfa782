#include "editor/tools/tool.h"

#include "editor/tools/overlays.h"
#include "simcore/level/weapon_settings.h"

namespace grouser {

namespace {

/// A launcher's line of fire and turning circles, and a target's round.
void addWeaponGuides(Lines& lines, const Entity& entity, const Transform& world) {
  if (const auto* launcher = entity.get<LauncherSettings>()) {
    const Transform muzzle{world.position + world.rotation * launcher->muzzle,
                           world.rotation * glm::angleAxis(pi / 2, forward)};
    const double radius =
        std::min(launcher->missile.speed / std::max(glm::radians(launcher->missile.turnRate), 1e-9), 1000.0);
    for (const double side : {-1, 1}) addCircle(lines, muzzle, upward * (side * radius), radius, roadColour, 1);
    lines.push_back({muzzle.position, muzzle.apply(forward * 3.0), roadColour});
    addChevron(lines, muzzle.apply(forward * 3.0), world.rotation * forward, 0.5, roadColour);
  }
  if (const auto* target = entity.get<TargetSettings>()) {
    Vec3 last = world.position;
    for (const Vec3& offset : target->waypoints) {
      lines.push_back({last, world.position + offset, roadColour});
      addDot(lines, last = world.position + offset, roadColour, 7);
    }
    if (last != world.position) lines.push_back({last, world.position, roadColour});
  }
}

}  // namespace

Frame Tool::frame() const {
  const Level& level = document_.level();
  Frame frame = document_.scene().frame(level);
  for (const Id top : topmost(level, document_.selection())) {
    for (const Id id : level.subtree(top)) {
      addWeaponGuides(frame.lines, *level.entity(id), level.world(id));
      if (const Road* road = frame.roads->network.findRoad(id)) {
        addPath(frame.lines, road->centre, selectionColour);
      } else if (const Instance* instance = document_.scene().scene().find(id)) {
        addBox(frame.lines, instance->look.world, instance->look.model->chassis.bounds, selectionColour);
      }
    }
  }
  for (const WaypointRef& ref : document_.chosenWaypoints())
    addDot(frame.lines, positionOf(level, ref), selectionColour, 14);
  if (const Junction* junction = document_.chosenJunction()) addArmLetters(frame, *junction);
  return frame;
}

Box Tool::focus() const {
  Box box;
  for (const WaypointRef& ref : document_.chosenWaypoints()) box.add(positionOf(document_.level(), ref));
  if (const Junction* junction = document_.chosenJunction()) box.add(junction->centre);
  if (!box.empty()) return box.grown(15);
  for (const Id top : topmost(document_.level(), document_.selection())) {
    for (const Id id : document_.level().subtree(top)) box.add(document_.scene().boundsOf(id));
  }
  return box.empty() ? document_.scene().bounds() : box;
}

}  // namespace grouser
