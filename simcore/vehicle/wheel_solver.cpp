#include "simcore/vehicle/wheel_solver.h"

#include <cassert>
#include <utility>

#include "simcore/vehicle/tyre.h"

namespace grouser {
namespace {

/// The cosine of the slope, about 70°, beyond which the ground begins to count as a wall.
constexpr float wallCosine = 0.35F;
/// An overlap is undone no faster than this × √radius, in m/s. The root makes vehicles of all sizes move alike.
constexpr float recoverySpeed = 0.25F;
/// The share of an overlap that is undone in 1/60 s: the Baumgarte factor.
constexpr float overlapRecovery = 0.1F;
constexpr auto recoverySeconds = static_cast<float>(1.0 / 60);

/// One member of each of several structs.
template <class F, class At, class Member>
F gatherMember(At&& at, Member member) {
  return gather<F>([&](int i) { return static_cast<float>(at(i).*member); });
}

}  // namespace

bool solveAlike(const RunningGear& a, const RunningGear& b) {
  const auto same = [](const Motor& first, const Motor& second) { return first.a == second.a && first.b == second.b; };
  return a.layout().isAlike(b.layout()) && a.timeStep == b.timeStep &&
         a.separateGrip.has_value() == b.separateGrip.has_value() && std::ranges::equal(a.motors, b.motors, same);
}

template <class F>
GROUSER_HOT void WheelSolver<F>::prepare(const Each<RunningGear*>& gears, const Each<Vec3f>& ups) {
  gears_ = gears;
  const RunningGear& first = *gears[0];
  sameLayout_ = std::ranges::all_of(gears, [&](const RunningGear* gear) { return &gear->layout() == &first.layout(); });
  const auto spec = [&](int i) -> const VehicleSpec& { return gears[i]->spec(); };
  const F mass = gatherMember<F>(spec, &VehicleSpec::mass);
  const Triple<F> inertia = gatherTriple<F>([&](int i) -> const Vec3& { return spec(i).inertia; });
  up_ = gatherTriple<F>([&](int i) { return ups[i]; });
  inverseMass_ = 1 / mass;
  inverseInertia_ = {1 / inertia.x, 1 / inertia.y, 1 / inertia.z};
  dt_ = static_cast<float>(first.timeStep.seconds);
  inverseDt_ = 1 / dt_;
  grip_ = gatherMember<F>(spec, &VehicleSpec::grip);
  separateGrip_ = first.separateGrip.has_value();
  treadGrip_ = gather<F>([&](int i) { return gears[i]->separateGrip.value_or(Vec2f(1)).x; });
  axleGrip_ = gather<F>([&](int i) { return gears[i]->separateGrip.value_or(Vec2f(1)).y; });

  shafts_.resize(first.shafts.size());
  for (std::size_t k = 0; k < shafts_.size(); ++k) {
    const auto of = [&](auto member) { return gatherMember<F>([&](int i) { return gears[i]->shafts[k]; }, member); };
    const F own = gather<F>([&](int i) { return static_cast<float>(spec(i).shafts[k].mass); }) + of(&Shaft::engineMass);
    shafts_[k] = {of(&Shaft::speed), of(&Shaft::brake),       of(&Shaft::drag),       of(&Shaft::impulse), own,
                  1 / own,           of(&Shaft::brakeTarget), of(&Shaft::engineShare)};
  }
  setupMotors();

  rowCount_ = 0;
  rows_.resize(std::max(rows_.size(), first.wheels.size() + first.layout().rigidParts.size()));
  for (int wheel = 0; wheel < std::ssize(first.wheels); ++wheel) {
    Each<WheelContact*> contacts{};
    bool any = false;
    for (std::size_t i = 0; i < contacts.size(); ++i) {
      WheelContact& contact = gears[i]->contacts[wheel];
      gears[i]->wheels[wheel].grounded ? void(contacts[i] = &contact) : void(contact.impulse = Vec3f(0));
      any = any || contacts[i];
    }
    if (any) addRow(wheel, true, contacts);
  }
  addRigidRows();
}

template <class F>
F WheelSolver<F>::stationValue(int wheel, float GearLayout::Station::*member) const {
  const auto of = [&](int i) { return gears_[i]->layout().stations[wheel].*member; };
  return sameLayout_ ? spread<F>(of(0)) : gather<F>(of);
}

/// A motor's effective mass is 1 / Σ (wᵢ²/mᵢ), over the weights and the masses of its shafts.
template <class F>
void WheelSolver<F>::setupMotors() {
  motors_.resize(gears_[0]->motors.size());
  for (std::size_t k = 0; k < motors_.size(); ++k) {
    const auto of = [&](auto member) { return gatherMember<F>([&](int i) { return gears_[i]->motors[k]; }, member); };
    MotorRow& row = motors_[k] = {
        gears_[0]->motors[k].a, gears_[0]->motors[k].b,     of(&Motor::weightA),        of(&Motor::weightB),
        of(&Motor::target),     of(&Motor::minForce) * dt_, of(&Motor::maxForce) * dt_, F{},
        of(&Motor::impulse)};
    F inverseMass = spread<F>(0);
    if (row.a == Motor::differentials) {
      for (const ShaftRow& shaft : shafts_) inverseMass += shaft.engineShare * shaft.engineShare * shaft.inverseMass;
    } else {
      inverseMass = row.weightA * row.weightA * shafts_[row.a].inverseMass +
                    row.weightB * row.weightB * shafts_[row.b].inverseMass;
    }
    row.mass = 1 / inverseMass;
  }
}

/// Adds a row for each rigid part that touches the ground on any of the vehicles, by merging their sorted lists.
template <class F>
void WheelSolver<F>::addRigidRows() {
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
    Each<WheelContact*> contacts{};
    for (std::size_t i = 0; i < next.size(); ++i) {
      if (partAt(i) == part) contacts[i] = &gears_[i]->contacts[next[i]++];
    }
    addRow(layout.rigidParts[part].wheel, false, contacts);
  }
}

