// The paint on roads, judged by where it lies against the lanes.
#include "simcore/view/road_markings.h"

#include "importers/project/place_import.h"
#include "tests/support/checks.h"
#include "tests/support/map_maker.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

class RoadPaint : public testing::Test {
 protected:
  /// The patches of one kind in the whole level.
  std::vector<Marking> paint(Marking::Kind kind) {
    roads = compileRoads(stage.level);
    std::vector<Marking> found;
    const auto take = [&](const std::vector<Marking>& markings) {
      std::ranges::copy_if(markings, std::back_inserter(found), [&](const Marking& own) { return own.kind == kind; });
    };
    for (std::size_t i = 0; i < roads->network.stretches.size(); ++i)
      take(markingsOf(roads->network, roads->network.stretches[i], roads->pavings[i]));
    for (const Junction& junction : roads->network.junctions) take(markingsOf(roads->network, junction));
    return found;
  }

  /// The longest run without paint, in metres, of the line x = `x` from z = `from` to `to`.
  double longestGap(Marking::Kind kind, double x, double from, double to) {
    std::vector<std::pair<double, double>> spans{{to, to}};
    for (const Marking& marking : paint(kind)) {
      if (std::abs(marking.centre().x - x) < 0.2)
        spans.emplace_back(std::minmax(marking.corners[0].z, marking.corners[3].z));
    }
    std::ranges::sort(spans);
    double longest = 0;
    for (const auto& [start, end] : spans) {
      longest = std::max(longest, std::min(start, to) - from);
      from = std::max(from, end);
    }
    return longest;
  }

  void expectZebrasOnlyOutside(double radius) {
    const std::vector<Marking> bars = paint(Marking::Zebra);
    EXPECT_GT(std::ranges::count(roads->network.junctions, JunctionKind::Lights, &Junction::kind), 0);
    EXPECT_FALSE(bars.empty());
    for (const Marking& bar : bars) EXPECT_GT(glm::length(flat(bar.centre())), radius);
  }

  static Vec2 onCircle(int degrees, double radius) {
    return radius * Vec2(std::cos(degrees % 360 * pi / 180), std::sin(degrees % 360 * pi / 180));
  }

  Stage stage;
  std::shared_ptr<const CompiledRoads> roads;
};

TEST_F(RoadPaint, LinesRunOnWhereTwoRoadsMeetEndToEnd) {
  stage.addRoad({{0, -100}, {0, 0}}, twoWay(2));
  stage.addRoad({{0, 0}, {0, 100}}, twoWay(2));
  for (const double x : {-7, 0, 7}) EXPECT_LT(longestGap(Marking::SolidLine, x, -40, 40), 0.05) << x;
  for (const double x : {-3.5, 3.5})
    EXPECT_THAT(longestGap(Marking::DashedLine, x, -40, 40), testing::DoubleNear(4.7, 0.6));
}

TEST_F(RoadPaint, LinesRunOnPastARampAndItsTaperWithNoSignToGiveWay) {
  stage.addRoad({{0, -300}, {0, 450}}, oneWay(2));
  stage.addRoad({{-35, -200}, {0, 0}});
  EXPECT_LT(longestGap(Marking::SolidLine, 3.5, -250, 400), 0.05);
  EXPECT_LT(longestGap(Marking::DashedLine, 0, -250, 400), 6);
  EXPECT_THAT(paint(Marking::StopLine), testing::IsEmpty());
  const std::vector<Junction>& junctions = roads->network.junctions;
  EXPECT_EQ(std::ranges::count(junctions, true, &Junction::isRamp), 1);
  EXPECT_EQ(std::ranges::count_if(junctions, [](const Junction& own) { return own.taperOf >= 0; }), 1);
  for (const Paving& paving : roads->pavings) EXPECT_TRUE(paving.posts.empty());
  for (const Marking& line : paint(Marking::SolidLine)) {
    EXPECT_TRUE(roads->land.pavement->heightAt(line.centre(), 1, 1));
    EXPECT_FALSE(roads->network.locate(line.centre(), Vec3(0), 1.2)) << "It crosses a lane at " << line.centre().z;
  }
}

TEST_F(RoadPaint, TheLinesRoundACornerLieOnTheAsphalt) {
  stage.addRoad({{0, -100}, {0, 0}}, twoWay());
  stage.addRoad({{0, 0}, {100, 0}}, twoWay());
  int inCorner = 0;
  for (const Marking& line : paint(Marking::SolidLine)) {
    EXPECT_TRUE(roads->land.pavement->heightAt(line.centre(), 1, 1));
    inCorner += glm::length(line.centre()) < 9;
  }
  EXPECT_GT(inCorner, 10);
}

