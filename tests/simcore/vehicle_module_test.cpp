// The vehicle module with no level and no Bullet: each vehicle is only data, and is carried by a plain integrator.

#include <gmock/gmock.h>

#include "simcore/vehicle/hitch.h"
#include "simcore/vehicle/mounts.h"
#include "simcore/vehicle/vehicle_step.h"

namespace grouser {
namespace {

constexpr double lunarGravity = 1.62;
constexpr float concreteGrip = 0.8F;

/// A level square about the origin, with no rolling resistance.
std::vector<GroundTriangle> levelSquare(double half, MovingGround* body = nullptr) {
  const Surface concrete{concreteGrip, 0};
  const std::array<Vec3, 4> at{{{-half, 0, -half}, {-half, 0, half}, {half, 0, half}, {half, 0, -half}}};
  return {{{at[0], at[1], at[2]}, concrete, true, body}, {{at[0], at[2], at[3]}, concrete, true, body}};
}

/// A host: a rigid body under symplectic Euler.
struct Carrier {
  Carrier(const VehicleSpec& spec, TimeStep time) : vehicle(spec, time), body{spec.centreOfMass} {}

  void step(const VehicleInput& input) {
    solver.prepare(vehicle, input, body, ground);
    for (int i = 0; i < wheelIterations; ++i) solver.iterate();
    move(solver.finish());
  }
  /// As `step`, with a trailer on a hitch. The hitch is solved in turn with the wheels of both.
  void stepTowing(Carrier& trailer, HitchState& state, const VehicleInput& input) {
    const auto [seconds, pull] = vehicle.gear().timeStep;
    const HitchSpec& eye = *towingEyeOf(trailer.vehicle.spec());
    const auto endOf = [](const Carrier& own, const Vec3& point) {
      return HitchEnd{&own.vehicle.spec(), own.body.centre, glm::mat3_cast(own.body.rotation), point};
    };
    const HitchSolver hitch(eye, {endOf(*this, towPointFor(vehicle.spec(), eye).value()), endOf(trailer, eye.point)},
                            seconds, state);
    solver.prepare(vehicle, input, body, ground);
    trailer.solver.prepare(trailer.vehicle, {.towed = true}, trailer.body, ground);
    const std::array both{this, &trailer};
    for (int i = 0; i < 10; ++i) {
      const HitchSolver::Velocities before{velocityAfter(solver.impulse()),
                                           trailer.velocityAfter(trailer.solver.impulse())};
      HitchSolver::Velocities now = before;
      i == 0 ? hitch.warmStart(now) : hitch.iterate(now);
      for (int end = 0; end < 2; ++end) {
        const BodyVelocity change{now[end].linear - before[end].linear, now[end].angular - before[end].angular};
        both[end]->body.velocity += change.linear;
        both[end]->body.spin += change.angular;
        both[end]->solver.addVelocity(change.linear, change.angular);
        both[end]->solver.iterate();
      }
    }
    for (Carrier* each : both) each->move(each->solver.finish());
  }

  BodyVelocity velocityAfter(const Impulse& impulse) const {
    const auto [seconds, pull] = vehicle.gear().timeStep;
    return {body.velocity + impulse.linear / vehicle.spec().mass - upward * (pull * seconds),
            body.spin + body.rotation * (glm::conjugate(body.rotation) * impulse.angular / vehicle.spec().inertia)};
  }

  void move(const Impulse& impulse) {
    const double seconds = vehicle.gear().timeStep.seconds;
    const BodyVelocity now = velocityAfter(impulse);
    body = {body.centre + now.linear * seconds,
            glm::normalize(body.rotation + Quat(0, now.angular * (seconds / 2)) * body.rotation), now.linear,
            now.angular};
  }

  void run(double seconds, const VehicleInput& input = {}) {
    for (long i = std::lround(seconds / vehicle.gear().timeStep.seconds); i > 0; --i) step(input);
  }
  void launch(double speed) {
    body.velocity = forward * speed;
    vehicle.gear().setRolling(speed);
  }