template <class F>
void WheelSolver<F>::addRow(int wheel, bool sprung, const Each<WheelContact*>& contacts) {
  static const WheelContact none;
  Each<const WheelContact*> read;
  for (std::size_t i = 0; i < read.size(); ++i) read[i] = contacts[i] ? contacts[i] : &none;
  const auto contact = [&](int i) -> const WheelContact& { return *read[i]; };
  assert(rowCount_ < rows_.size() && (single || contact(0).groundBody < 0));
  ContactRows& row = rows_[rowCount_++];
  row.contacts = contacts;
  row.shaft = gears_[0]->layout().stations[wheel].shaft;
  const Triple<F> point{stationValue(wheel, &GearLayout::Station::x),
                        gather<F>([&](int i) { return contact(i).point.y; }),
                        gather<F>([&](int i) { return contact(i).point.x; })};
  row.groundBody = contact(0).groundBody < 0 ? nullptr : &gears_[0]->groundBodies[contact(0).groundBody];
  if (row.groundBody) row.arm = vectorOf(point) - row.groundBody->centre;

  const auto along = [&](const Triple<F>& linear) {
    const Triple<F> angular = cross(point, linear);
    return Direction{{linear, angular}, angular * inverseInertia_};
  };
  const Triple<F> normal = gatherTriple<F>([&](int i) -> const Vec3f& { return contact(i).normal; });
  const Triple<F> axle = gatherTriple<F>([&](int i) {
    const Vec2f& heading = gears_[i]->wheels[wheel].heading;
    return Vec3f(heading.x, 0, -heading.y);
  });
  const Triple<F> crossed = cross(axle, normal);
  const Triple<F> tread = crossed * (1 / max(root(dot(crossed, crossed)), spread<F>(1e-6F)));
  row.normal = along(normal);
  row.tread = along(tread);
  row.axle = along(cross(normal, tread));

  row.grip = gather<F>([&](int i) { return contact(i).surface.grip; }) * grip_;
  row.rollingResistance = gather<F>([&](int i) { return contact(i).surface.rollingResistance; });
  sprung ? setupSpringRow(row, read) : setupRigidRow(row, wheel, gatherMember<F>(contact, &WheelContact::depth));
  row.maxImpulse *= gather<F>([&](int i) { return contacts[i] ? 1.F : 0.F; });
  row.normalMass = 1 / (inverseMassAlong(row, row.normal) + row.softness);
  row.impulse = gatherTriple<F>([&](int i) -> const Vec3f& { return contact(i).impulse; });
  row.impulse.x = min(row.impulse.x, row.maxImpulse);

  F alongTread = inverseMassAlong(row, row.tread) + shafts_[row.shaft].inverseMass;
  F alongAxle = inverseMassAlong(row, row.axle);
  row.hasTyre = sprung && gears_[0]->layout().stations[wheel].hasTyre;
  if (row.hasTyre) {
    setupTyreRows(row, wheel, read);
    alongTread += row.treadSoftness;
    alongAxle += row.axleSoftness;
  }
  // One mass for both directions, so that sliding friction settles exactly against the slip, as Coulomb's does.
  row.frictionMass = 1 / max(alongTread, alongAxle);
}

