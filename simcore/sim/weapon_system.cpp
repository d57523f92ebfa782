#include "simcore/sim/weapon_system.h"

#include "simcore/level/mission/mission_level.h"
#include "simcore/level/mission/rule_settings.h"
#include "simcore/level/tank_settings.h"

namespace grouser {

void WeaponSystem::note(Id id) {
  const Entity* entity = level_.entity(id);
  if (entity && entity->get<LauncherSettings>()) {
    state_.launchers.try_emplace(id, -infinity);
  } else {
    state_.launchers.erase(id);
  }
  if (entity && entity->get<TargetSettings>()) {
    state_.targets.try_emplace(id);
    state_.scores[id].name = entity->name;
  } else {
    state_.targets.erase(id);
  }
}

const Actor* WeaponSystem::carrierOf(Id id) const {
  for (const Entity* at = level_.entity(id); at; at = level_.entity(at->parent)) {
    if (const Actor* actor = findActor_(at->id)) return actor;
  }
  return nullptr;
}

std::optional<TargetState> WeaponSystem::targetStateOf(Id id) const {
  if (!level_.entity(id)) return {};
  const Appearance look = models_.appearance(level_, *level_.entity(id));
  TargetState mark{look.world, look.model && !look.model->chassis.bounds.empty() ? look.model->chassis.bounds
                                                                                 : Box{Vec3(0), Vec3(0)}};
  if (const Actor* carrier = carrierOf(id)) {
    mark.pose = carrier->state.pose * carrier->look.world.localOf(look.world);
    mark.velocity = carrier->state.velocity;
  } else if (const auto found = state_.targets.find(id); found != state_.targets.end()) {
    mark.pose.position += found->second.offset;
    mark.velocity = found->second.velocity;
  }
  return mark;
}

void WeaponSystem::patrol(Id id, Patrol& patrol) {
  const TargetSettings& settings = *level_.entity(id)->get<TargetSettings>();
  std::vector<Vec3> stops{Vec3(0)};
  stops.insert(stops.end(), settings.waypoints.begin(), settings.waypoints.end());
  stops.emplace_back(0);
  double lap = 0;
  for (std::size_t i = 1; i < stops.size(); ++i) lap += glm::distance(stops[i - 1], stops[i]);
  // A target that is an actor, or is carried by one, follows that body and ignores its waypoints.
  if (lap <= 0 || carrierOf(id)) return void(patrol = {});
  double left = patrol.travelled = std::fmod(patrol.travelled + settings.speed * stepSeconds, lap);
  for (std::size_t i = 1; i < stops.size() && left >= 0; left -= glm::distance(stops[i - 1], stops[i]), ++i) {
    const Vec3 direction = unitOr(stops[i] - stops[i - 1], Vec3(0));
    patrol.offset = stops[i - 1] + direction * left;
    patrol.velocity = direction * settings.speed;
  }
  placeTarget(id);
}

void WeaponSystem::placeTarget(Id id) {
  Body* body = physics_.find(id);
  if (!body) return;
  const TargetState target = *targetStateOf(id);
  body->makeKinematic();
  body->setVelocity(target.velocity, Vec3(0));
  physics_.move(*body, target.pose);
}

void WeaponSystem::placeTargets() {
  for (const BodyState& target : movingTargets()) placeTarget(target.id);
}

Id WeaponSystem::targetOf(Id launcher, const Input& player) const {
  const LauncherSettings& settings = *level_.entity(launcher)->get<LauncherSettings>();
  if (settings.targeting == Targeting::Chosen) return level_.entity(settings.target) ? settings.target : Id();
  const Vec3 from = targetStateOf(launcher)->pose.position;
  const Vec3 sought = settings.targeting == Targeting::Locked ? player.aim.value_or(from) : from;
  const Actor* carrier = carrierOf(launcher);
  Id nearest;
  double least = infinity;
  const auto consider = [&](Id id) {
    const TargetState mark = *targetStateOf(id);
    const bool isOwn = id == launcher || (carrier && carrierOf(id) == carrier);
    if (isOwn || mark.distanceTo(from) > settings.missile.speed * settings.missile.lifetime ||
        mark.distanceTo(sought) >= least)
      return;
    least = mark.distanceTo(sought);
    nearest = id;
  };
  const std::string team = teamOf(level_, launcher);
  for (const auto& [id, state] : state_.targets) {
    if (team.empty() || teamOf(level_, id) != team) consider(id);
  }
  for (const auto& [other, members] : roster_.living()) {
    if (areEnemies(team, other)) std::ranges::for_each(members, consider);
  }
  return nearest;
}

bool WeaponSystem::isManned(Id launcher) const {
  const Entity* at = level_.entity(launcher);
  while (at && !at->get<GunnerSettings>()) at = level_.entity(at->parent);
  return at && at->id != level_.settings().player;
}

void WeaponSystem::tryLauncher(Id id, const Input& player, double seconds) {
  const LauncherSettings& settings = *level_.entity(id)->get<LauncherSettings>();
  const Actor* carrier = carrierOf(id);
  const bool onKey = settings.trigger == Trigger::Key;
  if (isManned(id) || (onKey && carrier && carrier->state.id != level_.settings().player)) return;
  const bool loaded = seconds - state_.launchers[id] > settings.interval - stepSeconds / 2;
  const Id target = loaded || onKey ? targetOf(id, player) : Id();
  if (onKey) state_.lock = target;
  state_.awaitsKey |= onKey;
  if (!loaded || (onKey ? !player.launch : !target)) return;
  const Quat rotation = targetStateOf(id)->pose.rotation;
  tryLaunch(id, target, rotation, rotation * forward, seconds);
}

bool WeaponSystem::tryLaunch(Id launcher, Id target, const Quat& rotation, const Vec3& direction, double seconds) {
  const LauncherSettings& settings = *level_.entity(launcher)->get<LauncherSettings>();
  const Actor* carrier = carrierOf(launcher);
  double& fired = state_.launchers.at(launcher);
  if (seconds - fired <= settings.interval - stepSeconds / 2 || (carrier && carrier->isWreck())) return false;
  fired = seconds;
  const Vec3 muzzle = targetStateOf(launcher)->pose.position + rotation * settings.muzzle;
  state_.projectiles.launch({{{}, {}, {muzzle}, direction * settings.missile.speed},
                             settings.missile,
                             false,
                             {launcher, carrier ? carrier->state.id : launcher},
                             target});
  return true;
}

bool WeaponSystem::isGunLoaded(Id id, const GunSettings& gun, double seconds) const {
  const auto fired = state_.gunsFired.find(id);
  return fired == state_.gunsFired.end() || seconds - fired->second >= gun.reload - stepSeconds / 2;
}

bool WeaponSystem::tryGun(Id id, double seconds) {
  const Actor* tank = findActor_(id);
  const std::optional<Shot> shot = tank && tank->controller ? tank->controller->shot() : std::nullopt;
  if (!shot || tank->isWreck() || !isGunLoaded(id, shot->gun, seconds)) return false;
  state_.gunsFired[id] = seconds;
  const Vec3 muzzle = tank->state.pose.apply(shot->barrel.origin);
  const Vec3 velocity = tank->state.pose.rotation * shot->barrel.direction * shot->gun.muzzleSpeed;
  tank->body->push(-velocity * shot->gun.shellMass.value_or(0), muzzle);
  MissileSettings shell;
  shell.blast = shot->gun.blast;
  state_.projectiles.launch({{{}, {}, {muzzle}, tank->state.velocity + velocity},
                             shell,
                             true,
                             {tank->state.id, tank->state.id},
                             {},
                             shot->length});
  return true;
}

bool WeaponSystem::scoreHit(Id id) {
  if (!state_.targets.contains(id)) return false;
  const int hitPoints = level_.entity(id)->get<TargetSettings>()->hitPoints;
  // An edit may have lowered the hit points below the hits so far.
  return ++state_.scores[id].hits >= hitPoints && hitPoints > 0;
}

std::vector<Detonation> WeaponSystem::step(const Input& player, double seconds) {
  for (auto& [id, state] : state_.targets) patrol(id, state);
  const auto findTarget = [this](Id id) { return targetStateOf(id); };
  std::vector<Detonation> detonations =
      state_.projectiles.step(physics_, findTarget, filterFor(level_.settings(), missileLayer));
  state_.lock = {};
  state_.awaitsKey = false;
  for (const auto& [id, fired] : state_.launchers) tryLauncher(id, player, seconds);
  if (player.fire) tryGun(level_.settings().player, seconds);
  return detonations;
}

std::vector<BodyState> WeaponSystem::movingTargets() const {
  std::vector<BodyState> states;
  for (const auto& [id, state] : state_.targets) {
    if (!level_.entity(id)->get<TargetSettings>()->waypoints.empty() && !carrierOf(id))
      states.push_back({id, BodyKind::Prop, targetStateOf(id)->pose, state.velocity});
  }
  return states;
}

void WeaponSystem::publish(Snapshot& snapshot) const {
  state_.projectiles.publish(snapshot);
  snapshot.player.armed = state_.awaitsKey;
  snapshot.player.lock = state_.lock;
  const auto add = [&](Id id, int hits) {
    const TargetState mark = *targetStateOf(id);
    snapshot.targets.push_back({id, hits, mark.centre() + upward * (mark.bounds.size().y * mark.pose.scale.y / 2)});
  };
  for (const auto& [id, state] : state_.targets) {
    if (const int hits = state_.scores.at(id).hits; hits > 0 || id == state_.lock) add(id, hits);
  }
  if (level_.entity(state_.lock) && !state_.targets.contains(state_.lock)) add(state_.lock, 0);
  std::ranges::sort(snapshot.targets, {}, &TargetSnapshot::id);
}

}  // namespace grouser
