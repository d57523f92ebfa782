// The C functions that drive a vehicle on a game's own ground.
#include <map>

#include <glm/gtc/type_ptr.hpp>

#include "app/capi/shape.h"
#include "app/capi/vehicle.h"
#include "simcore/level/tank_settings.h"
#include "simcore/sim/controllers/vehicles/vehicle_controller.h"
#include "simcore/sim/hitch_placement.h"

using namespace grouser;
using namespace grouser::capi;

namespace {

Result<> checkStepLength(double seconds) {
  if (seconds >= 1e-6 && seconds <= 0.1) return {};
  return failure("a step must last from 0.000001 to 0.1 seconds");
}

RigidState rigidStateOf(const grouser_vehicle& vehicle, const BodyState& state) {
  return {state.pose.apply(vehicle.sized.spec.centreOfMass), state.pose.rotation, state.velocity, state.spin};
}

grouser_impulse impulseOf(const Impulse& impulse) {
  grouser_impulse given{};
  store(impulse.linear, given.linear);
  store(impulse.angular, given.angular);
  return given;
}

/// The moving bodies under one vehicle, each with the ground that takes its impulse. A map keeps their addresses.
using Movers = std::map<std::uint64_t, std::pair<MovingGround, grouser_ground*>>;

/// A loose body is taken to be at rest on something else, so its velocity gains no gravity in the step.
Result<MovingGround*> moverOf(grouser_ground& ground, Movers& movers) {
  if (!ground.body) return nullptr;
  const auto [entry, isNew] = movers.try_emplace(ground.body, MovingGround(), &ground);
  MovingGround& mover = entry->second.first;
  if (!isNew) return &mover;
  mover.id = {ground.body};
  mover.state = {.centre = vectorFrom(ground.centre_of_mass),
                 .velocity = vectorFrom(ground.velocity),
                 .spin = vectorFrom(ground.spin)};
  mover.inverseMass = ground.inverse_mass;
  mover.inverseInertia = glm::make_mat3(ground.inverse_inertia);
  const Mat3& inertia = mover.inverseInertia;
  const std::array numbers{mover.state.centre, mover.state.velocity, mover.state.spin, Vec3(mover.inverseMass, 0, 0),
                           inertia[0],         inertia[1],           inertia[2]};
  if (!std::ranges::all_of(numbers, isSound) || mover.inverseMass < 0)
    return failure("a moving ground has a negative mass, or a figure that is too large or not a number");
  return &mover;
}

/// Adds the triangles of one collider that reach into a box in the world.
Result<> gatherGround(grouser_ground& ground, const Box& reach, const Vec3& middleOfHull, Movers& movers,
                      std::vector<GroundTriangle>& triangles) {
  constexpr double mostGrip = 100;
  if (!ground.shape) return nullArgument();
  const Result<Transform> placing = transformFrom(ground.transform);
  if (!placing) return failure(placing.error());
  const Result<MovingGround*> mover = moverOf(ground, movers);
  if (!mover) return failure(mover.error());
  const double grip = ground.surface.grip;
  const double resistance = ground.surface.rolling_resistance;
  if (!std::isfinite(grip + resistance) || std::min(grip, resistance) < 0 || std::max(grip, resistance) > mostGrip)
    return failure("a surface's grip and rolling resistance must be from 0 to 100");
  const Mat4 toWorld = placing->matrix();
  const bool isMirrored = glm::determinant(toWorld) < 0;
  ground.shape->visit(reach.transformed(glm::inverse(toWorld)), [&](Face face) {
    for (Vec3& corner : face) corner = transformPoint(toWorld, corner);
    const Vec3 normal = glm::cross(face[1] - face[0], face[2] - face[0]);
    // A mesh may be wound either way. Terrain is turned to face up, and any other mesh toward the vehicle.
    const bool facesAway = ground.shape->isConvex() ? isMirrored
                           : ground.is_terrain      ? normal.y < 0
                                                    : glm::dot(normal, face[0] - middleOfHull) > 0;
    if (facesAway) std::swap(face[1], face[2]);
    const bool isTerrain = ground.is_terrain && (facesAway ? -normal.y : normal.y) > 0;
    triangles.push_back({face, {static_cast<float>(grip), static_cast<float>(resistance)}, isTerrain, *mover});
  });
  return {};
}

Result<TrainMember> readMember(grouser_member& given, double seconds, Movers& movers) {
  if (!given.vehicle || (!given.ground && given.ground_count > 0)) return nullArgument();
  grouser_vehicle& own = *given.vehicle;
  const Result<BodyState> state = stateFrom(given.motion);
  if (!state) return failure(state.error());
  const RigidState body = rigidStateOf(own, *state);
  const Box reach = reachOf(own.vehicle, body, seconds);
  own.triangles.clear();
  for (grouser_ground& ground : std::span(given.ground, given.ground_count)) {
    if (auto done =
            gatherGround(ground, reach, state->pose.apply(own.sized.spec.bounds.centre()), movers, own.triangles);
        !done)
      return failure(done.error());
  }
  const auto* tank = own.sized.entity.get<TankSettings>();
  VehicleInput input = vehicleInputOf(own.input, own.vehicle, state->pose, tank ? &tank->gun : nullptr);
  // A loose trailer's brakes are on, as spring brakes are when the air line is off.
  if (own.sized.kind == BodyKind::Trailer) input.brake = 1;
  return TrainMember{&own.vehicle, input, body, own.triangles, &own.hitch};
}

Result<> checkTrain(std::span<const grouser_member> train) {
  for (const grouser_member& member : train) {
    if (std::ranges::count(train, member.vehicle, &grouser_member::vehicle) > 1)
      return failure("a vehicle is in the train twice");
  }
  return {};
}

}  // namespace

