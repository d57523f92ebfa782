// Crashes, falls and absurd settings.

#include "simcore/core/random.h"
#include "simcore/level/tank_settings.h"
#include "simcore/sim/automatic_values.h"
#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

TEST(TankAbuse, AWallAtTopSpeedStopsItWithoutLaunchingIt) {
  for (const double scale : {0.15, 1.0}) {
    for (const double height : {1.3, 6.0}) {
      for (const char* handling : {"realistic", "arcade"}) {
        Stage stage;
        stage.addVehicle(standInTank(TankShape().scaled(scale)), {0, 0, -500 * scale});
        stage.addBlock({0, 0, 0.05}, {200, height * scale, 0.1});
        stage.set(std::string("player.tank.handling=") + handling);
        const auto simulation = stage.play();
        const BodyState& state = simulation->player()->state;
        while (state.pose.position.z < -5 * scale) drive(*simulation, stepSeconds, {1});
        const double speed = state.forwardSpeed();
        double highest = 0;
        double rebound = 0;
        const auto watch = [&] {
          highest = std::max(highest, state.pose.position.y);
          rebound = std::max(rebound, -state.velocity.z);
        };
        drive(*simulation, 0.5, {1}, watch);
        drive(*simulation, 4, {}, watch);
        SCOPED_TRACE(testing::Message() << scale << " x " << height << ", " << handling << " at " << speed);
        measured("rise over length", highest / (7.1 * scale));
        EXPECT_GT(speed, 16 * scale);
        EXPECT_LT(state.pose.position.z, -3 * scale);
        EXPECT_LT(highest, 0.005 * 7.1 * scale);
        EXPECT_LT(rebound, 0.15 * speed);
        EXPECT_GT(state.up().y, 0.95);
      }
    }
  }
}

TEST(TankAbuse, DroppedFiveMetresItLandsAndStays) {
  for (const double scale : {0.15, 1.0}) {
    for (const double roll : {0, 25, 180}) {
      Stage stage;
      stage.addVehicle(standInTank(TankShape().scaled(scale)), {0, 5 + (roll == 180 ? 2.4 * scale : 0), 0});
      stage.set("player.rotation.z=" + std::to_string(roll));
      const auto simulation = stage.play();
      const Actor& tank = *simulation->player();
      double rebound = 0;
      drive(*simulation, 6, {}, [&] {
        rebound = std::max(rebound, tank.state.velocity.y);
        EXPECT_GT(tank.body->centreOfMass().y, 0);
      });
      SCOPED_TRACE(testing::Message() << scale << ", rolled " << roll);
      measured("rebound, m/s", rebound);
      EXPECT_LT(rebound, 1.6);
      EXPECT_LT(glm::length(tank.state.velocity), 0.01);
      // Upside down, it rests on its turret.
      EXPECT_NEAR(tank.state.pose.position.y, roll == 180 ? 2.38 * scale : 0, 0.02);
    }
  }
}

TEST(TankAbuse, UpsideDownOnePressRightsIt) {
  Stage stage;
  stage.addVehicle(standInTank(), {5, 2, 5}, 90);
  stage.set("player.rotation.z=180");
  const auto simulation = stage.play();
  const BodyState& state = simulation->player()->state;
  drive(*simulation, 3, {1});
  ASSERT_LT(state.up().y, -0.99);
  drive(*simulation, 3, {.recover = true});
  EXPECT_GT(state.up().y, 0.999);
  EXPECT_GT(state.ahead().x, 0.99);
  EXPECT_LT(glm::distance(state.pose.position, Vec3(5, 0, 5)), 0.5);
}

