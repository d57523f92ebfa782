#include "simcore/roads/lane_graph.h"

#include "simcore/roads/segment.h"

namespace grouser {
namespace {

constexpr double laneWidth = 4;
constexpr double markSpacing = 4;

}  // namespace

LaneGraph::LaneGraph(const Level& level) {
  std::map<Id, int> laneOf;
  for (const auto& [id, entity] : level.entities()) {
    const auto* road = entity->get<RoadSettings>();
    if (!road) continue;
    const double offset = signOf(level.settings().traffic.side) * std::max(0.0, road->width - laneWidth) / 2;
    Path path = centreLine(level, id).beside(offset);
    if (path.empty()) continue;
    laneOf[id] = static_cast<int>(lanes_.size());
    lanes_.push_back({id, false, std::move(path), road->speedLimit});
  }
  for (const auto& [id, from] : laneOf) {
    for (const RoadLink& next : level.entity(id)->get<RoadSettings>()->next) {
      if (!laneOf.contains(next.road) || next.weight <= 0) continue;
      const int to = laneOf[next.road];
      Path gap = Path::joining(lanes_[from].path, lanes_[to].path);
      if (gap.empty()) {
        link(from, to, next.weight);
        continue;
      }
      const int connector = static_cast<int>(lanes_.size());
      lanes_.push_back({id, true, std::move(gap), std::min(lanes_[from].speedLimit, lanes_[to].speedLimit)});
      link(from, connector, next.weight);
      link(connector, to, 1);
    }
  }
  for (int lane = 0; lane < std::ssize(lanes_); ++lane) {
    const Path& path = lanes_[lane].path;
    for (int mark = 0; mark * markSpacing < path.length(); ++mark) {
      marks_.insert(path.at(mark * markSpacing), {lane, mark * markSpacing});
    }
  }
}

void LaneGraph::link(int from, int to, double weight) {
  lanes_[from].next.push_back({to, weight});
  lanes_[to].previous.push_back(from);
}

std::optional<LanePlace> LaneGraph::locate(const Vec3& point, const Vec3& direction, double reach) const {
  constexpr double metresPerReversal = 10;
  std::optional<LanePlace> best;
  double bestCost = infinity;
  marks_.visitNear(point, reach + markSpacing, [&](const LanePlace& mark) {
    const Path& path = lanes_[mark.lane].path;
    const double distance = path.nearest(point, mark.distance, mark.distance + markSpacing);
    const double apart = glm::length(flat(path.at(distance) - point));
    const double cost = apart - metresPerReversal / 2 * glm::dot(path.directionAt(distance), direction);
    if (apart > reach || cost >= bestCost) return;
    bestCost = cost;
    best = {mark.lane, distance};
  });
  return best;
}

}  // namespace grouser
