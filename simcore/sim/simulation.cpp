#include "simcore/sim/simulation.h"

#include <cassert>

#include "simcore/core/hash.h"
#include "simcore/level/edit_builder.h"
#include "simcore/sim/piles.h"

namespace grouser {
namespace {

void discardSubtree(EditBuilder& edit, Id top) {
  for (const Id id : edit.level().subtree(top)) edit.discard(id);
}

}  // namespace

Simulation::Simulation(Level&& level, ModelLibrary&& models, const SimulationOptions& options,
                       const TrafficState* traffic)
    : level_(std::move(level)),
      models_(std::move(models)),
      workers_(options.threads),
      traffic_(traffic ? Traffic(*traffic) : Traffic(compileRoads(level_))),
      supply_(level_, models_, traffic_, options.seed),
      physics_(groundOf(level_, *traffic_.roads())),
      actors_(level_, models_, physics_, traffic_, options.seed),
      mission_({level_, models_, actors_, physics_, weapons_, roster_, options.seed}),
      logsEdits_(options.logsEdits) {
  actors_.respawnRoadParts();
}

Simulation::Simulation(Level level, ModelLibrary models, SimulationOptions options)
    : Simulation(std::move(level), std::move(models), options, nullptr) {
  EditBuilder opening(level_, "Mission");
  mission_.begin(opening);
  const Edit opened = opening.finish();
  level_.apply(opened);
  noteEdit(opened);
  EditBuilder filling(level_, "Traffic");
  for (const auto& [id, place] : spreadPiles(level_, models_)) {
    const Vec3 local = level_.world(level_.entity(id)->parent).unapply(place);
    filling.editEntity(id, [&](Entity& entity) { entity.position = local; });
  }
  for (Entity& car : supply_.fill()) filling.put(std::move(car));
  const Edit cars = filling.finish();
  level_.apply(cars);
  noteEdit(cars);
  comingEvents_.clear();
  for (const auto& [id, entity] : level_.entities()) respawn(id);
  mission_.placeBodies();
  updateContacts(true);
  player_.readCameraSettings();
  player_.moveCamera();
}

Simulation::Simulation(Level level, ModelLibrary models, SimulationOptions options, const Checkpoint& checkpoint)
    : Simulation(std::move(level), std::move(models), options, &checkpoint.traffic) {
  steps_ = checkpoint.steps;
  player_.control(checkpoint.player);
  for (const auto& [id, entity] : level_.entities()) actors_.respawn(id), water_.note(id);
  supply_.setState(checkpoint.supply);
  weapons_.setState(checkpoint.weapons);
  weapons_.placeTargets();
  mission_.setState(checkpoint.mission);
  player_.setState(checkpoint.controls);
  hitches_.setState(checkpoint.hitches);
  for (const SavedActor& saved : checkpoint.actors) actors_.restore(saved);
  updateContacts(true);
}

Checkpoint Simulation::checkpoint() const {
  assert(steps_ % stepsPerDecision == 0 && pending_.empty());
  Checkpoint saved{steps_,           level_.settings().player, {},
                   traffic_.state(), supply_.state(),          weapons_.state(),
                   player_.state(),  hitches_.state(),         mission_.state()};
  saved.actors.reserve(actors().size());
  for (const auto& moving : actors()) saved.actors.push_back(moving->save());
  return saved;
}

void Simulation::applyDueEvents() {
  for (; !pending_.empty() && pending_.front().step <= steps_; pending_.pop_front()) {
    const auto& event = pending_.front().event;
    const Id controlled = level_.settings().player;
    if (const auto* input = std::get_if<Input>(&event); input && player_.takeInput(*input)) updateContacts(true);
    if (level_.settings().player != controlled) report_.reset();
    if (const auto* edit = std::get_if<Edit>(&event)) apply(*edit);
  }
}

void Simulation::step() {
  if (std::exchange(contactsAreStale_, false)) updateContacts(true);
  applyDueEvents();
  const bool driversDecide = steps_ % stepsPerDecision == 0;
  mission_.control(seconds(), driversDecide, comingEvents_);
  if (driversDecide) decideForDrivers();
  const Input input = player_.inputForStep();
  water_.step();
  actors_.drive(input, workers_);
  actors_.pushBodies();
  physics_.step(forEach_);
  mission_.watchCollisions(seconds(), comingEvents_);
  actors_.moveWalkers();
  if (driversDecide) exchangeTraffic();
  ++steps_;
  updateContacts(false);
  finishStep(input);
  player_.moveCamera();
  events_.swap(comingEvents_);
  comingEvents_.clear();
}

void Simulation::finishStep(const Input& input) {
  const std::vector<Detonation> detonations = weapons_.step(input, seconds());
  for (const auto& [id, commanded] : actors_.commands()) {
    if (commanded.fire && id != level_.settings().player) weapons_.tryGun(id, seconds());
  }
  mission_.fire(seconds());
  std::ranges::copy(weapons_.projectiles().events(), std::back_inserter(comingEvents_));
  EditBuilder edit(level_, "Mission");
  const bool lostBodies = mission_.finishStep(detonations, {seconds(), comingEvents_, edit});
  const Edit changes = edit.finish();
  if (changes.empty() && !lostBodies) return;
  if (changesRoads(level_, changes)) return apply(changes);
  applyEntityEdit(changes);
  for (const Change& change : changes.changes) {
    if (!valueAs<Entity>(change.after)) supply_.forget(change.id);
  }
  mission_.placeBodies();
  report_.reset();
  updateContacts(true);
}

std::vector<BodyState> Simulation::kinematics() const {
  std::vector<BodyState> states = weapons_.movingTargets();
  mission_.addKinematics(states, seconds());
  // An entity that two systems move, such as a gate that is also a target with waypoints, is listed once.
  std::ranges::stable_sort(states, {}, &BodyState::id);
  states.erase(std::unique(states.begin(), states.end(), [](const auto& a, const auto& b) { return a.id == b.id; }),
               states.end());
  return states;
}

std::vector<BodyState> Simulation::bodies() const {
  std::vector<BodyState> states;
  for (const auto& moving : actors()) states.push_back(moving->state);
  for (const BodyState& target : kinematics()) states.push_back(target);
  for (const Projectile& projectile : weapons_.projectiles().inFlight()) states.push_back(projectile.state);
  return states;
}

void Simulation::decideForDrivers() {
  drivers_.clear();
  for (const auto& actor : actors()) {
    if (actor->driver && actor->isOverridden()) {
      actor->body->role = TrafficRole::None;
      if (!actor->driver->route.legs.empty()) actors_.restartDriver(*actor->driver);
    } else if (actor->driver && !actor->towing && !actor->commanded && actor->state.id != level_.settings().player)
      drivers_.push_back(actor->driver.get());
  }
  traffic_.think(drivers_, physics_, seconds(), forEach_);
  report_.reset();
}

void Simulation::exchangeTraffic() {
  const std::vector<TrafficSupply::Arrival> arrivals = supply_.arrivals(physics_, seconds());
  EditBuilder edit(level_, "Traffic");
  for (const Driver* driver : drivers_) {
    if (!driver->hasLeft) continue;
    std::vector<Id> train;
    for (Id id = driver->state.id; id && id != level_.settings().player; id = hitches_.trailerOf(id))
      train.push_back(id);
    assert(!train.empty());
    supply_.noteLeaving(train);
    for (const Id id : train) discardSubtree(edit, id);
  }
  for (const auto& [vehicle, speed] : arrivals) edit.put(vehicle);
  if (const Edit changes = edit.finish(); !changes.empty()) applyEntityEdit(changes);
  for (const auto& [vehicle, speed] : arrivals) {
    if (!actor(vehicle.id)) continue;
    Body& body = *actor(vehicle.id)->body;
    body.setVelocity(body.axes() * forward * speed, Vec3(0));
    body.gear()->setRolling(speed);
  }
}

void Simulation::noteEdit(const Edit& edit) {
  if (logsEdits_ && !edit.empty()) editLog_.push_back(edit);
  for (const Change& change : edit.changes) {
    const auto* before = valueAs<Entity>(change.before);
    const auto* after = valueAs<Entity>(change.after);
    if (after && !before)
      comingEvents_.push_back({EventKind::Spawned, change.id, {}, level_.world(change.id).position});
    if (!before || after) continue;
    const Actor* leaving = actor(change.id);
    const Vec3 place = leaving ? leaving->state.pose.position : level_.world(before->parent).apply(before->position);
    comingEvents_.push_back({EventKind::Removed, change.id, {}, place});
  }
}

void Simulation::applyEntityEdit(const Edit& edit) {
  level_.apply(edit);
  noteEdit(edit);
  for (const Change& change : edit.changes) respawn(change.id);
}

/// Wheels are rested on the ground after the move, not before the next, so that they are drawn where they touch.
void Simulation::updateContacts(bool all) {
  actors_.publish(all);
  hitches_.update();
  physics_.updateWheelContacts(forEach_, all);
}

void Simulation::apply(const Edit& edit) {
  const Id controlled = level_.settings().player;
  level_.apply(edit);
  // An edit of the settings holds all of them, with the player that was chosen in the editor. Unless it changes that
  // field, keep controlling the actor that the user has switched to during play.
  for (const Change& change : edit.changes) {
    const auto* before = valueAs<LevelSettings>(change.before);
    if (before && before->player == level_.settings().player && before->player != controlled)
      player_.control(controlled);
  }
  std::set<Id> touched = level_.touchedBy(edit);
  const bool newRoads = changesRoads(level_, edit);
  const bool sameLanes =
      !newRoads || traffic_.setRoads(compileRoads(level_, traffic_.roads()->land.terrain.get()), seconds());
  const bool newSettings = std::ranges::any_of(
      edit.changes, [](const Change& change) { return change.id == settingsId || change.id == terrainId; });
  noteEdit(edit);
  if (newRoads || newSettings) {
    water_.note(settingsId);
    physics_.setGround(groundOf(level_, *traffic_.roads()));
    actors_.respawnRoadParts();
  }
  // Every body holds a copy of its layer and its material, so new settings respawn them all.
  for (auto entity = level_.entities().begin(); newSettings && entity != level_.entities().end(); ++entity)
    touched.insert(entity->first);
  for (const Id id : touched) {
    if (!level_.entity(id)) supply_.forget(id);
    respawn(id);
  }
  mission_.placeBodies();
  actors_.replanDrivers(!sameLanes);
  supply_.noteEdit();
  report_.reset();
  updateContacts(true);
  player_.readCameraSettings();
}

void Simulation::respawn(Id id) {
  actors_.respawn(id);
  weapons_.note(id);
  hitches_.note(id);
  water_.note(id);
  mission_.note(id);
}

std::string Simulation::stateHash() const {
  Hash hash;
  for (const BodyState& state : bodies()) {
    hash.add(state.id);
    for (const Vec3& vector : {state.pose.position, state.velocity, state.spin}) hash.add(vector);
    hash.add(state.pose.rotation);
  }
  return hash.hex();
}

Snapshot Simulation::snapshot() const {
  Snapshot snapshot{steps_};
  snapshot.actors.reserve(actors().size());
  for (const auto& moving : actors()) snapshot.actors.push_back(snapshotOf(*moving));
  snapshot.kinematics = kinematics();
  weapons_.publish(snapshot);
  snapshot.mission = mission_.snapshot(seconds());
  for (const Event& event : events_) {
    if (event.kind == EventKind::Fired || event.kind == EventKind::Collided || event.kind == EventKind::Broken ||
        event.kind == EventKind::Exploded || event.kind == EventKind::Destroyed)
      snapshot.events.push_back({event, {snapshot.events.size()}});
  }
  player_.publish(snapshot);
  snapshot.player.hitch = hitches_.actionFor(snapshot.player.id);
  return snapshot;
}

ActorSnapshot Simulation::snapshotOf(const Actor& actor) const {
  ActorSnapshot shot = actor.snapshot();
  hitches_.publish(shot);
  return shot;
}

std::shared_ptr<const TrafficReport> Simulation::trafficReport() {
  if (report_) return report_;
  TrafficReport report{traffic_.figures()};
  for (const auto& moving : actors()) {
    if (moving->driver && moving.get() != player()) report.drivers.push_back(moving->driver->view);
  }
  return report_ = std::make_shared<const TrafficReport>(std::move(report));
}

void Simulation::adopt(const Level& level, const Snapshot& snapshot) {
  Edit edit = editBetween(level_, level, "Adopt");
  std::erase_if(edit.changes, [](const Change& change) { return !change.concerns<Entity>(); });
  for (const Change& change : edit.changes) {
    if (!valueAs<Entity>(change.after)) supply_.forget(change.id);
  }
  applyEntityEdit(edit);
  mission_.placeBodies();
  for (const auto& moving : actors()) {
    const ActorSnapshot* wanted = snapshot.actor(moving->state.id);
    if (!wanted || isWhereRecorded(moving->state, *wanted)) continue;
    Body& body = *moving->body;
    physics_.move(body, {wanted->pose.position, wanted->pose.rotation, moving->state.pose.scale});
    body.setVelocity(wanted->velocity, wanted->spin);
    if (body.gear()) body.gear()->setRolling(wanted->forwardSpeed());
    if (moving->driver) actors_.restartDriver(*moving->driver);
  }
  if (snapshot.player.id != level_.settings().player && actor(snapshot.player.id)) player_.control(snapshot.player.id);
  report_.reset();
  updateContacts(true);
}

}  // namespace grouser
