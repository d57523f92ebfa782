#include "simcore/physics/wheel_solver.h"

#include <utility>

namespace grouser {
namespace {

constexpr auto dt = static_cast<float>(stepSeconds);
/// Below this, a spring would turn a touch near the hub's height into a blow. The rigid parts take those.
constexpr float leastLeverage = 0.35F;
/// Dampers blow off at this many times a wheel's share of the weight.
constexpr float damperRelief = 3;

/// One member of each of several structs.
template <class F, class At, class Member>
F gatherMember(At&& at, Member member) {
  return gather<F>([&](int i) { return static_cast<float>(at(i).*member); });
}

}  // namespace

bool solveAlike(const RunningGear& a, const RunningGear& b) {
  const auto same = [](const Motor& first, const Motor& second) { return first.a == second.a && first.b == second.b; };
  return a.layout().isAlike(b.layout()) && a.separateGrip.has_value() == b.separateGrip.has_value() &&
         std::ranges::equal(a.motors, b.motors, same);
}

template <bool single>
[[gnu::flatten]] void WheelSolver<single>::load(const Each<RunningGear*>& gears, const Each<Vec3f>& ups) {
  gears_ = gears;
  const RunningGear& first = *gears[0];
  const auto spec = [&](int i) -> const VehicleSpec& { return gears[i]->spec(); };
  const F mass = gatherMember<F>(spec, &VehicleSpec::mass);
  const Triple<F> inertia = gatherTriple<F>([&](int i) -> const Vec3& { return spec(i).inertia; });
  up_ = gatherTriple<F>([&](int i) { return ups[i]; });
  inverseMass_ = 1 / mass;
  inverseInertia_ = {1 / inertia.x, 1 / inertia.y, 1 / inertia.z};
  spinnerMass_ = gatherMember<F>(spec, &VehicleSpec::spinnerMass);
  inverseSpinnerMass_ = 1 / spinnerMass_;
  grip_ = gatherMember<F>(spec, &VehicleSpec::grip);
  weightShare_ = mass * static_cast<float>(gravity / static_cast<double>(first.wheels().size()));
  separateGrip_ = first.separateGrip.has_value();
  treadGrip_ = gather<F>([&](int i) { return gears[i]->separateGrip.value_or(Vec2f(1)).x; });
  axleGrip_ = gather<F>([&](int i) { return gears[i]->separateGrip.value_or(Vec2f(1)).y; });

  spinners_.resize(first.spinners.size());
  for (std::size_t k = 0; k < spinners_.size(); ++k) {
    const auto of = [&](auto member) { return gatherMember<F>([&](int i) { return gears[i]->spinners[k]; }, member); };
    spinners_[k] = {of(&Spinner::speed), of(&Spinner::brake), of(&Spinner::drag), of(&Spinner::impulse)};
  }
  motors_.resize(first.motors.size());
  for (std::size_t k = 0; k < motors_.size(); ++k) {
    const auto of = [&](auto member) { return gatherMember<F>([&](int i) { return gears[i]->motors[k]; }, member); };
    const F a = of(&Motor::weightA);
    const F b = of(&Motor::weightB);
    motors_[k] = {first.motors[k].a,
                  first.motors[k].b,
                  a,
                  b,
                  of(&Motor::target),
                  of(&Motor::minForce) * dt,
                  of(&Motor::maxForce) * dt,
                  spinnerMass_ / (a * a + b * b),
                  of(&Motor::impulse)};
  }

  rowCount_ = 0;
  rows_.resize(std::max(rows_.size(), first.wheels().size() + first.layout().rigidParts.size()));
  for (int wheel = 0; wheel < std::ssize(first.wheels()); ++wheel) {
    Each<Foothold*> holds{};
    bool any = false;
    for (std::size_t i = 0; i < holds.size(); ++i) {
      Foothold& hold = gears[i]->footholds[wheel];
      gears[i]->wheels()[wheel].grounded ? void(holds[i] = &hold) : void(hold.impulse = Vec3f(0));
      any = any || holds[i];
    }
    if (any) addRow(wheel, true, holds);
  }
  addRigidRows();
}

/// One for each part that touches on any of the vehicles.
template <bool single>
void WheelSolver<single>::addRigidRows() {
  const GearLayout& layout = gears_[0]->layout();
  Each<std::size_t> next;
  next.fill(layout.stations.size());
  const auto partAt = [&](std::size_t i) {
    return next[i] < gears_[i]->footholds.size() ? gears_[i]->footholds[next[i]].part : std::numeric_limits<int>::max();
  };
  for (;;) {
    int part = partAt(0);
    for (std::size_t i = 1; i < next.size(); ++i) part = std::min(part, partAt(i));
    if (part == std::numeric_limits<int>::max()) return;
    Each<Foothold*> holds{};
    for (std::size_t i = 0; i < next.size(); ++i) {
      if (partAt(i) == part) holds[i] = &gears_[i]->footholds[next[i]++];
    }
    addRow(layout.rigidParts[part].wheel, false, holds);
  }
}

template <bool single>
void WheelSolver<single>::addRow(int wheel, bool sprung, const Each<Foothold*>& holds) {
  static const Foothold none;
  Each<const Foothold*> read;
  for (std::size_t i = 0; i < read.size(); ++i) read[i] = holds[i] ? holds[i] : &none;
  const auto hold = [&](int i) -> const Foothold& { return *read[i]; };
  Row& row = rows_[rowCount_++];
  row.holds = holds;
  row.spinner = gears_[0]->layout().stations[wheel].spinner;
  const Triple<F> point = gatherTriple<F>(
      [&](int i) { return Vec3f(gears_[i]->layout().stations[wheel].x, hold(i).point.y, hold(i).point.x); });
  row.support = hold(0).support < 0 ? nullptr : &gears_[0]->supports[hold(0).support];
  if (row.support) row.arm = vectorOf(point) - row.support->centre;

  const auto along = [&](const Triple<F>& linear) {
    const Triple<F> angular = cross(point, linear);
    return Direction{{linear, angular}, angular * inverseInertia_};
  };
  const Triple<F> normal = gatherTriple<F>([&](int i) -> const Vec3f& { return hold(i).normal; });
  const Triple<F> axle = gatherTriple<F>([&](int i) {
    const Vec2f& heading = gears_[i]->wheels()[wheel].heading;
    return Vec3f(heading.x, 0, -heading.y);
  });
  const Triple<F> crossed = cross(axle, normal);
  const Triple<F> tread = crossed * (1 / greater(root(dot(crossed, crossed)), spread<F>(1e-6F)));
  row.normal = along(normal);
  row.tread = along(tread);
  row.axle = along(cross(normal, tread));

  row.grip = gather<F>([&](int i) { return hold(i).surface.grip; }) * grip_;
  row.rollingResistance = gather<F>([&](int i) { return hold(i).surface.rollingResistance; });
  const F depth = gatherMember<F>(hold, &Foothold::depth);
  sprung ? soften(row, wheel, depth, gatherMember<F>(hold, &Foothold::leverage)) : harden(row, wheel, depth);
  row.maxImpulse *= gather<F>([&](int i) { return holds[i] ? 1.F : 0.F; });
  row.normalMass = 1 / (mobility(row, row.normal) + row.softness);
  // One mass for both directions, so that sliding friction settles exactly against the slip, as Coulomb's does.
  row.frictionMass = 1 / greater(mobility(row, row.tread) + inverseSpinnerMass_, mobility(row, row.axle));
  row.impulse = gatherTriple<F>([&](int i) -> const Vec3f& { return hold(i).impulse; });
  row.impulse.x = lesser(row.impulse.x, row.maxImpulse);
}

/// An implicit spring and damper, seen along the normal through the leverage.
template <bool single>
void WheelSolver<single>::soften(Row& row, int wheel, F depth, F leverage) const {
  const auto station = [&](int i) -> const GearLayout::Station& { return gears_[i]->layout().stations[wheel]; };
  const F spring = gatherMember<F>(station, &GearLayout::Station::spring);
  leverage = greater(leverage, spread<F>(leastLeverage));
  const F yielding = leverage / (gatherMember<F>(station, &GearLayout::Station::damper) + spring * dt);
  row.bias = spring * depth * yielding;
  row.softness = leverage * yielding * (1 / dt);
  row.maxImpulse = (spring * depth + damperRelief * weightShare_) * dt / leverage;
}

template <bool single>
void WheelSolver<single>::harden(Row& row, int wheel, F depth) const {
  const F onWall = gather<F>([&](int i) { return static_cast<float>(gears_[i]->spec().wallGrip); });
  const F level = clamped(dot(row.normal.linear, up_) / 0.35F, spread<F>(0), spread<F>(1));
  row.grip *= onWall + (1 - onWall) * level * level * (3 - 2 * level);
  // A gap may close within the step. An overlap is undone slowly, so that it throws nothing into the air.
  const F radius = gather<F>([&](int i) { return gears_[i]->layout().stations[wheel].radius; });
  row.bias = depth < 0 ? depth / dt : lesser(0.1F * depth / dt, 0.25F * root(radius));
  row.softness = spread<F>(0);
  row.maxImpulse = spread<F>(std::numeric_limits<float>::max());
}

template <bool single>
auto WheelSolver<single>::mobility(const Row& row, const Direction& direction) const -> F {
  const F own = inverseMass_ + dot(direction.angular, direction.turn);
  if (!single || !row.support) return own;
  const Vec3f lever = glm::cross(row.arm, vectorOf(direction.linear));
  return own + row.support->inverseMass + glm::dot(lever, row.support->inverseInertia * lever);
}

template <bool single>
auto WheelSolver<single>::speedAlong(const Row& row, const Direction& direction, const Twist& own) const -> F {
  const F speed = dot(direction.linear, own.linear) + dot(direction.angular, own.angular);
  if (!single || !row.support) return speed;
  const Velocity& theirs = row.support->velocity;
  return speed - glm::dot(vectorOf(direction.linear), theirs.linear + glm::cross(theirs.angular, row.arm));
}

template <bool single>
void WheelSolver<single>::push(const Row& row, const Direction& direction, F impulse, Twist& own) const {
  own.linear = own.linear + direction.linear * (impulse * inverseMass_);
  own.angular = own.angular + direction.turn * impulse;
  if (!single || !row.support) return;
  const Vec3f reaction = vectorOf(direction.linear * -impulse);
  row.support->velocity.linear += reaction * row.support->inverseMass;
  row.support->velocity.angular += row.support->inverseInertia * glm::cross(row.arm, reaction);
}

template <bool single>
void WheelSolver<single>::turn(const MotorRow& motor, F impulse) {
  spinners_[motor.a].speed += motor.weightA * impulse * inverseSpinnerMass_;
  spinners_[motor.b].speed += motor.weightB * impulse * inverseSpinnerMass_;
}

template <bool single>
[[gnu::flatten]] void WheelSolver<single>::warmStart() {
  Twist own = velocity_;  // A local, so that it can stay in registers.
  for (SpinnerRow& spinner : spinners_) spinner.drag = spread<F>(0);
  for (const Row& row : std::span(rows_).first(rowCount_)) {
    push(row, row.normal, row.impulse.x, own);
    push(row, row.tread, row.impulse.y, own);
    push(row, row.axle, row.impulse.z, own);
    SpinnerRow& spinner = spinners_[row.spinner];
    spinner.speed -= row.impulse.y * inverseSpinnerMass_;
    spinner.drag += row.rollingResistance * row.impulse.x * (1 / dt);
  }
  velocity_ = own;
  for (MotorRow& motor : motors_) turn(motor, motor.impulse = clamped(motor.impulse, motor.least, motor.most));
  for (SpinnerRow& spinner : spinners_) {
    const F limit = (spinner.brake + spinner.drag) * dt;
    spinner.impulse = clamped(spinner.impulse, -limit, limit);
    spinner.speed += spinner.impulse * inverseSpinnerMass_;
  }
}

template <bool single>
void WheelSolver<single>::solve(Row& row, Twist& own) {
  const F error = row.bias - row.softness * row.impulse.x - speedAlong(row, row.normal, own);
  const F load = clamped(row.impulse.x + error * row.normalMass, spread<F>(0), row.maxImpulse);
  push(row, row.normal, load - row.impulse.x, own);

  SpinnerRow& spinner = spinners_[row.spinner];
  F along = row.impulse.y - (speedAlong(row, row.tread, own) - spinner.speed) * row.frictionMass;
  F across = row.impulse.z - speedAlong(row, row.axle, own) * row.frictionMass;
  const F limit = row.grip * load;
  if (separateGrip_) {
    along = clamped(along, treadGrip_ * -limit, treadGrip_ * limit);
    across = clamped(across, axleGrip_ * -limit, axleGrip_ * limit);
  } else {
    const F share = lesser(limit / root(along * along + across * across + 1e-30F), spread<F>(1));
    along *= share;
    across *= share;
  }
  push(row, row.tread, along - row.impulse.y, own);
  push(row, row.axle, across - row.impulse.z, own);
  spinner.speed -= (along - row.impulse.y) * inverseSpinnerMass_;
  row.impulse = {load, along, across};
}

template <bool single>
[[gnu::flatten]] void WheelSolver<single>::iterate() {
  Twist own = velocity_;
  for (Row& row : std::span(rows_).first(rowCount_)) solve(row, own);
  velocity_ = own;

  for (MotorRow& motor : motors_) {
    const F speed = motor.weightA * spinners_[motor.a].speed + motor.weightB * spinners_[motor.b].speed;
    const F total = clamped(motor.impulse + (motor.target - speed) * motor.mass, motor.least, motor.most);
    turn(motor, total - std::exchange(motor.impulse, total));
  }
  // Brakes come last, so that a locked spinner ends the step exactly still.
  for (SpinnerRow& spinner : spinners_) {
    const F limit = (spinner.brake + spinner.drag) * dt;
    const F holding = spinner.impulse - spinner.speed * spinnerMass_;
    const F total = clamped(holding, -limit, limit);
    spinner.speed = total == holding ? spread<F>(0) : spinner.speed + (total - spinner.impulse) * inverseSpinnerMass_;
    spinner.impulse = total;
  }
}

template <bool single>
[[gnu::flatten]] void WheelSolver<single>::store() const {
  for (int i = 0; i < sizeOfPack<F>; ++i) {
    for (const Row& row : std::span(rows_).first(rowCount_)) {
      if (row.holds[i]) row.holds[i]->impulse = vectorOf(row.impulse, i);
    }
    for (std::size_t k = 0; k < motors_.size(); ++k) gears_[i]->motors[k].impulse = partOf(motors_[k].impulse, i);
    for (std::size_t k = 0; k < spinners_.size(); ++k) {
      Spinner& spinner = gears_[i]->spinners[k];
      spinner.speed = partOf(spinners_[k].speed, i);
      spinner.drag = partOf(spinners_[k].drag, i);
      spinner.impulse = partOf(spinners_[k].impulse, i);
    }
  }
}

template <bool single>
void WheelSolver<single>::setVelocities(const Each<Velocity>& velocities) {
  velocity_ = {gatherTriple<F>([&](int i) { return velocities[i].linear; }),
               gatherTriple<F>([&](int i) { return velocities[i].angular; })};
}

template <bool single>
Velocity WheelSolver<single>::velocity(int vehicle) const {
  return {vectorOf(velocity_.linear, vehicle), vectorOf(velocity_.angular, vehicle)};
}

template class WheelSolver<false>;
template class WheelSolver<true>;

}  // namespace grouser
