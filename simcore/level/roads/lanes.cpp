#include "simcore/level/roads/lanes.h"

#include <tuple>

#include "simcore/level/roads/intersections.h"
#include "simcore/level/roads/junction_rules.h"
#include "simcore/level/roads/passages.h"

namespace grouser {
namespace {

/// In metres. On a shorter way there is no room to change lane, so every turn is allowed from every lane.
constexpr double roomToChange = 45;
constexpr double straightOn = glm::radians(35.0);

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

struct ArmTurn {
  int arm;
  double weight;
  double angle;  ///< Positive away from the kerb, across the oncoming traffic.
};

class ConnectorBuilder {
 public:
  ConnectorBuilder(RoadNetwork& network, int junction)
      : network_(network), index_(junction), junction_(network.junctions[junction]) {}

  void addFrom(int arm) {
    std::vector<ArmTurn> turns;
    for (int to = 0; to < std::ssize(junction_.arms); ++to) {
      const double weight = turnWeight(network_, junction_, arm, to).value_or(0);
      if (weight > 0)
        turns.push_back({to, weight, to == arm ? pi : -signOf(network_.side) * turnAngle(junction_, arm, to)});
    }
    if (turns.empty()) return;
    std::ranges::stable_sort(turns, {}, &ArmTurn::angle);
    Way& way = network_.ways[junction_.arms[arm].in];
    way.isExit = false;
    // The most nearly straight turn may be taken from any lane; the others only from the outermost lane on their side.
    const ArmTurn& main =
        *std::ranges::min_element(turns, {}, [](const ArmTurn& turn) { return std::abs(turn.angle); });
    const bool hasMain = turns.size() == 1 || std::abs(main.angle) < straightOn;
    const bool isShort = network_.lanes[way.firstLane].path.length() < roomToChange;
    const int count = static_cast<int>(turns.size());
    for (int i = 0; i < count; ++i) {
      const ArmTurn& turn = turns[i];
      Way& exit = network_.ways[junction_.arms[turn.arm].out];
      exit.isEntry = false;
      way.turns.push_back({junction_.arms[turn.arm].out, turn.weight});
      int first = i * way.lanes / count;
      int last = std::max(first, (i + 1) * way.lanes / count - 1);
      if (hasMain) first = last = &turn < &main ? 0 : way.lanes - 1;
      if (isShort || (hasMain && &turn == &main)) std::tie(first, last) = std::pair(0, way.lanes - 1);
      for (int lane = first; lane <= last; ++lane) {
        const int target = turn.angle > straightOn ? exit.lanes - 1 - (last - lane) : lane - first;
        connect(arm, turn, way.firstLane + lane, exit.firstLane + std::clamp(target, 0, exit.lanes - 1));
      }
    }
  }

 private:
  int rankOf(int arm, const ArmTurn& turn) const {
    const bool crosses = turn.angle > straightOn;
    if (junction_.kind == JunctionKind::Lights) return !crosses;
    if (junction_.kind != JunctionKind::Priority) return 0;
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
      appendRingRoute(points, junction_.ring(network_.side), start, junction_.arms[arm].mouth.centre, end,
                      junction_.arms[turn.arm].mouth.centre);
    } else if (junction_.compact) {
      appendTurn(points, start, end, junctionLead);
    } else {
      // A hand-made link has no passages, so its connector is a single curve.
      const auto passages = junction_.arms[arm].reaches.find(turn.arm);
      points = followPassages(
          network_, passages == junction_.arms[arm].reaches.end() ? std::vector<Passage>() : passages->second, start,
          from - network_.ways[in.way].firstLane, end, to - network_.ways[out.way].firstLane, junction_.corners);
    }
    for (Vec3& point : points) point = junction_.paved ? junction_.onPlane(point) : point;
    Lane connector{Path(points), std::min(in.speedLimit, out.speedLimit), std::min(in.width, out.width), in.way, {to}};
    if (connector.path.empty()) connector.path = Path({start.point, start.point + start.direction * 0.1});
    connector.junction = index_;
    connector.from = from;
    connector.rank = rankOf(arm, turn);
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
