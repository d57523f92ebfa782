// Finds street heights by constraint relaxation. Bridges and tunnels start at the heights of their OSM layers. Each
// crossing is then pushed apart until it has headroom, and every change is propagated along the streets at a limited
// grade, with a priority queue as in Dijkstra's algorithm.
#include "importers/maps/street_heights.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>
#include <set>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "simcore/level/roads/curves.h"

namespace grouser {
namespace {

/// The graph's links, with each length replaced by the height it may climb. Fast roads and junctions are flattest.
StreetLinks climbsOf(const StreetGraph& graph) {
  std::vector<double> grades(graph.points.size(), 0.08);
  for (const Street& street : graph.streets) {
    for (std::size_t i = 0; i < street.pieces.size(); ++i) {
      if (graph.styles[street.pieces[i].style].speedLimit > 16) grades[street.points[i]] = 0.05;
    }
  }
  for (std::size_t point = 0; point < grades.size(); ++point)
    grades[point] = graph.inJunction[point] ? 0.025 : grades[point];
  StreetLinks climbs = graph.links;
  for (std::size_t point = 0; point < climbs.size(); ++point) {
    for (StreetGraph::Link& link : climbs[point])
      link.length =
          levelDistance(graph.points[point], graph.points[link.to]) * std::min(grades[point], grades[link.to]);
  }
  return climbs;
}

/// The height (sign 1) or depth (sign -1) of each point from its OSM layer, with ramps. A short bridge usually spans
/// only a ditch, so its height is capped by its length; part() lifts it further if a road below needs that.
std::vector<double> layerHeights(const StreetGraph& graph, const StreetLinks& climbs, int sign) {
  constexpr double metresPerLayer = 5.5;
  std::vector<double> heights(graph.points.size());
  std::vector<int> seeds;
  for (const Street& street : graph.streets) {
    for (std::size_t from = 0, to = 0; from < street.pieces.size(); from = std::max(to, from + 1)) {
      for (to = from; to < street.pieces.size() && street.pieces[to].structure != RoadStructure::Ground &&
                      street.pieces[to].layer * sign > 0;)
        ++to;
      for (std::size_t i = from; i < to; ++i) {
        const double height =
            std::min(metresPerLayer * std::min(sign * street.pieces[i].layer, 3), 0.7 * static_cast<double>(to - from));
        for (const int point : {street.points[i], street.points[i + 1]})
          heights[seeds.emplace_back(point)] = std::max(heights[point], height);
      }
    }
  }
  spread(heights, climbs, seeds, 1);
  // Rounds the foot of each ramp, and the dip between two bridges.
  for (int pass = 0; pass < 20; ++pass) {
    for (std::size_t point = 0; point < heights.size(); ++point) {
      const auto& links = graph.links[point];
      if (links.size() == 2)
        heights[point] =
            std::max(heights[point], glm::mix(heights[links[0].to], heights[links[1].to],
                                              links[0].length / std::max(links[0].length + links[1].length, 1e-9)));
    }
  }
  return heights;
}

constexpr double headroom = 5.2;

/// Allows steeper grades along the route between a crossing's upper and lower points, if that route cannot otherwise
/// climb enough for headroom. Returns false if no route needed steepening.
bool steepenBetween(StreetLinks& climbs, const StreetGraph& graph, const Clearance& pair) {
  constexpr double wanted = 1.3 * headroom;

  std::unordered_map<int, int> before;
  std::priority_queue<std::tuple<double, int, int>> open;
  for (open.emplace(0, pair.upper, -1); !open.empty() && std::get<1>(open.top()) != pair.lower;) {
    const auto [negated, point, from] = open.top();
    open.pop();
    if (!before.emplace(point, from).second) continue;
    for (const StreetGraph::Link& link : climbs[point]) {
      if (link.to != from && link.length - negated < 0.95 * wanted) open.emplace(negated - link.length, link.to, point);
    }
  }
  if (open.empty()) return false;
  const double factor = wanted / std::max(-std::get<0>(open.top()), 0.1);
  before[pair.lower] = std::get<2>(open.top());
  for (int point = pair.lower; before[point] >= 0; point = before[point]) {
    for (const auto& [from, to] : {std::pair(point, before[point]), {before[point], point}}) {
      double& climb = std::ranges::find(climbs[from], to, &StreetGraph::Link::to)->length;
      const double steepest = graph.inJunction[from] && graph.inJunction[to] ? 0.07 : 0.16;
      climb = std::min(climb * factor, steepest * levelDistance(graph.points[from], graph.points[to]));
    }
  }
  return true;
}

double lacking(const std::vector<double>& heights, const Clearance& pair) {
  return headroom - heights[pair.upper] + heights[pair.lower];
}

/// Moves a crossing's two points apart until there is headroom. The point already off the ground does most of the
/// moving.
void part(std::vector<double>& heights, const StreetLinks& climbs, const Clearance& pair) {
  const double lack = lacking(heights, pair);
  if (lack < 0.05) return;
  const double up = heights[pair.lower] < -0.5 && heights[pair.upper] < 0.5 ? 0 : heights[pair.upper] > 0.5 ? 1 : 0.5;
  heights[pair.upper] += lack * up;
  spread(heights, climbs, {pair.upper}, 1);
  heights[pair.lower] -= std::max(lacking(heights, pair), 0.0);
  spread(heights, climbs, {pair.lower}, -1);
}

}  // namespace

void spread(std::vector<double>& heights, const StreetLinks& links, const std::vector<int>& seeds, double sign) {
  std::priority_queue<std::pair<double, int>> open;
  for (const int seed : seeds) open.emplace(sign * heights[seed], seed);
  while (!open.empty()) {
    const auto [height, point] = open.top();
    open.pop();
    if (height < sign * heights[point]) continue;
    for (const StreetGraph::Link& link : links[point]) {
      const double least = height - link.length;
      if (least <= sign * heights[link.to] + 1e-6) continue;
      heights[link.to] = sign * least;
      open.emplace(least, link.to);
    }
  }
}

void raiseStreets(StreetGraph& graph, std::vector<Overpass> overpasses, MapReport& report) {
  std::vector<double> heights;
  for (bool settled = false; !settled;) {
    StreetLinks climbs = climbsOf(graph);
    for (const Overpass& pass : overpasses) {
      for (const Clearance& pair : pass) {
        for (int tries = 0; tries < 6 && steepenBetween(climbs, graph, pair);) ++tries;
      }
    }
    heights = layerHeights(graph, climbs, 1);
    const std::vector<double> depths = layerHeights(graph, climbs, -1);
    for (std::size_t i = 0; i < heights.size(); ++i) heights[i] -= depths[i];
    for (int round = 0; round < 15; ++round) {
      for (const Overpass& pass : overpasses) {
        for (const Clearance& pair : pass) part(heights, climbs, pair);
      }
    }
    // An impossible overpass lifts its neighbours without limit and makes them fail too. So give up only the worst
    // within 300 m, and solve again.
    const auto lackOf = [&](const Overpass& pass) {
      double most = 0;
      for (const Clearance& pair : pass) most = std::max(most, lacking(heights, pair));
      return most;
    };
    std::ranges::stable_sort(overpasses, std::greater(), lackOf);
    std::vector<Vec3> failed;
    std::erase_if(overpasses, [&](const Overpass& pass) {
      const Vec3& place = graph.points[pass[0].upper];
      if (lackOf(pass) < 0.6 ||
          std::ranges::any_of(failed, [&](const Vec3& other) { return glm::distance(place, other) < 300; }))
        return false;
      failed.push_back(place);
      graph.link(pass[0].upper, pass[0].lower);
      ++report["Bridges and tunnels with no room for ramps, made junctions"];
      return true;
    });
    settled = failed.empty();
  }
  for (std::size_t i = 0; i < heights.size(); ++i) graph.points[i].y = std::abs(heights[i]) < 0.05 ? 0 : heights[i];
}

}  // namespace grouser
