// Joins a map's ways into streets by stroke building: at each node, edges are paired greedily by the least turn and the
// most similar class and name. Each chain of paired edges is then cut into pieces of about 5 m.
#include "importers/maps/street_graph.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <tuple>
#include <utility>

#include "simcore/level/roads/curves.h"

namespace grouser {
namespace {

constexpr double pieceLength = 5;

struct Edge {
  std::array<int, 2> ends;
  const WayMeaning* meaning;
  OsmId way;
  std::array<int, 2> next{-1, -1};  ///< The edge that goes straight on at each end.
  bool used = false;
};

/// An edge with the direction in which a street runs along it.
struct Step {
  Edge* edge;
  bool backward;
  RoadStyle style;
  double length;

  int from() const { return edge->ends[backward]; }
  int to() const { return edge->ends[!backward]; }
};

class StreetTracer {
 public:
  StreetTracer(const MapData& map, const Box& area, MapReport& report) : map_(map), area_(area), report_(report) {
    meanings_.reserve(map.highways.size());
  }

  void add(const MapWay& way, const WayMeaning& meaning) {
    meanings_.push_back(meaning);
    std::vector<OsmId> nodes = way.nodes;
    if (meaning.reversed) std::ranges::reverse(nodes);
    bool whole = true;
    for (std::size_t i = 1; i < nodes.size(); ++i) {
      const bool known = map_.places.contains(nodes[i - 1]) && map_.places.contains(nodes[i]);
      whole = whole && known;
      known ? addEdge(nodes[i - 1], nodes[i], way.id) : broken_.insert({nodes[i - 1], nodes[i]});
    }
    if (!whole) ++report_["Roads that lack some of their nodes, and end there"];
  }

  StreetGraph finish() {
    for (const auto& [node, point] : graph_.pointOf) {
      const Vec3& place = graph_.points[point];
      graph_.cutOff[point] =
          broken_.contains(node) || (!map_.declared.empty() && !map_.declared.grown(5).holds({place, place}));
    }
    for (const auto& [node, tags] : map_.signs) {
      if (graph_.pointOf.contains(node) && blocksCars(tags)) cutAt(graph_.pointOf.at(node));
    }
    for (int point = 0; point < std::ssize(meeting_); ++point) pairEdges(point);
    for (Edge& edge : edges_) {
      if (!edge.used) addStreet(walk(edge));
    }
    return std::move(graph_);
  }

 private:
  int addPoint(const Vec3& place, bool cutOff = false) {
    graph_.points.push_back(place);
    graph_.cutOff.push_back(cutOff);
    graph_.links.emplace_back();
    return static_cast<int>(graph_.points.size()) - 1;
  }

  /// The graph point for a node. Nodes at the same place (to 10 cm) on the same layer share a point.
  int pointFor(OsmId node) {
    const Vec3& place = map_.places.at(node);
    const auto [known, isNew] = graph_.pointOf.try_emplace(node);
    if (!isNew) return known->second;
    const auto [same, isFirst] =
        byPlace_.try_emplace({std::lround(place.x * 10), std::lround(place.z * 10), meanings_.back().layer});
    return known->second = isFirst ? same->second = addPoint(place) : same->second;
  }

  void addEdge(OsmId from, OsmId to, OsmId way) {
    const Ray ray{map_.places.at(from), map_.places.at(to) - map_.places.at(from)};
    const std::optional<Vec2> span =
        area_.empty() ? Vec2(0, 1) : intersect(ray, Box{area_.low - upward, area_.high + upward});
    if (!span || span->x >= std::min(span->y, 1.0)) return;
    const int a = span->x > 0 ? addPoint(ray.at(span->x), true) : pointFor(from);
    const int b = span->y < 1 ? addPoint(ray.at(span->y), true) : pointFor(to);
    if (a == b || !seen_.insert(std::minmax(a, b)).second) return;
    meeting_.resize(graph_.points.size());
    for (const int point : {a, b}) meeting_[point].push_back(static_cast<int>(edges_.size()));
    edges_.push_back({{a, b}, &meanings_.back(), way});
  }

