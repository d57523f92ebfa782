// OpenStreetMap files are read in the forms that they are downloaded in, and their tags as the wiki defines them.
#include <algorithm>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "importers/maps/map_tags.h"
#include "importers/maps/speed_limits.h"
#include "importers/project/place_import.h"
#include "simcore/level/building_settings.h"
#include "simcore/level/roads/reach.h"
#include "simcore/sim/problems.h"
#include "tests/support/checks.h"
#include "tests/support/map_maker.h"
#include "tests/support/place_files.h"
#include "tests/support/stage.h"

namespace grouser {

namespace {

Result<Project> projectOfMap(const std::string& bytes, const std::string& name = "map.osm") {
  const Scratch scratch;
  return projectFromPlace({scratch.write(name, bytes)});
}

Tags tagsIn(const std::string& text) {
  Tags tags;
  for (const std::string& tag : split(text, '|')) tags[split(tag, '=')[0]] = split(tag, '=')[1];
  return tags;
}

/// As Overpass's `out geom` gives a street that runs east for about 200 m, with a shorter one beside it.
std::string streetsAt(const LatLon& place, const std::string& longSide = "", const std::string& shortSide = "") {
  std::string xml = "<osm version='0.6'>";
  for (const auto& [id, length, side] : {std::tuple(1, 3e-3, longSide), {2, 1e-3, shortSide}}) {
    xml += "<way id='" + std::to_string(id) +
           "'><center lat='0' lon='0'/><bounds minlat='0' minlon='0' maxlat='1' maxlon='1'/>";
    for (const double east : {0.0, length})
      xml += "<nd lat='" + formatNumber(place.latitude + id * 1e-3) + "' lon='" + formatNumber(place.longitude + east) +
             "'/>";
    xml += "<tag k='highway' v='primary'/><tag k='driving_side' v='" + side + "'/></way>";
  }
  return xml + "</osm>";
}

/// The area of the upward faces at the top of a level's buildings.
double roofArea(const BuildingsSettings& buildings) {
  const auto model = buildingsModel(buildings);
  double area = 0;
  for (const Mesh& mesh : model->model->meshes) {
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
      const Vec3 a = mesh.restPosition(mesh.indices[i]), b = mesh.restPosition(mesh.indices[i + 1]),
                 c = mesh.restPosition(mesh.indices[i + 2]);
      if (a.y > buildings.list[0].height - 0.01) area += glm::cross(b - a, c - a).y / 2;
    }
  }
  return area;
}

TEST(MapFiles, CompressedOnesAreReadWithinTheLimit) {
  MapMaker map;
  map.cross();
  const std::string xml = map.xml();
  for (const std::string kind : {"gz", "bz2", "zip"}) {
    const std::string packed = compressed(xml, kind, "export/town.osm");
    EXPECT_NEAR(countLevel(projectOfMap(packed, "town.OSM." + kind).value().level).roadKilometres, 0.6, 1e-3) << kind;
    EXPECT_THAT(errorOf(projectOfMap(packed.substr(0, packed.size() / 2), "cut.osm." + kind)), HasSubstr("cut short"));
  }
  // Parallel compressors write several streams, one after another.
  const std::string streams = compressed(xml.substr(0, 300), "bz2") + compressed(xml.substr(300), "bz2");
  EXPECT_NEAR(countLevel(projectOfMap(streams, "town.osm.bz2").value().level).roadKilometres, 0.6, 1e-3);
  EXPECT_THAT(errorOf(projectOfMap(compressed(std::string(1 << 20, ' '), "gz", "data", 513), "huge.osm.gz")),
              HasSubstr("more than 512 MB"));
}

TEST(MapFiles, OverpassAnswersThatLackAPartAreRefusedWithTheCause) {
  EXPECT_THAT(
      errorOf(projectOfMap("<osm><way id='1'><center lat='1' lon='2'/><nd ref='1'/><nd ref='2'/><tag k='highway' "
                           "v='primary'/></way></osm>")),
      HasSubstr("out geom"));
  MapMaker map;
  map.cross();
  map.rest += "<remark> runtime error: Query timed out </remark>";
  EXPECT_THAT(errorOf(projectOfMap(map.xml())), HasSubstr("Query timed out"));
}

TEST(MapRules, EachCountryKeepsItsSide) {
  using Places = std::vector<std::pair<const char*, LatLon>>;
  for (const auto& [name, place] : Places{{"London", {51.51, -0.12}},
                                          {"Dover", {51.13, 1.31}},
                                          {"Dublin", {53.35, -6.26}},
                                          {"Tokyo", {35.68, 139.69}},
                                          {"Naha", {26.21, 127.68}},
                                          {"Hobart", {-42.88, 147.33}},
                                          {"Nairobi", {-1.29, 36.82}},
                                          {"Hong Kong", {22.3, 114.17}},
                                          {"Macau", {22.19, 113.54}},
                                          {"Valletta", {35.9, 14.51}},
                                          {"Paramaribo", {5.85, -55.2}},
                                          {"St Helier", {49.19, -2.11}},
                                          {"Hamilton", {32.29, -64.78}},
                                          {"Stanley", {-51.69, -57.86}},
                                          {"Suva", {-18.14, 178.44}},
                                          {"Charlotte Amalie", {18.34, -64.93}},
                                          {"Nicosia", {35.17, 33.36}},
                                          {"Avarua", {-21.21, -159.78}},
                                          {"Maseru", {-29.31, 27.5}}})
    EXPECT_EQ(countryAt(place).drivingSide, Side::Left) << name;
  for (const auto& [name, place] : Places{{"Calais", {50.95, 1.86}},
                                          {"Gibraltar", {36.14, -5.35}},
                                          {"Busan", {35.18, 129.08}},
                                          {"Shenzhen", {22.56, 114.06}},
                                          {"Yangon", {16.84, 96.17}},
                                          {"Kigali", {-1.95, 30.06}},
                                          {"Cayenne", {4.92, -52.31}},
                                          {"Pago Pago", {-14.28, -170.7}},
                                          {"Seattle", {47.61, -122.33}},
                                          {"Taipei", {25.03, 121.57}}})
    EXPECT_EQ(countryAt(place).drivingSide, Side::Right) << name;
}

TEST(MapRules, TheSideComesFromTheTagsOfMostRoadsAndElseFromThePlace) {
  const auto sideOf = [](const std::string& xml) { return projectOfMap(xml).value().level.settings().traffic.side; };
  const LatLon london{51.5, -0.1}, paris{48.9, 2.3}, atlantic{0, -25};
  EXPECT_EQ(sideOf(streetsAt(london)), Side::Left);
  EXPECT_EQ(sideOf(streetsAt(london, "", "right")), Side::Left);
  EXPECT_EQ(sideOf(streetsAt(paris)), Side::Right);
  EXPECT_EQ(sideOf(streetsAt(paris, "left")), Side::Left);
  EXPECT_EQ(sideOf(streetsAt(atlantic, "", "left")), Side::Left);
}

TEST(MapRules, RoadsForOthersThanCarsAreLeftOut) {
  const auto meaning = [](const std::string& tags) { return meaningOf(tagsIn("highway=residential|" + tags)); };
  for (const char* tags : {"access=emergency", "motor_vehicle=agricultural;forestry", "access=no|bus=yes",
                           "vehicle=psv", "access=yes|motorcar=no", "oneway=yes|vehicle:forward=no"})
    EXPECT_FALSE(meaning(tags)) << tags;
  for (const char* tags :
       {"access=destination", "access=no|motorcar=yes", "vehicle=agricultural;destination", "hgv=no"})
    EXPECT_EQ(meaning(tags).value().style.lanesBack, 1) << tags;
  const WayMeaning contraflow = meaning("motor_vehicle:forward=no|lanes=3|lanes:backward=2").value();
  EXPECT_EQ(std::tuple(contraflow.reversed, contraflow.style.lanes, contraflow.style.lanesBack),
            std::tuple(true, 2, 0));
}

TEST(MapRules, ABollardPartsTheRoadsWhereverItStands) {
  for (const auto& [tags, parts] : {std::pair("barrier=bollard", true),
                                    {"barrier=gate|access=no", true},
                                    {"barrier=gate", false},
                                    {"barrier=bollard|motor_vehicle=yes", false}}) {
    for (const double east : {2.0, 12.0, 100.0}) {
      MapMaker map;
      for (const double x : {0.0, 200.0}) map.way({{x, -150}, {x, 0}, {x, 150}}, "highway=primary|lanes=4");
      map.way({{0, 0}, {east, 0}, {east + 1, 0}, {200, 0}}, "highway=residential");
      map.node({east, 0}, tags);
      const Reach reach = findReach(compileRoadNetwork(projectOfMap(map.xml()).value().level));
      EXPECT_EQ(std::ranges::count(reach.group, reach.main) < std::ssize(reach.group), parts) << tags << " at " << east;
    }
  }
}

TEST(MapRules, NoEntryClosesARoadToEachOfItsFromWays) {
  MapMaker map;
  const std::vector<int> ways = map.cross();
  const auto member = [](const char* type, const char* role, int id) {
    return std::string("<member type='") + type + "' role='" + role + "' ref='" + std::to_string(id) + "'/>";
  };
  map.rest += "<relation id='90'>" + member("way", "from", ways[2]) + member("way", "from", ways[3]) +
              member("node", "via", map.node({0, 0})) + member("way", "to", ways[0]) +
              "<tag k='type' v='restriction'/><tag k='restriction' v='no_entry'/></relation>";
  const RoadNetwork network = compileRoadNetwork(projectOfMap(map.xml()).value().level);
  const Junction& junction = *std::ranges::find_if(network.junctions, &Junction::isCrossing);
  for (const Arm& arm : junction.arms)
    EXPECT_EQ(network.ways[arm.in].turns.size(), std::abs(arm.outward().z) > 0.9 ? 2U : 3U);
  EXPECT_EQ(carRestriction(tagsIn("type=restriction|restriction=no_entry|except=bicycle;motorcar")), "");
  EXPECT_EQ(carRestriction(tagsIn("type=restriction:hgv|restriction=no_entry")), "");
}

TEST(MapRules, SpeedLimitsFollowTheCountryAndTheDirection) {
  for (const auto& [value, limit] : {std::pair("GB:nsl_single", 96.56),
                                     {"UK:nsl_dual", 112.65},
                                     {"GB:zone20", 32.19},
                                     {"DE:rural", 100},
                                     {"FR:rural", 80},
                                     {"RU:urban", 60},
                                     {"BE-VLG:rural", 70},
                                     {"DE:zone:20", 20},
                                     {"PL:motorway", 140}})
    EXPECT_NEAR(3.6 * speedIn(value).value(), limit, 0.01) << value;
  const auto limitOf = [](const std::string& tags) {
    return 3.6 * meaningOf(tagsIn(tags), {"GB"}).value().style.speedLimit;
  };
  EXPECT_NEAR(limitOf("highway=motorway"), 112.65, 0.02);
  EXPECT_NEAR(limitOf("highway=tertiary|source:maxspeed=survey 2019"), 48.28, 0.02);
  EXPECT_NEAR(limitOf("highway=tertiary|maxspeed:type=GB:nsl_single"), 96.56, 0.02);
  EXPECT_NEAR(limitOf("highway=tertiary|oneway=-1|maxspeed=70|maxspeed:backward=40"), 40, 0.02);

  // The two halves are drawn toward each other.
  MapMaker map;
  map.way({{-200, 0}, {0, 0}}, "highway=primary|maxspeed=70|maxspeed:backward=40");
  map.way({{200, 0}, {0, 0}}, "highway=primary|maxspeed:forward=40|maxspeed:backward=70");
  const RoadNetwork network = compileRoadNetwork(projectOfMap(map.xml()).value().level);
  ASSERT_EQ(network.ways.size(), 2U);
  for (const Way& way : network.ways) {
    const Lane& lane = network.lanes[way.firstLane];
    EXPECT_NEAR(3.6 * lane.speedLimit, lane.path.directionAt(50).x > 0 ? 70 : 40, 0.02);
  }
}

TEST(MapBuildings, RaisedOnesBeginAloftAndUndergroundOnesAreLeftOut) {
  for (const auto& [tags, base, top] : {std::tuple("building:min_level=2|building:levels=5", 6, 15),
                                        {"building:min_height=10|height=18", 10, 18},
                                        {"min_height=20", 20, 26},
                                        {"building:levels=3|building:levels:underground=2", 0, 9},
                                        {"layer=-1", 0, 6}}) {
    const BuildingHeights heights = buildingHeights(tagsIn(tags), 100).value();
    EXPECT_EQ(Vec2(heights.base, heights.top), Vec2(base, top)) << tags;
  }
  for (const char* tags :
       {"location=underground|height=4", "building:levels=0|building:levels:underground=2", "parking=underground"})
    EXPECT_FALSE(buildingHeights(tagsIn(tags), 100)) << tags;
}

TEST(MapBuildings, AMultipolygonFromOverpassKeepsItsCourtyard) {
  const auto member = [](const char* role, const std::vector<Vec2>& corners) {
    std::string xml = std::string("<member type='way' ref='7' role='") + role + "'>";
    for (const Vec2& at : corners)
      xml += "<nd lat='" + formatNumber(45 + at.y / 111132, 9) + "' lon='" + formatNumber(10 + at.x / 78847, 9) + "'/>";
    return xml + "</member>";
  };
  const Project project = projectOfMap("<osm><relation id='1'>" + member("outer", {{0, 0}, {40, 0}, {40, 30}}) +
                                       member("outer", {{0, 0}, {0, 30}, {40, 30}}) +
                                       member("inner", {{10, 10}, {30, 10}, {30, 20}, {10, 20}, {10, 10}}) +
                                       "<tag k='building' v='yes'/><tag k='name' v='Palace'/></relation></osm>")
                              .value();
  const auto& entities = project.level.entities();
  const auto palace = std::ranges::find_if(entities, [](const auto& entry) { return entry.second->name == "Palace"; });
  ASSERT_TRUE(palace != entities.end());
  EXPECT_NEAR(roofArea(*palace->second->get<BuildingsSettings>()), 40 * 30 - 20 * 10, 1);
}

TEST(MapBuildings, RoofsCoverOutlinesThatAreConcaveOrCrossThemselves) {
  using Outline = std::vector<Vec2>;
  for (const auto& [corners, area] :
       {std::pair(Outline{{0, 0}, {10, 0}, {20, 0}, {20, 0}, {20, 20}, {10, 5}, {0, 20}}, 250),
        {Outline{{0, 0}, {30, 30}, {30, 0}, {0, 15}}, 375}}) {
    BuildingsSettings buildings;
    BuildingPart& part = buildings.list.emplace_back().parts.emplace_back();
    for (const Vec2& corner : corners) part.outline.emplace_back(corner.x, 0, corner.y);
    EXPECT_NEAR(roofArea(buildings), area, 1e-3);
  }
}

TEST(MapRules, AClimbThatIsTooSteepIsSpreadOverTheRoadAboutIt) {
  Stage stage;
  stage.shapeGround(400, 2, [](double x, double) { return std::clamp(0.5 * x, 0.0, 10.0); });
  RoadSettings imported = twoWay();
  imported.fromMap = true;
  stage.addRoad({{-100, 0}, {100, 0}}, imported);
  stage.addRoad({{-100, 50}, {100, 50}}, twoWay());
  std::vector<double> steepest(2);
  for (const Stretch& stretch : compileRoadNetwork(stage.level).stretches) {
    const Path& path = stretch.centre;
    EXPECT_NEAR(path.at(path.length()).y - path.at(0).y, 10, 1e-3);
    double& grade = steepest[path.at(0).z > 25];
    for (int metre = 0; metre + 1 < path.length(); ++metre)
      grade = std::max(grade, path.at(metre + 1).y - path.at(metre).y);
  }
  EXPECT_NEAR(steepest[0], 0.2, 1e-3);
  EXPECT_GT(steepest[1], 0.45) << "a road that was drawn is as steep as its maker wanted";
}

TEST(MapProblems, WhatTheEdgeOfAMapCutsOffIsNoProblem) {
  MapMaker map;
  map.cross();
  map.way({{300, -100}, {300, 100}}, "highway=residential");
  map.way({{150, 0}, {200, 0}}, "highway=residential|oneway=yes");
  const Project project = projectOfMap(map.xml()).value();
  EXPECT_THAT(project.warnings, testing::IsEmpty());
  EXPECT_THAT(findProblems(project.level, project.models()), testing::IsEmpty());
}

}  // namespace

}  // namespace grouser
