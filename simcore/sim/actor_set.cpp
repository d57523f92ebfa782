#include "simcore/sim/actor_set.h"

#include <cassert>

#include "simcore/core/prefetch.h"
#include "simcore/sim/controllers/traffic/navigation.h"

namespace grouser {
namespace {

/// So many actors' data stays in the cache together.
constexpr std::size_t batchSize = 16;

auto placeOf(auto& actors, Id id) {
  return std::lower_bound(actors.begin(), actors.end(), id,
                          [](const auto& actor, Id wanted) { return actor->state.id < wanted; });
}

/// `player` is null unless the player controls this actor.
Input ownInputOf(const Actor& actor, const Input* player) {
  // A loose trailer's brakes are on, as spring brakes are when the air line is off.
  const bool isTrailer = actor.state.kind == BodyKind::Trailer;
  if (actor.towing) return *actor.towing;
  if (player && !isTrailer) return *player;
  if (actor.commanded) return *actor.commanded;
  if (actor.overrides && actor.overrides->ordered) return *actor.overrides->ordered;
  if (actor.driver) return actor.driver->input();
  return {.brake = actor.parked || isTrailer ? 1.0 : 0.0};
}

Input inputOf(const Actor& actor, const Input* player) {
  Input input = ownInputOf(actor, player);
  if (actor.isDrowned) input = {.brake = input.brake, .aim = input.aim};
  if (!actor.overrides) return input;
  const Overrides& overrides = *actor.overrides;
  if ((overrides.isWreck || overrides.isHeld) && !actor.towing) input = {.brake = 1, .aim = input.aim};
  if (overrides.aim) input.aim = overrides.aim;
  if (overrides.isWreck || overrides.turretJammed) input.aim.reset();
  return input;
}

/// Whether an input could move a vehicle that stands still under `before`.
bool disturbs(const Input& input, const Input& before) {
  constexpr double steeringPlay = 1e-3;  // A driver's steering follows the slightest rocking of its car.
  const auto leversOf = [](const Input& of) {
    return std::tie(of.brake, of.handbrake, of.shiftUp, of.shiftDown, of.towed);
  };
  return input.throttle != 0 || input.aim || std::abs(input.steer - before.steer) > steeringPlay ||
         leversOf(input) != leversOf(before);
}

/// The driveline sets the brakes afresh in each step, so a track that is repaired needs no release.
void lockStoppedTracks(RunningGear& gear, const Overrides& overrides) {
  constexpr double weights = 20;  // Far more than the engine or the ground can pull with.
  const VehicleSpec& spec = gear.spec();
  for (const TrackSpec& track : spec.tracks) {
    const WheelSpec& wheel = spec.wheels[track.firstWheel];
    if (overrides.trackStopped[wheel.hub.x < 0])
      gear.shafts[wheel.shaft].brake = static_cast<float>(weights * spec.mass * gravity);
  }
}

}  // namespace

Actor* ActorSet::find(Id id) const {
  const auto place = std::ranges::lower_bound(ids_, id);
  return place != ids_.end() && *place == id ? actors_[place - ids_.begin()].get() : nullptr;
}

void ActorSet::respawn(Id id) {
  std::unique_ptr<Actor> old;
  SavedActor saved;
  if (find(id)) {
    const auto place = placeOf(actors_, id);
    old = std::move(*place);
    ids_.erase(ids_.begin() + (place - actors_.begin()));
    actors_.erase(place);
    std::erase(walkers_, old.get());
    // Removing it from the physics deletes its body, so read that first.
    if (level_.entity(id)) saved = old->save();
  }
  unpublished_.clear();
  physics_.remove(id);
  spawner_.spawnRow(id, *traffic_.roads());
  std::unique_ptr<Actor> fresh = level_.entity(id) ? spawner_.spawn(*level_.entity(id)) : nullptr;
  if (!fresh) return void(commands_.erase(id));
  if (commands_.contains(id)) fresh->commanded = &commands_[id];
  if (old && old->look.world.position == fresh->look.world.position &&
      old->look.world.rotation == fresh->look.world.rotation) {
    physics_.move(*fresh->body, old->state.pose);
    fresh->body->setVelocity(old->state.velocity, old->state.spin);
    if (saved.vehicle && fresh->body->vehicle()) {
      fresh->body->vehicle()->carryOver(*saved.vehicle);
      fresh->body->poseMounts();
    }
    fresh->parked = old->parked;
    if (fresh->body->setup().isWalker && id != level_.settings().player) fresh->seat(old->inside);
    if (fresh->body->setup().isWalker && saved.walker.has_value()) fresh->walker().restore(saved.walker);
    if (fresh->driver && saved.driver) {
      const DriverSettings& before = old->driver->settings;
      const DriverSettings& now = fresh->driver->settings;
      fresh->driver->restore(*saved.driver);
      if (now.route != before.route || now.destination != before.destination) fresh->driver->goal = 0;
    }
  }
  if (fresh->driver) planGoals(*fresh->driver, traffic_.network(), level_);
  if (fresh->body->setup().isWalker) walkers_.insert(placeOf(walkers_, id), fresh.get());
  ids_.insert(std::ranges::lower_bound(ids_, id), id);
  actors_.insert(placeOf(actors_, id), std::move(fresh));
}

void ActorSet::restore(const SavedActor& saved) {
  Actor* actor = find(saved.id);
  // A model that was missing at the time may have been found since, so the actor may be of another kind now.
  if (!actor) return;
  physics_.restore(*actor->body, saved.body);
  if (saved.vehicle && actor->body->vehicle()) actor->body->vehicle()->setState(*saved.vehicle);
  actor->body->poseMounts();
  if (saved.driver && actor->driver) actor->driver->restore(*saved.driver);
  if (saved.walker.has_value()) actor->walker().restore(saved.walker);
  actor->seat(saved.inside);
  actor->parked = saved.parked;
  actor->input = saved.input;
}

void ActorSet::restartDriver(Driver& driver) const {
  static_cast<DriverState&>(driver) = {{}, driver.goal};
  planGoals(driver, traffic_.network(), level_);
}

void ActorSet::command(Id id, const std::optional<Input>& input) {
  Actor* actor = find(id);
  assert(actor && actor->controller);
  if (input.has_value() == (actor->commanded == nullptr) && actor->driver) {
    actor->body->role = TrafficRole::None;
    restartDriver(*actor->driver);
  }
  actor->commanded = input ? &(commands_[id] = *input) : nullptr;
  if (!input) commands_.erase(id);
}

void ActorSet::replanDrivers(bool lanesChanged) {
  for (const auto& moving : actors_) {
    if (!moving->driver) continue;
    if (!lanesChanged) {
      planGoals(*moving->driver, traffic_.network(), level_);
      continue;
    }
    restartDriver(*moving->driver);
    // A road that has risen under a vehicle lifts it too.
    Transform pose = moving->body->pose();
    pose.position.y = physics_.ground().land.groundAt(pose.position).y;
    if (pose.position.y > moving->state.pose.position.y + 0.1) physics_.move(*moving->body, pose);
  }
}

void ActorSet::drive(const Input& playerInput, Workers& workers) {
  unpublished_.resize(actors_.size());
  const auto driveOne = [&](std::size_t batch) { driveBatch(batch * batchSize, playerInput); };
  workers.forEach((actors_.size() + batchSize - 1) / batchSize, std::cref(driveOne), 2);
}

/// Takes a few actors through all of the step that involves no other actor, so that their data is fetched only once.
void ActorSet::driveBatch(std::size_t first, const Input& playerInput) {
  const auto batch = std::span(actors_).subspan(first, std::min(batchSize, actors_.size() - first));
  for (const auto& actor : batch) prefetch(&actor->body, sizeof(Actor) - sizeof(Appearance));
  for (const auto& actor : batch) {
    actor->body->prefetch();
    if (actor->driver) actor->driver->prefetch();
    if (actor->controller) prefetch(actor->controller.get());
  }
  for (const auto& actor : batch) {
    if (actor->body->gear() && !actor->body->isAsleep()) physics_.prefetch(*actor->body);
  }
  std::array<Body*, batchSize> vehicles{};
  std::size_t count = 0;
  const Id player = level_.settings().player;
  for (const auto& actor : batch) {
    if (!actor->controller) continue;
    Body& body = *actor->body;
    const Input input = inputOf(*actor, actor->state.id == player ? &playerInput : nullptr);
    if (disturbs(input, actor->input)) body.wake();
    if (body.isAsleep()) continue;
    actor->controller->drive(actor->input = input, actor->state);
    if (!body.gear()) continue;
    if (actor->overrides) lockStoppedTracks(*body.gear(), *actor->overrides);
    vehicles[count++] = &body;
  }
  physics_.advance(std::span(vehicles).first(count));
  for (std::size_t i = 0; i < batch.size(); ++i) {
    unpublished_[first + i] = !batch[i]->body->gear() || batch[i]->body->isInBullet();
    if (!unpublished_[first + i]) batch[i]->publish();
  }
}

void ActorSet::pushBodies() {
  for (const Actor* character : walkers_) {
    if (!character->inside) character->walker().pushBodies();
  }
}

void ActorSet::moveWalkers() {
  for (Actor* moving : walkers_) {
    if (const Actor* vehicle = find(moving->inside)) {
      physics_.move(*moving->body, vehicle->body->pose());
      moving->body->setVelocity(vehicle->body->velocity(), Vec3(0));
      continue;
    }
    moving->seat({});  // Its vehicle may be gone.
    moving->walker().moveBody();
  }
}

void ActorSet::publish(bool all) {
  assert(unpublished_.empty() || unpublished_.size() == actors_.size());
  for (std::size_t i = 0; i < actors_.size(); ++i) {
    if (all || unpublished_.empty() || unpublished_[i]) actors_[i]->publish();
  }
}

}  // namespace grouser
