#include "editor/tools/gizmos.h"

#include "editor/tools/overlays.h"
#include "simcore/level/mission/combat_settings.h"
#include "simcore/level/mission/mission_level.h"
#include "simcore/level/weapon_settings.h"
#include "simcore/sim/controllers/camera/play_camera.h"
#include "simcore/sim/controllers/character/character_controller.h"
#include "simcore/sim/controllers/character/hands.h"
#include "simcore/sim/mission/gate_system.h"

namespace grouser {
namespace {

/// Draws a launcher's line of fire and its missile's turning circles, and a target's patrol route.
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

/// Draws where a gate stands when it is open, a race's order, and a line to what a vehicle's orders name.
void addMissionGuides(Lines& lines, const Level& level, const ModelLibrary& models, const Entity& entity) {
  const auto addArrow = [&](const Vec3& from, const Vec3& to) {
    lines.push_back({from, to, linkColour});
    addChevron(lines, glm::mix(from, to, 0.5), unitOr(flat(to - from), forward), 2, linkColour);
  };
  if (const auto* gate = entity.get<GateSettings>()) {
    if (const Appearance look = models.appearance(level, entity); look.model)
      addBox(lines, gateMotion(*gate, look, 1) * look.world, look.model->chassis.bounds, roadColour);
  }
  const auto* race = entity.get<RaceSettings>();
  for (std::size_t i = 1; race && i < race->checkpoints.size(); ++i)
    addArrow(middleOf(level, race->checkpoints[i - 1]), middleOf(level, race->checkpoints[i]));
  if (const auto* orders = entity.get<OrdersSettings>()) {
    const bool followsRoute = orders->task == Task::Route || orders->task == Task::Patrol;
    const Id goal = followsRoute                   ? orders->route
                    : orders->task == Task::Chase  ? orders->target
                    : orders->task == Task::Convoy ? orders->leader
                                                   : Id();
    if (const std::vector<Vec3> points = routePoints(level, goal); !points.empty())
      addArrow(level.world(entity.id).position, points[0]);
  }
}

void addCharacterGuides(Lines& lines, CharacterSettings settings, const Appearance& look) {
  const Capsule capsule = sizeCharacter(settings, look);
  const double radius = capsule.radius;
  const Quat facing = headingRotation(headingOf(look.world.rotation * forward));
  const auto ring = [&](double height, Colour colour) {
    addCircle(lines, {look.world.position + upward * height, glm::angleAxis(pi / 2, forward)}, Vec3(0), radius, colour,
              1.5F);
  };
  ring(radius, roadColour);
  ring(capsule.height - radius, roadColour);
  ring(settings.stepHeight, linkColour);
  constexpr int pieces = 24;
  for (const Vec3& across : {facing * leftward, facing * forward}) {
    // Point i of the capsule's outline: a half circle for the lower cap, then one for the upper, each with both ends.
    const auto at = [&](int i) {
      const bool upper = i > pieces / 2;
      const double angle = 2 * pi * (i - (upper ? 1 : 0)) / pieces;
      return look.world.position + across * (radius * std::cos(angle)) +
             upward * ((upper ? capsule.height - radius : radius) - radius * std::sin(angle));
    };
    for (int i = 0; i < pieces + 2; ++i) lines.push_back({at(i), at((i + 1) % (pieces + 2)), roadColour, 1.5F});
  }
  for (const Side side : bothSides) {
    if (!look.model->humanoid || !look.model->humanoid->arms[indexOf(side)]) continue;
    const Ray ray = handRay(settings.hands, *look.model->humanoid->arms[indexOf(side)], side, look.world);
    lines.push_back({ray.origin, ray.at(1), linkColour});
    addDot(lines, ray.at(1), linkColour, 6);
  }
}

void addCameraGuides(Lines& lines, const FollowCameraSettings& settings, const Appearance& target) {
  const Camera view = restingView(settings, target.world, target.model->chassis.bounds);
  const double size = 0.15 * glm::distance(view.eye, view.target);
  const auto corner = [&](int i) {
    return view.eye + view.axes() * Vec3(i % 4 < 2 ? 0.8 : -0.8, (i + 1) % 4 < 2 ? 0.45 : -0.45, -1) * size;
  };
  for (int i = 0; i < 4; ++i) {
    lines.push_back({view.eye, corner(i), roadColour});
    lines.push_back({corner(i), corner(i + 1), roadColour});
  }
  lines.push_back({view.eye, view.target, roadColour, 1});
  addDot(lines, view.target, roadColour, 6);
}

}  // namespace

void addGizmos(Lines& lines, const Level& level, const ModelLibrary& models, const Entity& entity) {
  addWeaponGuides(lines, entity, level.world(entity.id));
  addMissionGuides(lines, level, models, entity);
  if (const auto* character = entity.get<CharacterSettings>()) {
    if (const Appearance look = models.appearance(level, entity); look.model)
      addCharacterGuides(lines, *character, look);
  }
  if (const auto* camera = entity.get<FollowCameraSettings>()) {
    const Entity* target = level.entity(camera->target ? camera->target : level.settings().player);
    if (const Appearance look = target ? models.appearance(level, *target) : Appearance(); look.model)
      addCameraGuides(lines, *camera, look);
  }
}

}  // namespace grouser
