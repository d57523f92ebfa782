#include "simcore/sim/trials/trials.h"

#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

constexpr double horsepower = 745.7;

TrialReport trialOf(const StandIn& vehicle, const std::vector<std::pair<std::string, double>>& fields = {}) {
  Stage stage;
  const Id id = stage.addVehicle(vehicle);
  for (const auto& [path, value] : fields) stage.set("player.tank." + path + '=' + std::to_string(value));
  TrialReport report = runTrials(TrialSubject::from(stage.level, stage.models(), id).value());
  for (const TrialFigure& figure : report.figures) measured(figure.key, figure.value.value_or(-1));
  return report;
}

// Mass, power, gauge and contact length are the published ones. The rest are estimates; the belts' lengths make loops
// of 63 links of 152 mm and 82 links of 184 mm.
const TankShape m113{.roadWheels = 5,
                     .contact = 2.67,
                     .gauge = 2.16,
                     .radius = 0.305,
                     .thickness = 0.06,
                     .trackWidth = 0.38,
                     .endRadius = 0.24,
                     .endHeight = 0.55,
                     .length = 4.86,
                     .beltLength = 4.4,
                     .clearance = 0.43,
                     .noseHeight = 1,
                     .height = 1.85};
const TankShape leopard2{.roadWheels = 7,
                         .contact = 4.95,
                         .gauge = 2.78,
                         .radius = 0.35,
                         .thickness = 0.08,
                         .trackWidth = 0.635,
                         .endRadius = 0.31,
                         .endHeight = 0.93,
                         .length = 7.7,
                         .beltLength = 7,
                         .clearance = 0.5,
                         .noseHeight = 1.32,
                         .height = 1.8};

TEST(Trials, AStandInForTheM113MeetsItsPublishedFigures) {
  const TrialReport report = trialOf(
      standInTank(m113), {{"body.mass", 10400}, {"realistic.power", 215 * horsepower}, {"top_speed", 64 / 3.6}});
  EXPECT_NEAR(report["top_speed_kmh"].value(), 64, 0.5);
  EXPECT_GE(report["grade_percent"], 60);
  EXPECT_NEAR(report["step_m"].value(), 0.61, 0.25 * 0.61);
  EXPECT_NEAR(report["trench_m"].value(), 1.7, 0.215 * 1.7);
}

TEST(Trials, GearedHigherTheM113IsHeldNearThatSpeedByItsPower) {
  const TrialReport report = trialOf(
      standInTank(m113), {{"body.mass", 10400}, {"realistic.power", 215 * horsepower}, {"top_speed", 80 / 3.6}});
  EXPECT_NEAR(report["top_speed_kmh"].value(), 64, 0.05 * 64);
}

TEST(Trials, AStandInForTheLeopard2MeetsItsPublishedFigures) {
  const TrialReport report =
      trialOf(standInTank(leopard2), {{"body.mass", 55000}, {"realistic.power", 1500 * horsepower}, {"top_speed", 20}});
  EXPECT_NEAR(report["top_speed_kmh"].value(), 72, 0.5);
  EXPECT_GE(report["grade_percent"], 60);
  EXPECT_NEAR(report["step_m"].value(), 1.15, 0.25 * 1.15);
  EXPECT_NEAR(report["trench_m"].value(), 3, 0.105 * 3);
  // With locked belts on asphalt: v² / 2μg.
  EXPECT_NEAR(report["braking_m"].value(), 20 * 20 / (2 * 0.9 * gravity), 1.5);
}

class TankOfLength : public testing::TestWithParam<int> {};

TEST_P(TankOfLength, WithUntouchedDefaultsPivotsClimbsAndStops) {
  for (const TankShape& shape : {m113, leopard2}) {
    const TrialReport report = trialOf(standInTank(shape.scaled(GetParam() / shape.length)));
    EXPECT_THAT(report["pivot_seconds"], testing::Optional(testing::Lt(20)));
    EXPECT_GE(report["grade_percent"], 40);
    EXPECT_TRUE(report["braking_m"]) << "It overturned";
    EXPECT_LT(report["parked_drift_mm_per_min"], 1);
  }
}
INSTANTIATE_TEST_SUITE_P(Metres, TankOfLength, testing::Values(1, 2, 4, 7, 10));

TEST(Trials, ACarTakesThemTooButCannotPivot) {
  const TrialReport report = trialOf(standInCar());
  EXPECT_FALSE(report["pivot_seconds"]);
  // The governor holds the driven wheels, which slip by nearly 1%.
  EXPECT_NEAR(report["top_speed_kmh"].value(), 0.995 * 144, 0.72);
  EXPECT_THAT(report["zero_to_100_seconds"], testing::Optional(testing::AllOf(testing::Gt(7), testing::Lt(13))));
  EXPECT_NEAR(report["braking_100_m"].value() / (100 * 100 / (3.6 * 3.6 * 2 * 0.9 * gravity)), 1, 0.04);
  EXPECT_THAT(report["lateral_g"], testing::Optional(testing::AllOf(testing::Gt(0.75), testing::Lt(0.9))));
  // Road cars pass it at 60 to 80 km/h with a test driver.
  EXPECT_THAT(report["lane_change_kmh"], testing::Optional(testing::AllOf(testing::Gt(50), testing::Lt(80))));
  EXPECT_FALSE(report["off_tracking_m"]);
  EXPECT_NEAR(report["turning_circle_m"].value(), 2 * std::hypot(2.66 / std::tan(glm::radians(38.0)), 1.33), 0.3);
}

}  // namespace
}  // namespace grouser
