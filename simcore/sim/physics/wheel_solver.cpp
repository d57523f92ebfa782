#include "simcore/sim/physics/wheel_solver.h"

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
  shaftMass_ = gatherMember<F>(spec, &VehicleSpec::shaftMass);
  inverseShaftMass_ = 1 / shaftMass_;
  grip_ = gatherMember<F>(spec, &VehicleSpec::grip);
  weightShare_ = mass * static_cast<float>(gravity / static_cast<double>(first.wheels().size()));
  separateGrip_ = first.separateGrip.has_value();
  treadGrip_ = gather<F>([&](int i) { return gears[i]->separateGrip.value_or(Vec2f(1)).x; });
  axleGrip_ = gather<F>([&](int i) { return gears[i]->separateGrip.value_or(Vec2f(1)).y; });

  shafts_.resize(first.shafts.size());
  for (std::size_t k = 0; k < shafts_.size(); ++k) {
    const auto of = [&](auto member) { return gatherMember<F>([&](int i) { return gears[i]->shafts[k]; }, member); };
    shafts_[k] = {of(&Shaft::speed), of(&Shaft::brake), of(&Shaft::drag), of(&Shaft::impulse)};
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
                  shaftMass_ / (a * a + b * b),
                  of(&Motor::impulse)};
  }

  rowCount_ = 0;
  rows_.resize(std::max(rows_.size(), first.wheels().size() + first.layout().rigidParts.size()));
  for (int wheel = 0; wheel < std::ssize(first.wheels()); ++wheel) {
    Each<WheelContact*> holds{};
    bool any = false;
    for (std::size_t i = 0; i < holds.size(); ++i) {
      WheelContact& contact = gears[i]->contacts[wheel];
      gears[i]->wheels()[wheel].grounded ? void(holds[i] = &contact) : void(contact.impulse = Vec3f(0));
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
    return next[i] < gears_[i]->contacts.size() ? gears_[i]->contacts[next[i]].part : std::numeric_limits<int>::max();
  };
  for (;;) {
    int part = partAt(0);
    for (std::size_t i = 1; i < next.size(); ++i) part = std::min(part, partAt(i));
    if (part == std::numeric_limits<int>::max()) return;
    Each<WheelContact*> holds{};
    for (std::size_t i = 0; i < next.size(); ++i) {
      if (partAt(i) == part) holds[i] = &gears_[i]->contacts[next[i]++];
    }
    addRow(layout.rigidParts[part].wheel, false, holds);
  }
}

template <bool single>
void WheelSolver<single>::addRow(int wheel, bool sprung, const Each<WheelContact*>& holds) {
  static const WheelContact none;
  Each<const WheelContact*> read;
  for (std::size_t i = 0; i < read.size(); ++i) read[i] = holds[i] ? holds[i] : &none;
  const auto contact = [&](int i) -> const WheelContact& { return *read[i]; };
  Row& row = rows_[rowCount_++];
  row.holds = holds;
  row.shaft = gears_[0]->layout().stations[wheel].shaft;
  const Triple<F> point = gatherTriple<F>(
      [&](int i) { return Vec3f(gears_[i]->layout().stations[wheel].x, contact(i).point.y, contact(i).point.x); });
  row.groundBody = contact(0).groundBody < 0 ? nullptr : &gears_[0]->groundBodies[contact(0).groundBody];
  if (row.groundBody) row.arm = vectorOf(point) - row.groundBody->centre;

  const auto along = [&](const Triple<F>& linear) {
    const Triple<F> angular = cross(point, linear);
    return Direction{{linear, angular}, angular * inverseInertia_};
  };
  const Triple<F> normal = gatherTriple<F>([&](int i) -> const Vec3f& { return contact(i).normal; });
  const Triple<F> axle = gatherTriple<F>([&](int i) {
    const Vec2f& heading = gears_[i]->wheels()[wheel].heading;
    return Vec3f(heading.x, 0, -heading.y);
  });
  const Triple<F> crossed = cross(axle, normal);
  const Triple<F> tread = crossed * (1 / max(root(dot(crossed, crossed)), spread<F>(1e-6F)));
  row.normal = along(normal);
  row.tread = along(tread);
  row.axle = along(cross(normal, tread));

  row.grip = gather<F>([&](int i) { return contact(i).surface.grip; }) * grip_;
  row.rollingResistance = gather<F>([&](int i) { return contact(i).surface.rollingResistance; });
  const F depth = gatherMember<F>(contact, &WheelContact::depth);
  sprung ? setupSpringRow(row, wheel, depth, gatherMember<F>(contact, &WheelContact::leverage))
         : setupRigidRow(row, wheel, depth);
  row.maxImpulse *= gather<F>([&](int i) { return holds[i] ? 1.F : 0.F; });
  row.normalMass = 1 / (mobility(row, row.normal) + row.softness);
  // One mass for both directions, so that sliding friction settles exactly against the slip, as Coulomb's does.
  row.frictionMass = 1 / max(mobility(row, row.tread) + inverseShaftMass_, mobility(row, row.axle));
  row.impulse = gatherTriple<F>([&](int i) -> const Vec3f& { return contact(i).impulse; });
  row.impulse.x = min(row.impulse.x, row.maxImpulse);
}

