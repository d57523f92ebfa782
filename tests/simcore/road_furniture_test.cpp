// What stands by the roads and lies under them: posts, islands, graded ground, and bridges that fail.
#include "simcore/level/baked_level.h"
#include "simcore/level/roads/furniture.h"
#include "simcore/sim/problems.h"
#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

class RoadFurniture : public testing::Test {
 protected:
  void addCrossing(JunctionKind kind) {
    stage.addRoad({{-120, 0}, {120, 0}}, twoWay(), "A");
    stage.addRoad({{0, -120}, {0, 120}}, twoWay(), "B");
    stage.addJunction({0, 0}, kind);
  }
  static std::vector<SignPost> postsOf(const CompiledRoads& roads) {
    std::vector<SignPost> posts;
    for (const Paving& paving : roads.pavings) posts.insert(posts.end(), paving.posts.begin(), paving.posts.end());
    return posts;
  }
  void raise(const std::string& road, int waypoint, double height) {
    stage.set(road + ".road.waypoints." + std::to_string(waypoint) + ".position.y=" + std::to_string(height));
  }
  std::vector<Problem> bridgeProblems() const {
    std::vector<Problem> found = findProblems(stage.level, stage.models());
    std::erase_if(found, [](const Problem& problem) { return !problem.kind.starts_with("Bridges"); });
    return found;
  }

  Stage stage;
};

TEST_F(RoadFurniture, AStrongPostStopsACarInPlayAndInABakedLevel) {
  stage.set("traffic.sign_strength=1e6");
  addCrossing(JunctionKind::Stop);
  const std::vector<SignPost> posts = postsOf(*compileRoads(stage.level));
  ASSERT_EQ(posts.size(), 4U);
  const Transform& post = posts[0].place;
  stage.addVehicle(standInCar(), flat(post.apply({0, 0, -25})), glm::degrees(headingOf(post.rotation * forward)));
  const BakedLevel baked = readBakedLevel(bakeLevel(stage.level, stage.models())).value();
  for (const auto& simulation : {stage.play(), std::make_unique<Simulation>(baked.level, baked.models)}) {
    drive(*simulation, 7, {0.6});
    EXPECT_NEAR(post.unapply(simulation->player()->state.pose.position).z, -2.3, 0.4);
  }
}

TEST_F(RoadFurniture, ACarMountsTheApronOfAnIslandButNotItsCore) {
  addCrossing(JunctionKind::Roundabout);
  stage.set("Junction.junction.radius=14");
  stage.addVehicle(standInCar(), {0, 0, -30});
  const auto simulation = stage.play();
  drive(*simulation, 10, {0.4});
  const double nose = -simulation->player()->state.pose.position.z - 2.2;
  EXPECT_LT(nose, 14 - ringVerge - 1.5);
  EXPECT_GT(nose, 7);
}

TEST_F(RoadFurniture, AnIslandLiesInsideTheInnerLaneAndLeavesRoomForATrailer) {
  addCrossing(JunctionKind::Roundabout);
  for (const int lanes : {1, 2}) {
    for (const double radius : {7, 12, 18, 40}) {
      stage.set("Junction.junction.radius=" + std::to_string(radius));
      stage.set("Junction.junction.ring_lanes=" + std::to_string(lanes));
      const auto roads = compileRoads(stage.level);
      const Junction& junction = roads->network.junctions[roads->network.junctionAt(Vec3(0))];
      const double lane = junction.ring(Side::Right, junction.ringLanes() - 1).radius;
      // The inner side of a trailer 2.55 m wide, whose axle is 8.5 m behind the point that follows the lane.
      const double swept = std::sqrt(std::max(lane * lane - 8.5 * 8.5, 0.0)) - 1.275;
      const std::vector<Face> faces =
          solidFacesOf(roads->pavings[roads->network.stretches.size() + roads->network.junctionAt(Vec3(0))]);
      EXPECT_FALSE(faces.empty());
      for (const Face& face : faces) {
        for (const Vec3& corner : face)
          EXPECT_LT(glm::length(flat(corner)), corner.y > 0.15 ? swept : lane - Junction::ringLaneWidth / 2);
      }
    }
  }
}