/// Each number goes to an end of its range, anywhere within it on a log scale, or stays as it is.
void scramble(TankSettings& settings, Random& random) {
  const auto draw = [&](const Field& row, double now) {
    const double kind = random.uniform();
    if (kind < 0.2) return kind < 0.1 ? row.min : row.max;
    return kind < 0.5 ? row.min + (row.max - row.min) * std::pow(10, random.uniform(-5, 0)) : now;
  };
  const FieldType& type = fieldType<TankSettings>();
  visitFields(&settings, type, FieldKind::Number, [&](const Field& row, void* value) {
    return *static_cast<double*>(value) = draw(row, *static_cast<double*>(value)), true;
  });
  visitFields(&settings, type, FieldKind::Optional, [&](const Field& row, void* value) {
    const double number = draw(row, infinity);
    if (number != infinity && row.type->element->kind == FieldKind::Number)
      *static_cast<std::optional<double>*>(value) = number;
    return true;
  });
  if (random.uniform() < 0.3) {
    const double reach = std::pow(20, random.uniform());
    const double z = random.uniform(-1, 1), y = random.uniform(-1, 1), x = random.uniform(-1, 1);
    settings.body.centreOfMass = Vec3(x, y, z) * reach;
  }
  settings.realistic.gears = 1 + static_cast<int>(random.next() % 16);
  settings.handling = static_cast<Handling>(random.next() % 2);
  settings.track.style = static_cast<TrackStyle>(random.next() % 2);
}

/// Of motion and height.
double energyOf(const Actor& tank) {
  const RunningGear& gear = *tank.body->gear();
  const VehicleSpec& spec = gear.spec();
  const Vec3 spin = tank.state.spin * tank.body->axes();
  double energy =
      spec.mass * (glm::dot(tank.state.velocity, tank.state.velocity) / 2 + gravity * tank.body->centreOfMass().y) +
      glm::dot(spin * spin, spec.inertia) / 2;
  for (const Shaft& belt : gear.shafts) energy += spec.shafts[0].mass * belt.speed * belt.speed / 2;
  return energy;
}

TEST(TankAbuse, AnySettingsInRangeStayFiniteAndMakeNoEnergy) {
  Stage base;
  base.shapeGround(2048, 16, [](double x, double z) { return 2 * std::sin(x / 20) * std::cos(z / 30); });
  const Id id = base.addVehicle(standInTank(), {0, 2.5, 0});
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Stage stage = base;
    stage.change([&](EditBuilder& edit) {
      edit.editEntity(id, [&](Entity& tank) { scramble(tank.edit<TankSettings>(), random); });
    });
    const TankSettings sized =
        *withAutomaticValues(stage.level, stage.models(), *stage.level.entity(id)).get<TankSettings>();
    const auto simulation = stage.play();
    const Actor& tank = *simulation->player();

    // It may never have more than it began with and what its drive has given, but for 10 cm of height, by which
    // overlaps are undone.
    double budget = energyOf(tank) + *sized.body.mass * gravity * 0.1;
    for (const WheelState& wheel : tank.body->gear()->wheels)
      budget += *sized.suspension.spring * std::pow(wheel.lift + *sized.suspension.droop, 2) / 2;
    double worst = -infinity;
    for (int phase = 0; phase < 4; ++phase) {
      const Input input =
          phase == 0 ? Input()
                     : Input{std::round(random.uniform(-1.4, 1.4)), std::round(random.uniform(-1.4, 1.4)), 0, Vec3(0)};
      drive(*simulation, 2, input, [&] {
        const std::vector<Shaft>& belts = tank.body->gear()->shafts;
        const double torques =
            std::max(sized.arcade.pivot, sized.arcade.turnMultiplier + 1) * *sized.arcade.driveTorque * 7 / 0.41;
        const double power = sized.handling == Handling::Arcade
                                 ? torques * (std::abs(belts[0].speed) + std::abs(belts[1].speed))
                                 : *sized.realistic.power;
        if (phase > 0) budget += power * stepSeconds;
        worst = std::max(worst, (energyOf(tank) - budget) / *sized.body.mass);
      });
    }
    ASSERT_TRUE(std::isfinite(energyOf(tank)));
    EXPECT_LE(worst, 0) << toJson(sized.body).dump() << toJson(sized.suspension).dump();
    for (const auto& [model, batch] : frameOf(*simulation).batches) {
      for (const Transform& link : batch->instances()[0]->copies)
        ASSERT_TRUE(std::isfinite(glm::length(link.position) + link.rotation.w));
    }
  }
}

}  // namespace
}  // namespace grouser
