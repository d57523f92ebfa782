#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "importers/maps/map_tags.h"
#include "importers/maps/speed_limits.h"
#include "importers/project/place_import.h"
#include "importers/project/project_file.h"
#include "simcore/level/building_settings.h"
#include "simcore/level/roads/network.h"
#include "simcore/sim/problems.h"
#include "tests/support/checks.h"
#include "tests/support/map_maker.h"
#include "tests/support/traffic_judge.h"

namespace grouser {

namespace {

Project importedFrom(const MapMaker& map, PlaceSource source = {}, std::vector<std::string>* report = nullptr) {
  const Scratch scratch;
  source.map = scratch.write("map.osm", map.xml());
  return projectFromPlace(source, nullptr, report).value();
}

const Junction& onlyCrossing(const RoadNetwork& network) {
  EXPECT_EQ(std::ranges::count_if(network.junctions, &Junction::isCrossing), 1);
  return *std::ranges::max_element(network.junctions, {},
                                   [](const Junction& junction) { return junction.arms.size(); });
}

const Arm& armToward(const Junction& junction, const Vec3& direction) {
  return *std::ranges::max_element(junction.arms, {},
                                   [&](const Arm& arm) { return glm::dot(arm.outward(), direction); });
}

const Road& roadNamed(const RoadNetwork& network, const std::string& name) {
  return *std::ranges::max_element(network.roads, {}, [&](const Road& road) { return road.entity->name == name; });
}

void expectTrafficFlows(Project project, int cars, double seconds = 120) {
  ASSERT_EQ(errorOf(assignFields(project, {"traffic.cars=" + std::to_string(cars)})), "");
  Simulation simulation(project.level, project.models(), {});
  TrafficJudge judge(simulation);
  judge.run(seconds);
  EXPECT_THAT(judge.faults, testing::IsEmpty());
  EXPECT_LT(judge.longestWait, 60) << judge.whereWaited;
  EXPECT_GT(judge.meanSpeed(), 2.5);
}

TEST(Maps, UntidyValuesAreRead) {
  EXPECT_NEAR(speedIn("30 mph").value(), 13.4112, 1e-9);
  EXPECT_NEAR(speedIn("50;30").value(), 50 / 3.6, 1e-9);
  EXPECT_NEAR(speedIn("DE:zone30").value(), 30 / 3.6, 1e-9);
  for (const char* value : {"", "signals", "-5", "0", "nan"}) EXPECT_FALSE(speedIn(value)) << value;
  EXPECT_NEAR(lengthIn("7'6\"").value(), 2.286, 1e-9);
  EXPECT_NEAR(lengthIn("12,5 m").value(), 12.5, 1e-9);
  EXPECT_EQ(meaningOf({{{"highway", "primary"}, {"oneway", "yes"}, {"lanes", "2;3"}}})->style.lanes, 2);
  EXPECT_EQ(meaningOf({{{"highway", "primary"}, {"lanes", "3"}, {"lanes:backward", "2"}}})->style.lanesBack, 2);
  EXPECT_EQ(meaningOf({{{"highway", "motorway"}}})->style.lanesBack, 0);
  EXPECT_FALSE(meaningOf({{{"highway", "footway"}}}));
}

TEST(Maps, RoadsKeepTheirLengthDirectionLanesAndLimit) {
  MapMaker map;
  map.way({{-1000, 0}, {1000, 0}}, "highway=primary|name=West|oneway=-1|lanes=2|maxspeed=40 mph");
  map.way({{0, 100}, {0, 1100}}, "highway=residential|name==1+1");
  map.way({{50, 50}, {90, 50}}, "highway=footway");
  std::vector<std::string> report;
  const Project project = importedFrom(map, {}, &report);
  const RoadNetwork network = compileRoadNetwork(project.level);
  ASSERT_EQ(network.roads.size(), 2U);
  const Road& west = roadNamed(network, "West");
  EXPECT_NEAR(west.centre.length(), 2000, 0.3);
  EXPECT_NEAR(west.centre.directionAt(1000).x, -1, 1e-4);
  EXPECT_FALSE(west.settings->twoWay);
  EXPECT_EQ(west.settings->lanes, 2);
  EXPECT_NEAR(west.settings->speedLimit, 17.88, 0.005);
  const Road& north = roadNamed(network, "=1+1");
  EXPECT_NEAR(north.centre.length(), 1000, 0.3);
  EXPECT_LT(north.centre.at(500).z, west.centre.at(0).z - 599);
  EXPECT_THAT(project.warnings, testing::IsEmpty());
  EXPECT_THAT(report, testing::Contains(HasSubstr("Paths, tracks and closed roads")));
  EXPECT_THAT(project.level.settings().credits, testing::Contains(HasSubstr("OpenStreetMap contributors")));
}

TEST(Maps, LightsAndSignsRuleTheirJunction) {
  MapMaker lit;
  lit.cross();
  lit.node({-10, 0}, "highway=traffic_signals");
  EXPECT_EQ(onlyCrossing(compileRoadNetwork(importedFrom(lit).level)).kind, JunctionKind::Lights);

  // The signs stand on the road that would otherwise go first.
  MapMaker signs;
  signs.cross("highway=primary");
  signs.node({-10, 0}, "highway=stop");
  signs.node({10, 0}, "highway=give_way");
  const Project project = importedFrom(signs);
  const RoadNetwork network = compileRoadNetwork(project.level);
  const Junction& junction = onlyCrossing(network);
  EXPECT_TRUE(armToward(junction, {-1, 0, 0}).stops);
  EXPECT_FALSE(armToward(junction, {1, 0, 0}).stops);
  EXPECT_FALSE(armToward(junction, {1, 0, 0}).major);
  EXPECT_TRUE(armToward(junction, {0, 0, 1}).major);
  expectTrafficFlows(project, 10);
}

TEST(Maps, TurnRestrictionsTakeAwayTheirTurns) {
  MapMaker map;
  const std::vector<int> ways = map.cross();
  map.restrict(ways[0], {0, 0}, ways[3], "no_left_turn");
  map.restrict(ways[2], {0, 0}, ways[3], "only_straight_on");
  const RoadNetwork network = compileRoadNetwork(importedFrom(map).level);
  const Junction& junction = onlyCrossing(network);
  const auto exitsFrom = [&](const Vec3& direction) {
    std::vector<int> exits;
    for (const Turn& turn : network.ways[armToward(junction, direction).in].turns) exits.push_back(turn.to);
    return exits;
  };
  EXPECT_THAT(exitsFrom({-1, 0, 0}),
              testing::UnorderedElementsAre(armToward(junction, {1, 0, 0}).out, armToward(junction, {0, 0, 1}).out));
  EXPECT_THAT(exitsFrom({0, 0, 1}), testing::ElementsAre(armToward(junction, {0, 0, -1}).out));
  EXPECT_EQ(exitsFrom({1, 0, 0}).size(), 3U);
}

TEST(Maps, BridgesAndTunnelsClearTheRoadThatTheyCross) {
  for (const double sign : {1, -1}) {
    MapMaker map;
    map.way({{0, -200}, {0, 200}}, "highway=residential|name=Plain");
    map.way({{-200, 0}, {-20, 0}}, "highway=residential|name=Other");
    map.way({{-20, 0}, {20, 0}},
            std::string("highway=residential|name=Other|") + (sign > 0 ? "bridge=yes|layer=1" : "tunnel=yes"));
    map.way({{20, 0}, {200, 0}}, "highway=residential|name=Other");
    const Project project = importedFrom(map);
    const RoadNetwork network = compileRoadNetwork(project.level);
    EXPECT_EQ(std::ranges::count_if(network.junctions, &Junction::isCrossing), 0);
    const Path& other = roadNamed(network, "Other").centre;
    EXPECT_GT(sign * (other.at(200).y - roadNamed(network, "Plain").centre.at(200).y), 5);
    EXPECT_NEAR(other.at(0).y, other.at(400).y, 0.01);
    for (int metre = 0; metre < 399; ++metre) ASSERT_LT(std::abs(other.at(metre + 1).y - other.at(metre).y), 0.1);
    expectTrafficFlows(project, 10, 60);
  }
}

TEST(Maps, RoundaboutsOfAnySizeCarryTrafficAndSayWhichSideItKeeps) {
  for (const auto& [radius, sense] : {std::pair(5.0, 1.0), {12.0, -1.0}, {30.0, 1.0}}) {
    MapMaker map;
    std::vector<Vec2> ring;
    for (int i = 0; i <= 12; ++i)
      ring.push_back(radius * Vec2(std::cos(i % 12 * pi / 6), sense * std::sin(i % 12 * pi / 6)));
    map.way(ring, "highway=tertiary|junction=roundabout");
    for (int i = 0; i < 12; i += 3) map.way({ring[i], ring[i] * 150.0 / radius}, "highway=tertiary");
    const Project project = importedFrom(map);
    EXPECT_EQ(project.level.settings().traffic.side, sense > 0 ? Side::Right : Side::Left);
    expectTrafficFlows(project, 10);
  }
}

TEST(Maps, ADualCarriagewayThatIsDrawnTooNarrowIsPartedAndItsJunctionsMerge) {
  MapMaker map;
  map.way({{-200, -2}, {0, -2}, {200, -2}}, "highway=primary|oneway=yes|lanes=2|name=East");
  map.way({{200, 2}, {0, 2}, {-200, 2}}, "highway=primary|oneway=yes|lanes=2|name=West");
  map.way({{0, -150}, {0, -2}, {0, 2}, {0, 150}}, "highway=secondary");
  map.node({0, 2}, "highway=traffic_signals");
  const Project project = importedFrom(map);
  const RoadNetwork network = compileRoadNetwork(project.level);
  EXPECT_EQ(onlyCrossing(network).kind, JunctionKind::Lights);
  const Road& east = roadNamed(network, "East");
  EXPECT_GT(east.centre.at(100).z - roadNamed(network, "West").centre.at(300).z, 2 * east.settings->halfWidth());
  expectTrafficFlows(project, 16);
}

TEST(Maps, BuildingsHaveTheirHeightAndLeavePassagesOpen) {
  MapMaker map;
  map.way({{-150, 0}, {150, 0}}, "highway=residential");
  map.box({-10, -15}, {10, 15}, "building=yes|height=20|name=Arch");
  map.box({40, 20}, {50, 30}, "building=house|building:levels=3|roof:shape=flat|name=House");
  const Project project = importedFrom(map);
  EXPECT_EQ(countLevel(project.level).buildings, 2U);
  for (const auto& [id, entity] : project.level.entities()) {
    const auto* buildings = entity->get<BuildingsSettings>();
    if (!buildings) continue;
    EXPECT_NEAR(buildingsModel(*buildings)->chassis.bounds.high.y, entity->name == "Arch" ? 20 : 9, 0.01);
    EXPECT_EQ(buildings->list[0].parts.size(), entity->name == "Arch" ? 3U : 1U);
  }
  expectTrafficFlows(project, 4);
}

TEST(Maps, MissingNodesAreReportedAndACropCutsRoadsAtItsEdge) {
  MapMaker map;
  map.cross();
  map.rest += "<way id='99'><nd ref='1'/><nd ref='777'/><tag k='highway' v='primary'/></way>";
  std::vector<std::string> report;
  importedFrom(map, {}, &report);
  EXPECT_THAT(report, testing::Contains(HasSubstr("lack some of their nodes")));
  const Project cropped = importedFrom(map, {.options = {{{-100, 0, -50}, {100, 0, 50}}}});
  EXPECT_NEAR(countLevel(cropped.level).roadKilometres, 0.3, 1e-3);
  expectTrafficFlows(cropped, 4, 60);
}

TEST(Maps, WhatIsNoMapIsRefusedWithItsCause) {
  const Scratch scratch;
  MapMaker map;
  map.cross();
  MapMaker paths;
  paths.way({{0, 0}, {100, 0}}, "highway=footway");
  for (const auto& [bytes, cause] : {std::pair<std::string, std::string>("", "empty"),
                                     {"<html/>", "not whole"},
                                     {map.xml().substr(0, 400), "not whole"},
                                     {"<osm version='0.6'/>", "no roads"},
                                     {paths.xml(), "no drivable road"}})
    EXPECT_THAT(errorOf(projectFromPlace({scratch.write("bad.osm", bytes)})),
                testing::AllOf(HasSubstr("bad.osm"), HasSubstr(cause)));
}

TEST(Maps, OnAHillsideRoadsKeepADrivableGradeAndBuildingsStandOnTheGround) {
  const Scratch scratch;
  // A plain, a scarp of 30 m in 40, and a plateau.
  std::string raw;
  for (int i = 0; i < 101 * 101; ++i) raw += static_cast<char>(std::clamp((i % 101 - 60) * 51, 0, 255));
  MapMaker map;
  map.way({{-350, 0}, {0, 0}, {350, 0}}, "highway=residential|name=Up");
  map.way({{0, -100}, {0, 0}, {0, 100}}, "highway=residential");
  map.box({300, 40}, {310, 50}, "building=yes|height=6");
  const Project project = importedFrom(map, {.heightmap = scratch.write("h.raw", raw), .scale = {{}, 800, {}, 0, 30}});
  const RoadNetwork network = compileRoadNetwork(project.level);
  const Path& road = roadNamed(network, "Up").centre;
  EXPECT_NEAR(std::abs(road.at(0).y - road.at(road.length()).y), 30, 0.5);
  for (int metre = 0; metre < 695; ++metre) ASSERT_LT(std::abs(road.at(metre + 5).y - road.at(metre).y) / 5, 0.13);
  for (const auto& [id, entity] : project.level.entities()) {
    if (!entity->get<BuildingsSettings>()) continue;
    EXPECT_NEAR(project.level.world(id).position.y, 30, 0.01);
  }
  expectTrafficFlows(project, 8);
}

TEST(Maps, AnImportIsSavedWhole) {
  const Scratch scratch;
  MapMaker map;
  map.cross();
  map.node({0, 10}, "highway=stop");
  map.box({20, 20}, {30, 30}, "building=yes");
  const Project project = importedFrom(map);
  ASSERT_EQ(errorOf(saveProject(project.level, scratch / "p.grouser")), "");
  EXPECT_EQ(textOf(openProject(scratch / "p.grouser")->level), textOf(project.level));
}

}  // namespace

}  // namespace grouser
