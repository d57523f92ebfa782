#include "simcore/world/simulation.h"

#include "simcore/base/hash.h"
#include "simcore/level/edit_builder.h"
#include "simcore/physics/ground_probe.h"
#include "simcore/physics/vehicle_solving.h"
#include "simcore/world/traffic_fill.h"

namespace grouser {
namespace {

auto placeOf(auto& actors, Id id) {
  return std::lower_bound(actors.begin(), actors.end(), id,
                          [](const auto& actor, Id wanted) { return actor->state.id < wanted; });
}

Input withinRange(Input input) {
  input.throttle = std::clamp(input.throttle, -1.0, 1.0);
  input.steer = std::clamp(input.steer, -1.0, 1.0);
  input.brake = std::clamp(input.brake, 0.0, 1.0);
  return input;
}

}  // namespace

Simulation::Simulation(Level level, ModelLibrary models, SimulationOptions options)
    : level_(std::move(level)),
      models_(std::move(models)),
      workers_(options.threads),
      physics_(groundOf(level_)),
      spawner_(level_, models_, physics_, options.seed),
      lanes_(level_) {
  EditBuilder filling(level_, "Traffic");
  for (Entity& car : fillRoads(level_, models_, lanes_, options.seed)) filling.put(std::move(car));
  level_.apply(filling.finish());
  for (const auto& [id, entity] : level_.entities()) respawn(id);
  probeGrounds();
  announceDrivers();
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
    if (const auto* input = std::get_if<Input>(&event)) {
      if (input->recover && !playerInput_.recover) recoverPlayer();
      playerInput_ = withinRange(*input);
    }
    if (const auto* edit = std::get_if<Edit>(&event)) apply(*edit);
  }
}

void Simulation::step() {
  applyDueEvents();
  const TrafficView view{lanes_, traffic_, physics_, steps_};
  const Id player = level_.settings().player;
  const auto sense = [&](std::size_t i) {
    Actor& actor = *actors_[i];
    actor.input = actor.state.id == player ? playerInput_
                  : actor.driver           ? actor.driver->sense(view, *actor.controller, actor.state)
                                           : Input();
  };
  const auto driveAndSolve = [&](std::size_t i) {
    Actor& actor = *actors_[i];
    if (actor.controller) actor.controller->drive(actor.input, actor.state);
    if (actor.body->gear()) solveWheels(*actor.body);
  };
  workers_.forEach(actors_.size(), std::cref(sense));
  workers_.forEach(actors_.size(), std::cref(driveAndSolve));
  physics_.step();
  ++steps_;
  probeGrounds();
  announceDrivers();
  moveCamera();
}

/// Wheels are rested on the ground after the move, not before the next, so that they are drawn where they touch.
void Simulation::probeGrounds() {
  workers_.forEach(actors_.size(), [this](std::size_t i) {
    actors_[i]->publish();
    if (actors_[i]->body->gear()) probeGround(physics_, *actors_[i]->body);
  });
  physics_.weighSupports();
}

/// It is stood upright and still, on whatever it lay on.
void Simulation::recoverPlayer() {
  if (!player() || !player()->body->gear()) return;
  Body& body = *player()->body;
  const Terrain& terrain = *level_.terrain();
  const VehicleSpec& spec = body.gear()->spec();
  const Vec3 centre = body.centreOfMass();
  Transform pose = player()->look.world;  // Where it began, should it have fallen off the world.
  if (terrain.covers(centre)) {
    const Vec3 ahead = player()->state.ahead();
    const double lowest = centre.y + (body.axes() * body.setup().shape->extreme(-upward * body.axes())).y;
    pose.position = terrain.groundAt(centre);
    pose.position.y = std::max(pose.position.y, lowest) + spec.restHeight + spec.sides[0].wheels[0].droop;
    pose.rotation = standingOn(terrain.normalAt(centre, spec.bounds.size().z / 2), headingOf(ahead));
  }
  body.setPose(pose);
  body.setVelocity(Vec3(0), Vec3(0));
  probeGrounds();
}

void Simulation::announceDrivers() {
  traffic_.reset(lanes_.lanes().size());
  for (const auto& actor : actors_) {
    if (actor->driver && actor->state.id != level_.settings().player)
      actor->driver->announce(lanes_, traffic_, actor->state);
  }
  traffic_.sort();
}

