#include "simcore/core/random.h"
#include "simcore/core/text.h"
#include "simcore/level/geometry/outline.h"
#include "simcore/level/roads/segment.h"
#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

TEST(Math, DegreesAndRotationsConvertBothWays) {
  Random random(1);
  for (int i = 0; i < 200; ++i) {
    const Vec3 degrees(random.uniform(-89, 89), random.uniform(-179, 179), random.uniform(-179, 179));
    EXPECT_LT(glm::distance(degreesFromRotation(rotationFromDegrees(degrees)), degrees), 1e-6);
  }
  EXPECT_LT(glm::distance(rotationFromDegrees({0, 90, 0}) * forward, leftward), 1e-12);
}

TEST(Text, NumbersReadWithEitherDecimalMark) {
  EXPECT_EQ(parseNumber(" 1,5 "), 1.5);
  EXPECT_EQ(parseNumber("+2e1"), 20);
  for (const char* bad : {"", "1,234.5", "nan", "inf", "1 m", "+-1"}) EXPECT_FALSE(parseNumber(bad)) << bad;
  EXPECT_EQ(formatNumber(-1e-9), "0");
  EXPECT_EQ(formatNumber(100, 0), "100");
}

TEST(Outline, AWheelWithAnOddNumberOfSidesHasItsHubAtTheAxle) {
  std::vector<Vec3> points(14);
  for (int i = 0; i < 14; ++i)
    points[i] = {i % 2 * 0.2, 3 + 0.5 * std::sin(i * 2 * pi / 7), -2 + 0.5 * std::cos(i * 2 * pi / 7)};
  const Disc disc = fitDisc(points);
  EXPECT_LT(glm::distance(disc.hub, Vec3(0.1, 3, -2)), 1e-9);
  EXPECT_NEAR(disc.radius, 0.5, 1e-9);
  EXPECT_NEAR(disc.roundness, 7 * std::sin(2 * pi / 7) / (2 * pi), 1e-9);
}

TEST(Terrain, RaysLandWhereTheHeightSaysAcrossTiles) {
  Stage stage;
  stage.shapeGround(300, 2, [](double x, double z) { return 4 * std::sin(x / 9) * std::cos(z / 7); });
  const Terrain& terrain = *stage.level.terrain();
  Random random(2);
  for (int i = 0; i < 300; ++i) {
    const Ray ray{{random.uniform(-90, 90), 30, random.uniform(-90, 90)},
                  {random.uniform(-1, 1), -1, random.uniform(-1, 1)}};
    const std::optional<double> distance = terrain.intersect(ray);
    ASSERT_TRUE(distance);
    EXPECT_NEAR(ray.at(*distance).y, terrain.groundAt(ray.at(*distance)).y, 1e-6);
  }
  EXPECT_NEAR(terrain.groundAt({10, 0, -22}).y, 4 * std::sin(10.0 / 9) * std::cos(22.0 / 7), 1e-6);
  EXPECT_FALSE(terrain.intersect({{0, 30, 0}, {1, 0.1, 0}}));
}

TEST(Chassis, IsMeasuredFromTheGeometry) {
  const StandIn tank = standInTank();
  const Chassis chassis = measureChassis(*tank.model, tank.rig);
  ASSERT_TRUE(chassis.drivable());
  EXPECT_THAT(chassis.warnings, testing::IsEmpty());
  EXPECT_LT(glm::distance(chassis.wheels[0].hub, Vec3(1.4, 0.41, 2.3)), 1e-5);
  EXPECT_NEAR(chassis.wheels[0].radius, 0.34, 1e-5);
  EXPECT_NEAR(chassis.tracks[0].thickness, 0.07, 1e-5);
  EXPECT_LT(glm::distance(chassis.tracks[1].uvPerMetre, Vec2(2, 0)), 1e-5);
}

TEST(Chassis, SaysWhatKeepsItFromDriving) {
  StandIn tank = standInTank();
  tank.rig.forward = Axis::MinusZ;
  EXPECT_THAT(measureChassis(*tank.model, tank.rig).errors, testing::ElementsAre(HasSubstr("change Forward")));
  tank.rig.forward = Axis::PlusZ;
  std::swap(tank.rig.left.roadWheels[0].bone, tank.rig.left.roadWheels[2].bone);
  EXPECT_THAT(measureChassis(*tank.model, tank.rig).warnings, testing::ElementsAre(HasSubstr("crossed")));
  tank.rig.right = {};
  EXPECT_THAT(measureChassis(*tank.model, tank.rig).errors,
              testing::ElementsAre(HasSubstr("right side needs at least two")));
}

TEST(Model, RepeatedNamesGetPathsOfTheirOwn) {
  Model model{{{"a"}, {"Bone", "", 0}, {"Bone", "", 0}, {"b"}, {"Bone", "", 3}}};
  model.assignPaths();
  EXPECT_EQ(model.find("a/Bone"), 1);
  EXPECT_EQ(model.find("a/Bone[2]"), 2);
  EXPECT_EQ(model.find("b/Bone"), 4);
}

}  // namespace
}  // namespace grouser
