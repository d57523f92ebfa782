#include "importers/maps/street_strips.h"

#include <algorithm>
#include <deque>
#include <queue>
#include <tuple>

namespace grouser {

StreetStrips::StreetStrips(StreetGraph& graph)
    : graph_(graph), points_(graph.points), stripsAt_(points_.size()), apart_(points_.size(), infinity) {
  for (const Street& street : graph.streets) {
    for (int i = 0; i < std::ssize(street.pieces); ++i) {
      int layer = street.pieces[i].layer;
      for (const int near : {i - 1, i + 1, i - 2, i + 2}) {
        if (layer == 0 && near >= 0 && near < std::ssize(street.pieces)) layer = street.pieces[near].layer;
      }
      strips_.push_back(
          {street.points[i], street.points[i + 1], &graph.styles[street.pieces[i].style], &street, layer});
      widest_ = std::max(widest_, strips_.back().style->halfWidth());
    }
  }
  for (const Strip& strip : strips_) stripsAt_[strip.a].push_back(&strip), stripsAt_[strip.b].push_back(&strip);
}

double StreetStrips::routeDistance(const Strip& own, const Strip& other) {
  const double furthest = forkLength(own) + 20;
  if (std::exchange(measuredFrom_, own.a) != own.a) {
    for (const int point : std::exchange(reached_, {})) apart_[point] = infinity;
    std::priority_queue<std::pair<double, int>> open;
    for (open.emplace(0, own.a); !open.empty();) {
      const auto [negated, point] = open.top();
      open.pop();
      if (-negated > furthest || apart_[point] < infinity) continue;
      apart_[point] = -negated;
      reached_.push_back(point);
      for (const StreetGraph::Link& link : graph_.links[point]) {
        if (apart_[link.to] == infinity) open.emplace(negated - link.length, link.to);
      }
    }
  }
  return std::min(apart_[other.a], apart_[other.b]);
}

std::vector<Overpass> StreetStrips::findOverpasses(MapReport& report) {
  std::vector<Overpass> overpasses;
  std::vector<std::pair<const Strip*, const Strip*>> crossings;
  visitNeighbours(3, [&](const Strip& own, const Strip& other) {
    const auto straddles = [&](const Strip& line, const Strip& strip) {
      const double a = sideOf(line, points_[strip.a]);
      const double b = sideOf(line, points_[strip.b]);
      return a * b <= 0 && std::abs(a - b) > 0.05;
    };
    if (own.layer < other.layer || !straddles(own, other) || !straddles(other, own)) return;
    if (own.layer > other.layer && hasRoomForRamps(own, other)) return void(crossings.emplace_back(&own, &other));
    if (routeDistance(own, other) < 12) return;
    graph_.link(own.a, other.a);
    measuredFrom_ = -1;
    ++report["Crossings without a node, made junctions"];
  });
  for (const auto& [upper, lower] : crossings) {
    if (!isOverOrUnder(*upper, *lower)) overpasses.push_back(growOverpass(*upper, *lower));
  }
  return overpasses;
}

/// Collects an overpass's point pairs by flood fill from the crossing, for as long as the two streets overlap.
Overpass StreetStrips::growOverpass(const Strip& top, const Strip& bottom) {
  constexpr int mostUntagged = 8;
  Overpass pass;
  std::deque<std::tuple<const Strip*, const Strip*, int>> open{{&top, &bottom, 0}};
  for (; !open.empty(); open.pop_front()) {
    const auto [upper, lower, untagged] = open.front();
    const double apart = std::min(glm::distance(nearest(*lower, points_[upper->a]), points_[upper->a]),
                                  glm::distance(nearest(*upper, points_[lower->a]), points_[lower->a]));
    if (untagged > mostUntagged || apart > upper->style->halfWidth() + lower->style->halfWidth() + 3.5 ||
        isOverOrUnder(*upper, *lower) || !hasRoomForRamps(*upper, *lower))
      continue;
    stacked_.emplace(upper, lower);
    pass.push_back({upper->a, lower->a});
    const int count = upper->layer > lower->layer ? 0 : untagged + 1;
    for (const int end : {upper->a, upper->b}) {
      for (const Strip* next : stripsAt_[end]) open.emplace_back(next, lower, count);
    }
    for (const int end : {lower->a, lower->b}) {
      for (const Strip* next : stripsAt_[end]) open.emplace_back(upper, next, count);
    }
  }
  return pass;
}

}  // namespace grouser