  Vehicle vehicle;
  RigidState body;
  std::vector<GroundTriangle> ground = levelSquare(300);
  VehicleStep solver;
};

WheelSpec wheelAt(double x, double z, int shaft, bool steers = false) {
  return {{x, 0.3, z}, 0.3, 0.2, 0.2, 0.1, 40000, 3000, shaft, steers};
}

VehicleSpec bareBody() {
  return {.mass = 1000,
          .centreOfMass = {0, 0.4, 0},
          .inertia = {1200, 1400, 400},
          .driveline = CarDrivelineSpec{.topSpeed = 2,
                                        .reverseSpeed = 2,
                                        .powertrain = {.power = 50000, .firstPull = 1000, .topSpeed = 2},
                                        .brakeForce = 40000,
                                        .steeringLock = 0.3,
                                        .steeringRate = 10,
                                        .autoHold = true}};
}

VehicleSpec fourWheeler() {
  VehicleSpec spec = bareBody();
  spec.wheels = {wheelAt(0.8, 1.3, 0, true), wheelAt(0.8, -1.3, 1), wheelAt(-0.8, 1.3, 2, true),
                 wheelAt(-0.8, -1.3, 3)};
  spec.shafts.assign(4, {20});
  return spec;
}

VehicleSpec threeWheeler() {
  VehicleSpec spec = bareBody();
  spec.wheels = {wheelAt(0, 1.5, 0, true), wheelAt(0.8, -0.5, 1), wheelAt(-0.8, -0.5, 2)};
  spec.shafts = {{20, false}, {20}, {20}};
  return spec;
}

/// Adds two tracks of three wheels each, on the shafts 0 and 1.
void addTracks(VehicleSpec& spec, double middle, double spacing) {
  for (const int shaft : {0, 1}) {
    spec.tracks.push_back({static_cast<int>(spec.wheels.size()), 3});
    for (const int place : {1, 0, -1})
      spec.wheels.push_back(wheelAt(shaft ? -0.9 : 0.9, middle + place * spacing, shaft));
    spec.shafts.push_back({60});
  }
}

VehicleSpec halfTrack() {
  VehicleSpec spec = bareBody();
  addTracks(spec, -1, 0.3);
  spec.wheels.insert(spec.wheels.end(), {wheelAt(0.7, 2, 2, true), wheelAt(-0.7, 2, 3, true)});
  spec.shafts.insert(spec.shafts.end(), 2, {15, false});
  return spec;
}

VehicleSpec twoTurretTank() {
  VehicleSpec spec = bareBody();
  addTracks(spec, 0, 0.9);
  spec.driveline = RealisticDrivelineSpec{.topSpeed = 10,
                                          .reverseSpeed = 3,
                                          .turnRate = 0.5,
                                          .powertrain = {.power = 30000,
                                                         .firstPull = 9810,
                                                         .topSpeed = 10,
                                                         .torqueCurve = {{900, 1}, {2600, 1}},
                                                         .gears = 4},
                                          .braking = 12,
                                          .cornering = 4};
  spec.mounts = {{MountAxis::Traverse, -1, {0, 1, -0.5}, -pi, pi, 1},
                 {MountAxis::Elevation, 0, {0.3, 1.3, 0}, -0.2, 0.5, 0.5, 2},
                 {MountAxis::Traverse, -1, {0.4, 0.8, 1}, -1.5, 1.5, 2},
                 {MountAxis::Elevation, 2, {0.3, 1, 1.2}, -0.2, 0.5, 0.5, 1}};
  return spec;
}

class CarriedVehicle : public testing::TestWithParam<std::tuple<int, double>> {
 protected:
  /// After it has come to rest on its springs.
  Carrier carry(const VehicleSpec& spec) const {
    Carrier carrier(spec, {1.0 / std::get<0>(GetParam()), pull});
    carrier.run(4);
    return carrier;
  }

