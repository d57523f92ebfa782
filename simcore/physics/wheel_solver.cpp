#include "simcore/physics/wheel_solver.h"

#include <utility>

#include "simcore/physics/body.h"

namespace grouser {

WheelSolver::WheelSolver(float mass, const Vec3f& inertia, float spinnerMass, int slots)
    : inverseMass_(1 / mass),
      inverseInertia_(1.F / inertia),
      spinnerMass_(spinnerMass),
      impulses_(slots),
      stoodOn_(slots) {
  rows_.reserve(slots);
}

void WheelSolver::clear() {
  rows_.clear();
  supports.clear();
}

void WheelSolver::add(const Contact& contact) {
  const auto along = [&](const Vec3f& linear) {
    const Vec3f angular = glm::cross(contact.point, linear);
    return Direction{linear, angular, angular * inverseInertia_};
  };
  const auto mobility = [&](const Direction& direction) {
    float sum = inverseMass_ + glm::dot(direction.angular, direction.turn);
    if (contact.support < 0) return sum;
    const Support& support = supports[contact.support];
    const Vec3f arm = glm::cross(contact.point - support.centre, direction.linear);
    return sum + support.inverseMass + glm::dot(arm, support.inverseInertia * arm);
  };
  const Vec3f crossed = glm::cross(contact.axle, contact.normal);
  const Vec3f tread = crossed / std::max(glm::length(crossed), 1e-6F);
  Row row{contact, along(contact.normal), along(tread), along(glm::cross(contact.normal, tread))};
  row.normalMass = 1 / (mobility(row.normal) + contact.softness);
  // One mass for both directions, so that sliding friction settles exactly against the slip, as Coulomb's does.
  row.frictionMass = 1 / std::max(mobility(row.tread) + 1 / spinnerMass_, mobility(row.axle));
  // The load that the ground took would fling away a light body that has just come under the wheel.
  const Id under = contact.support < 0 ? Id() : supports[contact.support].body->setup().id;
  row.impulse = std::exchange(stoodOn_[contact.slot], under) == under || !under ? impulses_[contact.slot] : Vec3f(0);
  row.impulse.x = std::min(row.impulse.x, contact.maxImpulse);
  rows_.push_back(row);
}

template <bool supported>
float WheelSolver::speedAlong(const Row& row, const Direction& direction, const Velocity& own) const {
  float speed = glm::dot(direction.linear, own.linear) + glm::dot(direction.angular, own.angular);
  if constexpr (supported) {
    const Support& support = supports[row.contact.support];
    const Vec3f arm = row.contact.point - support.centre;
    speed -= glm::dot(direction.linear, support.velocity.linear + glm::cross(support.velocity.angular, arm));
  }
  return speed;
}

template <bool supported>
void WheelSolver::push(const Row& row, const Direction& direction, float impulse, Velocity& own) {
  own.linear += direction.linear * (impulse * inverseMass_);
  own.angular += direction.turn * impulse;
  if constexpr (supported) {
    Support& support = supports[row.contact.support];
    const Vec3f reaction = direction.linear * -impulse;
    support.velocity.linear += reaction * support.inverseMass;
    support.velocity.angular += support.inverseInertia * glm::cross(row.contact.point - support.centre, reaction);
  }
}

void WheelSolver::turn(const Motor& motor, float impulse) {
  spinners[motor.a].speed += motor.weightA * impulse / spinnerMass_;
  spinners[motor.b].speed += motor.weightB * impulse / spinnerMass_;
}

void WheelSolver::warmStart(float seconds) {
  for (Spinner& spinner : spinners) spinner.drag = 0;
  for (const Row& row : rows_) {
    const auto apply = row.contact.support < 0 ? &WheelSolver::push<false> : &WheelSolver::push<true>;
    (this->*apply)(row, row.normal, row.impulse.x, velocity);
    (this->*apply)(row, row.tread, row.impulse.y, velocity);
    (this->*apply)(row, row.axle, row.impulse.z, velocity);
    Spinner& spinner = spinners[row.contact.spinner];
    spinner.speed -= row.impulse.y / spinnerMass_;
    spinner.drag += row.contact.surface.rollingResistance * row.impulse.x / seconds;
  }
  for (Motor& motor : motors) {
    motor.impulse = std::clamp(motor.impulse, motor.minForce * seconds, motor.maxForce * seconds);
    turn(motor, motor.impulse);
  }
  for (Spinner& spinner : spinners) {
    const float limit = (spinner.brake + spinner.drag) * seconds;
    spinner.impulse = std::clamp(spinner.impulse, -limit, limit);
    spinner.speed += spinner.impulse / spinnerMass_;
  }
}

template <bool supported>
void WheelSolver::solve(Row& row, Velocity& own) {
  const Contact& contact = row.contact;
  const float error = contact.bias - speedAlong<supported>(row, row.normal, own) - contact.softness * row.impulse.x;
  const float load = std::clamp(row.impulse.x + error * row.normalMass, 0.F, contact.maxImpulse);
  push<supported>(row, row.normal, load - row.impulse.x, own);

  Spinner& spinner = spinners[contact.spinner];
  const Vec2f slip(speedAlong<supported>(row, row.tread, own) - spinner.speed,
                   speedAlong<supported>(row, row.axle, own));
  Vec2f friction = Vec2f(row.impulse.y, row.impulse.z) - slip * row.frictionMass;
  const float limit = contact.surface.grip * load;
  if (separateGrip) {
    friction = glm::clamp(friction, *separateGrip * -limit, *separateGrip * limit);
  } else if (const float squared = glm::dot(friction, friction); squared > limit * limit) {
    friction *= limit / std::sqrt(squared);
  }
  push<supported>(row, row.tread, friction.x - row.impulse.y, own);
  push<supported>(row, row.axle, friction.y - row.impulse.z, own);
  spinner.speed -= (friction.x - row.impulse.y) / spinnerMass_;
  row.impulse = {load, friction.x, friction.y};
}

void WheelSolver::iterate(float seconds) {
  Velocity own = velocity;  // A local, so that it can stay in registers.
  for (Row& row : rows_) row.contact.support < 0 ? solve<false>(row, own) : solve<true>(row, own);
  velocity = own;

  for (Motor& motor : motors) {
    const float speed = motor.weightA * spinners[motor.a].speed + motor.weightB * spinners[motor.b].speed;
    const float mass = spinnerMass_ / (motor.weightA * motor.weightA + motor.weightB * motor.weightB);
    const float total =
        std::clamp(motor.impulse + (motor.target - speed) * mass, motor.minForce * seconds, motor.maxForce * seconds);
    turn(motor, total - std::exchange(motor.impulse, total));
  }
  // Brakes come last, so that a locked spinner ends the step exactly still.
  for (Spinner& spinner : spinners) {
    const float limit = (spinner.brake + spinner.drag) * seconds;
    const float holding = spinner.impulse - spinner.speed * spinnerMass_;
    const float total = std::clamp(holding, -limit, limit);
    spinner.speed = total == holding ? 0 : spinner.speed + (total - spinner.impulse) / spinnerMass_;
    spinner.impulse = total;
  }
}

void WheelSolver::finish(float seconds) {
  std::fill(impulses_.begin(), impulses_.end(), Vec3f(0));
  for (const Row& row : rows_) impulses_[row.contact.slot] = row.impulse;
  for (Spinner& spinner : spinners) spinner.travelled += double{spinner.speed} * seconds;
}

}  // namespace grouser
