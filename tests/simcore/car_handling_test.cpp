// How cars corner and brake on their tyres, against the single-track model.
#include "simcore/level/car_settings.h"
#include "simcore/sim/automatic_values.h"
#include "simcore/sim/trials/handling_trials.h"
#include "simcore/vehicle/steering.h"
#include "tests/support/test_track.h"

namespace grouser {
namespace {

/// The linear single-track model (Milliken, "Race Car Vehicle Dynamics", chapters 5 and 6).
struct SingleTrack {
  explicit SingleTrack(const VehicleSpec& spec)
      : mass(spec.mass),
        inertia(spec.inertia.y),
        a(spec.wheels[0].hub.z - spec.centreOfMass.z),
        b(spec.centreOfMass.z - spec.wheels[1].hub.z) {
    // The tyre's curve starts with twice the slope of the line to its peak.
    const auto stiffness = [&](const TyreSpec& tyre, double share) {
      return 2 * 0.9 * tyre.peakGrip * share * mass * gravity / tyre.slipAngle;
    };
    front = stiffness(spec.wheels[0].tyre.value(), b / (a + b));
    rear = stiffness(spec.wheels[1].tyre.value(), a / (a + b));
  }

  /// Wf/Cf − Wr/Cr, in degrees for each g.
  double understeer() const { return glm::degrees(mass * gravity * (b / front - a / rear) / (a + b)); }

  /// Advances the lateral velocity and the yaw rate.
  void step(double speed, double steering, double seconds) {
    const double atFront = front * (steering - (aside + a * yawRate) / speed);
    const double atRear = -rear * (aside - b * yawRate) / speed;
    aside += ((atFront + atRear) / mass - speed * yawRate) * seconds;
    yawRate += (a * atFront - b * atRear) / inertia * seconds;
  }

  double mass, inertia, a, b;
  double front = 0, rear = 0, aside = 0, yawRate = 0;
};

class CarHandling : public TestTrack {
 protected:
  TrialSubject subject() const {
    return TrialSubject::from(stage.level, stage.models(), stage.level.settings().player).value();
  }

