// Hitches, against the geometry and the statics of articulated vehicles.
#include "simcore/sim/hitch_placement.h"
#include "simcore/sim/problems.h"
#include "simcore/sim/trials/handling_trials.h"
#include "simcore/vehicle/steering.h"
#include "tests/support/test_track.h"

namespace grouser {
namespace {

StandIn standInCaravan() { return standInTrailer({2, 1.8, 4.5}, 0.4, {-0.6}, 0.3); }
StandIn standInSemiTrailer() { return standInTrailer({2.5, 2.6, 12}, 1.15, {-2.9}, 0.5); }
StandIn standInWagon() { return standInTrailer({1.8, 1, 4}, 0.7, {1.4, -1.4}, 0.3); }
/// Its flat back lies below the semi-trailer's nose.
StandIn standInTractorUnit() { return standInWheeled({2.5, 0.8, 5.9}, 3.7, 0.5); }

class Trailers : public TestTrack {
 protected:
  void addLorry() {
    tower =
        addCar({"class=lorry", "body.mass=8000", "power=250000", "motor_torque=30000", "hitch.tow_point=0,1.15,-1.5"},
               standInTractorUnit());
  }

  Id addTrailer(const StandIn& model, Id towedBy, const Vec3& position = {0, 0, -30}) {
    const Id id = stage.addVehicle(model, position);
    stage.set(std::to_string(id.value) + ".trailer={}");
    if (towedBy) stage.set(std::to_string(id.value) + ".trailer.hitch.towed_by=" + std::to_string(towedBy.value));
    return id;
  }

  const Actor& actor(Id id) const { return *simulation->actor(id); }
  const VehicleSpec& specOf(Id id) const { return actor(id).body->gear()->spec(); }
  double gap(Id front, Id rear) const {
    return hitchGap(specOf(front), actor(front).state.pose, specOf(rear), actor(rear).state.pose);
  }
  double swing(Id rear) const { return wrapAngle(headingOf(actor(rear).state.ahead()) - headingOf(state().ahead())); }
  double load(Id id) const {
    double sum = 0;
    for (int wheel = 0; wheel < std::ssize(specOf(id).wheels); ++wheel) sum += actor(id).body->gear()->load(wheel);
    return sum;
  }
  /// Of the circle on which a point of a vehicle's centre line runs.
  double radiusAt(Id id, double z) const {
    const BodyState& own = actor(id).state;
    const Vec3 arm = own.pose.position + own.ahead() * z - actor(id).body->centreOfMass();
    return glm::length(flat(own.velocity + glm::cross(own.spin, arm))) / std::abs(own.spin.y);
  }

  /// A link of length L, pulled on a circle of radius R, runs on √(R² − L²).
  void expectSteadyRadius(Id front, Id rear) const {
    const HitchSpec& eye = *towingEyeOf(specOf(rear));
    const double axle = SteeringGeometry(specOf(rear).wheels).pivot;
    const double hitch = radiusAt(front, towPointFor(specOf(front), eye).value().z);
    const double theory = std::sqrt(hitch * hitch - eye.length * eye.length - std::pow(eye.point.z - axle, 2));
    measured("trailer's radius over theory", radiusAt(rear, axle) / theory);
    EXPECT_NEAR(radiusAt(rear, axle) / theory, 1, 0.02);
    EXPECT_LT(gap(front, rear), 0.005);
  }