/// A spring k and a damper c, integrated by implicit Euler and written as a soft constraint (Catto, "Soft Constraints",
/// 2011). With the present force F, the leverage L, the step h and the speed of separation v, the suspension's force is
/// L λ/h = F − (c + k h) v/L. That is v + softness × λ = bias, with
///   softness = L² / (h (c + k h))    and    bias = F L / (c + k h).
template <class F>
void WheelSolver<F>::setupSpringRow(ContactRows& row, const Each<const WheelContact*>& contacts) const {
  const auto of = [&](auto member) { return gatherMember<F>([&](int i) { return contacts[i]->suspension; }, member); };
  const F leverage = max(gather<F>([&](int i) { return contacts[i]->leverage; }), spread<F>(leastLeverage));
  const F yielding = leverage / (of(&SuspensionForce::damper) + of(&SuspensionForce::rate) * dt_);
  row.bias = of(&SuspensionForce::force) * yielding;
  row.softness = leverage * yielding * inverseDt_;
  row.maxImpulse = of(&SuspensionForce::limit) * dt_ / leverage;
}

/// A tyre with the slip stiffness C and the relaxation length σ, rolling at V and slipping at v, has the force
/// σ dF/dt + V F = −C v (Pacejka, "Tire and Vehicle Dynamics", the single contact point model). Implicit Euler from the
/// last step's impulse λ₀ makes that a soft constraint, v + softness × λ = bias, with
///   softness = (σ + V h) / (C h²)    and    bias = σ λ₀ / (C h²).
/// C is the secant of the tyre's curve at the last step's slip and load. As the tyre comes to rest, σ fades out too,
/// which leaves Coulomb's law: so a parked car neither creeps nor rocks.
template <class F>
void WheelSolver<F>::setupTyreRows(ContactRows& row, int wheel, const Each<const WheelContact*>& contacts) const {
  using Station = GearLayout::Station;
  // The load that the stiffness follows is kept within these multiples of the load at rest.
  constexpr float leastLoad = 0.1F;
  constexpr float mostSensedLoad = 3;
  const auto of = [&](auto member) { return stationValue(wheel, member); };
  const F along = gather<F>([&](int i) { return contacts[i]->speed.x; });
  const F across = gather<F>([&](int i) { return contacts[i]->speed.y; });
  const F tread = shafts_[row.shaft].speed;
  const F rolling = max(max(along, -along), max(tread, -tread));
  const F reference = max(rolling, of(&Station::creepSpeed));
  const F byRatio = (tread - along) / (reference * of(&Station::slipRatio));
  const F byAngle = across / (reference * of(&Station::slipAngle));
  const F slipSquared = byRatio * byRatio + byAngle * byAngle;

  const F restLoad = of(&Station::restLoad) * gather<F>([&](int i) { return gears_[i]->wheels[wheel].stiffening; });
  const F loadShare = max(row.impulse.x * inverseDt_ / restLoad, spread<F>(leastLoad));
  row.grip *=
      of(&Station::peakGrip) * (1 - of(&Station::loadSensitivity) * (min(loadShare, spread<F>(mostSensedLoad)) - 1));
  // C is this stiffness over the slip at the peak.
  const F stiffness = max(row.grip, spread<F>(1e-4F)) * loadShare * restLoad * tyreSecant(slipSquared);
  row.grip *= tyreLimit(slipSquared, of(&Station::slidingGrip));

  const F compliance = inverseDt_ * inverseDt_ / stiffness;
  // Implicit Euler itself lags by half a step, which is taken off σ.
  const F relaxation = max(of(&Station::relaxationLength) * rolling / reference - rolling * (dt_ / 2), spread<F>(0));
  const F softness = (relaxation + rolling * dt_) * compliance;
  row.treadSoftness = softness * of(&Station::slipRatio);
  row.axleSoftness = softness * of(&Station::slipAngle);
  row.treadBias = relaxation * compliance * of(&Station::slipRatio) * row.impulse.y;
  row.axleBias = relaxation * compliance * of(&Station::slipAngle) * row.impulse.z;
}