/// An implicit spring and damper, seen along the normal through the leverage.
template <bool single>
void WheelSolver<single>::setupSpringRow(Row& row, int wheel, F depth, F leverage) const {
  const auto station = [&](int i) -> const GearLayout::Station& { return gears_[i]->layout().stations[wheel]; };
  const F spring = gatherMember<F>(station, &GearLayout::Station::spring);
  leverage = max(leverage, spread<F>(leastLeverage));
  const F yielding = leverage / (gatherMember<F>(station, &GearLayout::Station::damper) + spring * dt);
  row.bias = spring * depth * yielding;
  row.softness = leverage * yielding * (1 / dt);
  row.maxImpulse = (spring * depth + damperRelief * weightShare_) * dt / leverage;
}

template <bool single>
void WheelSolver<single>::setupRigidRow(Row& row, int wheel, F depth) const {
  const F onWall = gather<F>([&](int i) { return static_cast<float>(gears_[i]->spec().wallGrip); });
  const F level = clamped(dot(row.normal.linear, up_) / 0.35F, spread<F>(0), spread<F>(1));
  row.grip *= onWall + (1 - onWall) * level * level * (3 - 2 * level);
  // A gap may close within the step. An overlap is undone slowly, so that it throws nothing into the air.
  const F radius = gather<F>([&](int i) { return gears_[i]->layout().stations[wheel].radius; });
  row.bias = depth < 0 ? depth / dt : min(0.1F * depth / dt, 0.25F * root(radius));
  row.softness = spread<F>(0);
  row.maxImpulse = spread<F>(std::numeric_limits<float>::max());
}

template <bool single>
auto WheelSolver<single>::mobility(const Row& row, const Direction& direction) const -> F {
  const F own = inverseMass_ + dot(direction.angular, direction.turn);
  if (!single || !row.groundBody) return own;
  const Vec3f lever = glm::cross(row.arm, vectorOf(direction.linear));
  return own + row.groundBody->inverseMass + glm::dot(lever, row.groundBody->inverseInertia * lever);
}

template <bool single>
auto WheelSolver<single>::speedAlong(const Row& row, const Direction& direction, const Twist& own) const -> F {
  const F speed = dot(direction.linear, own.linear) + dot(direction.angular, own.angular);
  if (!single || !row.groundBody) return speed;
  const Velocity& theirs = row.groundBody->velocity;
  return speed - glm::dot(vectorOf(direction.linear), theirs.linear + glm::cross(theirs.angular, row.arm));
}

template <bool single>
void WheelSolver<single>::push(const Row& row, const Direction& direction, F impulse, Twist& own) const {
  own.linear = own.linear + direction.linear * (impulse * inverseMass_);
  own.angular = own.angular + direction.turn * impulse;
  if (!single || !row.groundBody) return;
  const Vec3f reaction = vectorOf(direction.linear * -impulse);
  row.groundBody->velocity.linear += reaction * row.groundBody->inverseMass;
  row.groundBody->velocity.angular += row.groundBody->inverseInertia * glm::cross(row.arm, reaction);
}

template <bool single>
void WheelSolver<single>::turn(const MotorRow& motor, F impulse) {
  shafts_[motor.a].speed += motor.weightA * impulse * inverseShaftMass_;
  shafts_[motor.b].speed += motor.weightB * impulse * inverseShaftMass_;
}

