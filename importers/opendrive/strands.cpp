// Samples each road, and parts it along a wide median. Then pairs one-way roads that lie side by side, joins roads that
// simply go on, and cuts the result wherever its lanes or limits change.
#include "importers/opendrive/strands.h"

#include <cassert>

#include "importers/maps/height_formats.h"
#include "importers/maps/map_import.h"
#include "importers/opendrive/cross_section.h"
#include "importers/opendrive/reference_line.h"
#include "simcore/core/text.h"
#include "simcore/level/geometry/spatial_grid.h"
#include "simcore/level/roads/curves.h"

namespace grouser::xodr {
namespace {

// All in metres.
/// A level's road has no median. Ignoring one of this width moves each lane by a metre.
constexpr double widestMedian = 2;
/// The road compiler keeps no stretch that is much shorter.
constexpr double shortestStrand = 1.9;
/// The tapers at both ends of a shorter road would leave nothing of it.
constexpr double shortestRun = 25;
/// Linked roads whose ends are further apart stay separate, and cars cross the gap on a curve.
constexpr double widestSeam = 10;
/// Between the lanes of two one-way roads. The asphalt of roads that are this close would overlap.
constexpr double touchingGap = 0.5;
/// How far the ends of two one-way roads may be out of line, for them to be the halves of one road.
constexpr double mostStagger = 5;

double widthOfLanes(const Station& station) { return (station.lanes[0] + station.lanes[1]) * station.laneWidth; }

bool isOneWay(const Strand& strand) {
  return std::ranges::all_of(strand.stations, [](const Station& station) { return station.lanes[1] == 0; });
}

/// The station for some of a road's directions. It has no lanes if they have none.
Station stationOf(const Road& road, double s, const Pose& pose, const std::array<LaneGroup, 2>& groups,
                  const std::vector<End>& directions) {
  Station station;
  double left = -infinity, right = infinity, width = 0;
  for (const End toward : directions) {
    const LaneGroup& group = groups[toward];
    station.lanes[toward == Start] = static_cast<int>(group.ids.size());
    station.limits[toward == Start] = group.limit;
    left = std::max(left, group.left);
    right = std::min(right, group.right);
    width += group.width;
  }
  if (width == 0) return {};
  station.laneWidth = width / (station.lanes[0] + station.lanes[1]);
  station.plainWidth = extra(road.extras, "lane_width").value_or(station.laneWidth);
  station.fromMap = extra(road.extras, "from_map") != 0;
  const double t = (left + right) / 2;
  const double roll = valueAt(road.superelevation, s);
  station.point = toLevel(pose.point + leftNormal(alongHeading(pose.heading)) * (t * std::cos(roll)),
                          valueAt(road.elevation, s) + t * std::sin(roll));
  return station;
}

/// One strand for each length of the road that has lanes, or two where its median is wide.
std::vector<Strand> sampleRoad(const Road& road, std::size_t index) {
  const ReferenceLine line(road.planView);
  const int steps = 1 + static_cast<int>(road.length);
  // The whole road, and each direction alone.
  const std::array<std::vector<End>, 3> choices{{{Start, Finish}, {Finish}, {Start}}};
  std::array<std::vector<Station>, 3> rows;
  double median = 0;
  for (int step = 0; step <= steps; ++step) {
    const double s = road.length * step / steps;
    const std::array groups = lanesAt(road, s);
    const Pose pose = line.at(s);
    for (int row = 0; row < 3; ++row) rows[row].push_back(stationOf(road, s, pose, groups, choices[row]));
    if (!groups[0].ids.empty() && !groups[1].ids.empty())
      median += (std::max(groups[0].right, groups[1].right) - std::min(groups[0].left, groups[1].left)) / (steps + 1);
  }
  // A road that goes on into another may be only a part of its strand.
  const auto goesOn = [](const std::optional<Link>& link) { return link && !link->isJunction; };
  const double shortest = std::ranges::any_of(road.links, goesOn) ? shortestStrand / 3 : shortestStrand;
  std::vector<Strand> strands;
  for (const int row : median > widestMedian ? std::vector{1, 2} : std::vector{0}) {
    const std::vector<Station>& stations = rows[row];
    const auto hasLanes = [](const Station& station) { return station.laneWidth > 0; };
    for (auto first = stations.begin(), last = first;; first = last) {
      first = std::find_if(first, stations.end(), hasLanes);
      last = std::find_if_not(first, stations.end(), hasLanes);
      if (first == last) break;
      if (static_cast<double>(last - first - 1) * road.length / steps < shortest) continue;
      Strand strand{trimmed(road.name).empty() ? "Road " + road.id : road.name, {first, last}};
      for (const End end : {Start, Finish}) {
        if (end == Start ? first != stations.begin() : last != stations.end()) continue;
        if (strand.at(end).lanes[end == Start] > 0) strand.ends[end].leaving = portOf(index, end);
        if (strand.at(end).lanes[end != Start] > 0) strand.ends[end].entering = portOf(index, end);
      }
      if (std::ranges::all_of(strand.stations, [](const Station& station) { return station.lanes[0] == 0; }))
        strand.reverse();
      strands.push_back(std::move(strand));
    }
  }
  return strands;
}

/// The two-way strand that two one-way strands make, if they run against each other with touching edges. `leftness`
/// grows by its length if its traffic keeps left, and otherwise falls.
std::optional<Strand> paired(const Strand& one, const Strand& other, double& leftness) {
  Strand both = one;
  const std::size_t count = one.stations.size();
  double votes = 0;
  auto beside = other.stations.rbegin();
  for (std::size_t i = 0; i < count; ++i) {
    Station& station = both.stations[i];
    while (beside + 1 != other.stations.rend() &&
           levelDistance(beside[1].point, station.point) <= levelDistance(beside->point, station.point))
      ++beside;
    const Vec3 chord = one.stations[std::min(i + 1, count - 1)].point - one.stations[i - (i > 0)].point;
    const Vec3 left = leftOf(unitOr(flat(chord), forward));
    const Vec3 offset = beside->point - station.point;
    const double across = glm::dot(offset, left);
    const double gap = std::abs(across) - (widthOfLanes(station) + widthOfLanes(*beside)) / 2;
    if (gap > touchingGap || gap < -widestMedian || glm::length(offset - left * across) > mostStagger ||
        std::abs(offset.y) > 1)
      return {};
    votes += across < 0 ? 1 : -1;
    const double width = widthOfLanes(station) + widthOfLanes(*beside);
    station.point += left * (across * widthOfLanes(*beside) / width);
    station.plainWidth = glm::mix(station.plainWidth, beside->plainWidth, widthOfLanes(*beside) / width);
    station.lanes[1] = beside->lanes[0];
    station.limits[1] = beside->limits[0];
    station.laneWidth = width / (station.lanes[0] + station.lanes[1]);
  }
  if (beside + static_cast<int>(std::min<double>(mostStagger, other.stations.rend() - beside - 1)) + 1 !=
      other.stations.rend())
    return {};
  both.ends[Start].leaving = other.ends[Finish].leaving;
  both.ends[Finish].entering = other.ends[Start].entering;
  leftness += votes;
  return both;
}

/// SUMO writes each direction of a street as a road of its own. In a level, roads that touch like that would be one
/// long junction.
void pairOneWays(std::vector<Strand>& strands, double& leftness) {
  // Half of two roads of eight lanes.
  constexpr double reach = 30;
  SpatialGrid<std::size_t> byFinish(reach);
  for (std::size_t i = 0; i < strands.size(); ++i) {
    Strand& strand = strands[i];
    if (!isOneWay(strand)) continue;
    bool isPaired = false;
    byFinish.visitNear(strand.at(Start).point, reach, [&](std::size_t earlier) {
      if (isPaired || strands[earlier].stations.empty()) return;
      if (std::optional<Strand> both = paired(strands[earlier], strand, leftness)) {
        strand = std::move(*both);
        strands[earlier].stations.clear();
        isPaired = true;
      }
    });
    if (!isPaired) byFinish.insert(strand.at(Finish).point, i);
  }
  std::erase_if(strands, [](const Strand& strand) { return strand.stations.empty(); });
}

/// For each end of a strand, numbered as ports are: the one end that it is linked to outside any junction, or -1.
std::vector<int> findSeams(const std::vector<Strand>& strands, const RoadGraph& graph) {
  constexpr int none = -1, several = -2;
  std::map<int, int> byLeaving, byEntering;
  for (int end = 0; end < 2 * std::ssize(strands); ++end) {
    byLeaving[strands[end / 2].ends[end % 2].leaving] = end;
    byEntering[strands[end / 2].ends[end % 2].entering] = end;
  }
  std::vector<int> partners(2 * strands.size(), none);
  const auto pointOf = [&](int end) { return strands[end / 2].at(static_cast<End>(end % 2)).point; };
  for (const Movement& movement : graph.movements) {
    if (!byLeaving.contains(movement.from) || !byEntering.contains(movement.to)) continue;
    const int from = byLeaving[movement.from];
    const int to = byEntering[movement.to];
    const bool isSeam = movement.junction < 0 && from != to && glm::distance(pointOf(from), pointOf(to)) < widestSeam;
    for (const auto& [end, other] : {std::pair(from, to), {to, from}})
      partners[end] = isSeam && (partners[end] == none || partners[end] == other) ? other : several;
  }
  std::vector<int> seams(partners.size(), none);
  for (int end = 0; end < std::ssize(partners); ++end) {
    if (partners[end] >= 0 && partners[partners[end]] == end) seams[end] = partners[end];
  }
  return seams;
}

std::vector<Strand> joinAtSeams(std::vector<Strand> strands, const RoadGraph& graph) {
  const std::vector<int> seams = findSeams(strands, graph);
  std::vector<bool> taken(strands.size());
  std::vector<Strand> chains;
  const auto follow = [&](int first) {
    Strand chain{strands[first / 2].name, {}, {strands[first / 2].ends[first % 2]}};
    int end = first;
    for (; end >= 0 && !taken[end / 2]; end = seams[end ^ 1]) {
      taken[end / 2] = true;
      Strand& next = strands[end / 2];
      if (end % 2 == Finish) next.reverse();
      chain.stations.insert(chain.stations.end(), next.stations.begin() + !chain.stations.empty(), next.stations.end());
      chain.ends[Finish] = next.ends[Finish];
    }
    chain.closed = end >= 0;
    chains.push_back(std::move(chain));
  };
  // Open chains come first, from a start if they have one, so that they keep their direction. What is left is rings.
  for (const auto& [end, isRing] : {std::pair(Start, false), {Finish, false}, {Start, true}}) {
    for (std::size_t i = 0; i < strands.size(); ++i) {
      if (!taken[i] && (isRing || seams[portOf(i, end)] < 0)) follow(portOf(i, end));
    }
  }
  return chains;
}

/// Consecutive stations that get the lanes and limits of `model`.
struct StationRun {
  std::size_t count = 0;
  Station model;