/// A speculative contact: v ≥ depth/h lets a gap close within the step, and no more. An overlap is undone by Baumgarte
/// stabilisation, at a limited speed so that it throws nothing into the air. On a face steeper than about 70°, the grip
/// fades by a smoothstep to the vehicle's wall grip.
template <class F>
void WheelSolver<F>::setupRigidRow(ContactRows& row, int wheel, F depth) const {
  const F onWall = gather<F>([&](int i) { return static_cast<float>(gears_[i]->spec().wallGrip); });
  const F level = clamped(dot(row.normal.linear, up_) / wallCosine, spread<F>(0), spread<F>(1));
  row.grip *= onWall + (1 - onWall) * level * level * (3 - 2 * level);
  const F radius = stationValue(wheel, &GearLayout::Station::radius);
  row.bias =
      depth < 0 ? depth / dt_ : min(overlapRecovery * depth / max(dt_, recoverySeconds), recoverySpeed * root(radius));
  row.softness = spread<F>(0);
  row.maxImpulse = spread<F>(std::numeric_limits<float>::max());
}

/// J M⁻¹ Jᵀ = 1/m + (r × d) · I⁻¹ (r × d), and the same again for a ground body.
template <class F>
F WheelSolver<F>::inverseMassAlong(const ContactRows& row, const Direction& direction) const {
  const F own = inverseMass_ + dot(direction.angular, direction.spinPerImpulse);
  if (!single || !row.groundBody) return own;
  const Vec3f lever = glm::cross(row.arm, vectorOf(direction.linear));
  return own + row.groundBody->inverseMass + glm::dot(lever, row.groundBody->inverseInertia * lever);
}

/// J v: the speed of the contact point along the direction, relative to the ground.
template <class F>
F WheelSolver<F>::speedAlong(const ContactRows& row, const Direction& direction, const Twist& own) const {
  const F speed = dot(direction.linear, own.linear) + dot(direction.angular, own.angular);
  if (!single || !row.groundBody) return speed;
  const Velocity& theirs = row.groundBody->velocity;
  return speed - glm::dot(vectorOf(direction.linear), theirs.linear + glm::cross(theirs.angular, row.arm));
}

/// v += M⁻¹ Jᵀ λ, with the opposite impulse on a ground body.
template <class F>
void WheelSolver<F>::push(const ContactRows& row, const Direction& direction, F impulse, Twist& own) const {
  own.linear = own.linear + direction.linear * (impulse * inverseMass_);
  own.angular = own.angular + direction.spinPerImpulse * impulse;
  if (!single || !row.groundBody) return;
  const Vec3f reaction = vectorOf(direction.linear * -impulse);
  row.groundBody->velocity.linear += reaction * row.groundBody->inverseMass;
  row.groundBody->velocity.angular += row.groundBody->inverseInertia * glm::cross(row.arm, reaction);
}

template <class F>
void WheelSolver<F>::applyMotorImpulse(const MotorRow& motor, F impulse) {
  if (motor.a == Motor::differentials) {
    for (ShaftRow& shaft : shafts_) shaft.speed += shaft.engineShare * impulse * shaft.inverseMass;
    return;
  }
  shafts_[motor.a].speed += motor.weightA * impulse * shafts_[motor.a].inverseMass;
  shafts_[motor.b].speed += motor.weightB * impulse * shafts_[motor.b].inverseMass;
}

template <class F>
F WheelSolver<F>::speedOf(const MotorRow& motor) const {
  if (motor.a != Motor::differentials)
    return motor.weightA * shafts_[motor.a].speed + motor.weightB * shafts_[motor.b].speed;
  F mean = spread<F>(0);
  for (const ShaftRow& shaft : shafts_) mean += shaft.engineShare * shaft.speed;
  return mean;
}

/// As much of an impulse as a shaft's brake and drag can give. A shaft with a target is turning, so its drag acts in
/// full.
template <class F>
F WheelSolver<F>::brakeImpulse(const ShaftRow& shaft, F wanted) const {
  const F drag = shaft.drag * dt_;
  const F limit = (shaft.brake + shaft.drag) * dt_;
  return clamped(wanted, shaft.brakeTarget < 0 ? drag : -limit, shaft.brakeTarget > 0 ? -drag : limit);
}