  /// Removes a short length of each road that meets a barrier, as far as the next junction at most.
  void cutAt(int barrier) {
    // In metres. Road ends nearer than this to each other or to another road could be joined into a junction.
    constexpr double gap = 9;
    meeting_.resize(graph_.points.size());
    if (meeting_[barrier].size() > 1) ++report_["Roads cut at a bollard or another barrier"];
    while (!meeting_[barrier].empty()) {
      int point = barrier;
      for (double left = gap; left > 0 && (point == barrier ? left == gap : meeting_[point].size() == 1);) {
        const int index = meeting_[point].back();
        meeting_[point].pop_back();
        Edge& edge = edges_[index];
        const int next = edge.ends[edge.ends[0] == point];
        const double length = glm::distance(graph_.points[point], graph_.points[next]);
        if (length > left + pieceLength) {
          edge.ends[edge.ends[0] != point] =
              addPoint(glm::mix(graph_.points[point], graph_.points[next], left / length));
          meeting_.push_back({index});
          break;
        }
        edge.used = true;
        std::erase(meeting_[next], index);
        left -= length;
        point = next;
      }
    }
  }

  void pairEdges(int point) {
    const auto away = [&](const Edge& edge) {
      return unitOr(graph_.points[edge.ends[edge.ends[0] == point]] - graph_.points[point], forward);
    };
    std::vector<std::tuple<double, int, int>> pairs;
    for (const int a : meeting_[point]) {
      for (const int b : meeting_[point]) {
        const RoadStyle& first = edges_[a].meaning->style;
        const RoadStyle& second = edges_[b].meaning->style;
        const bool flows = first.lanesBack > 0
                               ? second.lanesBack > 0
                               : second.lanesBack == 0 && (edges_[a].ends[0] == point) != (edges_[b].ends[0] == point);
        if (a >= b || !flows || first.roundabout != second.roundabout) continue;
        const double turn = std::abs(turnBetween(-away(edges_[a]), away(edges_[b])));
        const double unlike = 0.2 * std::abs(first.priority - second.priority) + 0.1 * (first.name != second.name);
        if (meeting_[point].size() == 2 || first.roundabout || turn + unlike < 0.9)
          pairs.emplace_back(turn + unlike, a, b);
      }
    }
    std::ranges::sort(pairs);
    for (const auto& [cost, a, b] : pairs) {
      int& afterA = edges_[a].next[edges_[a].ends[1] == point];
      int& afterB = edges_[b].next[edges_[b].ends[1] == point];
      if (afterA < 0 && afterB < 0) std::tie(afterA, afterB) = std::pair(b, a);
    }
  }

  std::vector<Step> walk(Edge& seed) {
    const auto onward = [&](const Step& step) {
      Edge& next = edges_[step.edge->next[!step.backward]];
      return Step{&next, next.ends[1] == step.to()};
    };
    Step step{&seed, true};
    while (step.edge->next[!step.backward] >= 0 && onward(step).edge != &seed) step = onward(step);
    std::vector<Step> steps;
    for (step.backward = !step.backward; !std::exchange(step.edge->used, true); step = onward(step)) {
      step.style = step.edge->meaning->style;
      if (step.backward) {
        std::swap(step.style.lanes, step.style.lanesBack);
        std::swap(step.style.speedLimit, step.style.speedLimitBack);
      }
      step.length = glm::distance(graph_.points[step.from()], graph_.points[step.to()]);
      steps.push_back(step);
      if (step.edge->next[!step.backward] < 0) break;
    }
    return steps;
  }

