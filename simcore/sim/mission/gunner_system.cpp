#include "simcore/sim/mission/gunner_system.h"

#include "simcore/level/geometry/outline.h"
#include "simcore/level/mission/combat_settings.h"
#include "simcore/level/mission/mission_level.h"
#include "simcore/sim/controllers/vehicles/vehicle_controller.h"
#include "simcore/sim/physics/queries.h"

namespace grouser {
namespace {

constexpr double launcherTurnRate = glm::radians(90.0);

/// Two independent normal deviates, by the Box-Muller transform.
Vec2 normalPair(Random& random) {
  const double radius = std::sqrt(-2 * std::log(1 - random.uniform()));
  const double angle = random.uniform(0, 2 * pi);
  return radius * Vec2(std::cos(angle), std::sin(angle));
}

/// An aim that is off by small angles sideways and up, as seen from the muzzle.
Vec3 withError(const Vec3& aim, const Vec3& muzzle, const Vec2& error) {
  const Vec3 along = unitOr(aim - muzzle, forward);
  const Vec3 left = unitOr(glm::cross(upward, along), leftward);
  return aim + (left * error.x + glm::cross(along, left) * error.y) * glm::distance(aim, muzzle);
}

Ray worldBarrelOf(const Actor& tank, const Shot& shot) {
  return {tank.state.pose.apply(shot.barrel.origin), tank.state.pose.rotation * shot.barrel.direction};
}

}  // namespace

void GunnerSystem::note(Id id) { trackComponent<GunnerSettings>(world_, state, id, {world_.randomFor(id, 2)}); }

bool GunnerSystem::isOnDuty(Id id) const {
  const Actor* carrier = world_.weapons.carrierOf(id);
  return id != world_.level.settings().player && !(carrier && (carrier->isWreck() || carrier->commanded));
}

bool GunnerSystem::hasReacted(Id id, const Gunner& gunner, double seconds) const {
  return isOnDuty(id) && world_.roster.isLiving(gunner.target) &&
         seconds >= gunner.seenAt + world_.settingsOf<GunnerSettings>(id)->reactionTime;
}

std::optional<Vec3> GunnerSystem::visibleSpot(Id id, Id target) const {
  const TargetState own = *world_.weapons.targetStateOf(id), mark = *world_.weapons.targetStateOf(target);
  const Vec3 eye = own.pose.apply({0, own.bounds.high.y, 0});
  if (mark.distanceTo(eye) > world_.settingsOf<GunnerSettings>(id)->range) return {};
  // The middle of a hull is the best mark. A tank that is hull-down shows only its turret.
  std::array spots{mark.bounds.centre(), mark.bounds.centre() + upward * (0.4 * mark.bounds.size().y)};
  if (const Actor* actor = world_.actors.find(target); actor && actor->body->gear()) {
    const VehicleSpec& spec = actor->body->gear()->spec();
    const Box turret = spec.mounts.empty() ? Box() : boundsOf(spec.mounts[0].hull);
    spots[0] = (spec.bounds.centre() + upward * (0.2 * spec.bounds.size().y)) / mark.pose.scale;
    if (!turret.empty()) spots[1] = turret.centre() / mark.pose.scale;
  }
  const Actor* carrier = world_.weapons.carrierOf(id);
  const auto passes = [&](const Body& body) {
    return isWithin(world_.level, body.id, carrier ? carrier->state.id : id) || isWithin(world_.level, body.id, target);
  };
  const LayerFilter filter = filterFor(world_.level.settings(), missileLayer);
  for (const Vec3& spot : spots) {
    if (firstImpact(world_.physics, eye, mark.pose.apply(spot), filter, passes).share > 1) return spot;
  }
  return {};
}

void GunnerSystem::lookRound(Id id, Gunner& gunner, double seconds) {
  // A look tests only a few lines of sight, so that the cost of a large battle stays even.
  constexpr std::size_t mostLines = 8;
  constexpr double secondsBetweenLooks = 0.3;
  gunner.looksAt = seconds + secondsBetweenLooks;
  const std::string team = teamOf(world_.level, id);
  const Vec3 place = world_.placeOf(id);
  const double range = world_.settingsOf<GunnerSettings>(id)->range;
  std::vector<std::pair<double, Id>> enemies;
  for (const auto& [other, members] : world_.roster.living()) {
    if (!areEnemies(team, other)) continue;
    for (const Id enemy : members) {
      const Actor* actor = world_.actors.find(enemy);
      if (actor && actor->inside) continue;
      const double distance = glm::distance(place, actor ? actor->state.pose.position : world_.placeOf(enemy));
      if (distance < 2 * range) enemies.emplace_back(distance, enemy);
    }
  }
  if (gunner.passed >= enemies.size()) gunner.passed = 0;
  const std::size_t last = std::min(gunner.passed + mostLines, enemies.size());
  std::ranges::partial_sort(enemies, enemies.begin() + static_cast<std::ptrdiff_t>(last));
  for (; gunner.passed < last; ++gunner.passed) {
    const Id enemy = enemies[gunner.passed].second;
    const std::optional<Vec3> spot = visibleSpot(id, enemy);
    if (!spot) continue;
    gunner = {gunner.random, enemy, *spot, seconds, seconds, 0, gunner.error, gunner.turned};
    return;
  }
}

void GunnerSystem::decide(double seconds) {
  for (auto& [id, gunner] : state) {
    const bool keeps = isOnDuty(id) && world_.roster.isLiving(gunner.target) &&
                       areEnemies(teamOf(world_.level, id), teamOf(world_.level, gunner.target));
    const std::optional<Vec3> spot = keeps ? visibleSpot(id, gunner.target) : std::nullopt;
    spot ? void(gunner.spot = *spot) : void(gunner.target = {});
    if (!gunner.target && isOnDuty(id) && seconds >= gunner.looksAt) lookRound(id, gunner, seconds);
    if (gunner.target && !gunner.error)
      gunner.error = normalPair(gunner.random) * glm::radians(world_.settingsOf<GunnerSettings>(id)->spread);
  }
}

Vec3 GunnerSystem::spotOf(const Gunner& gunner) const {
  return world_.weapons.targetStateOf(gunner.target)->pose.apply(gunner.spot);
}

/// The shell keeps its tank's velocity, so the lead is that of the relative motion. A few rounds find the flight time.
Vec3 GunnerSystem::ledAim(const Actor& tank, const Shot& shot, const Gunner& gunner) const {
  const Vec3 spot = spotOf(gunner), muzzle = worldBarrelOf(tank, shot).origin;
  const Vec3 relative = world_.weapons.targetStateOf(gunner.target)->velocity - tank.state.velocity;
  Vec3 aim = spot;
  for (int i = 0; i < 4; ++i) {
    const double speed = shot.gun.muzzleSpeed;
    aim = spot + relative * (glm::distance(raisedForDrop(aim, muzzle, speed), muzzle) / speed);
  }
  return withError(aim, muzzle, gunner.error.value_or(Vec2(0)));
}

void GunnerSystem::control(double seconds) {
  for (auto& [id, gunner] : state) {
    const bool aims = hasReacted(id, gunner, seconds);
    Actor* tank = world_.actors.find(id);
    if (const std::optional<Shot> shot = tank && tank->controller ? tank->controller->shot() : std::nullopt) {
      std::optional<Vec3>& aim = tank->editOverrides().aim;
      aim = aims ? std::optional(ledAim(*tank, *shot, gunner)) : std::nullopt;
      // Otherwise the gun raises itself.
      if (aim && !shot->gun.allowsForDrop)
        aim = raisedForDrop(*aim, worldBarrelOf(*tank, *shot).origin, shot->gun.muzzleSpeed);
    } else if (aims && !world_.weapons.carrierOf(id)) {
      const Transform placed = world_.level.world(id);
      const double wanted = headingOf(glm::conjugate(placed.rotation) * (spotOf(gunner) - placed.position));
      gunner.turned += moveToward(0, wrapAngle(wanted - gunner.turned), launcherTurnRate * stepSeconds);
    }
  }
}

bool GunnerSystem::isClear(Id id, const Vec3& muzzle, const Vec3& velocity, double fall, double seconds) const {
  constexpr double pieceSeconds = 0.15;  // An arc this long strays 3 cm from its chord.
  constexpr double mostPieces = 200;
  const Actor* carrier = world_.weapons.carrierOf(id);
  const auto isOwn = [&](const Body& body) { return body.id == id || (carrier && &body == carrier->body); };
  const auto at = [&](double time) { return muzzle + velocity * time - upward * (fall * time * time / 2); };
  const double pieces = std::clamp(std::ceil(seconds / pieceSeconds), 1.0, mostPieces);
  for (int i = 0; i < pieces; ++i) {
    const Impact impact = firstImpact(world_.physics, at(seconds * i / pieces), at(seconds * (i + 1) / pieces),
                                      filterFor(world_.level.settings(), missileLayer), isOwn);
    if (impact.share > 1) continue;
    // A shot that falls a little short is an honest miss.
    if (!impact.struck) return i + impact.share > pieces / 2;
    return areEnemies(teamOf(world_.level, id), teamOf(world_.level, impact.struck));
  }
  return true;
}

void GunnerSystem::fireGun(const Actor& tank, Gunner& gunner, double seconds) {
  constexpr double leastTolerance = glm::radians(0.03);
  constexpr double toleratedMetres = 0.4;
  const std::optional<Shot> shot = tank.controller->shot();
  if (!shot || !gunner.error || !world_.weapons.isGunLoaded(tank.state.id, shot->gun, seconds)) return;
  const Ray barrel = worldBarrelOf(tank, *shot);
  const Vec3 toAim = raisedForDrop(ledAim(tank, *shot, gunner), barrel.origin, shot->gun.muzzleSpeed) - barrel.origin;
  const double range = glm::length(toAim);
  // The muzzle may reach past a target that is very close, so the angle is taken from the breech.
  const Vec3 fromBreech = unitOr(toAim + barrel.direction * shot->length, forward);
  if (glm::distance(fromBreech, barrel.direction) > std::max(toleratedMetres / (range + shot->length), leastTolerance))
    return;
  const Vec3 velocity = tank.state.velocity + barrel.direction * shot->gun.muzzleSpeed;
  if (isClear(tank.state.id, barrel.origin - barrel.direction * shot->length, velocity, gravity,
              (range + shot->length) / shot->gun.muzzleSpeed))
    world_.weapons.tryGun(tank.state.id, seconds);
  // A blocked shot also draws a new error, since the next may pass.
  gunner.error.reset();
}

void GunnerSystem::fireLaunchers(Id id, Gunner& gunner, double seconds) {
  constexpr double tolerance = glm::radians(5.0);
  for (const Id launcher : world_.level.subtree(id)) {
    const auto* settings = world_.settingsOf<LauncherSettings>(launcher);
    if (!settings || seconds - world_.weapons.state().launchers.at(launcher) < settings->interval - stepSeconds / 2)
      continue;
    const Transform pose = world_.weapons.targetStateOf(launcher)->pose;
    const Quat rotation = pose.rotation * headingRotation(gunner.turned);
    const Vec3 muzzle = pose.position + rotation * settings->muzzle;
    const Vec3 toAim = spotOf(gunner) - muzzle;
    const bool turns = launcher == id && !world_.weapons.carrierOf(id);
    if (turns && std::abs(headingOf(glm::conjugate(rotation) * (spotOf(gunner) - pose.position))) > tolerance) continue;
    const double flight = glm::length(toAim) / settings->missile.speed;
    if (flight > settings->missile.lifetime || !isClear(id, muzzle, toAim / std::max(flight, 1e-9), 0, flight))
      continue;
    const Vec2 error = normalPair(gunner.random) * glm::radians(world_.settingsOf<GunnerSettings>(id)->spread);
    world_.weapons.tryLaunch(launcher, gunner.target, rotation,
                             unitOr(withError(muzzle + toAim, muzzle, error) - muzzle, forward), seconds);
  }
}

void GunnerSystem::fire(double seconds) {
  for (auto& [id, gunner] : state) {
    if (!hasReacted(id, gunner, seconds)) continue;
    if (const Actor* tank = world_.actors.find(id); tank && tank->controller) fireGun(*tank, gunner, seconds);
    fireLaunchers(id, gunner, seconds);
  }
}

void GunnerSystem::addKinematics(std::vector<BodyState>& bodies) const {
  for (const auto& [id, gunner] : state) {
    if (!world_.settingsOf<LauncherSettings>(id) || world_.weapons.carrierOf(id)) continue;
    bodies.push_back({id, BodyKind::Prop, world_.level.world(id) * Transform{Vec3(0), headingRotation(gunner.turned)}});
  }
}

}  // namespace grouser