template <class F>
GROUSER_HOT void WheelSolver<F>::warmStart() {
  Twist own = velocity_;  // A local, so that it can stay in registers.
  for (ShaftRow& shaft : shafts_) shaft.drag = spread<F>(0);
  for (const ContactRows& row : std::span(rows_).first(rowCount_)) {
    push(row, row.normal, row.impulse.x, own);
    push(row, row.tread, row.impulse.y, own);
    push(row, row.axle, row.impulse.z, own);
    ShaftRow& shaft = shafts_[row.shaft];
    shaft.speed -= row.impulse.y * shaft.inverseMass;
    shaft.drag += row.rollingResistance * row.impulse.x * inverseDt_;
  }
  velocity_ = own;
  for (MotorRow& motor : motors_)
    applyMotorImpulse(motor, motor.impulse = clamped(motor.impulse, motor.least, motor.most));
  for (ShaftRow& shaft : shafts_) {
    shaft.impulse = brakeImpulse(shaft, shaft.impulse);
    shaft.speed += shaft.impulse * shaft.inverseMass;
  }
}

/// One Gauss-Seidel update of a contact. The normal impulse changes by (bias − softness λ − J v) / (J M⁻¹ Jᵀ +
/// softness), and its total is clamped, so that the ground only pushes. Friction then aims at no slip between tread and
/// ground, or at a tyre's own, and is scaled back onto Coulomb's circle: |friction| ≤ grip × λ.
template <class F>
void WheelSolver<F>::solve(ContactRows& row, Twist& own) {
  const F error = row.bias - row.softness * row.impulse.x - speedAlong(row, row.normal, own);
  const F load = clamped(row.impulse.x + error * row.normalMass, spread<F>(0), row.maxImpulse);
  push(row, row.normal, load - row.impulse.x, own);

  ShaftRow& shaft = shafts_[row.shaft];
  row.treadSpeed = speedAlong(row, row.tread, own);
  row.axleSpeed = speedAlong(row, row.axle, own);
  F treadError = row.treadSpeed - shaft.speed;
  F axleError = row.axleSpeed;
  if (row.hasTyre) {
    treadError += row.treadSoftness * row.impulse.y - row.treadBias;
    axleError += row.axleSoftness * row.impulse.z - row.axleBias;
  }
  F along = row.impulse.y - treadError * row.frictionMass;
  F across = row.impulse.z - axleError * row.frictionMass;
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
  shaft.speed -= (along - row.impulse.y) * shaft.inverseMass;
  row.impulse = {load, along, across};
}

template <class F>
GROUSER_HOT void WheelSolver<F>::iterate() {
  Twist own = velocity_;
  for (ContactRows& row : std::span(rows_).first(rowCount_)) solve(row, own);
  velocity_ = own;

  for (MotorRow& motor : motors_) {
    const F total = clamped(motor.impulse + (motor.target - speedOf(motor)) * motor.mass, motor.least, motor.most);
    applyMotorImpulse(motor, total - std::exchange(motor.impulse, total));
  }
  // Brakes come last, so that a locked shaft ends the step exactly still.
  for (ShaftRow& shaft : shafts_) {
    const F holding = shaft.impulse + (shaft.brakeTarget - shaft.speed) * shaft.mass;
    const F total = brakeImpulse(shaft, holding);
    shaft.speed = total == holding ? shaft.brakeTarget : shaft.speed + (total - shaft.impulse) * shaft.inverseMass;
    shaft.impulse = total;
  }
}

template <class F>
GROUSER_HOT void WheelSolver<F>::finish() const {
  for (int i = 0; i < sizeOfPack<F>; ++i) {
    for (const ContactRows& row : std::span(rows_).first(rowCount_)) {
      if (!row.contacts[i]) continue;
      row.contacts[i]->impulse = vectorOf(row.impulse, i);
      row.contacts[i]->speed = {partOf(row.treadSpeed, i), partOf(row.axleSpeed, i)};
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

template <class F>
GROUSER_HOT void WheelSolver<F>::setVelocities(const Each<Velocity>& velocities) {
  velocity_ = {gatherTriple<F>([&](int i) { return velocities[i].linear; }),
               gatherTriple<F>([&](int i) { return velocities[i].angular; })};
}

template <class F>
Velocity WheelSolver<F>::velocity(int vehicle) const {
  return {vectorOf(velocity_.linear, vehicle), vectorOf(velocity_.angular, vehicle)};
}

template class WheelSolver<float>;
#ifdef __GNUC__
template class WheelSolver<Pack>;
#endif
#ifdef GROUSER_WIDE_PACKS
template class WheelSolver<WidePack>;
#endif

}  // namespace grouser