  /// Smooths out changes of RoadStyle. A change of lanes or speed limit needs as much room as a junction, so it is
  /// moved to a nearby junction, and a short run takes its neighbour's style.
  void mergeShortStyleRuns(std::vector<Step>& steps) const {
    constexpr double shortestRun = 60;
    const auto calm = [&](bool withinBlocks) {
      struct Run {
        std::size_t from, to;
        double length;
      };
      std::vector<Run> runs;
      const auto isBreak = [&](std::size_t i) {
        return i == 0 || (withinBlocks && meeting_[steps[i].from()].size() > 2);
      };
      for (std::size_t i = 0; i < steps.size(); ++i) {
        const bool goesOn = !isBreak(i) && (steps[i].style == steps[i - 1].style ||
                                            runs.back().length < shortestRun / (withinBlocks ? 1 : 2));
        if (!goesOn) runs.push_back({i, i, 0});
        runs.back() = {runs.back().from, i + 1, runs.back().length + steps[i].length};
        const bool ends = i + 1 == steps.size() || isBreak(i + 1);
        if (!ends || runs.back().length >= shortestRun / (withinBlocks ? 1 : 2) || isBreak(runs.back().from)) continue;
        runs.pop_back();
        runs.back().to = i + 1;
      }
      for (const Run& run : runs) {
        std::map<const WayMeaning*, std::pair<double, std::size_t>> lengths;
        for (std::size_t i = run.from; i < run.to; ++i)
          lengths[steps[i].edge->meaning] = {lengths[steps[i].edge->meaning].first + steps[i].length, i};
        const RoadStyle style =
            steps[std::ranges::max_element(lengths, {}, [](const auto& entry) { return entry.second; })->second.second]
                .style;
        for (std::size_t i = run.from; i < run.to; ++i) steps[i].style = style;
      }
    };
    calm(true);
    calm(false);
    // A roundabout gets a single style, so that it becomes one road.
    for (Step& step : steps) step.style = step.style.roundabout ? steps[0].style : step.style;
  }

  void addStreet(std::vector<Step> steps) {
    double length = 0;
    bool alone = true;
    for (const Step& step : steps) {
      length += step.length;
      alone = alone && meeting_[step.from()].size() < 3 && meeting_[step.to()].size() < 3;
    }
    alone = alone && (steps[0].from() == steps.back().to() ||
                      meeting_[steps[0].from()].size() + meeting_[steps.back().to()].size() == 2);
    if (alone && length < 40) return void(++report_["Lone scraps of road under 40 m, left out"]);
    mergeShortStyleRuns(steps);
    Street street{{steps[0].from()}};
    for (const Step& step : steps) {
      const Vec3 from = graph_.points[street.points.back()];
      const Vec3 to = graph_.points[step.to()];
      if (glm::distance(from, to) < pieceLength / 2 && meeting_[step.to()].size() == 2 && &step != &steps.back())
        continue;
      if (graph_.styles.empty() || graph_.styles.back() != step.style) graph_.styles.push_back(step.style);
      const int count = std::max(1, static_cast<int>(std::lround(glm::distance(from, to) / pieceLength)));
      for (int i = 1; i <= count; ++i) {
        street.points.push_back(i == count ? step.to() : addPoint(glm::mix(from, to, static_cast<double>(i) / count)));
        street.pieces.push_back({static_cast<int>(graph_.styles.size()) - 1, step.edge->meaning->layer,
                                 step.edge->meaning->structure, step.edge->way});
        graph_.link(street.points.rbegin()[1], street.points.back());
      }
    }
    graph_.streets.push_back(std::move(street));
  }

  const MapData& map_;
  Box area_;
  MapReport& report_;
  StreetGraph graph_;
  std::vector<WayMeaning> meanings_;
  std::vector<Edge> edges_;
  std::vector<std::vector<int>> meeting_;  ///< The edges at each point.
  std::map<std::tuple<long, long, int>, int> byPlace_;
  std::set<std::pair<int, int>> seen_;
  std::set<OsmId> broken_;
};

}  // namespace

void StreetGraph::link(int a, int b) {
  const double length = levelDistance(points[a], points[b]);
  links[a].push_back({b, length});
  links[b].push_back({a, length});
}

StreetGraph traceStreets(const MapData& map, const Box& area, bool serviceRoads, MapReport& report) {
  StreetTracer tracer(map, area, report);
  for (const MapWay& way : map.highways) {
    const std::optional<WayMeaning> meaning = meaningOf(way.tags, map.country);
    if (!meaning) {
      ++report["Paths, tracks and closed roads, left out"];
    } else if (meaning->service && !serviceRoads) {
      ++report["Service roads, left out"];
    } else {
      tracer.add(way, *meaning);
    }
  }
  return tracer.finish();
}

}  // namespace grouser
