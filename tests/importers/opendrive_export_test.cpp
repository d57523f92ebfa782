// OpenDRIVE's curves against theory, and exports against the network that they describe.
#include "importers/opendrive/opendrive_export.h"

#include "importers/opendrive/curve_fitting.h"
#include "importers/opendrive/opendrive_import.h"
#include "importers/opendrive/xodr_file.h"
#include "simcore/core/text.h"
#include "tests/support/checks.h"
#include "tests/support/opendrive_samples.h"

namespace grouser {
namespace {

/// A place on a road of one shape, which starts at the origin along x.
xodr::Pose poseOn(const std::string& shape, double length, double s) {
  const xodr::Document file =
      xodr::parse(xodrFile(xodrRoad(R"(id="1")", length, R"(x="0" y="0" hdg="0")", xodrTwoLanes(), "", shape))).value();
  return xodr::ReferenceLine(file.roads[0].planView).at(s);
}

TEST(OpenDriveCurves, ASpiralFollowsTheFresnelIntegrals) {
  // With a curvature of pi s / 100², the spiral is at 100 (C(s / 100), S(s / 100)).
  const std::string spiral = R"(<spiral curvStart="0" curvEnd="0.06283185307179587"/>)";
  for (const double s : {0.3, 33.3, 100.0, 151.7, 200.0}) {
    // The power series of C + iS: the sum of (i pi / 2)^n x^(2n + 1) / (n! (2n + 1)).
    const double x = s / 100;
    Vec2 sum(0), term(x, 0);
    for (int n = 0; n < 60; ++n) {
      sum += term / (2.0 * n + 1);
      term = xodr::leftNormal(term) * (pi / 2 * x * x / (n + 1));
    }
    EXPECT_LT(glm::distance(poseOn(spiral, 200, s).point, 100.0 * sum), 1e-9) << s;
    EXPECT_NEAR(poseOn(spiral, 200, s).heading, pi / 2 * x * x, 1e-12);
  }
}

TEST(OpenDriveCurves, AnArcAndTheCubicsAreMeasuredByTheirLength) {
  EXPECT_LT(glm::distance(poseOn(R"(<arc curvature="-0.2"/>)", 20, 2.5 * pi).point, Vec2(5, -5)), 1e-9);
  // The parabola v = u² / 100, written in three ways, and its length in closed form.
  const auto lengthTo = [](double u) { return u / 2 * std::hypot(1, u / 50) + 25 * std::asinh(u / 50); };
  const double length = lengthTo(60);
  const std::string perMetre = "bU=\"" + formatNumber(60 / length, 14) + "\" cV=\"" +
                               formatNumber(36 / (length * length), 14) + R"(" pRange="arcLength")";
  for (const std::string& shape : {std::string(R"(<poly3 a="0" b="0" c="0.01" d="0"/>)"),
                                   std::string(R"(<paramPoly3 bU="60" cV="36"/>)"), "<paramPoly3 " + perMetre + "/>"}) {
    for (const double u : {7.0, 41.0, 60.0}) {
      const xodr::Pose pose = poseOn(shape, length, lengthTo(u));
      EXPECT_LT(glm::distance(pose.point, Vec2(u, u * u / 100)), 1e-5) << shape;
      EXPECT_NEAR(pose.heading, std::atan(u / 50), 1e-6) << shape;
    }
  }
}

TEST(OpenDriveCurves, AStraightIsFittedByOneLineAndABendByOneArc) {
  std::vector<xodr::Pose> straight, bend;
  for (int s = 0; s <= 60; ++s) {
    straight.push_back({xodr::alongHeading(1) * static_cast<double>(s), 1});
    bend.push_back({30.0 * xodr::alongHeading(s / 30.0), s / 30.0 + pi / 2});
  }
  for (const auto& [poses, curvature] : {std::pair(straight, 0.0), {bend, 1 / 30.0}}) {
    const std::vector<xodr::Geometry> pieces = xodr::fitPlanView(poses, 0.02).planView;
    ASSERT_EQ(pieces.size(), 1);
    EXPECT_EQ(pieces[0].kind, xodr::Geometry::Kind::Spiral);
    EXPECT_NEAR(pieces[0].curvature[0], curvature, 1e-9);
    EXPECT_NEAR(pieces[0].length, 60, 1e-6);
  }
}

xodr::Document throughXml(const Level& level, OpenDriveLayout layout = OpenDriveLayout::TwoWay) {
  return xodr::parse(xodr::format(describeAsOpenDrive(level, compileRoadNetwork(level), layout))).value();
}

/// The middle of a lane and its direction of travel, in the level's axes.
DirectedPoint middleOfLane(const xodr::Road& road, int id, double s) {
  const xodr::Pose pose = xodr::ReferenceLine(road.planView).at(s);
  const double width = xodr::valueAt(road.sections[0].lanes[0].width, s);
  const double t = xodr::valueAt(road.laneOffset, s) + (id - std::copysign(0.5, id)) * width;
  const Vec2 ahead = xodr::alongHeading(pose.heading);
  return {xodr::toLevel(pose.point + xodr::leftNormal(ahead) * t,
                        xodr::valueAt(road.elevation, s) + t * std::tan(xodr::valueAt(road.superelevation, s))),
          xodr::toLevel(road.endOfLane(id) == xodr::Finish ? ahead : -ahead)};
}

TEST(OpenDriveExport, EveryLaneLiesOnItsOwnAndMeetsThoseThatItIsLinkedTo) {
  double furthest = 0, widestSeam = 0;
  for (const auto& [side, layout] : {std::pair("right", OpenDriveLayout::TwoWay),
                                     {"left", OpenDriveLayout::TwoWay},
                                     {"left", OpenDriveLayout::OneWay}}) {
    for (const auto& [name, stage] : roadLayouts(side)) {
      SCOPED_TRACE(name + ", " + side);
      const RoadNetwork network = compileRoadNetwork(stage.level);
      const xodr::Document file = throughXml(stage.level, layout);
      std::set<int> found;
      for (const xodr::Road& road : file.roads) {
        for (const xodr::Lane& lane : road.sections[0].lanes) {
          const auto distanceTo = [&](const Lane& own) {
            double most = 0;
            for (int step = 0; step <= 10 && most < 1; ++step) {
              const auto [point, direction] = middleOfLane(road, lane.id, road.length * step / 10);
              const double along = own.path.nearest(point);
              const bool isAlong = glm::dot(own.path.directionAt(along), direction) > 0.9;
              most = std::max(most, isAlong ? glm::distance(own.path.at(along), point) : infinity);
            }
            return most;
          };
          const auto own = std::ranges::min_element(network.lanes, {}, distanceTo);
          furthest = std::max(furthest, distanceTo(*own));
          found.insert(static_cast<int>(own - network.lanes.begin()));
          EXPECT_EQ(own->isConnector(), !road.junction.empty());
          EXPECT_NEAR(lane.speeds.at(0).limit, own->speedLimit, 1e-9);
          for (const xodr::End end : {xodr::Start, xodr::Finish}) {
            const int linked = end == xodr::Start ? lane.predecessor : lane.successor;
            if (linked == 0) continue;
            const xodr::Link link = road.links[end].value_or(xodr::Link());
            const auto other = std::ranges::find(file.roads, link.id, &xodr::Road::id);
            ASSERT_TRUE(other != file.roads.end());
            const Vec3 there = middleOfLane(*other, linked, other->sAt(link.contact.value_or(xodr::Start))).point;
            widestSeam = std::max(widestSeam, glm::distance(there, middleOfLane(road, lane.id, road.sAt(end)).point));
          }
        }
      }
      EXPECT_EQ(found.size(), network.lanes.size());
    }
  }
  measured("furthest that an exported lane strays, m", furthest);
  measured("widest seam between linked lanes, m", widestSeam);
  EXPECT_LT(furthest, 0.05);
  EXPECT_LT(widestSeam, 0.01);
}

TEST(OpenDriveExport, LightsHaveAControllerForEachPhaseAndMinorRoadsHaveSigns) {
  const auto countSignals = [](const xodr::Document& file) {
    std::map<std::string, int> counts;
    for (const xodr::Road& road : file.roads) {
      for (const xodr::Signal& signal : road.signals) {
        ++counts[signal.type];
        // It stands at the end that its cars leave by, beyond their kerb.
        EXPECT_EQ(signal.s, signal.orientation > 0 ? road.length : 0);
        EXPECT_GT(signal.t * signal.orientation * (road.leftHand ? 1 : -1), 3.5);
      }
    }
    return counts;
  };
  using Counts = std::map<std::string, int>;
  for (const char* side : {"right", "left"}) {
    Stage stage;
    stage.set(std::string("traffic.side=") + side);
    stage.addRoad({{-100, 0}, {100, 0}}, twoWay(2));
    stage.addRoad({{0, -100}, {0, 0}}, twoWay());
    EXPECT_EQ(countSignals(throughXml(stage.level)), (Counts{{"205", 1}, {"306", 2}}));
    const std::string junction = std::to_string(stage.addJunction({0, 0}, JunctionKind::Stop).value);
    EXPECT_EQ(countSignals(throughXml(stage.level)), (Counts{{"206", 3}}));
    stage.set(junction + ".junction.kind=lights");
    const xodr::Document file = throughXml(stage.level);
    EXPECT_EQ(countSignals(file), (Counts{{"1000001", 3}}));
    ASSERT_EQ(file.controllers.size(), 2);
    EXPECT_EQ(file.controllers[0].signals.size(), 2);
    EXPECT_EQ(file.controllers[1].signals.size(), 1);
  }
}

/// Each way's lanes, limit, rules and turns, with its place left out so that two networks can be compared.
std::string rulesOfWay(const RoadNetwork& network, const Way& way, bool atRamp) {
  std::string text =
      std::to_string(way.lanes) + " lanes at " + formatNumber(network.lanes[way.firstLane].speedLimit, 2);
  if (way.junction < 0) return text;
  const Junction& junction = network.junctions[way.junction];
  const Arm& arm = junction.arms[way.arm];
  text += junction.turning ? " turning" : ' ' + choiceName(junction.kind);
  if (junction.kind == JunctionKind::Priority && junction.arms.size() > 2 && !atRamp && !arm.major) text += " minor";
  for (int second = 0; second < 90 && junction.kind == JunctionKind::Lights; ++second)
    text += std::to_string(static_cast<int>(junction.signals.lightAt(way.arm, second)));
  return text;
}

void expectSameLanesAndTurns(const RoadNetwork& before, const RoadNetwork& after) {
  EXPECT_EQ(after.side, before.side);
  ASSERT_EQ(after.ways.size(), before.ways.size());
  std::vector<int> twins;
  for (const Lane& lane : before.lanes) {
    if (lane.isConnector()) break;
    const double middle = lane.path.length() / 2;
    const LanePlace place =
        after.locate(lane.path.at(middle), lane.path.directionAt(middle), 5, false).value_or(LanePlace());
    const Lane& twin = after.lanes[twins.emplace_back(place.lane)];
    EXPECT_LT(glm::distance(twin.path.at(place.distance), lane.path.at(middle)), 0.15);
    const Way& way = before.ways[lane.way];
    const bool atRamp = way.junction >= 0 && before.junctions[way.junction].isRamp;
    EXPECT_EQ(rulesOfWay(after, after.ways[twin.way], atRamp), rulesOfWay(before, way, atRamp));
  }
  std::set<std::pair<int, int>> wanted, made;
  for (const Lane& lane : before.lanes) {
    if (!lane.isConnector()) continue;
    const Way& way = before.ways[lane.way];
    const Way& exit = before.ways[before.lanes[lane.next[0]].way];
    // An acceleration lane comes back as a lane of the road's own, and those end on the offside.
    const bool endsAtKerb =
        before.junctions[lane.junction].taperOf >= 0 && before.stretches[way.stretch].auxiliary[way.backward].kerbside;
    const int to = endsAtKerb ? exit.firstLane + std::min(lane.from - way.firstLane, exit.lanes - 1) : lane.next[0];
    wanted.emplace(twins[lane.from], twins[to]);
  }
  for (const Lane& lane : after.lanes) {
    if (lane.isConnector()) made.emplace(lane.from, lane.next[0]);
  }
  EXPECT_EQ(made, wanted);
}

Level importedAgain(const Level& level, OpenDriveLayout layout = OpenDriveLayout::TwoWay) {
  Level again;
  again.apply(importOpenDrive(again, throughXml(level, layout)).value().edit);
  return again;
}

TEST(OpenDriveRoundTrip, KeepsLanesTurnsLimitsAndRightOfWay) {
  for (const char* side : {"right", "left"}) {
    for (const auto& [name, stage] : roadLayouts(side)) {
      SCOPED_TRACE(name + ", " + side);
      expectSameLanesAndTurns(compileRoadNetwork(stage.level), compileRoadNetwork(importedAgain(stage.level)));
    }
    const Level grid = roadLayouts(side).at("lights").level;
    expectSameLanesAndTurns(compileRoadNetwork(grid), compileRoadNetwork(importedAgain(grid, OpenDriveLayout::OneWay)));
  }
}

TEST(OpenDriveRoundTrip, KeepsNamesCreditsTheLocationWeightsAndTimings) {
  const std::string name = "Rue \"d'Été\" & <東京> ]]>";
  Stage stage;
  const Id street = stage.addRoad({{-100, 0}, {100, 0}}, twoWay(), name);
  const Id side = stage.addRoad({{0, -100}, {0, 100}}, twoWay(), "Two\x01lines");
  const Id junction = stage.addJunction({0, 0}, JunctionKind::Lights);
  stage.change([&](EditBuilder& edit) {
    edit.editSettings([](LevelSettings& settings) {
      settings.credits = {"© A & B"};
      settings.location = {{}, 43.7, 7.4};
    });
    edit.editEntity(junction, [&](Entity& entity) {
      JunctionSettings& rules = entity.edit<JunctionSettings>();
      const ArmName west{{}, street, RoadEnd::Start}, east{{}, street}, north{{}, side, RoadEnd::Start},
          south{{}, side};
      rules.turns = {{{}, west, north, 0}, {{}, west, east, 7}};
      rules.phases = {{{}, 11, {west}}, {{}, 9, {west, east}}, {{}, 14, {north, south}}};
      rules.offset = 5;
    });
  });
  const Level again = importedAgain(stage.level);
  const RoadNetwork network = compileRoadNetwork(again);
  expectSameLanesAndTurns(compileRoadNetwork(stage.level), network);
  EXPECT_EQ(network.roads.front().entity->name, name);
  EXPECT_EQ(network.roads.back().entity->name, "Two lines");
  EXPECT_EQ(std::ranges::count_if(network.ways,
                                  [](const Way& way) { return std::ranges::count(way.turns, 7, &Turn::weight) > 0; }),
            1);
  EXPECT_EQ(again.settings().credits, stage.level.settings().credits);
  EXPECT_NEAR(again.settings().location.latitude.value_or(0), 43.7, 1e-8);
  EXPECT_NEAR(again.settings().location.longitude.value_or(0), 7.4, 1e-8);
  EXPECT_EQ(again.settings().location.bearing, 0);
}

}  // namespace
}  // namespace grouser
