#include "simcore/vehicle/vehicle_step.h"

#include <cassert>

namespace grouser {

// Here `vector * axes_` takes a vector from the world's axes into the vehicle's, and `axes_ * vector` takes it back.

Box reachOf(const Vehicle& vehicle, const RigidState& body, double seconds) {
  // The margin covers what gravity and the air add to the velocity within the step.
  const Box& own = vehicle.gear().layout().reach;
  const double margin = (glm::length(body.spin) * glm::length(own.size()) + 4 * standardGravity * seconds) * seconds;
  Box reach = own.transformed(Transform{body.centre, body.rotation}.matrix());
  reach.add(Box{reach.low + body.velocity * seconds, reach.high + body.velocity * seconds});
  return reach.grown(margin);
}

void VehicleStep::prepare(Vehicle& vehicle, const VehicleInput& input, const RigidState& body,
                          std::span<const GroundTriangle> ground) {
  assert(!vehicle_ && "the last step was not finished");
  vehicle_ = &vehicle;
  axes_ = glm::mat3_cast(body.rotation);
  air_ = vehicle.airVelocity(body);
  // The wheels must see the gravity of the coming step, or a parked vehicle would creep.
  const TimeStep& step = vehicle.gear().timeStep;
  const Vec3 velocity = body.velocity + air_ - upward * (step.gravity * step.seconds);
  unaided_ = {Vec3f(velocity * axes_), Vec3f(body.spin * axes_)};
  touchGround(body, ground);
  vehicle.drive(input, body);
  solver_.prepare({&vehicle.gear()}, {Vec3f(upward * axes_)});
  solver_.setVelocities({unaided_});
  solver_.warmStart();
}

void VehicleStep::touchGround(const RigidState& body, std::span<const GroundTriangle> ground) {
  RunningGear& gear = vehicle_->gear();
  const auto local = [&](const Vec3& point) { return Vec3f((point - body.centre) * axes_); };
  cutter_.reset(gear.layout(), sweptByWheels(gear, unaided_));
  for (const auto& [corners, surface, isTerrain, mover] : ground)
    cutter_.addTriangle({local(corners[0]), local(corners[1]), local(corners[2])}, isTerrain, surface, mover);
  cutter_.cut();
  gear.touchGround(cutter_.profiles(), unaided_);
  for (GroundBody& under : gear.groundBodies) {
    const auto& mover = static_cast<const MovingGround&>(*under.body);
    assert(mover.id);
    under.centre = local(mover.state.centre);
    under.inverseMass = static_cast<float>(mover.inverseMass);
    under.inverseInertia = glm::transpose(axes_) * mover.inverseInertia * axes_;
    under.velocity = {Vec3f(mover.state.velocity * axes_), Vec3f(mover.state.spin * axes_)};
  }
}

Impulse VehicleStep::impulse() const {
  assert(vehicle_);
  const Velocity now = solver_.velocity(0);
  const VehicleSpec& spec = vehicle_->spec();
  return {(axes_ * Vec3(now.linear - unaided_.linear) + air_) * spec.mass,
          axes_ * (Vec3(now.angular - unaided_.angular) * spec.inertia)};
}

BodyVelocity VehicleStep::velocity() const {
  const Velocity now = solver_.velocity(0);
  return {axes_ * Vec3(now.linear), axes_ * Vec3(now.angular)};
}

void VehicleStep::addVelocity(const Vec3& velocity, const Vec3& spin) {
  Velocity now = solver_.velocity(0);
  for (Velocity* changed : {&now, &unaided_}) {
    changed->linear += Vec3f(velocity * axes_);
    changed->angular += Vec3f(spin * axes_);
  }
  solver_.setVelocities({now});
}

Impulse VehicleStep::finish() {
  const Impulse total = impulse();
  solver_.finish();
  RunningGear& gear = vehicle_->gear();
  gear.roll();
  gear.visitImpulses([&](const ContactImpulse& contact) {
    if (contact.groundBody < 0) return;
    const GroundBody& under = gear.groundBodies[contact.groundBody];
    const Vec3f reaction = -(contact.normal + contact.friction);
    Impulse& theirs = static_cast<MovingGround*>(under.body)->impulse;
    theirs.linear += axes_ * Vec3(reaction);
    theirs.angular += axes_ * Vec3(glm::cross(contact.point - under.centre, reaction));
  });
  vehicle_ = nullptr;
  return total;
}

}  // namespace grouser
