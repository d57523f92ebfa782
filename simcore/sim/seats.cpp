#include "simcore/sim/seats.h"

#include <algorithm>
#include <functional>
#include <optional>

#include "simcore/sim/physics/sweep.h"

namespace grouser {

Actor* nextToControl(const Actors& actors, Id player, const std::function<bool(Id)>& counts) {
  Actor* first = nullptr;
  for (const auto& actor : actors) {
    if (!actor->controller || actor->inside || actor->towing || actor->state.kind == BodyKind::Trailer ||
        actor->state.id == player || !counts(actor->state.id))
      continue;
    if (actor->state.id > player) return actor.get();
    if (!first) first = actor.get();
  }
  return first;
}

Actor* occupantOf(const Actors& actors, Id vehicle) {
  const auto found = std::ranges::find(actors, vehicle, &Actor::inside);
  return vehicle && found != actors.end() ? found->get() : nullptr;
}

Actor* vehicleBeside(const Actors& actors, const Actor& character) {
  double least = 2;  // Metres.
  Actor* nearest = nullptr;
  const Vec3 place = character.body->centreOfMass();
  for (const auto& actor : actors) {
    if (!actor->body->gear() || actor->state.kind == BodyKind::Trailer) continue;
    const Box& bounds = actor->look.model->chassis.bounds;
    const Transform& pose = actor->state.pose;
    const double distance = glm::distance(pose.apply(glm::clamp(pose.unapply(place), bounds.low, bounds.high)), place);
    if (distance >= least || occupantOf(actors, actor->state.id)) continue;
    least = distance;
    nearest = actor.get();
  }
  return nearest;
}

Transform placeToAlight(const Actor& vehicle, const Actor& character, const PhysicsWorld& physics) {
  const CollisionShape& shape = *character.body->setup().shape;
  const Capsule capsule{shape.extreme(leftward).x, 2 * shape.centre().y};
  const SweepFilter filter{character.body->setup().filter, vehicle.body};
  Transform pose{vehicle.body->centreOfMass(), headingRotation(headingOf(vehicle.state.ahead())),
                 character.state.pose.scale};
  const Box own = vehicle.look.model->chassis.bounds.transformed(
      Transform{vehicle.state.pose.position - pose.position, vehicle.state.pose.rotation, vehicle.state.pose.scale}
          .matrix());
  const Vec3 half = vehicle.look.model->chassis.bounds.size() * vehicle.state.pose.scale / 2.0 + (capsule.radius + 0.3);
  for (const Vec3& door : {leftward * half.x, -leftward * half.x, -forward * half.z, forward * half.z}) {
    const Vec3 out = pose.rotation * door;
    if (sweep(physics, capsule, pose.position, out, filter)) continue;
    const Vec3 drop = upward * (own.low.y - 2);
    const std::optional<SweepHit> ground = sweep(physics, capsule, pose.position + out, drop, filter);
    pose.position += out + (ground ? drop * ground->fraction + upward * 0.01 : Vec3(0));
    return pose;
  }
  pose.position.y += own.high.y;
  return pose;
}

Transform placeToRecover(const Actor& actor, const Land& land) {
  const Body& body = *actor.body;
  const Vec3 centre = body.centreOfMass();
  if (!body.gear()) return body.setup().pose;
  Transform pose = actor.look.world;
  if (!land.terrain->covers(centre) || actor.isDrowned) return pose;
  const VehicleSpec& spec = body.gear()->spec();
  const double lowest = body.furthestAlong(-upward).y;
  pose.position = land.groundAt(centre);
  pose.position.y = std::max(pose.position.y, lowest) + spec.restHeight + spec.wheels[0].droop;
  pose.rotation = standingOn(land.normalAt(centre, spec.bounds.size().z / 2), headingOf(actor.state.ahead()));
  return pose;
}

}  // namespace grouser
