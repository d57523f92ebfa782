// OpenDRIVE files as other programs write them, and damaged ones.
#include "importers/opendrive/opendrive_import.h"

#include "importers/opendrive/xodr_file.h"
#include "importers/project/project_file.h"
#include "simcore/level/roads/network.h"
#include "tests/support/checks.h"
#include "tests/support/opendrive_samples.h"
#include "tests/support/place_files.h"
#include "tests/support/traffic_judge.h"

namespace grouser {
namespace {

const std::string eastward = R"(x="0" y="0" hdg="0")";

Result<ImportedMap> importXodr(const Level& level, const std::string& text) {
  return xodr::parse(text).and_then([&](const xodr::Document& file) { return importOpenDrive(level, file); });
}

RoadNetwork networkOfXodr(const std::string& text) {
  Level level;
  level.apply(importXodr(level, text).value().edit);
  return compileRoadNetwork(level);
}

/// How far a place in the file's axes is from the middle of a lane that is driven along `direction`.
double offLane(const RoadNetwork& network, const Vec3& place, const Vec2& direction) {
  const Vec3 point = xodr::toLevel({place.x, place.y}, place.z);
  const std::optional<LanePlace> found = network.locate(point, xodr::toLevel(direction), 5);
  return found ? glm::distance(network.lanes[found->lane].path.at(found->distance), point) : infinity;
}

TEST(OpenDriveImport, AJunctionHasOnlyTheFilesTurnsAndCarsDriveThem) {
  Stage stage;
  stage.level.apply(importXodr(stage.level, xodrTee()).value().edit);
  const RoadNetwork network = compileRoadNetwork(stage.level);
  ASSERT_EQ(network.junctions.size(), 1);
  const std::string west = "Straße & <Co>";
  std::set<std::string> turns;
  for (const Arm& arm : network.junctions[0].arms) {
    const Way& way = network.ways[arm.in];
    const std::string& name = network.roadOf(way).entity->name;
    for (const Turn& turn : way.turns) turns.insert(name + " to " + network.roadOf(network.ways[turn.to]).entity->name);
    EXPECT_EQ(arm.stops, name == "Côte");
    EXPECT_NEAR(network.lanes[way.firstLane].speedLimit, name == west ? 13.411 : 13.889, 1e-3);
  }
  EXPECT_THAT(turns,
              testing::UnorderedElementsAre(west + " to East", "East to " + west, west + " to Côte", "Côte to East"));

  stage.set(R"(traffic.models=[{"asset": )" + std::to_string(stage.addAsset(standInCar()).value) + "}]");
  stage.set("traffic.cars=6");
  const auto simulation = stage.play();
  TrafficJudge judge(*simulation);
  judge.run(60);
  EXPECT_THAT(judge.faults, testing::IsEmpty());
  EXPECT_GT(judge.meanSpeed(), 5);
}

TEST(OpenDriveImport, LightsAreFoundThroughReferencesAndRoadsMakeRoomForATightTurn) {
  // As RoadRunner writes it: the light stands anywhere and is for no lane there, and a connecting road refers to it.
  QString text = toQt(xodrTee());
  text.replace(R"(type="206"/>)", R"(type="1000001"><validity fromLane="0" toLane="0"/></signal>)");
  const auto kindIn = [&] { return networkOfXodr(text.toStdString()).junctions.at(0).kind; };
  EXPECT_EQ(kindIn(), JunctionKind::Priority);
  text.insert(text.indexOf("<link>", text.indexOf(R"(id="ws")")),
              R"(<signals><signalReference id="1" s="0" orientation="-"><validity fromLane="-1" toLane="-1"/>)"
              "</signalReference></signals>");
  EXPECT_EQ(kindIn(), JunctionKind::Lights);

  // The side road now ends 4 m from the middle of the street, which leaves a radius of 2.25 m.
  text.replace(R"(y="-112")", R"(y="-104")");
  const RoadNetwork tight = networkOfXodr(text.toStdString());
  for (const Lane& lane : tight.lanes) EXPECT_LT(lane.tightest, 1 / 4.5);
}

TEST(OpenDriveImport, LanesLieWhereOffsetsWidthsBordersAndHeightsPutThem) {
  const std::string lanes =
      R"(<laneOffset s="0" a="2" b="0.01"/>)" +
      xodrSection(0, xodrLane(2, R"(a="2")", "sidewalk") + xodrLane(1, R"(a="3")"),
                  xodrLane(-1, R"(a="3")") + R"(<lane id="-2" type="driving"><border sOffset="0" a="-6"/></lane>)");
  const std::string hill = R"(<elevationProfile><elevation s="0" a="40" b="0.05" c="-0.0002"/></elevationProfile>)";
  for (const double hand : {1, -1}) {
    Level level;
    level.apply(importXodr(level, xodrFile(xodrRoad(hand > 0 ? R"(id="1")" : R"(id="1" rule="LHT")", 200, eastward,
                                                    lanes, hill, R"(<arc curvature="0.01"/>)")))
                    .value()
                    .edit);
    const RoadNetwork network = compileRoadNetwork(level);
    EXPECT_EQ(network.side, hand > 0 ? Side::Right : Side::Left);
    EXPECT_EQ(network.lanes.size(), 3);
    for (int s = 1; s < 200; s += 9) {
      for (const double t : {1.5, -1.5, -4.5}) {
        const Vec2 ahead = xodr::alongHeading(s / 100.0);
        const Vec3 place(Vec2(0, 100) - xodr::leftNormal(ahead) * (100 - (2 + s / 100.0 + t)),
                         40 + 0.05 * s - 0.0002 * s * s);
        EXPECT_LT(offLane(network, place, ahead * (t < 0 ? hand : -hand)), 0.1) << s << ' ' << t;
        EXPECT_NEAR(level.terrain()->groundAt(xodr::toLevel(place)).y, place.z, 0.5);
      }
    }
  }
}

TEST(OpenDriveImport, ARoadIsCutWhereALaneOpensOrTheLimitChangesAndJoinedWhereNothingDoes) {
  const std::string slow = R"(<speed sOffset="0" max="36" unit="km/h"/>)";
  const std::string sections = xodrSection(0, "", xodrLane(-1)) +
                               xodrSection(100, "", xodrLane(-1) + xodrLane(-2, R"(a="0" b="0.07")")) +
                               xodrSection(150, "", xodrLane(-1) + xodrLane(-2));
  const auto after = [](const std::string& road) {
    return R"(<link><predecessor elementType="road" elementId=")" + road + R"(" contactPoint="end"/></link>)";
  };
  const RoadNetwork network = networkOfXodr(xodrFile(
      xodrRoad(R"(id="1")", 200, eastward, sections) +
      xodrRoad(R"(id="2")", 5, R"(x="200" y="0" hdg="0")", xodrSection(0, "", xodrLane(-1) + xodrLane(-2)),
               after("1")) +
      xodrRoad(
          R"(id="3")", 95, R"(x="205" y="0" hdg="0")",
          xodrSection(0, "", xodrLane(-1, R"(a="3.5")", "driving", slow) + xodrLane(-2, R"(a="3.5")", "driving", slow)),
          after("2"))));
  ASSERT_EQ(network.roads.size(), 3);
  // The new lane is as wide as a car after 1.8 / 0.07 m.
  for (const auto& [road, lanes, limit, length] : {std::tuple(0, 1, 13.889, 126), {1, 2, 13.889, 79}, {2, 2, 10, 95}}) {
    EXPECT_EQ(network.roads[road].settings->lanes, lanes);
    EXPECT_EQ(network.roads[road].settings->speedLimit, limit);
    EXPECT_NEAR(network.roads[road].centre.length(), length, 1.5);
  }
  EXPECT_EQ(std::ranges::count(network.ways, true, &Way::isExit), 1);
}

TEST(OpenDriveImport, AWideMedianPartsARoadAndOneWayRoadsThatTouchBecomeOne) {
  const RoadNetwork parted = networkOfXodr(xodrFile(xodrRoad(
      R"(id="1")", 200, eastward, xodrSection(0, xodrLane(1, R"(a="6")", "median") + xodrLane(2), xodrLane(-1)))));
  EXPECT_EQ(parted.roads.size(), 2);
  EXPECT_LT(offLane(parted, {100, 7.75, 0}, {-1, 0}), 0.05);
  EXPECT_LT(offLane(parted, {100, -1.75, 0}, {1, 0}), 0.05);

  const RoadNetwork joined = networkOfXodr(
      xodrFile(xodrRoad(R"(id="1")", 200, eastward, xodrSection(0, "", xodrLane(-1) + xodrLane(-2))) +
               xodrRoad(R"(id="2")", 200, R"(x="200" y="0" hdg="3.14159265")", xodrSection(0, "", xodrLane(-1)))));
  EXPECT_EQ(joined.roads.size(), 1);
  EXPECT_LT(offLane(joined, {100, 1.75, 0}, {-1, 0}), 0.05);
  EXPECT_LT(offLane(joined, {100, -5.25, 0}, {1, 0}), 0.05);
}

TEST(OpenDriveImport, FarCoordinatesComeToTheOriginAndAnOverpassStaysOne) {
  const std::string high = R"(<elevationProfile><elevation s="0" a="6"/></elevationProfile>)";
  Level level;
  level.apply(importXodr(level, xodrFile(xodrRoad(R"(id="1")", 200, R"(x="499900" y="5000000" hdg="0")") +
                                             xodrRoad(R"(id="2")", 200, R"(x="500000" y="4999900" hdg="1.5707963")",
                                                      xodrTwoLanes(), high),
                                         "<geoReference><![CDATA[+proj=utm +zone=32 +datum=WGS84]]></geoReference>"))
                  .value()
                  .edit);
  const RoadNetwork network = compileRoadNetwork(level);
  EXPECT_TRUE(network.junctions.empty());
  EXPECT_LT(offLane(network, {1.75, 0, 6}, {0, 1}), 0.05);
  EXPECT_NEAR(level.terrain()->groundAt(Vec3(0)).y, 0, 0.1);
  // Zone 32 has its false easting at 9° east, and the meridian is 5,000,000 / 0.9996 m long at 45.1535° north.
  EXPECT_NEAR(level.settings().location.longitude.value_or(0), 9, 1e-6);
  EXPECT_NEAR(level.settings().location.latitude.value_or(0), 45.1535, 1e-4);
}

TEST(OpenDriveImport, AFileOpensCompressedAndInOtherEncodings) {
  const Scratch scratch;
  const QString text = toQt(xodrTee());
  const QString wide = QChar(QChar::ByteOrderMark) + QString(text).replace("UTF-8", "UTF-16");
  for (const auto& [name, bytes] :
       {std::pair<std::string, std::string>("a.XODR.gz", compressed(xodrTee(), "gz")),
        {"b.xodr", QString(text).replace("UTF-8", "ISO-8859-1").toLatin1().toStdString()},
        {"c.xodr", std::string(reinterpret_cast<const char*>(wide.utf16()), 2 * wide.size())}}) {
    const Result<Project> project = openProject(scratch.write(name, bytes));
    ASSERT_EQ(errorOf(project), "");
    EXPECT_EQ(compileRoadNetwork(project->level).roads.at(2).entity->name, "Côte") << name;
  }
}

TEST(OpenDriveImport, DamagedAndOversizedFilesAreRefusedWithTheCause) {
  const auto changed = [](const char* from, const char* to) { return toQt(xodrTee()).replace(from, to).toStdString(); };
  std::string manyLanes;
  for (int id = 1; id <= 65; ++id) manyLanes += xodrLane(id);
  const std::string wall = R"(<elevationProfile><elevation s="0" d="1e306"/></elevationProfile>)";
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "is empty, or is not XML"},
           {xodrTee().substr(0, 200), "damaged or cut short at line 5"},
           {"<osm/>", "no <OpenDRIVE>"},
           {xodrFile(""), "no road with a lane for cars"},
           {changed("-112", "nan"), R"(in road "w", <geometry> has x="nan", which is not a number)"},
           {changed(R"(hdg="0")", ""), "<geometry> has no hdg"},
           {changed("<line/>", "<bezier/>"), "no line, arc, spiral"},
           {changed("mph", "knots"), "must be m/s, km/h or mph"},
           {changed(R"(id="e")", R"(id="w")"), "same id"},
           {changed("100.000000", "-1"), "negative length"},
           {changed("100.000000", "1e12"), "3,000 km of road"},
           {changed(R"(x="-112")", R"(x="-60000")"), "50 km across"},
           {xodrFile(xodrRoad(R"(id="1")", 100, eastward, xodrTwoLanes(), wall)), "impossibly large"},
           {xodrFile(xodrRoad(R"(id="1")", 100, eastward, xodrSection(0, manyLanes, ""))), "64 lanes"},
           {std::string(xodr::mostTags + 1, '<'), "5,000,000 tags"}})
    EXPECT_THAT(errorOf(importXodr(Level(), text)), HasSubstr(cause));
}

}  // namespace
}  // namespace grouser
