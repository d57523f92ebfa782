#include "simcore/sim/mission/health_system.h"

#include "simcore/level/mission/combat_settings.h"
#include "simcore/sim/physics/queries.h"

namespace grouser {
namespace {

/// `from` is a unit vector in the entity's frame.
double armourToward(const ArmourSettings& armour, const Vec3& from) {
  if (from.y > glm::length(flat(from))) return armour.top;
  if (std::abs(from.x) > std::abs(from.z)) return armour.side;
  return from.z > 0 ? armour.front : armour.rear;
}

}  // namespace

void HealthSystem::note(Id id) { trackComponent<HealthSettings>(world_, state, id, {world_.randomFor(id, 1)}); }

void HealthSystem::control(double seconds) {
  for (const auto& [id, wounds] : state) {
    Actor* actor = wounds.damage > 0 ? world_.actors.find(id) : nullptr;
    if (!actor) continue;
    Overrides& overrides = actor->editOverrides();
    overrides.isWreck = wounds.isDestroyed;
    overrides.turretJammed = seconds < wounds.turretJammedUntil;
    for (int side = 0; side < 2; ++side) overrides.trackStopped[side] = seconds < wounds.trackStoppedUntil[side];
  }
}

Id HealthSystem::bearerOf(Id id) const {
  const Entity* at = world_.level.entity(id);
  while (at && !state.contains(at->id)) at = world_.level.entity(at->parent);
  return at ? at->id : Id();
}

void HealthSystem::take(const Detonation& detonation, const StepEnd& end) {
  constexpr double blastShare = 0.5;
  const Id by = detonation.owners[0];
  const Id struck = bearerOf(detonation.struck);
  if (struck && harm(struck, detonation.blast.damage, -detonation.direction, by, end) > 0)
    cripple(struck, detonation, end);
  if (world_.weapons.scoreHit(detonation.struck) && valueAs<Entity>(end.edit.value(detonation.struck))) {
    end.events.push_back({EventKind::Destroyed, detonation.struck, by, world_.placeOf(detonation.struck)});
    end.removeWithChildren(detonation.struck);
  }

  std::map<Id, std::pair<double, Vec3>> near;  // The greatest strength on any of its bodies, and that body's place.
  const LayerFilter filter = filterFor(world_.level.settings(), missileLayer);
  world_.physics.visitBodies(detonation.bounds(), [&](const Body& body) {
    const Id bearer = bearerOf(body.id);
    if (!bearer || bearer == struck || std::ranges::count(detonation.owners, bearer) > 0) return;
    const double strength = detonation.strengthAt(body) * exposureOf(world_.physics, body, detonation.origin(), filter);
    if (strength > near[bearer].first) near[bearer] = {strength, body.centreOfMass()};
  });
  for (const auto& [id, reached] : near) {
    harm(id, blastShare * reached.first * detonation.blast.damage, unitOr(detonation.place - reached.second, upward),
         by, end);
  }
}

double HealthSystem::harm(Id id, double damage, const Vec3& from, Id by, const StepEnd& end) {
  Wounds& wounds = state.at(id);
  if (wounds.isDestroyed || damage <= 0) return 0;
  const HealthSettings& settings = *world_.settingsOf<HealthSettings>(id);
  const TargetState target = world_.weapons.targetStateOf(id).value();
  const double taken = damage * (1 - armourToward(settings.armour, glm::conjugate(target.pose.rotation) * from));
  wounds.damage += taken;
  // The slack lets five hits of a fifth add up to the whole, in spite of rounding.
  if (wounds.damage < settings.hitPoints * (1 - 1e-9)) return taken;
  wounds.isDestroyed = true;
  world_.roster.note(id, true);
  end.events.push_back({EventKind::Destroyed, id, by, target.pose.position});
  constexpr double largestFireball = 8;
  world_.weapons.showExplosion(target.centre(),
                               std::min(glm::length(target.bounds.size() * target.pose.scale) / 2, largestFireball));
  if (Actor* actor = world_.actors.find(id); actor && actor->body->gear()) {
    actor->editOverrides().isWreck = true;
  } else {
    end.removeWithChildren(id);
  }
  return 0;
}

void HealthSystem::cripple(Id id, const Detonation& detonation, const StepEnd& end) {
  const Actor* actor = world_.actors.find(id);
  if (!actor || !actor->body->gear()) return;
  const HealthSettings& settings = *world_.settingsOf<HealthSettings>(id);
  Wounds& wounds = state.at(id);
  if (wounds.random.uniform() >= settings.criticalChance) return;
  const double until = settings.repairTime > 0 ? end.seconds + settings.repairTime : infinity;
  const VehicleSpec& spec = actor->body->gear()->spec();
  const Vec3 point = glm::conjugate(actor->state.pose.rotation) * (detonation.place - actor->state.pose.position);
  const auto report = [&](EventKind kind) { end.events.push_back({kind, id, detonation.owners[0], detonation.place}); };
  if (point.y > spec.bounds.high.y) {
    if (spec.mounts.empty()) return;
    wounds.turretJammedUntil = until;
    return report(EventKind::TurretJammed);
  }
  for (const TrackSpec& track : spec.tracks) {
    const WheelSpec& wheel = spec.wheels[track.firstWheel];
    if (point.x * wheel.hub.x <= 0 || std::abs(point.x) < std::abs(wheel.planeX()) - wheel.width / 2) continue;
    wounds.trackStoppedUntil[wheel.hub.x < 0] = until;
    return report(EventKind::TrackStopped);
  }
}

std::optional<double> HealthSystem::shareOf(Id id) const {
  if (!state.contains(id)) return {};
  // An edit may lower the hit points below the damage. The entity then lasts until the next hit.
  constexpr double leastShare = 0.001;
  const double left = 1 - state.at(id).damage / world_.settingsOf<HealthSettings>(id)->hitPoints;
  return isDestroyed(id) ? 0 : std::max(left, leastShare);
}

void HealthSystem::publish(MissionSnapshot& snapshot, double seconds) const {
  for (const auto& [id, wounds] : state) {
    // Whole scenery is left out, so that it costs a recording nothing.
    if (wounds.damage == 0 && !world_.roster.isLiving(id) && id != world_.level.settings().player) continue;
    snapshot.health.push_back({id,
                               *shareOf(id),
                               {seconds < wounds.trackStoppedUntil[0], seconds < wounds.trackStoppedUntil[1]},
                               seconds < wounds.turretJammedUntil});
  }
}

}  // namespace grouser