template <bool single>
[[gnu::flatten]] void WheelSolver<single>::warmStart() {
  Twist own = velocity_;  // A local, so that it can stay in registers.
  for (ShaftRow& shaft : shafts_) shaft.drag = spread<F>(0);
  for (const Row& row : std::span(rows_).first(rowCount_)) {
    push(row, row.normal, row.impulse.x, own);
    push(row, row.tread, row.impulse.y, own);
    push(row, row.axle, row.impulse.z, own);
    ShaftRow& shaft = shafts_[row.shaft];
    shaft.speed -= row.impulse.y * inverseShaftMass_;
    shaft.drag += row.rollingResistance * row.impulse.x * (1 / dt);
  }
  velocity_ = own;
  for (MotorRow& motor : motors_) turn(motor, motor.impulse = clamped(motor.impulse, motor.least, motor.most));
  for (ShaftRow& shaft : shafts_) {
    const F limit = (shaft.brake + shaft.drag) * dt;
    shaft.impulse = clamped(shaft.impulse, -limit, limit);
    shaft.speed += shaft.impulse * inverseShaftMass_;
  }
}

template <bool single>
void WheelSolver<single>::solve(Row& row, Twist& own) {
  const F error = row.bias - row.softness * row.impulse.x - speedAlong(row, row.normal, own);
  const F load = clamped(row.impulse.x + error * row.normalMass, spread<F>(0), row.maxImpulse);
  push(row, row.normal, load - row.impulse.x, own);

  ShaftRow& shaft = shafts_[row.shaft];
  F along = row.impulse.y - (speedAlong(row, row.tread, own) - shaft.speed) * row.frictionMass;
  F across = row.impulse.z - speedAlong(row, row.axle, own) * row.frictionMass;
  const F limit = row.grip * load;
  if (separateGrip_) {
    along = clamped(along, treadGrip_ * -limit, treadGrip_ * limit);
    across = clamped(across, axleGrip_ * -limit, axleGrip_ * limit);
  } else {
    const F share = min(limit / root(along * along + across * across + 1e-30F), spread<F>(1));
    along *= share;
    across *= share;
  }
  push(row, row.tread, along - row.impulse.y, own);
  push(row, row.axle, across - row.impulse.z, own);
  shaft.speed -= (along - row.impulse.y) * inverseShaftMass_;
  row.impulse = {load, along, across};
}

template <bool single>
[[gnu::flatten]] void WheelSolver<single>::iterate() {
  Twist own = velocity_;
  for (Row& row : std::span(rows_).first(rowCount_)) solve(row, own);
  velocity_ = own;

  for (MotorRow& motor : motors_) {
    const F speed = motor.weightA * shafts_[motor.a].speed + motor.weightB * shafts_[motor.b].speed;
    const F total = clamped(motor.impulse + (motor.target - speed) * motor.mass, motor.least, motor.most);
    turn(motor, total - std::exchange(motor.impulse, total));
  }
  // Brakes come last, so that a locked shaft ends the step exactly still.
  for (ShaftRow& shaft : shafts_) {
    const F limit = (shaft.brake + shaft.drag) * dt;
    const F holding = shaft.impulse - shaft.speed * shaftMass_;
    const F total = clamped(holding, -limit, limit);
    shaft.speed = total == holding ? spread<F>(0) : shaft.speed + (total - shaft.impulse) * inverseShaftMass_;
    shaft.impulse = total;
  }
}

template <bool single>
[[gnu::flatten]] void WheelSolver<single>::store() const {
  for (int i = 0; i < sizeOfPack<F>; ++i) {
    for (const Row& row : std::span(rows_).first(rowCount_)) {
      if (row.holds[i]) row.holds[i]->impulse = vectorOf(row.impulse, i);
    }
    for (std::size_t k = 0; k < motors_.size(); ++k) gears_[i]->motors[k].impulse = partOf(motors_[k].impulse, i);
    for (std::size_t k = 0; k < shafts_.size(); ++k) {
      Shaft& shaft = gears_[i]->shafts[k];
      shaft.speed = partOf(shafts_[k].speed, i);
      shaft.drag = partOf(shafts_[k].drag, i);
      shaft.impulse = partOf(shafts_[k].impulse, i);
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
