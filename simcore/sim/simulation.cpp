#include "simcore/sim/simulation.h"

#include "simcore/core/hash.h"
#include "simcore/core/prefetch.h"
#include "simcore/level/edit_builder.h"
#include "simcore/sim/controllers/traffic/navigation.h"
#include "simcore/sim/piles.h"

namespace grouser {
namespace {

constexpr std::size_t batchSize = 16;

auto placeOf(auto& actors, Id id) {
  return std::lower_bound(actors.begin(), actors.end(), id,
                          [](const auto& actor, Id wanted) { return actor->state.id < wanted; });
}

void discardSubtree(EditBuilder& edit, Id top) {
  for (const Id id : edit.level().subtree(top)) edit.discard(id);
}

}  // namespace

Simulation::Simulation(Level level, ModelLibrary models, SimulationOptions options)
    : level_(std::move(level)),
      models_(std::move(models)),
      workers_(options.threads),
      traffic_(compileRoads(level_)),
      supply_(level_, models_, traffic_, options.seed),
      physics_(groundOf(level_, *traffic_.roads())),
      spawner_(level_, models_, physics_, options.seed),
      logsEdits_(options.logsEdits) {
  spawner_.spawnBridges(*traffic_.roads());
  EditBuilder filling(level_, "Traffic");
  for (const auto& [id, place] : spreadPiles(level_, models_)) {
    const Vec3 local = level_.world(level_.entity(id)->parent).unapply(place);
    filling.editEntity(id, [&](Entity& entity) { entity.position = local; });
  }
  for (Entity& car : supply_.fill()) filling.put(std::move(car));
  const Edit cars = filling.finish();
  level_.apply(cars);
  noteEdit(cars);
  for (const auto& [id, entity] : level_.entities()) respawn(id);
  settle(true);
  findCamera();
  moveCamera();
}

const Actor* Simulation::actor(Id id) const {
  const auto place = placeOf(actors_, id);
  return place != actors_.end() && (*place)->state.id == id ? place->get() : nullptr;
}

void Simulation::applyDueEvents() {
  for (; !pending_.empty() && pending_.front().step <= steps_; pending_.pop_front()) {
    const auto& event = pending_.front().event;
    if (const auto* input = std::get_if<Input>(&event)) takeInput(*input);
    if (const auto* edit = std::get_if<Edit>(&event)) apply(*edit);
  }
}

void Simulation::step() {
  applyDueEvents();
  const bool thinks = steps_ % stepsPerDecision == 0;
  if (thinks) think();
  const Input input = inputForPlayer();
  unpublished_.resize(actors_.size());
  const auto drive = [&](std::size_t batch) { driveBatch(batch * batchSize, input); };
  workers_.forEach((actors_.size() + batchSize - 1) / batchSize, std::cref(drive), 2);
  for (const Actor* walker : walkers_) {
    if (!walker->inside) walker->walker().pushBodies();
  }
  physics_.step();
  moveCharacters();
  if (thinks) exchangeTraffic();
  ++steps_;
  settle(false);
  useWeapons(input);
  moveCamera();
}

/// Takes a few actors through as much of the step as needs nothing of the others, so that each is fetched only once.
void Simulation::driveBatch(std::size_t first, const Input& input) {
  const auto batch = std::span(actors_).subspan(first, std::min(batchSize, actors_.size() - first));
  for (const auto& actor : batch) prefetch(&actor->body, sizeof(Actor) - sizeof(Appearance));
  for (const auto& actor : batch) {
    actor->body->prefetch();
    if (actor->driver) actor->driver->prefetch();
    if (actor->controller) prefetch(actor->controller.get());
  }
  std::array<Body*, batchSize> vehicles{};
  std::size_t count = 0;
  for (const auto& actor : batch) {
    if (!actor->body->gear()) continue;
    physics_.prefetch(*(vehicles[count++] = actor->body));
  }
  const Id player = level_.settings().player;
  for (const auto& actor : batch) {
    if (!actor->controller) continue;
    actor->input = actor->state.id == player ? input
                   : actor->driver           ? actor->driver->input()
                                             : Input{.brake = actor->parked ? 1.0 : 0.0};
    actor->controller->drive(actor->input, actor->state);
  }
  physics_.advance(std::span(vehicles).first(count));
  for (std::size_t i = 0; i < batch.size(); ++i) {
    unpublished_[first + i] = !batch[i]->body->gear() || batch[i]->body->isInBullet();
    if (!unpublished_[first + i]) batch[i]->publish();
  }
}

void Simulation::useWeapons(const Input& input) {
  const std::vector<Id> destroyed = weapons_.step(input, seconds());
  if (destroyed.empty()) return;
  EditBuilder edit(level_, "Destroy");
  for (const Id target : destroyed) discardSubtree(edit, target);
  applyOwn(edit.finish());
  settle(true);
}

std::vector<BodyState> Simulation::bodies() const {
  std::vector<BodyState> states;
  for (const auto& moving : actors_) states.push_back(moving->state);
  for (const BodyState& target : weapons_.movingTargets()) states.push_back(target);
  for (const Projectile& projectile : weapons_.projectiles().inFlight()) states.push_back(projectile.state);
  return states;
}

void Simulation::think() {
  drivers_.clear();
  for (const auto& actor : actors_) {
    if (actor->driver && actor->state.id != level_.settings().player) drivers_.push_back(actor->driver.get());
  }
  traffic_.think(drivers_, physics_, seconds(), forEach_);
  report_.reset();
}

void Simulation::exchangeTraffic() {
  const std::vector<TrafficSupply::Arrival> arrivals = supply_.arrivals(physics_, seconds());
  EditBuilder edit(level_, "Traffic");
  for (const Driver* driver : drivers_) {
    if (!driver->hasLeft) continue;
    supply_.noteLeaving(driver->state.id);
    discardSubtree(edit, driver->state.id);
  }
  for (const auto& [vehicle, speed] : arrivals) edit.put(vehicle);
  if (const Edit changes = edit.finish(); !changes.empty()) applyOwn(changes);
  for (const auto& [vehicle, speed] : arrivals) {
    if (!actor(vehicle.id)) continue;
    Body& body = *actor(vehicle.id)->body;
    body.setVelocity(body.axes() * forward * speed, Vec3(0));
    for (Shaft& shaft : body.gear()->shafts) shaft.speed = static_cast<float>(speed);
  }
}

void Simulation::noteEdit(const Edit& edit) {
  if (logsEdits_ && !edit.empty()) editLog_.push_back(edit);
}

void Simulation::applyOwn(const Edit& edit) {
  level_.apply(edit);
  noteEdit(edit);
  for (const Change& change : edit.changes) respawn(change.id);
}

/// Wheels are rested on the ground after the move, not before the next, so that they are drawn where they touch.
void Simulation::settle(bool afterEdit) {
  for (std::size_t i = 0; i < actors_.size(); ++i) {
    if (afterEdit || unpublished_.empty() || unpublished_[i]) actors_[i]->publish();
  }
  physics_.restVehicles(forEach_, afterEdit);
}

void Simulation::apply(const Edit& edit) {
  const Id controlled = level_.settings().player;
  level_.apply(edit);
  // The editor does not know whom the player has changed to.
  for (const Change& change : edit.changes) {
    const auto* before = valueAs<LevelSettings>(change.before);
    if (before && before->player == level_.settings().player && before->player != controlled) control(controlled);
  }
  std::set<Id> touched = level_.touchedBy(edit);
  const bool newRoads = changesRoads(level_, edit);
  const bool sameLanes =
      !newRoads || traffic_.setRoads(compileRoads(level_, traffic_.roads()->land.terrain.get()), seconds());
  const bool newSettings = std::ranges::any_of(
      edit.changes, [](const Change& change) { return change.id == settingsId || change.id == terrainId; });
  noteEdit(edit);
  if (newRoads || newSettings) {
    physics_.setGround(groundOf(level_, *traffic_.roads()));
    spawner_.spawnBridges(*traffic_.roads());
  }
  // Every body holds its layer and its material.
  for (auto entity = level_.entities().begin(); newSettings && entity != level_.entities().end(); ++entity)
    touched.insert(entity->first);
  for (const Id id : touched) respawn(id);
  for (const auto& moving : actors_) {
    if (!moving->driver) continue;
    if (!sameLanes) static_cast<DriverState&>(*moving->driver) = {{}, moving->driver->goal};
    planGoals(*moving->driver, traffic_.network(), level_);
    // A road that has risen under a vehicle takes it along.
    Transform pose = moving->body->pose();
    pose.position.y = physics_.ground().land.groundAt(pose.position).y;
    if (!sameLanes && pose.position.y > moving->state.pose.position.y + 0.1) physics_.move(*moving->body, pose);
  }
  supply_.noteEdit();
  report_.reset();
  settle(true);
  findCamera();
}

/// A body that was moving carries on from where it is, unless the edit moved its entity.
void Simulation::respawn(Id id) {
  std::unique_ptr<Actor> old;
  std::optional<VehicleState> oldVehicle;
  bool wasWalker = false;
  if (actor(id)) {
    const auto place = placeOf(actors_, id);
    old = std::move(*place);
    actors_.erase(place);
    std::erase(walkers_, old.get());
    // Removing it from the physics deletes its body, so read that first.
    if (old->body->vehicle()) oldVehicle = old->body->vehicle()->state();
    wasWalker = old->body->setup().isWalker;
  }
  unpublished_.clear();
  physics_.remove(id);
  weapons_.note(id);
  std::unique_ptr<Actor> fresh = level_.entity(id) ? spawner_.spawn(*level_.entity(id)) : nullptr;
  if (!fresh) return;
  if (old && old->look.world.position == fresh->look.world.position &&
      old->look.world.rotation == fresh->look.world.rotation) {
    physics_.move(*fresh->body, old->state.pose);
    fresh->body->setVelocity(old->state.velocity, old->state.spin);
    if (oldVehicle && fresh->body->vehicle()) fresh->body->vehicle()->carryOver(*oldVehicle);
    fresh->parked = old->parked;
    if (fresh->body->setup().isWalker && id != level_.settings().player) fresh->seat(old->inside);
    if (fresh->body->setup().isWalker && wasWalker)
      fresh->walker().copyStateFrom(static_cast<const WalkerController&>(*old->controller));
    if (fresh->driver && old->driver) fresh->driver->copyStateFrom(*old->driver);
  }
  if (fresh->driver) planGoals(*fresh->driver, traffic_.network(), level_);
  if (fresh->body->setup().isWalker) walkers_.insert(placeOf(walkers_, id), fresh.get());
  actors_.insert(placeOf(actors_, id), std::move(fresh));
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
  snapshot.actors.reserve(actors_.size());
  for (const auto& moving : actors_) snapshot.actors.push_back(moving->snapshot());
  weapons_.publish(snapshot);
  publishPlayer(snapshot);
  return snapshot;
}

std::shared_ptr<const TrafficReport> Simulation::trafficReport() {
  if (report_) return report_;
  TrafficReport report{traffic_.figures()};
  for (const auto& moving : actors_) {
    if (moving->driver && moving.get() != player()) report.drivers.push_back(moving->driver->view);
  }
  return report_ = std::make_shared<const TrafficReport>(std::move(report));
}

void Simulation::adopt(const Level& level, const Snapshot& snapshot) {
  Edit edit = editBetween(level_, level, "Adopt");
  std::erase_if(edit.changes, [](const Change& change) { return !change.concerns<Entity>(); });
  for (const Change& change : edit.changes) {
    if (change.after.index() == 0) supply_.forget(change.id);
  }
  applyOwn(edit);
  for (const auto& moving : actors_) {
    const ActorSnapshot* wanted = snapshot.actor(moving->state.id);
    if (!wanted) continue;
    Body& body = *moving->body;
    physics_.move(body, {wanted->pose.position, wanted->pose.rotation, moving->state.pose.scale});
    body.setVelocity(wanted->velocity, wanted->spin);
    for (std::size_t i = 0; body.gear() && i < body.gear()->shafts.size(); ++i)
      body.gear()->shafts[i].speed = static_cast<float>(wanted->forwardSpeed());
    if (!moving->driver) continue;
    static_cast<DriverState&>(*moving->driver) = {{}, moving->driver->goal};
    planGoals(*moving->driver, traffic_.network(), level_);
  }
  if (snapshot.player.id != level_.settings().player && actor(snapshot.player.id)) control(snapshot.player.id);
  report_.reset();
  settle(true);
}

}  // namespace grouser
