#include "simcore/level/roads/passages.h"

#include <set>

#include "simcore/level/roads/intersections.h"
#include "simcore/level/roads/lanes.h"

namespace grouser {
namespace {

double lengthOfPassage(const Passage& passage) { return std::abs(passage.to - passage.from); }

void extendPassages(std::vector<Passage>& passages, const Passage& next) {
  if (lengthOfPassage(next) < 1) return;
  Passage* last = passages.empty() ? nullptr : &passages.back();
  if (last && last->road == next.road && (last->to > last->from) == (next.to > next.from) &&
      std::abs(last->to - next.from) < 3) {
    last->to = next.to;
  } else {
    passages.push_back(next);
  }
}

/// A point and direction `along` metres from the passage's start and `offset` metres to its left.
DirectedPoint bearingOn(const RoadNetwork& network, const Passage& passage, double along, double offset) {
  const Road& road = network.roads[passage.road];
  const auto at = [&](double step) {
    return road.centre.at(road.wrapped(passage.from + std::copysign(1.0, passage.to - passage.from) * (along + step)));
  };
  const Vec3 direction = unitOr(flat(at(0.7) - at(-0.7)), forward);
  return {at(0) + leftOf(direction) * offset, direction};
}

}  // namespace

void InnerRoads::findPassages(Junction& junction, const std::map<int, Gate>& gates) const {
  constexpr double metresPerTurn = 15;
  for (const auto& [arm, gate] : gates) {
    std::map<int, std::vector<Passage>> reached;
    std::multimap<double, std::pair<int, std::vector<Passage>>> open{{0, {gate.intersection, {gate.inward}}}};
    while (!open.empty()) {
      const auto nearest = open.extract(open.begin());
      const auto& [intersection, passages] = nearest.mapped();
      if (!reached.emplace(intersection, passages).second) continue;
      for (auto [piece, last] = pieces_.equal_range(intersection); piece != last; ++piece) {
        std::vector<Passage> longer = passages;
        extendPassages(longer, piece->second.second);
        const double cost =
            lengthOfPassage(piece->second.second) + (longer.size() > passages.size() ? metresPerTurn : 0);
        open.emplace(nearest.key() + cost, std::pair(piece->second.first, std::move(longer)));
      }
    }
    for (const auto& [other, exit] : gates) {
      if (other == arm || !reached.contains(exit.intersection)) continue;
      std::vector<Passage>& passages = junction.arms[arm].reaches[other] = reached[exit.intersection];
      extendPassages(passages, {exit.inward.road, exit.inward.to, exit.inward.from});
    }
  }
}

double turnBetween(const RoadNetwork& network, const Passage& before, const Passage& after) {
  return turnBetween(bearingOn(network, before, lengthOfPassage(before) - 1, 0).direction,
                     bearingOn(network, after, 1, 0).direction);
}

std::vector<Vec3> followPassages(const RoadNetwork& network, const std::vector<Passage>& passages,
                                 const DirectedPoint& start, int fromLane, const DirectedPoint& end, int toLane,
                                 Junction& junction) {
  const auto cornerAfter = [&](std::size_t i) {
    const double widest = std::max(network.roads[passages[i].road].settings->halfWidth(),
                                   network.roads[passages[i + 1].road].settings->halfWidth());
    const double turn = std::min(std::abs(turnBetween(network, passages[i], passages[i + 1])), glm::radians(130.0));
    return std::max(8.0, (widest + junction.settings.cornerRadius - junctionLead) * std::tan(turn / 2) + 1);
  };
  std::vector<Vec3> points{start.point};
  DirectedPoint last = start;
  const auto cutTo = [&](const DirectedPoint& next, double lead) {
    if (levelDistance(last.point, next.point) < 0.5) return;
    std::vector<Vec3> corner;
    appendTurn(corner, last, next, lead);
    points.insert(points.end(), corner.begin(), corner.end());
    junction.corners.emplace_back(corner);
  };
  for (std::size_t i = 0; i < passages.size(); ++i) {
    const Passage& passage = passages[i];
    const bool isFirst = i == 0;
    const bool isLast = i + 1 == passages.size();
    const double from = isFirst ? 0 : cornerAfter(i - 1);
    const double to = lengthOfPassage(passage) - (isLast ? 0 : cornerAfter(i));
    if (to - from < 3) continue;
    const RoadSettings& road = *network.roads[passage.road].settings;
    const int lanes = passage.to > passage.from || !road.twoWay ? road.lanes : road.backwardLanes();
    const auto offsetOf = [&](int lane) {
      return laneOffset(road.lanes + road.backwardLanes(), network.side, std::min(lane, lanes - 1)) * road.laneWidth;
    };
    // Start and end at the lanes' actual offsets in the junction's mouths, since a bend may have widened the lanes.
    const auto offsetAt = [&](const DirectedPoint& mouth, double along) {
      const DirectedPoint centre = bearingOn(network, passage, along, 0);
      return glm::dot(mouth.point - centre.point, leftOf(centre.direction));
    };
    const double firstOffset = isFirst ? offsetAt(start, from) : offsetOf(toLane);
    const double lastOffset = isLast ? offsetAt(end, to) : offsetOf(isFirst ? fromLane : toLane);
    const int steps = static_cast<int>(to - from);
    for (int step = 0; step <= steps; ++step) {
      const double share = static_cast<double>(step) / steps;
      const DirectedPoint here = bearingOn(network, passage, glm::mix(from, to, share),
                                           glm::mix(firstOffset, lastOffset, glm::smoothstep(0.0, 1.0, share)));
      if (step == 0) cutTo(here, 0);
      if (step > 0 && (step < steps || !isLast)) points.push_back(here.point);
      last = here;
    }
  }
  cutTo(end, junctionLead);
  points.push_back(end.point);
  return points;
}

}  // namespace grouser