  Id tower;
};

TEST_F(Trailers, ATowedCarRunsStraightAtSpeedAndBrakesWhenItIsLetGo) {
  tower = addCar({"power=200000"});
  const Id towed = stage.addVehicle(standInCar(), {0, 0, -30});
  stage.set(std::to_string(towed.value) + ".car.hitch.towed_by=" + std::to_string(tower.value));
  run(1);
  cruise(30, 30, 0);
  cruise(0.3, 30, 0.03);
  cruise(6, 30, 0);
  ASSERT_GT(state().forwardSpeed(), 29);
  double weave = 0;
  cruise(2, 30, 0, [&] { weave = std::max(weave, std::abs(actor(towed).state.spin.y)); });
  EXPECT_LT(weave, 0.002);
  run(6, {.throttle = 0.5, .couple = true});
  EXPECT_LT(glm::length(actor(towed).state.velocity), 0.01);
}

TEST_F(Trailers, ASemiTrailerStandsClearOfTheOneThatTowsIt) {
  addLorry();
  const Id first = addTrailer(standInSemiTrailer(), tower);
  const Id second = addTrailer(standInSemiTrailer(), first, {0, 0, -60});
  run(2);
  EXPECT_GT(actor(first).state.pose.position.z + specOf(first).bounds.low.z,
            actor(second).state.pose.position.z + specOf(second).bounds.high.z);
}

TEST_F(Trailers, EachKindOfHitchGivesTheSteadyRadiusOfTheory) {
  for (const auto& [model, kind] : {std::pair(standInCaravan(), HitchKind::Ball),
                                    {standInSemiTrailer(), HitchKind::FifthWheel},
                                    {standInWagon(), HitchKind::Drawbar}}) {
    reset();
    kind == HitchKind::FifthWheel ? addLorry() : void(tower = addCar());
    const Id trailer = addTrailer(model, tower);
    run(1);
    ASSERT_EQ(towingEyeOf(specOf(trailer))->kind, kind);
    EXPECT_EQ(actor(trailer).state.kind, BodyKind::Trailer);
    cruise(60, 1.5, 0.45);
    expectSteadyRadius(tower, trailer);
  }
}

TEST_F(Trailers, ATankTowsAChainOfAWagonACarAndACaravan) {
  std::vector<Id> chain{stage.addVehicle(standInTank())};
  chain.push_back(addTrailer(standInWagon(), chain.back()));
  chain.push_back(stage.addVehicle(standInCar(), {20, 0, 0}));
  stage.set(std::to_string(chain[2].value) + ".car.hitch.towed_by=" + std::to_string(chain[1].value));
  chain.push_back(addTrailer(standInCaravan(), chain.back(), {40, 0, 0}));
  run(1);
  cruise(70, 2, 0.2);
  for (int i = 0; i < 3; ++i) expectSteadyRadius(chain[i], chain[i + 1]);
}

TEST_F(Trailers, TheKingpinCarriesItsShareAndTheRigStaysParkedOnASlope) {
  addLorry();
  const Id trailer = addTrailer(standInSemiTrailer(), tower);
  run(6);
  // The kingpin is 7.7 m ahead of the axle, and the centre of mass 2.9 m.
  EXPECT_NEAR((load(tower) - 8000 * gravity) / (specOf(trailer).mass * gravity), 2.9 / 7.7, 0.005);
  EXPECT_NEAR(state().pose.position.y, 0, 0.01) << "Its air springs level it";
  stage.shapeGround(
      256, 4, [](double, double z) { return 0.2 * z; }, asphalt);
  stage.set("player.rotation.x=-11.31");
  simulation.reset();
  run(10, {.brake = 1});
  const Vec3 parked = actor(trailer).state.pose.position;
  run(60, {.brake = 1});
  measured("drift, mm/min", 1000 * glm::distance(actor(trailer).state.pose.position, parked));
  EXPECT_LT(glm::distance(actor(trailer).state.pose.position, parked), 1e-3);
}

TEST_F(Trailers, ItsBrakesShortenTheStop) {
  addLorry();
  const Id trailer = addTrailer(standInSemiTrailer(), tower);
  std::vector<double> decelerations;
  for (const std::string torque : {"null", "0"}) {
    stage.set(std::to_string(trailer.value) + ".trailer.brake_torque=" + torque);
    simulation.reset();
    run(25, {1});
    run(0.5, {.brake = 0.25});
    const double before = state().forwardSpeed();
    run(1, {.brake = 0.25});
    decelerations.push_back(before - state().forwardSpeed());
    run(15, {.brake = 1});
    EXPECT_LT(std::abs(swing(trailer)), 0.02);
  }
  const double braking = 0.25 * 1.3 * gravity / 1.05;
  EXPECT_NEAR(decelerations[0] - decelerations[1], braking * specOf(trailer).mass / (8000 + specOf(trailer).mass), 0.1);
}

TEST_F(Trailers, ItCanBeReversedStraightAndJackknifesOnlyToItsStop) {
  addLorry();
  stage.set("player.car.reverse_speed=1.5");
  const Id trailer = addTrailer(standInSemiTrailer(), tower);
  stage.set(std::to_string(trailer.value) + ".rotation.y=10");
  run(1);
  // Reversing is unstable, so the driver steers toward the side that the trailer's tail has gone to.
  for (int i = 0; i < 30 * stepsPerSecond; ++i) run(stepSeconds, {-0.5, std::clamp(3 * swing(trailer), -1.0, 1.0)});
  EXPECT_LT(std::abs(swing(trailer)), 0.01);
  EXPECT_LT(state().pose.position.z, -30);
  run(30, {-0.5, 1}, [&] { ASSERT_LT(std::abs(swing(trailer)), glm::radians(101.0)); });
  EXPECT_GT(std::abs(swing(trailer)), glm::radians(90.0));
  EXPECT_GT(actor(trailer).state.up().y, 0.95);
}

TEST_F(Trailers, ASemiTrailerIsLeftOnItsLegsAndLatchesWhenTheTractorBacksUnder) {
  addLorry();
  stage.set("player.car.reverse_speed=0.7");
  const Id trailer = addTrailer(standInSemiTrailer(), tower);
  run(2);
  EXPECT_EQ(simulation->snapshot().player.hitch, HitchAction::Uncouple);
  const auto kingpin = [&] { return actor(trailer).state.pose.apply(towingEyeOf(specOf(trailer))->point); };
  const Vec3 left = kingpin();
  run(1, {.couple = true});
  cruise(6, 1.5, 0);
  run(2, {.brake = 1});
  EXPECT_FALSE(simulation->snapshot().actor(trailer)->towedBy);
  EXPECT_LT(glm::distance(kingpin(), left), 0.03);
  EXPECT_NEAR(load(trailer) / (specOf(trailer).mass * gravity), 1, 0.005);
  while (!actor(trailer).towing && simulation->seconds() < 40) run(stepSeconds, {-0.3});
  run(8, {1});
  EXPECT_EQ(simulation->snapshot().actor(trailer)->towedBy, tower);
  EXPECT_GT(actor(trailer).state.forwardSpeed(), 5);
  EXPECT_LT(gap(tower, trailer), 0.005);
}

TEST_F(Trailers, TheKeyCouplesACaravanWithinReachAndACheckpointKeepsThat) {
  tower = addCar();
  const Id trailer = addTrailer(standInCaravan(), {}, {0.3, 0, -5.6});
  run(1);
  ASSERT_EQ(simulation->snapshot().player.hitch, HitchAction::Couple);
  run(2, {.couple = true});
  run(5, {1, 0.05});
  EXPECT_LT(gap(tower, trailer), 0.005);
  Simulation resumed(simulation->level(), stage.models(), {}, simulation->checkpoint());
  for (int step = 0; step < 120; ++step) resumed.step(), simulation->step();
  EXPECT_TRUE(std::ranges::equal(resumed.bodies(), simulation->bodies(), isWhereRecorded));
  run(0.5, {.recover = true});
  EXPECT_LT(gap(tower, trailer), 0.02);
  simulation->submit({simulation->steps(), stage.change([&](EditBuilder& edit) { edit.remove({tower}); })});
  run(3);
  EXPECT_NEAR(actor(trailer).state.ahead().y, 0, 0.02);
}

TEST_F(Trailers, ACircleOrASecondTrailerIsReportedAndLeftOpen) {
  tower = addCar();
  const Id first = addTrailer(standInWagon(), tower);
  const Id second = addTrailer(standInWagon(), tower, {20, 0, 0});
  stage.set("player.car.hitch.towed_by=" + std::to_string(first.value));
  std::string messages;
  for (const Problem& problem : findProblems(stage.level, stage.models())) messages += problem.message;
  EXPECT_THAT(messages, testing::AllOf(HasSubstr("runs in a circle"), HasSubstr("already tows")));
  run(1);
  EXPECT_NE(actor(tower).towing.has_value(), actor(first).towing.has_value());
  EXPECT_GT(actor(second).state.up().y, 0.99);
}

TEST_F(Trailers, TheTrialMeasuresTheOffTrackingOfTheory) {
  addLorry();
  addTrailer(standInSemiTrailer(), tower);
  const double front = 12.5 / 16.5 * (2.95 + 1.5 + 10.8);
  const double theory = front - std::sqrt(front * front - 3.7 * 3.7 + 0.35 * 0.35 - 7.7 * 7.7);
  EXPECT_NEAR(offTracking(TrialSubject::from(stage.level, stage.models(), tower).value()).value() / theory, 1, 0.05);
}

}  // namespace
}  // namespace grouser