  const double pull = std::get<1>(GetParam());
};

INSTANTIATE_TEST_SUITE_P(AtEachRateOnEarthAndMoon, CarriedVehicle,
                         testing::Combine(testing::Values(60, 120, 240), testing::Values(gravity, lunarGravity)));

TEST_P(CarriedVehicle, RestsAtTheDeflectionOfHookesLaw) {
  const Carrier car = carry(fourWheeler());
  EXPECT_NEAR(car.body.centre.y, 0.4 + 0.1 - 1000 * pull / (4 * 40000), 1e-4);
  EXPECT_LT(glm::length(car.body.velocity), 1e-4);
}

TEST_P(CarriedVehicle, AcceleratesByNewtonsLawWithTheInertiaOfItsWheels) {
  Carrier car = carry(fourWheeler());
  car.run(2, {1});
  EXPECT_NEAR(car.body.forwardSpeed() / (2 * 1000.0 / (1000 + 4 * 20)), 1, 0.01);
}

TEST_P(CarriedVehicle, SlidesToAStopInTheDistanceOfCoulombsLaw) {
  Carrier car = carry(fourWheeler());
  constexpr double speed = 15;
  car.launch(speed);
  car.run(1.2 * speed / (concreteGrip * pull), {.brake = 1});
  EXPECT_NEAR(car.body.centre.z / (speed * speed / (2 * concreteGrip * pull)), 1, 0.02);
}

TEST_P(CarriedVehicle, AThreeWheelerSharesItsWeightByStaticsAndTurnsByAckermannGeometry) {
  Carrier trike = carry(threeWheeler());
  for (const auto& [wheel, share] : {std::pair(0, 0.25), {1, 0.375}, {2, 0.375}})
    EXPECT_NEAR(trike.vehicle.gear().load(wheel) / (1000 * pull), share, 0.005) << wheel;
  trike.run(6, {1, -1});
  EXPECT_NEAR(trike.body.spin.y / trike.body.forwardSpeed() / (std::tan(0.3) / 2), 1, 0.01);
}

TEST_P(CarriedVehicle, AHalfTrackIsDrivenByItsTracksAndSteeredByItsWheels) {
  Carrier truck = carry(halfTrack());
  truck.run(2, {1});
  EXPECT_NEAR(truck.body.forwardSpeed() / (2 * 1000.0 / (1000 + 2 * 60 + 2 * 15)), 1, 0.01);
  truck.run(6, {1, -0.5});
  // The tracks scrub, which moves the pivot from their middle (3 m behind the front axle) at most to their rear wheels.
  const double shareOfCurvature = 3 / std::tan(0.15) * truck.body.spin.y / truck.body.forwardSpeed();
  EXPECT_THAT(shareOfCurvature, testing::AllOf(testing::Gt(3 / 3.3), testing::Lt(3 / 2.7)));
  EXPECT_GT(truck.vehicle.gear().shafts[1].speed, truck.vehicle.gear().shafts[0].speed);
}

TEST_P(CarriedVehicle, ATrailerOnABallRunsOnTheCircleThatGeometryGives) {
  VehicleSpec towing = fourWheeler();
  towing.hitches = {{.point = {0, 0.4, -2}}};
  VehicleSpec towed = bareBody();
  towed.wheels = {wheelAt(0.8, 0, 0), wheelAt(-0.8, 0, 1)};
  towed.shafts.assign(2, {20, false});
  towed.centreOfMass.z = 0.2;
  towed.hitches = {{.point = {0, 0.4, 4}, .isTowed = true}};
  Carrier car = carry(towing);
  Carrier trailer(towed, car.vehicle.gear().timeStep);
  trailer.body.centre.z -= 6;
  HitchState state;
  for (int i = 0; i < 30 * std::get<0>(GetParam()); ++i) car.stepTowing(trailer, state, {1, -1});
  const double hitchRadius = std::hypot(car.body.forwardSpeed() / car.body.spin.y, 2 - 1.3);
  EXPECT_NEAR(trailer.body.forwardSpeed() / trailer.body.spin.y / std::sqrt(hitchRadius * hitchRadius - 4 * 4), 1,
              0.02);
}

TEST_P(CarriedVehicle, ATankPivotsAtItsTurnRate) {
  Carrier tank = carry(twoTurretTank());
  tank.run(5, {0, -1});
  EXPECT_NEAR(tank.body.spin.y / 0.5, 1, 0.02);
  EXPECT_LT(glm::length(flat(tank.body.centre)), 0.05);
}

TEST_P(CarriedVehicle, TwoTurretsEachAimWithinTheirOwnRateAndLimits) {
  Carrier tank = carry(twoTurretTank());
  const auto miss = [&](int gun, const Vec3& aim) {
    const Ray barrel = barrelOf(tank.vehicle.spec().mounts, tank.vehicle.mountAngles(), gun);
    return glm::distance(barrel.at(glm::distance(aim, barrel.origin)), aim);
  };
  const Vec3 ahead(30, 6, 10);
  tank.run(0.5, {.aim = ahead});
  EXPECT_NEAR(tank.vehicle.mountAngles()[0], 0.5, 1e-9);
  EXPECT_NEAR(tank.vehicle.mountAngles()[2], 1, 1e-9);
  tank.run(2, {.aim = ahead});
  EXPECT_LT(std::max(miss(1, ahead), miss(3, ahead)), 1e-6);
  const Vec3 behind(5, 2, -30);
  tank.run(3, {.aim = behind});
  EXPECT_LT(miss(1, behind), 1e-6);
  EXPECT_EQ(tank.vehicle.mountAngles()[2], 1.5);
}

TEST_P(CarriedVehicle, AStateThatIsPutBackRepeatsTheRunExactly) {
  Carrier tank = carry(twoTurretTank());
  tank.run(2, {1, 0.3});
  Carrier copy = carry(twoTurretTank());
  copy.vehicle.setState(tank.vehicle.state());
  copy.body = tank.body;
  for (Carrier* each : {&tank, &copy}) each->run(3, {.throttle = 1, .steer = -0.6, .aim = Vec3(9, 2, 0)});
  EXPECT_GT(glm::length(tank.body.centre), 5);
  EXPECT_EQ(copy.body.centre, tank.body.centre);
  EXPECT_EQ(copy.vehicle.mountAngles(), tank.vehicle.mountAngles());
}

TEST_P(CarriedVehicle, WhatItStandsOnTakesTheOppositeImpulse) {
  Carrier car = carry(fourWheeler());
  MovingGround deck{{Id{1}}};
  car.ground = levelSquare(20, &deck);
  car.run(1, {1});
  EXPECT_GT(car.body.velocity.z, 0.9);
  EXPECT_NEAR(deck.impulse.linear.z / (1000 * car.body.velocity.z), -1, 1e-3);
  EXPECT_NEAR(deck.impulse.linear.y, -1000 * (pull + car.body.velocity.y), 1);
}

TEST_P(CarriedVehicle, ItsBrakesResistAShoveFromTheHostsOwnSolver) {
  Carrier car = carry(fourWheeler());
  const Vec3 shove = forward * (0.3 * pull * car.vehicle.gear().timeStep.seconds);
  car.solver.prepare(car.vehicle, {.brake = 1}, car.body, car.ground);
  car.solver.addVelocity(shove, Vec3(0));
  // Each iteration passes only about a tenth of the slip through the light wheels to their brakes.
  for (int i = 0; i < 120; ++i) car.solver.iterate();
  const Impulse impulse = car.solver.finish();
  // The body may pitch, but the points where the tyres touch stay still.
  const double slip = shove.z + impulse.linear.z / 1000 - impulse.angular.x / 1200 * car.body.centre.y;
  EXPECT_NEAR(slip / shove.z, 0, 1e-3);
}

}  // namespace
}  // namespace grouser
