// The OpenDRIVE export in SUMO. `./dev sumo` runs these.
#include <QXmlStreamReader>

#include "editor/export/export_file.h"
#include "simcore/core/text.h"
#include "tests/support/checks.h"
#include "tests/support/opendrive_samples.h"
#include "tests/support/program.h"

namespace grouser {
namespace {

using XmlAttributes = std::map<std::string, std::string>;

std::vector<XmlAttributes> elementsNamed(const std::string& text, const QString& name) {
  std::vector<XmlAttributes> found;
  for (QXmlStreamReader xml(toQt(text)); !xml.atEnd();) {
    if (xml.readNext() != QXmlStreamReader::StartElement || xml.name() != name) continue;
    found.emplace_back();
    for (const QXmlStreamAttribute& attribute : xml.attributes())
      found.back()[attribute.name().toString().toStdString()] = attribute.value().toString().toStdString();
  }
  return found;
}

/// For each of SUMO's lanes outside its junctions, the lane of ours that lies there and runs the same way.
std::map<std::string, int> matchSumoLanes(const std::string& net, const RoadNetwork& network) {
  std::map<std::string, int> ours;
  for (const XmlAttributes& lane : elementsNamed(net, "lane")) {
    if (lane.at("id").starts_with(':')) continue;
    std::vector<Vec3> points;
    for (const std::string& point : split(lane.at("shape"), ' ')) {
      const std::vector<std::string> parts = split(point + ",0", ',');
      const auto part = [&](int index) { return parseNumber(parts[index]).value_or(0); };
      points.push_back(xodr::toLevel({part(0), part(1)}, part(2)));
    }
    const Path path(points);
    const double middle = path.length() / 2;
    const LanePlace place = network.locate(path.at(middle), path.directionAt(middle), 5, false).value_or(LanePlace());
    const Lane& own = network.lanes[ours[lane.at("id")] = place.lane];
    // A lane in SUMO has one width, so a bend's widening moves the lanes of the whole road.
    const double widening = parseNumber(lane.at("width")).value_or(0) - own.width;
    EXPECT_LT(levelDistance(own.path.at(place.distance), path.at(middle)), 0.1 + network.ways[own.way].lanes * widening)
        << lane.at("id");
    EXPECT_GT(glm::dot(own.path.directionAt(place.distance), path.directionAt(middle)), 0.95) << lane.at("id");
    EXPECT_NEAR(parseNumber(lane.at("speed")).value_or(0), own.speedLimit, 0.01);
  }
  return ours;
}

void expectSumoAgrees(const Level& level, OpenDriveLayout layout) {
  const Scratch scratch;
  const RoadNetwork network = compileRoadNetwork(level);
  ASSERT_EQ(errorOf(exportOpenDrive(level, layout, OutputGuard(), scratch / "roads.xodr")), "");
  const Outcome converted = shell(scratch / "",
                                  "netconvert --xml-validation never --offset.disable-normalization "
                                  "--no-turnarounds --opendrive-files roads.xodr -o roads.net.xml");
  ASSERT_EQ(converted.status, 0) << converted.err;
  const std::string net = scratch.read("roads.net.xml");
  const std::map<std::string, int> ours = matchSumoLanes(net, network);
  std::set<int> lanes;
  for (const auto& [id, lane] : ours) lanes.insert(lane);
  EXPECT_EQ(std::ssize(lanes), std::ranges::count(network.lanes, false, &Lane::isConnector));
  EXPECT_EQ(std::ssize(elementsNamed(net, "tlLogic")),
            std::ranges::count(network.junctions, JunctionKind::Lights, &Junction::kind));

  std::set<std::pair<int, int>> wanted, made;
  for (const Lane& lane : network.lanes) {
    if (lane.isConnector()) wanted.emplace(lane.from, lane.next[0]);
  }
  // One car drives each connection.
  std::string routes;
  int cars = 0;
  for (const XmlAttributes& link : elementsNamed(net, "connection")) {
    if (link.at("from").starts_with(':')) continue;
    const int from = ours.at(link.at("from") + '_' + link.at("fromLane"));
    const int to = ours.at(link.at("to") + '_' + link.at("toLane"));
    // A loop is several roads in the file, so its lanes lead to themselves.
    if (from != to || wanted.contains({from, to})) made.emplace(from, to);
    ++cars;
    routes += R"(<vehicle id=")" + std::to_string(cars) + R"(" depart=")" + std::to_string(2 * cars) +
              R"(" departLane=")" + link.at("fromLane") + R"("><route edges=")" + link.at("from") + ' ' +
              link.at("to") + R"("/></vehicle>)";
  }
  // Where two lanes of one road lead into the same lane, netconvert keeps only one of them.
  const auto byWay = [&](const std::set<std::pair<int, int>>& turns) {
    std::set<std::pair<int, int>> merged;
    for (const auto& [from, to] : turns) merged.emplace(network.lanes[from].way, to);
    return merged;
  };
  EXPECT_THAT(made, testing::IsSubsetOf(wanted));
  EXPECT_EQ(byWay(made), byWay(wanted));

  scratch.write("cars.rou.xml", "<routes>" + routes + "</routes>");
  const Outcome driven = shell(scratch / "",
                               "sumo --xml-validation never --xml-validation.net never --xml-validation.routes never "
                               "-n roads.net.xml -r cars.rou.xml --end 2000 --time-to-teleport -1 "
                               "--tripinfo-output trips.xml --collision-output collisions.xml");
  ASSERT_EQ(driven.status, 0) << driven.err;
  EXPECT_GT(cars, 0);
  EXPECT_EQ(std::ssize(elementsNamed(scratch.read("trips.xml"), "tripinfo")), cars);
  EXPECT_THAT(elementsNamed(scratch.read("collisions.xml"), "collision"), testing::IsEmpty());
}

TEST(GamesSumo, ReadsTheSameLanesAndTurnsAndDrivesEachTurn) {
  for (const auto& [name, stage] : roadLayouts("right")) {
    SCOPED_TRACE(name);
    expectSumoAgrees(stage.level, OpenDriveLayout::TwoWay);
  }
}

TEST(GamesSumo, KeepsLeftOnOneWayRoads) {
  for (const auto& [name, stage] : roadLayouts("left")) {
    SCOPED_TRACE(name);
    expectSumoAgrees(stage.level, OpenDriveLayout::OneWay);
  }
}

}  // namespace
}  // namespace grouser