  double stoppingDistance(double speed) {
    launch(speed);
    const Vec3 start = state().pose.position;
    run(8, {.brake = 1});
    EXPECT_LT(glm::length(state().velocity), 1e-3);
    return glm::distance(state().pose.position, start);
  }
};

TEST_F(CarHandling, TheUndersteerGradientIsThatOfTheTyresStiffness) {
  for (const auto& [drive, front, rear] : {std::tuple("front", 11, 8), {"rear", 14, 7}, {"all", 8, 5}}) {
    reset();
    addCar({std::string("drive=") + drive, "tyres.slip_angle=" + std::to_string(front),
            "tyres.rear_slip_angle=" + std::to_string(rear)});
    const double ratio = skidPad(subject()).understeer.value() / SingleTrack(subject().spec).understeer();
    measured("understeer over theory", ratio);
    EXPECT_NEAR(ratio, 1, 0.1);
  }
}

TEST_F(CarHandling, AStepSteerFollowsTheLinearSingleTrackModel) {
  addCar({"steering_smoothing=1000"});
  for (const double speed : {15.0, 22.0, 30.0}) {
    launch(speed);
    cruise(3, speed, 0);
    SingleTrack model(vehicle().spec());
    // About 0.2 g.
    const double angle = 0.2 * (gravity * 2.66 / (speed * speed) + glm::radians(model.understeer()));
    std::vector<Vec2> rates;
    cruise(3, speed, -angle / glm::radians(38.0), [&] {
      for (int i = 0; i < 100; ++i) model.step(speed, angle, stepSeconds / 100);
      rates.emplace_back(state().spin.y, model.yawRate);
    });
    const auto riseTime = [&](int which) {
      const auto passing =
          std::ranges::find_if(rates, [&](const Vec2& rate) { return rate[which] > 0.9 * rates.back()[which]; });
      const double before = passing[-1][which];
      return static_cast<double>(passing - rates.begin()) +
             (0.9 * rates.back()[which] - before) / ((*passing)[which] - before);
    };
    const auto peak = [&](int which) {
      return std::ranges::max(rates, {}, [&](const Vec2& rate) { return rate[which]; })[which];
    };
    measured("steady yaw rate over theory", rates.back().x / rates.back().y);
    measured("peak yaw rate over theory", peak(0) / peak(1));
    measured("time to 90% over theory", riseTime(0) / riseTime(1));
    EXPECT_NEAR(rates.back().x / rates.back().y, 1, 0.1);
    EXPECT_NEAR(peak(0) / peak(1), 1, 0.1);
    EXPECT_NEAR(riseTime(0) / riseTime(1), 1, 0.1);
  }
}

TEST_F(CarHandling, ATyresForceBuildsUpOverItsRelaxationLength) {
  addCar({"steering_smoothing=1000", "tyres.relaxation_length=1"});
  launch(20);
  run(0.05, {0.2, -0.01});
  const TyreSpec& tyre = vehicle().spec().wheels[0].tyre.value();
  const WheelContact& contact = gear().contacts[0];
  const double steady = 2 * asphaltGrip * contact.impulse.x * glm::radians(0.38) / tyre.slipAngle;
  // The car has begun to turn, which takes a little of the slip away.
  EXPECT_NEAR(contact.impulse.z / steady, 1 - std::exp(-1), 0.05);
}

TEST_F(CarHandling, AbsStopsItAtThePeakGripAndLockedWheelsAtTheSlidingGrip) {
  const double atPeak = 20 * 20 / (2 * asphaltGrip * gravity);
  addCar({"aerodynamics.drag=0", "tyres.rear_grip=1", "tyres.load_sensitivity=0", "tyres.sliding_grip=0.6"});
  EXPECT_NEAR(stoppingDistance(20) / atPeak, 1, 0.03);
  stage.set("player.car.assists.abs=false");
  // A locked tyre is eight times past its peak, where the curve is still 2% above the sliding grip.
  EXPECT_NEAR(stoppingDistance(20) / atPeak, 1 / 0.62, 0.07);
}

TEST_F(CarHandling, WithAbsItStillSteersAndWithoutItGoesStraightOn) {
  addCar();
  for (const bool antiLock : {true, false}) {
    stage.set(std::string("player.car.assists.abs=") + (antiLock ? "true" : "false"));
    launch(25);
    run(0.3, {.brake = 1});
    run(4, {0, -0.15, 1});
    EXPECT_EQ(state().pose.position.x > 3, antiLock) << state().pose.position.x;
  }
}

TEST_F(CarHandling, ItsBrakeBalanceSharesTheForce) {
  addCar({"brake_balance=0.8", "engine.braking=0", "engine.inertia=0"});
  launch(20);
  run(0.5, {.brake = 0.3});
  const double front = gear().shafts[0].brake;
  EXPECT_NEAR(front / (front + gear().shafts[1].brake), 0.8, 1e-5);
}

TEST_F(CarHandling, AntiRollBarsCutItsRollAsTheirStiffnessSays) {
  addCar();
  std::vector<double> rolls;
  for (const std::string bar : {"0", "0.5"}) {
    stage.set("player.car.suspension.front_anti_roll=" + bar);
    stage.set("player.car.suspension.rear_anti_roll=" + bar);
    launch(15);
    cruise(5, 15, 0.08);
    rolls.push_back((state().pose.rotation * leftward).y / (state().spin.y * state().forwardSpeed()));
  }
  // A bar of half a spring sees twice a wheel's rise, and so doubles the stiffness in roll.
  EXPECT_NEAR(rolls[0] / rolls[1], 2, 0.15);
}

TEST_F(CarHandling, AHandbrakeTurnSwingsItRound) {
  addCar();
  launch(15);
  double turned = 0;
  const auto count = [&] { turned += state().spin.y * stepSeconds; };
  run(0.4, {0, -0.5}, count);
  run(3, {.steer = -0.5, .handbrake = 1}, count);
  EXPECT_GT(glm::degrees(turned), 130);
  EXPECT_LT(std::abs(state().pose.position.x), 12);
  EXPECT_GT(state().up().y, 0.95);
}

TEST_F(CarHandling, ARearDrivenCarCanBeHeldInADrift) {
  addCar({"class=sports_car", "assists.traction_control=false", "assists.stability_control=false",
          "transmission.ratios=[8]"});
  launch(13);
  run(0.5, {.steer = -0.4, .handbrake = 1});
  // The driver points the front wheels along the car's path and a little into the bend, and holds the angle by the
  // throttle.
  constexpr double wanted = -25;
  double last = sideslip();
  for (int step = 0; step < 15 * stepsPerSecond; ++step) {
    const double slip = sideslip();
    const double rate = (slip - std::exchange(last, slip)) / stepSeconds;
    const double frontPath = slip + glm::degrees(1.38 * state().spin.y / glm::length(state().velocity));
    const double angle = frontPath + std::clamp(5 + 0.3 * (slip - wanted) + 0.25 * rate, -8.0, 8.0);
    const double spin = gear().shafts[1].speed / glm::length(state().velocity);
    run(stepSeconds,
        {std::clamp(0.5 + 2 * (1.35 + 0.01 * (slip - wanted) - spin), 0.2, 1.0), std::clamp(-angle / 38, -1.0, 1.0)});
    if (step < 3 * stepsPerSecond) continue;
    ASSERT_THAT(sideslip(), testing::AllOf(testing::Lt(-12), testing::Gt(-45))) << step;
    ASSERT_GT(glm::length(state().velocity), 7);
  }
  EXPECT_LT(vehicle().driveline().steeringAngle, 0) << "It is on opposite lock";
}

TEST_F(CarHandling, NoShortCarSpinsUnderItsKeysOrItsBrakes) {
  for (const auto& [model, kind, speed] : {std::tuple(standInWheeled({1.3, 0.5, 1.8}, 1.05, 0.14), "kart", 22.0),
                                           {standInWheeled({1.55, 1.3, 2.7}, 1.85, 0.28), "hatchback", 35},
                                           {standInWheeled({1.7, 0.9, 3.6}, 2.1, 0.3), "sports_car", 45},
                                           {standInWheeled({1.65, 1.5, 3.3}, 2.0, 0.38), "off_roader", 30}}) {
    for (const Input& pedals : {Input{1}, Input{0}, Input{.brake = 1}}) {
      reset();
      addCar({std::string("class=") + kind}, model);
      launch(speed);
      double worst = 0;
      for (const double steer : {1, -1, 1, 0}) {
        run(0.8, {.throttle = pedals.throttle, .steer = steer, .brake = pedals.brake, .fromKeys = true},
            [&] { worst = std::max(worst, state().forwardSpeed() > 8 ? std::abs(sideslip()) : 0); });
      }
      measured(std::string("sideslip of the ") + kind, worst);
      EXPECT_LT(worst, 20) << kind;
      EXPECT_GT(state().up().y, 0.95) << kind;
    }
  }
}

TEST_F(CarHandling, ItsShapeChoosesItsClassAtAnyScale) {
  for (const auto& [model, kind] : {std::pair(standInCar(), CarClass::Hatchback),
                                    {standInWheeled({1.9, 1, 4.5}, 2.6, 0.33), CarClass::SportsCar},
                                    {standInWheeled({1.85, 1.7, 4.2}, 2.5, 0.41), CarClass::OffRoader},
                                    {standInWheeled({2, 2.1, 5.3}, 3.3, 0.34), CarClass::Van},
                                    {standInBus(), CarClass::Bus},
                                    {standInWheeled({2.4, 3, 7}, 4.4, 0.5), CarClass::Lorry},
                                    {standInWheeled({2.2, 2.4, 4}, 2.4, 0.55, 0.8), CarClass::Tractor},
                                    {standInWheeled({1.3, 0.5, 1.8}, 1.05, 0.14), CarClass::Kart}}) {
    for (const std::string scale : {"1,1,1", "0.1,0.1,0.1"}) {
      reset();
      const Id id = addCar({}, model);
      stage.set("player.scale=" + scale);
      const Entity sized = withAutomaticValues(stage.level, stage.models(), *stage.level.entity(id));
      EXPECT_EQ(choiceName(sized.get<CarSettings>()->vehicleClass), choiceName(kind));
      run(1);
      run(6, {1});
      run(4, {1, 1});
      run(6, {.brake = 1});
      EXPECT_GT(state().up().y, 0.95) << choiceName(kind) << scale;
      EXPECT_GT(state().pose.position.z, vehicle().spec().bounds.size().z) << choiceName(kind) << scale;
      EXPECT_LT(glm::length(state().velocity), 1e-3) << choiceName(kind) << scale;
    }
  }
}

}  // namespace
}  // namespace grouser