TEST_F(RoadFurniture, NoPostStandsOnAsphaltOrInALane) {
  int wanted = 0;
  int placed = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Random random(seed);
    stage = {};
    stage.set(seed % 2 ? "traffic.side=left" : "traffic.side=right");
    for (int road = 0; road < 4; ++road) {
      const double angle = random.uniform(0, pi);
      const Vec2 along = 150.0 * Vec2(std::cos(angle), std::sin(angle));
      const Vec2 middle(random.uniform(-40, 40), random.uniform(-40, 40));
      stage.addRoad({middle - along, middle + along}, twoWay(1 + road % 2));
    }
    const auto roads = compileRoads(stage.level);
    for (const Junction& junction : roads->network.junctions) {
      for (const Arm& arm : junction.arms) wanted += hasStopLine(junction, arm);
    }
    for (const SignPost& post : postsOf(*roads)) {
      ++placed;
      for (int corner = 0; corner < 8; ++corner)
        EXPECT_FALSE(roads->land.pavement->heightAt(post.place.apply(postSolid.grown(0.3).corner(corner)), 5, 5));
      EXPECT_FALSE(roads->network.locate(post.place.position, Vec3(0), 2.4));
    }
  }
  measured("share of stop lines with a post", static_cast<double>(placed) / wanted);
  EXPECT_GT(placed, 0.97 * wanted);
}

TEST_F(RoadFurniture, AVeryShortRoadRaisesNoSpikeAndDigsNoPit) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Random random(seed);
    stage = {};
    stage.shapeGround(128, 1 << seed % 3, [](double, double) { return 0; });
    const double angle = random.uniform(0, 2 * pi);
    const Vec2 along(std::cos(angle), std::sin(angle));
    const double length = random.uniform(1.1, 4);
    const double rise = random.uniform(-2, 2);
    stage.addRoad({Vec2(0), along * length}, twoWay(1 + static_cast<int>(seed % 2)));
    raise("Road", 1, rise);
    const Box ground = compileRoads(stage.level)->land.terrain->bounds();
    EXPECT_LE(ground.high.y, std::max(rise, 0.0) + 0.01) << seed;
    // The cells under a road that can be driven are cut to its plane, which runs on for one cell's diagonal.
    EXPECT_GE(ground.low.y, std::min(rise, 0.0) - 0.4 * std::sqrt(2.0) * (1 << seed % 3) - 0.01) << seed;
  }
}

TEST_F(RoadFurniture, ABridgeThatIsTooLowIsNamedAndCanBeRaised) {
  stage.addRoad({{-120, 0}, {120, 0}}, twoWay(), "Under");
  stage.addRoad({{0, -120}, {0, -20}, {0, 20}, {0, 120}}, twoWay(), "Over");
  EXPECT_THAT(bridgeProblems(), testing::IsEmpty());
  for (const int waypoint : {1, 2}) raise("Over", waypoint, 2);
  const std::vector<Problem> found = bridgeProblems();
  ASSERT_EQ(found.size(), 1U);
  EXPECT_THAT(found[0].message, HasSubstr("\"Over\": It crosses 2 m above \"Under\", which is too low"));
  stage.change(found[0].fix);
  EXPECT_THAT(bridgeProblems(), testing::IsEmpty());
  EXPECT_EQ(countLevel(stage.level).junctions, 0U);
}

TEST_F(RoadFurniture, AMapsBridgeThatLiesLevelWithARoadIsNamedButNotAJunctionAtItsEnd) {
  stage.addRoad({{-120, 0}, {120, 0}}, twoWay(), "Under");
  stage.addRoad({{0, -120}, {0, -20}, {0, 0}, {0, 20}, {0, 120}}, twoWay(), "Over");
  for (const char* index : {"2", "3"}) stage.set(std::string("Over.road.waypoints.") + index + ".structure=bridge");
  EXPECT_THAT(bridgeProblems(), testing::IsEmpty());
  stage.set("Over.road.waypoints.1.structure=bridge");
  EXPECT_THAT(bridgeProblems(), testing::ElementsAre(testing::Field(
                                    &Problem::message, HasSubstr("\"Over\": It should pass over \"Under\""))));
}

TEST_F(RoadFurniture, ABridgeWithNoRoomForItsRampIsNamed) {
  for (const double away : {16, 90}) {
    stage = {};
    stage.addRoad({{-200, 0}, {200, 0}}, twoWay(), "Under");
    stage.addRoad({{0, 0}, {0, 14}, {away, 14}, {away, -14}, {away, -100}}, straight(twoWay()), "Over");
    for (const int waypoint : {2, 3}) raise("Over", waypoint, 6);
    const std::vector<Problem> found = bridgeProblems();
    ASSERT_EQ(found.size(), away < 30 ? 1U : 0U);
    for (const Problem& problem : found) EXPECT_THAT(problem.message, HasSubstr("no room for a ramp"));
  }
}

}  // namespace
}  // namespace grouser
