#include "simcore/level/roads/lanes.h"

#include "simcore/level/roads/intersections.h"
#include "simcore/level/roads/junction_rules.h"
#include "simcore/level/roads/lane_use.h"
#include "simcore/level/roads/passages.h"

namespace grouser {
namespace {

void addWay(RoadNetwork& network, int stretchIndex, bool backward) {
  Stretch& stretch = network.stretches[stretchIndex];
  const RoadSettings& road = *network.roads[stretch.road].settings;
  Way way{stretchIndex, backward, static_cast<int>(network.lanes.size()), stretch.lanes[backward]};
  if (way.lanes == 0) return;
  const int index = stretch.ways[backward] = static_cast<int>(network.ways.size());
  for (int lane = 0; lane < way.lanes; ++lane) {
    const double offset = laneOffset(stretch, network.side, lane) * (backward ? -1 : 1);
    std::vector<Vec3> points;
    for (std::size_t i = 0; i < stretch.sections.size(); ++i) {
      const Section& section = stretch.sections[i];
      const Vec3 point = section.at(offset * section.laneWidth);
      // Drop the points where the offset line runs backward, as it does inside a bend tighter than the offset.
      const bool isEnd = i == 0 || i + 1 == stretch.sections.size();
      if (isEnd || glm::dot(point - points.back(), leftOf(section.left)) < 0) points.push_back(point);
    }
    if (backward) std::ranges::reverse(points);
    const double limit = backward ? road.backwardSpeedLimit() : road.speedLimit;
    Lane& added = network.lanes.emplace_back(Lane{Path(points), limit, road.laneWidth, index});
    if (added.path.empty()) added.path = stretch.centre;
    if (stretch.loop) added.next = {way.firstLane + lane};
  }
  way.junction = stretch.junctions[!backward];
  way.isEntry = way.isExit = !stretch.loop;
  if (!stretch.loop && stretch.junctions[backward] < 0)
    way.carsPerHour = road.at(static_cast<RoadEnd>(backward)).carsPerHour;
  network.ways.push_back(way);
}

class ConnectorBuilder {
 public:
  ConnectorBuilder(RoadNetwork& network, int junction)
      : network_(network), index_(junction), junction_(network.junctions[junction]) {}

  void addFrom(int arm) {
    for (const ArmTurn& turn : turnsFrom(network_, junction_, arm)) {
      Way& way = network_.ways[junction_.arms[arm].in];
      Way& exit = network_.ways[junction_.arms[turn.arm].out];
      way.isExit = exit.isEntry = false;
      way.turns.push_back({junction_.arms[turn.arm].out, turn.weight});
      if (junction_.arms.size() == 2 && !junction_.isRound()) markEndingLanes(way, exit);
      for (const auto& [from, to] : turn.lanes) connect(arm, turn, way.firstLane + from, exit.firstLane + to);
    }
  }

 private:
  void markEndingLanes(const Way& way, const Way& exit) {
    const int first = network_.stretches[way.stretch].auxiliary[way.backward].kerbside;
    for (int lane = 0; lane < way.lanes; ++lane)
      network_.lanes[way.firstLane + lane].mergesTo = lane < first ? 1 : lane - first >= exit.lanes ? -1 : 0;
  }

  int rankOf(int arm, const ArmTurn& turn, const Lane& from) const {
    const bool crosses = turn.angle > straightOn;
    if (junction_.kind == JunctionKind::Lights) return !crosses;
    if (junction_.kind != JunctionKind::Priority || from.mergesTo != 0) return 0;
    if (!junction_.arms[arm].major) return !crosses;
    return 2 + (!crosses || junction_.arms[turn.arm].major);
  }

  void connect(int arm, const ArmTurn& turn, int from, int to) {
    const Lane& in = network_.lanes[from];
    const Lane& out = network_.lanes[to];
    const DirectedPoint start{in.path.points().back(), -junction_.arms[arm].outward()};
    const DirectedPoint end{out.path.points().front(), junction_.arms[turn.arm].outward()};
    std::vector<Vec3> points;
    if (junction_.isRound()) {
      // The inner lane is for cars from an offside lane, and for those that go more than half way round.
      const bool isInner =
          junction_.ringLanes() > 1 && (from > network_.ways[in.way].firstLane || turn.angle > straightOn);
      appendRingRoute(points, junction_.ring(network_.side, isInner), start, junction_.arms[arm].mouth.centre, end,
                      junction_.arms[turn.arm].mouth.centre);
    } else if (junction_.arms[arm].isRamp || junction_.arms[turn.arm].isRamp) {
      appendShallowTurn(points, start, end);
      junction_.corners.emplace_back(points);
    } else if (junction_.compact) {
      appendTurn(points, start, end, junctionLead);
    } else {
      // A hand-made link has no passages, so its connector is a single curve.
      const auto passages = junction_.arms[arm].reaches.find(turn.arm);
      points = followPassages(
          network_, passages == junction_.arms[arm].reaches.end() ? std::vector<Passage>() : passages->second, start,
          from - network_.ways[in.way].firstLane, end, to - network_.ways[out.way].firstLane, junction_);
    }
    for (Vec3& point : points) point = junction_.paved ? junction_.onPlane(point) : point;
    Lane connector{Path(points), std::min(in.speedLimit, out.speedLimit), std::min(in.width, out.width), in.way, {to}};
    if (connector.path.empty()) connector.path = Path({start.point, start.point + start.direction * 0.1});
    connector.junction = index_;
    connector.from = from;
    connector.rank = rankOf(arm, turn, in);
    const int added = static_cast<int>(network_.lanes.size());
    network_.ways[in.way].turns.back().connectors.push_back(added);
    network_.lanes[from].next.push_back(added);
    junction_.connectors.push_back(added);
    network_.lanes.push_back(std::move(connector));
  }

  RoadNetwork& network_;
  int index_;
  Junction& junction_;
};

}  // namespace

void addWays(RoadNetwork& network) {
  for (int stretch = 0; stretch < std::ssize(network.stretches); ++stretch) {
    for (const bool backward : {false, true}) addWay(network, stretch, backward);
  }
  for (Junction& junction : network.junctions) {
    for (int index = 0; index < std::ssize(junction.arms); ++index) {
      Arm& arm = junction.arms[index];
      const bool leavesForward = arm.name.toward == RoadEnd::End;
      arm.in = network.stretches[arm.stretch].ways[leavesForward];
      arm.out = network.stretches[arm.stretch].ways[!leavesForward];
      if (arm.in >= 0) network.ways[arm.in].arm = index;
    }
  }
}

void addConnectors(RoadNetwork& network, int junction) {
  ConnectorBuilder builder(network, junction);
  for (int arm = 0; arm < std::ssize(network.junctions[junction].arms); ++arm) builder.addFrom(arm);
}

}  // namespace grouser