int grouser_vehicle_set_control(grouser_vehicle* vehicle, const char* control, double value) {
  return guarded([&]() -> Result<> {
    if (!vehicle) return nullArgument();
    return setControl(vehicle->input, control, value);
  });
}

int grouser_vehicle_set_speed(grouser_vehicle* vehicle, double speed) {
  return guarded([&]() -> Result<> {
    if (!vehicle) return nullArgument();
    if (!isSound(forward * speed)) return failure("the speed is too large or not a number");
    vehicle->vehicle.gear().setRolling(speed);
    return {};
  });
}

int grouser_vehicle_reach(const grouser_vehicle* vehicle, const grouser_motion* motion, double seconds, double low[3],
                          double high[3]) {
  return guarded([&]() -> Result<> {
    if (anyNull(vehicle, motion, low, high)) return nullArgument();
    return checkStepLength(seconds).and_then([&] { return stateFrom(*motion); }).map([&](const BodyState& state) {
      const Box reach = reachOf(vehicle->vehicle, rigidStateOf(*vehicle, state), seconds);
      store(reach.low, low);
      store(reach.high, high);
    });
  });
}

int grouser_vehicle_trailer_place(const grouser_vehicle* tower, const grouser_vehicle* trailer, double position[3]) {
  return guarded([&]() -> Result<> {
    if (anyNull(tower, trailer, position)) return nullArgument();
    store(poseOnHitch(tower->sized.spec, {}, trailer->sized.spec, {}).position, position);
    return {};
  });
}

int grouser_vehicle_step(grouser_member* train, size_t count, double seconds, double gravity) {
  return guarded([&]() -> Result<> {
    constexpr std::size_t longestTrain = 64;
    constexpr double mostGravity = 1000;
    if (!train) return nullArgument();
    if (count == 0 || count > longestTrain) return failure("a train has from 1 to 64 members");
    if (!(std::abs(gravity) <= mostGravity)) return failure("gravity must be from -1,000 to 1,000");
    if (auto done = checkStepLength(seconds).and_then([&] { return checkTrain({train, count}); }); !done) return done;
    std::vector<Movers> movers(count);
    std::vector<TrainMember> members;
    for (size_t i = 0; i < count; ++i) {
      const Result<TrainMember> member = readMember(train[i], seconds, movers[i]);
      if (!member) return failure(member.error());
      members.push_back(*member);
    }
    train[0].vehicle->solver.step(members, {seconds, gravity});
    for (size_t i = 0; i < count; ++i) {
      grouser_member& given = train[i];
      given.impulse = impulseOf(members[i].impulse);
      given.vehicle->state = stateFrom(given.motion).value();
      given.vehicle->towPoint = members[i].towPoint;
      for (grouser_ground& ground : std::span(given.ground, given.ground_count)) ground.impulse = {};
      for (const auto& [body, mover] : movers[i]) mover.second->impulse = impulseOf(mover.first.impulse);
    }
    return {};
  });
}

const grouser_actor* grouser_vehicle_look(grouser_vehicle* vehicle) {
  return guarded([&]() -> Result<const grouser_actor*> {
    if (!vehicle) return nullArgument();
    const Level& level = vehicle->baked.level;
    grouser_actor& actor = vehicle->looked = {{vehicle->state}, level.entities().at(vehicle->id)};
    actor.look = vehicle->baked.models.appearance(level, *actor.entity);
    actor.shot.id = vehicle->id;
    actor.shot.kind = vehicle->sized.kind;
    publishVehicle(vehicle->vehicle, actor.shot);
    // The tower has no id here. Any id marks the vehicle as towed.
    actor.shot.towedBy = vehicle->towPoint ? vehicle->id : Id();
    actor.shot.towPoint = vehicle->towPoint.value_or(Vec3(0));
    return &actor;
  });
}
