#include "editor/export/lane_graph.h"

#include <algorithm>

namespace grouser {
namespace {

Json laneJson(const RoadNetwork& network, int index) {
  const Lane& lane = network.lanes[index];
  const Way& way = network.ways[lane.way];
  Json json{{"id", index},
            {"length", rounded(Vec3(lane.path.length())).x},
            {"width", lane.width},
            {"speed_limit", lane.speedLimit},
            {"next", lane.next}};
  if (lane.isConnector()) {
    const Turn& turn = *std::ranges::find_if(
        way.turns, [&](const Turn& own) { return std::ranges::count(own.connectors, index) > 0; });
    json.update({{"junction", lane.junction},
                 {"from", lane.from},
                 {"arm", way.arm},
                 {"rank", lane.rank},
                 {"weight", turn.weight}});
  } else {
    json.update({{"road", network.roadOf(way).id().value},
                 {"name", network.roadOf(way).entity->name},
                 {"from_kerb", index - way.firstLane}});
    if (index + 1 < way.firstLane + way.lanes) json["inner"] = index + 1;
    if (index > way.firstLane) json["outer"] = index - 1;
  }
  // Points that lie within 2 cm of a straight line are left out.
  const std::vector<Vec3>& points = lane.path.points();
  for (std::size_t i = 0, kept = 0; i < points.size(); ++i) {
    const auto strays = [&](const Vec3& point) {
      return glm::distance(point, glm::mix(points[kept], points[i + 1],
                                           nearestFraction(points[kept], points[i + 1], point))) > 0.02;
    };
    if (i == 0 || i + 1 == points.size() || i - kept > 40 || std::any_of(&points[kept], &points[i + 1], strays))
      json["points"].push_back(toJson(rounded(points[kept = i])));
  }
  return json;
}

Json junctionJson(const RoadNetwork& network, int index) {
  const Junction& junction = network.junctions[index];
  Json json{{"id", index},
            {"name", network.nameOf(junction)},
            {"kind", junction.turning ? "turning" : choiceName(junction.kind)},
            {"position", toJson(rounded(junction.centre))},
            {"connectors", junction.connectors},
            {"arms", Json::array()}};
  for (const Arm& arm : junction.arms)
    json["arms"].push_back(
        {{"road", arm.name.road.value}, {"major", arm.major}, {"stops", arm.stops}, {"inner", arm.isInner}});
  if (junction.kind != JunctionKind::Lights) return json;
  const SignalPlan& plan = junction.signals;
  json["signals"] = {
      {"amber", plan.amber}, {"all_red", plan.allRed}, {"offset", plan.offset}, {"phases", Json::array()}};
  for (const SignalPlan::Phase& phase : plan.phases)
    json["signals"]["phases"].push_back({{"green", phase.green}, {"arms", phase.arms}});
  return json;
}

}  // namespace

Json laneGraph(const Level& level, const RoadNetwork& network) {
  Json json{{"format", "grouser-lanes"},           {"version", 1},           {"side", choiceName(network.side)},
            {"credits", level.settings().credits}, {"lanes", Json::array()}, {"junctions", Json::array()}};
  for (int lane = 0; lane < std::ssize(network.lanes); ++lane) json["lanes"].push_back(laneJson(network, lane));
  for (int junction = 0; junction < std::ssize(network.junctions); ++junction)
    json["junctions"].push_back(junctionJson(network, junction));
  return json;
}

}  // namespace grouser
