#include "simcore/sim/mission/mission.h"

#include "simcore/level/mission/mission_level.h"

namespace grouser {

void Mission::begin(EditBuilder& edit) {
  for (const auto& [id, entity] : world_.level.entities()) race_.note(id);
  race_.begin(edit);
  reserves_.begin(edit);
}

void Mission::note(Id id) {
  health_.note(id);
  world_.roster.note(id, health_.isDestroyed(id));
  breakables_.note(id);
  gates_.note(id);
  zones_.note(id);
  gunners_.note(id);
  race_.note(id);
  orders_.note(id);
  reserves_.note(id);
  rules_.note(id);
}

void Mission::placeBodies() {
  gates_.placeAll();
  breakables_.removeFallenPosts();
}

void Mission::control(double seconds, bool driversDecide, std::vector<Event>& events) {
  health_.control(seconds);
  race_.control(seconds);
  if (driversDecide) {
    gunners_.decide(seconds);
    orders_.decide(seconds, events);
  }
  gunners_.control(seconds);
  orders_.control();
  gates_.advance();
}

bool Mission::finishStep(std::span<const Detonation> detonations, const StepEnd& end) {
  for (const Detonation& detonation : detonations) health_.take(detonation, end);
  for (const Detonation& detonation : detonations) breakables_.take(detonation, end);
  breakables_.step(end);
  zones_.step(end);
  const Verdict raceResult = race_.step(end);
  reserves_.step(end);
  rules_.step(end);
  reserves_.endStep();
  // The rules come first, so that a level can give these two endings a meaning of its own.
  rules_.conclude(raceResult, race_.race(), 0, end);
  if (const Id player = world_.level.settings().player; health_.isDestroyed(player))
    rules_.conclude(Verdict::Lost, player, 0, end);
  return breakables_.takeRemoved();
}

bool Mission::mayControl(Id id) const {
  const auto* race = world_.settingsOf<RaceSettings>(race_.race());
  if (health_.isDestroyed(id) || (race && std::ranges::count(race->rivals, id) > 0)) return false;
  // A vehicle under orders is a part of the mission. The player may have had some before it became the player.
  if (world_.settingsOf<OrdersSettings>(id) && id != world_.level.settings().player) return false;
  return !world_.roster.isLiving(id) ||
         !areEnemies(teamOf(world_.level, world_.level.settings().player), teamOf(world_.level, id));
}

void Mission::addKinematics(std::vector<BodyState>& bodies, double seconds) const {
  gates_.addKinematics(bodies);
  breakables_.addKinematics(bodies, seconds);
  gunners_.addKinematics(bodies);
}

MissionSnapshot Mission::snapshot(double seconds) const {
  MissionSnapshot snapshot{.racers = race_.state};
  health_.publish(snapshot, seconds);
  breakables_.publish(snapshot, seconds);
  rules_.publish(snapshot);
  return snapshot;
}

Mission::State Mission::state() const {
  return {health_.state,  breakables_.state, gates_.state,  zones_.state,    collisions_.state,
          gunners_.state, race_.state,       orders_.state, reserves_.state, rules_.state};
}

void Mission::setState(const State& state) {
  health_.state = state.health;
  breakables_.state = state.breakables;
  gates_.state = state.gates;
  zones_.state = state.zones;
  collisions_.state = state.collisions;
  gunners_.state = state.gunners;
  race_.state = state.race;
  orders_.state = state.orders;
  reserves_.state = state.reserves;
  rules_.state = state.rules;
  for (const auto& [id, entity] : world_.level.entities()) note(id);
  placeBodies();
}

}  // namespace grouser
