#include "simcore/sim/weapon_system.h"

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
  for (const auto& [id, state] : state_.targets) {
    const TargetState mark = *targetStateOf(id);
    const bool isOwn = id == launcher || (carrier && carrierOf(id) == carrier);
    if (isOwn || mark.distanceTo(from) > settings.missile.speed * settings.missile.lifetime ||
        mark.distanceTo(sought) >= least)
      continue;
    least = mark.distanceTo(sought);
    nearest = id;
  }
  return nearest;
}

void WeaponSystem::tryLauncher(Id id, const Input& player, double seconds) {
  const LauncherSettings& settings = *level_.entity(id)->get<LauncherSettings>();
  const Actor* carrier = carrierOf(id);
  const bool onKey = settings.trigger == Trigger::Key;
  if (onKey && carrier && carrier->state.id != level_.settings().player) return;
  const bool loaded = seconds - state_.launchers[id] > settings.interval - stepSeconds / 2;
  const Id target = loaded || onKey ? targetOf(id, player) : Id();
  if (onKey) state_.lock = target;
  state_.awaitsKey |= onKey;
  if (!loaded || (onKey ? !player.launch : !target)) return;
  state_.launchers[id] = seconds;
  const Transform pose = targetStateOf(id)->pose;
  const BodyState state{
      {}, {}, {pose.position + pose.rotation * settings.muzzle}, pose.rotation * forward * settings.missile.speed};
  state_.projectiles.launch({state, settings.missile, false, {id, carrier ? carrier->state.id : id}, target});
}

void WeaponSystem::tryGun(Id id, double seconds) {
  const Actor* tank = findActor_(id);
  const std::optional<Shot> shot = tank && tank->controller ? tank->controller->shot() : std::nullopt;
  if (!shot) return;
  double& fired = state_.gunsFired.try_emplace(tank->state.id, -infinity).first->second;
  if (seconds - fired < shot->gun.reload - stepSeconds / 2) return;
  fired = seconds;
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
}

std::vector<Id> WeaponSystem::step(const Input& player, double seconds) {
  for (auto& [id, state] : state_.targets) patrol(id, state);
  std::vector<Id> destroyed;
  const auto findTarget = [this](Id id) { return targetStateOf(id); };
  for (const Id id : state_.projectiles.step(physics_, findTarget, filterFor(level_.settings(), missileLayer))) {
    if (!state_.targets.contains(id)) continue;
    const int hits = ++state_.scores[id].hits;
    const int hitPoints = level_.entity(id)->get<TargetSettings>()->hitPoints;
    // An edit may have lowered the hit points below the hits so far.
    if (hitPoints > 0 && hits >= hitPoints && std::ranges::count(destroyed, id) == 0) destroyed.push_back(id);
  }
  state_.lock = {};
  state_.awaitsKey = false;
  for (const auto& [id, fired] : state_.launchers) tryLauncher(id, player, seconds);
  if (player.fire) tryGun(level_.settings().player, seconds);
  return destroyed;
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
  snapshot.movingTargets = movingTargets();
  snapshot.player.armed = state_.awaitsKey;
  snapshot.player.lock = state_.lock;
  for (const auto& [id, state] : state_.targets) {
    const int hits = state_.scores.at(id).hits;
    if (hits == 0 && id != state_.lock) continue;
    const TargetState mark = *targetStateOf(id);
    snapshot.targets.push_back({id, hits, mark.centre() + upward * (mark.bounds.size().y * mark.pose.scale.y / 2)});
  }
}

}  // namespace grouser
