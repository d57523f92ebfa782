#include "simcore/vehicle/train_step.h"

#include <cassert>

namespace grouser {

VehicleInput tow(Vehicle& tower, Vehicle& trailer, const Vec3& towPoint) {
  const HitchSpec& eye = *towingEyeOf(trailer.spec());
  trailer.gear().legsRaised = true;
  tower.gear().levelUnder(eye.restShare * trailer.spec().mass * standardGravity,
                          towPointFor(tower.spec(), eye).value().z);
  VehicleInput input{.brake = tower.driveline().braking, .towed = true};
  // The front wheels point along a drawbar.
  const auto* car = std::get_if<CarDrivelineSpec>(&trailer.spec().driveline);
  if (car && eye.kind == HitchKind::Drawbar)
    input.steer = std::clamp(-headingOf(towPoint - eye.point) / car->steeringLock, -1.0, 1.0);
  return input;
}

void clearTowing(Vehicle& vehicle) {
  vehicle.gear().legsRaised = false;
  vehicle.gear().towedMass = 0;
  vehicle.gear().levelUnder(0, 0);
}

/// Sequential impulses: each iteration solves every vehicle's wheels and then every hitch, on the same velocities.
void TrainStep::step(std::span<TrainMember> train, TimeStep time) {
  assert(!train.empty());
  if (steps_.size() < train.size()) steps_.resize(train.size());
  hitches_.clear();
  for (TrainMember& member : train) {
    member.vehicle->gear().timeStep = time;
    member.impulse = {};
    clearTowing(*member.vehicle);
  }
  *train[0].hitch = {};
  for (std::size_t i = 1; i < train.size(); ++i) {
    couple(train[i - 1], train[i], time.seconds);
    train[0].vehicle->gear().towedMass += train[i].vehicle->spec().mass;
  }
  for (std::size_t i = 0; i < train.size(); ++i)
    steps_[i].prepare(*train[i].vehicle, train[i].input, train[i].body, train[i].ground);
  runHitches(train, &HitchSolver::warmStart);
  // A load takes some iterations to pass along a train. This is as many as Bullet gives one in a level.
  constexpr int trainIterations = 10;
  for (int iteration = 0; iteration < (hitches_.empty() ? wheelIterations : trainIterations); ++iteration) {
    for (std::size_t i = 0; i < train.size(); ++i) steps_[i].iterate();
    runHitches(train, &HitchSolver::iterate);
  }
  for (std::size_t i = 0; i < train.size(); ++i) {
    const Impulse wheels = steps_[i].finish();
    train[i].impulse.linear += wheels.linear;
    train[i].impulse.angular += wheels.angular;
  }
}

void TrainStep::couple(TrainMember& tower, TrainMember& trailer, double seconds) {
  const VehicleSpec& front = tower.vehicle->spec();
  const VehicleSpec& rear = trailer.vehicle->spec();
  assert(towingEyeOf(rear) && trailer.hitch);
  const HitchSpec& eye = *towingEyeOf(rear);
  const std::array ends{
      HitchEnd{&front, tower.body.centre, glm::mat3_cast(tower.body.rotation), towPointFor(front, eye).value()},
      HitchEnd{&rear, trailer.body.centre, glm::mat3_cast(trailer.body.rotation), eye.point}};
  const Vec3 inWorld = ends[0].centre + ends[0].axes * (ends[0].point - front.centreOfMass);
  trailer.towPoint = (inWorld - ends[1].centre) * ends[1].axes + rear.centreOfMass;
  trailer.input = tow(*tower.vehicle, *trailer.vehicle, *trailer.towPoint);
  hitches_.emplace_back(eye, ends, seconds, *trailer.hitch);
}

void TrainStep::runHitches(std::span<TrainMember> train, void (HitchSolver::*work)(HitchSolver::Velocities&) const) {
  for (std::size_t i = 0; i < hitches_.size(); ++i) {
    const HitchSolver::Velocities before{steps_[i].velocity(), steps_[i + 1].velocity()};
    HitchSolver::Velocities now = before;
    (hitches_[i].*work)(now);
    for (const std::size_t end : {0, 1}) {
      TrainMember& member = train[i + end];
      const VehicleSpec& spec = member.vehicle->spec();
      const Vec3 linear = now[end].linear - before[end].linear;
      const Vec3 angular = now[end].angular - before[end].angular;
      steps_[i + end].addVelocity(linear, angular);
      member.impulse.linear += linear * spec.mass;
      member.impulse.angular += member.body.rotation * (glm::conjugate(member.body.rotation) * angular * spec.inertia);
    }
  }
}

}  // namespace grouser