TEST_F(RoadPaint, ArrowsShowTheTurnsOfEachLane) {
  stage.addRoad({{-150, 0}, {150, 0}}, twoWay(), "Minor");
  stage.addRoad({{0, -150}, {0, 150}}, twoWay(2), "Major");
  stage.addJunction({0, 0}, JunctionKind::Lights);
  // The sides that the heads point to, in the lane at `x` of the approach that runs along +Z. Left is 1.
  const auto headsAt = [&](double x) {
    std::set<long> sides;
    for (const Marking& head : paint(Marking::ArrowHead)) {
      EXPECT_GT(std::abs(head.centre().z), 5) << "An approach with one lane needs none.";
      const double aside = head.corners[0].x - x;
      if (head.centre().z < 0 && std::abs(aside) < 1.75) sides.insert(std::lround(aside));
    }
    return sides;
  };
  EXPECT_THAT(headsAt(-5.25), testing::ElementsAre(-1, 0));
  EXPECT_THAT(headsAt(-1.75), testing::ElementsAre(0, 1));
  stage.change([&](EditBuilder& edit) {
    const Junction& junction = roads->network.junctions[roads->network.junctionAt(Vec3(0))];
    const ArmName from{{}, roads->network.roads[1].id(), RoadEnd::Start};
    const ArmName left{{}, roads->network.roads[0].id(), RoadEnd::End};
    edit.editEntity(junction.entity, [&](Entity& entity) {
      entity.edit<JunctionSettings>().turns = {{{}, from, left, 0}};
    });
  });
  EXPECT_THAT(headsAt(-1.75), testing::ElementsAre(0));
  stage.set("traffic.side=left");
  EXPECT_THAT(headsAt(1.75), testing::ElementsAre(-1, 0));
}

TEST_F(RoadPaint, DashesPartTheTwoLanesOfARoundabout) {
  stage.addRoad({{-150, 0}, {150, 0}}, twoWay());
  stage.addRoad({{0, -150}, {0, 150}}, twoWay());
  stage.addJunction({0, 0}, JunctionKind::Roundabout);
  stage.set("Junction.junction.radius=20");
  const auto dashesInRing = [&] {
    return std::ranges::count_if(paint(Marking::DashedLine),
                                 [](const Marking& dash) { return std::abs(glm::length(dash.centre()) - 17.5) < 0.1; });
  };
  EXPECT_EQ(dashesInRing(), 0);
  stage.set("Junction.junction.ring_lanes=2");
  EXPECT_GT(dashesInRing(), 20);
  EXPECT_THAT(paint(Marking::Zebra), testing::IsEmpty());
}

TEST_F(RoadPaint, NoZebraCrossesAMapsRoundaboutThatHasLights) {
  MapMaker map;
  std::vector<Vec2> ring;
  for (int degrees = 0; degrees <= 360; degrees += 15) ring.push_back(onCircle(degrees, 30));
  map.way(ring, "highway=primary|junction=roundabout");
  for (int degrees = 0; degrees < 360; degrees += 90) {
    map.way({onCircle(degrees, 150), onCircle(degrees, 30)}, "highway=primary");
    map.node(onCircle(degrees, 30), "highway=traffic_signals");
  }
  const Scratch scratch;
  PlaceSource source;
  source.map = scratch.write("map.osm", map.xml());
  stage.level = projectFromPlace(source, nullptr, nullptr).value().level;
  expectZebrasOnlyOutside(34);
}

TEST_F(RoadPaint, NoZebraCrossesARingOfSeveralRoadsButOneWayStreetsKeepTheirs) {
  for (int first = 0; first < 360; first += 120) {
    std::vector<Vec2> arc;
    for (int degrees = 120; degrees >= 0; degrees -= 15) arc.push_back(onCircle(first + degrees, 40));
    stage.addRoad(arc);
    stage.addRoad({onCircle(first, 40), onCircle(first, 150)}, twoWay());
    stage.addJunction(onCircle(first, 40), JunctionKind::Lights);
  }
  expectZebrasOnlyOutside(44);

  stage = {};
  for (int side = 0; side < 360; side += 90) {
    const Vec2 middle = onCircle(side, 40);
    stage.addRoad({middle + onCircle(side + 90, 120), middle - onCircle(side + 90, 120)});
    stage.addJunction(middle + onCircle(side + 90, 40), JunctionKind::Lights);
  }
  EXPECT_EQ(paint(Marking::Zebra).size(), 4U * 4 * 4);  // Four junctions, arms and bars.
}

}  // namespace
}  // namespace grouser