  bool isLike(const Station& other) const { return model.lanes == other.lanes && model.limits == other.limits; }
  bool isShort() const { return static_cast<double>(count) < shortestRun; }
};

std::vector<StationRun> findRuns(const Strand& strand, MapReport& report) {
  std::vector<StationRun> exact, runs;
  for (const Station& station : strand.stations) {
    if (exact.empty() || !exact.back().isLike(station)) exact.push_back({0, station});
    ++exact.back().count;
  }
  for (const StationRun& run : exact) {
    if (runs.empty() || !(run.isShort() || runs.back().isShort() || runs.back().isLike(run.model))) {
      runs.push_back(run);
      continue;
    }
    if (!runs.back().isLike(run.model))
      ++report["Changes of lanes or speed limit that last under " + formatNumber(shortestRun) + " m, left out"];
    if (runs.back().isShort() && run.count > runs.back().count) runs.back().model = run.model;
    runs.back().count += run.count;
  }
  return runs;
}

/// Adds a strand for each run, and the movements between them. New ports are numbered from `nextPort`.
void cutIntoRuns(const Strand& strand, StrandNetwork& network, int& nextPort, MapReport& report) {
  const std::vector<StationRun> runs = findRuns(strand, report);
  StrandEnd start = strand.ends[Start];
  auto first = strand.stations.begin();
  for (const StationRun& run : runs) {
    const bool isLast = &run == &runs.back();
    const auto last = first + static_cast<std::ptrdiff_t>(run.count);
    Strand piece{strand.name, {first, last + !isLast}, {start, strand.ends[Finish]}, strand.closed && runs.size() == 1};
    first = last;
    if (!isLast) {
      const int before = nextPort++;
      const int after = nextPort++;
      piece.ends[Finish] = {before, before};
      start = {after, after};
      network.graph.movements.insert(network.graph.movements.end(), {{before, after}, {after, before}});
    }
    for (Station& station : piece.stations) station.lanes = run.model.lanes, station.limits = run.model.limits;
    if (run.model.lanes[0] == 0) piece.reverse();
    if (piece.stations[0].lanes[1] == 0) piece.ends[Start].leaving = piece.ends[Finish].entering = -1;
    assert(piece.stations.size() > 1 && piece.stations[0].lanes[0] > 0);
    network.strands.push_back(std::move(piece));
  }
}

/// Cubics with absurd terms can send a short road anywhere, so each station is checked.
Result<> addToBounds(Box& bounds, const Strand& strand) {
  // No map projection reaches further, and no lane is wider. In metres.
  constexpr double furthest = 1e8, widestLane = 1000;
  for (const Station& station : strand.stations) {
    if (!(glm::length(station.point) < furthest && std::abs(station.point.y) < furthestFromSeaLevel &&
          station.laneWidth < widestLane))
      return failure("its place, its height or its width is impossibly large");
    bounds.add(station.point);
  }
  return {};
}

}  // namespace

void Strand::reverse() {
  std::ranges::reverse(stations);
  std::ranges::reverse(ends);
  for (Station& station : stations) {
    std::ranges::reverse(station.lanes);
    std::ranges::reverse(station.limits);
  }
}

Result<StrandNetwork> traceStrands(const Document& document, MapReport& report) {
  StrandNetwork network;
  std::vector<Strand> strands;
  std::vector<bool> kept(document.roads.size());
  double leftness = 0;
  for (std::size_t index = 0; index < kept.size(); ++index) {
    const Road& road = document.roads[index];
    if (!road.junction.empty()) continue;
    for (Strand& strand : sampleRoad(road, index)) {
      if (const Result<> added = addToBounds(network.bounds, strand); !added)
        return failure("in road " + inQuotes(road.id) + ", " + added.error());
      // A one-way road's rule says little, since it only chooses the side of the reference line.
      constexpr double oneWayShare = 0.001;
      leftness +=
          (road.leftHand ? 1 : -1) * (isOneWay(strand) ? oneWayShare : 1) * static_cast<double>(strand.stations.size());
      strands.push_back(std::move(strand));
      kept[index] = true;
    }
    if (!kept[index] && road.length >= shortestStrand) ++report["Roads with no lane for cars, left out"];
  }
  if (strands.empty()) return failure("it has no road with a lane for cars outside its junctions");
  if (std::max(network.bounds.size().x, network.bounds.size().z) > widestMap)
    return failure("it is over " + formatNumber(widestMap / 1000) + " km across, which is the limit");
  Result<RoadGraph> graph = findMovements(document, kept);
  if (!graph) return failure(graph.error());
  network.graph = std::move(*graph);
  if (network.graph.brokenLinks > 0) report["Links to roads that are not in the file"] = network.graph.brokenLinks;
  pairOneWays(strands, leftness);
  network.leftHand = leftness > 0;
  int nextPort = portOf(kept.size(), Start);
  for (const Strand& strand : joinAtSeams(std::move(strands), network.graph))
    cutIntoRuns(strand, network, nextPort, report);
  return network;
}

}  // namespace grouser::xodr