void Simulation::findCamera() {
  cameraSettings_ = {};
  for (const auto& [id, entity] : level_.entities()) {
    if (const auto* settings = entity->get<FollowCameraSettings>()) cameraSettings_ = *settings;
  }
}

void Simulation::moveCamera() {
  const Actor* target = cameraSettings_.target ? actor(cameraSettings_.target) : player();
  if (!target) return camera_.reset();
  camera_.step(cameraSettings_, target->state.pose, target->look.model->chassis.bounds, *level_.terrain());
}

void Simulation::apply(const Edit& edit) {
  level_.apply(edit);
  if (scene_) scene_->update(level_, models_, edit);
  std::set<Id> touched = level_.touchedBy(edit);
  bool lanesStale = false;
  for (const Change& change : edit.changes) {
    for (const Value* value : {&change.before, &change.after}) {
      lanesStale = lanesStale || (valueAs<Entity>(*value) && valueAs<Entity>(*value)->get<RoadSettings>());
    }
    if (change.id != settingsId && change.id != terrainId) continue;
    // Every body holds its layer and its material.
    physics_.setGround(groundOf(level_));
    for (const auto& [id, entity] : level_.entities()) touched.insert(id);
    lanesStale = true;
  }
  for (const Id id : touched) {
    lanesStale = lanesStale || level_.holds(Target::Road, id);
    respawn(id);
  }
  if (lanesStale) {
    lanes_ = LaneGraph(level_);
    for (const auto& actor : actors_) {
      if (actor->driver) actor->driver->forgetRoute();
    }
  }
  probeGrounds();
  announceDrivers();
  findCamera();
}

/// A body that was moving carries on from where it is, unless the edit moved its entity.
void Simulation::respawn(Id id) {
  std::unique_ptr<Actor> old;
  std::vector<Spinner> spinners;
  if (actor(id)) {
    const auto place = placeOf(actors_, id);
    old = std::move(*place);
    actors_.erase(place);
    if (old->body->gear()) spinners = old->body->gear()->solver.spinners;
  }
  physics_.remove(id);
  std::unique_ptr<Actor> fresh = level_.entity(id) ? spawner_.spawn(*level_.entity(id)) : nullptr;
  if (!fresh) return;
  if (old && old->look.world.position == fresh->look.world.position &&
      old->look.world.rotation == fresh->look.world.rotation) {
    fresh->body->setPose(old->state.pose);
    fresh->body->setVelocity(old->state.velocity, old->state.spin);
    RunningGear* gear = fresh->body->gear();
    if (gear && gear->solver.spinners.size() == spinners.size()) gear->solver.spinners = spinners;
    if (fresh->controller && old->controller) fresh->controller->carryOn(*old->controller);
  }
  actors_.insert(placeOf(actors_, id), std::move(fresh));
}

std::string Simulation::stateHash() const {
  Hash hash;
  for (const auto& actor : actors_) {
    const BodyState& state = actor->state;
    hash.add(state.id);
    for (const Vec3& vector : {state.pose.position, state.velocity, state.spin}) hash.add(vector);
    hash.add(state.pose.rotation);
  }
  return hash.hex();
}

Frame Simulation::frame() {
  if (!scene_) scene_.emplace(level_, models_);
  for (const auto& moving : actors_) {
    Instance instance{moving->state.id, moving->look};
    instance.look.world = moving->state.pose;
    if (moving->controller) moving->controller->pose(instance);
    scene_->show(level_, models_, std::move(instance));
    // What hangs below it, and has no body of its own, rides along.
    for (const Id below : level_.subtree(moving->state.id)) {
      if (physics_.find(below)) continue;
      Appearance look = models_.appearance(level_, *level_.entity(below));
      look.world = moving->state.pose * moving->look.world.localOf(look.world);
      if (look.model) scene_->show(level_, models_, {below, std::move(look)});
    }
  }
  Frame frame = scene_->frame(level_);
  frame.step = steps_;
  frame.camera = camera_.view();
  if (player()) frame.player = player()->state;
  if (player() && player()->controller) frame.readout = player()->controller->readout();
  return frame;
}

}  // namespace grouser
