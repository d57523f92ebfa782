// Fits roads to a terrain. A road's height is its bed plus its lift. The lift is what it has on flat ground: the ramps
// and layers of its bridges and tunnels. The bed is found here, at samples a few metres apart:
//   1. On the ground it is the terrain, cut and filled to a greatest grade.
//   2. Along bridges and tunnels it is interpolated between their ends.
//   3. A bridge's bed is kept at or above the land and the beds that it crosses, and a tunnel's at or below them, so
//      the lifts still give the headroom.
#include "importers/maps/road_settling.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "importers/maps/street_heights.h"
#include "simcore/level/geometry/spatial_grid.h"
#include "simcore/level/road_settings.h"
#include "simcore/level/roads/curves.h"
#include "simcore/level/roads/segment.h"

namespace grouser {
namespace {

constexpr double steepestBed = 0.12;
constexpr double sampleSpacing = 10;

struct RoadSample {
  Id road;
  Id waypoint;  ///< Set if the sample is at a waypoint.
  Vec3 place;   ///< y is the height above the road's present terrain.
  RoadStructure structure;

  bool isGrounded() const { return structure == RoadStructure::Ground; }
};

std::vector<RoadSample> sampleRoads(const Level& level, const std::vector<Id>& roads) {
  std::vector<RoadSample> samples;
  for (const Id road : roads) {
    const CentreLine line = traceRoad(level, road);
    const RoadSettings& settings = *level.entity(road)->get<RoadSettings>();
    const std::size_t count = line.waypoints.size();
    for (std::size_t i = 0; i < count && settings.surface; ++i) {
      const Waypoint &from = settings.waypoints[i], &to = settings.waypoints[(i + 1) % count];
      const double span = (i + 1 < count ? line.waypoints[i + 1] : line.path.length()) - line.waypoints[i];
      const int steps = std::max(1, static_cast<int>(span / sampleSpacing));
      const bool onStructure = from.structure != RoadStructure::Ground && to.structure != RoadStructure::Ground;
      for (int k = 0; k < steps; ++k) {
        const double share = static_cast<double>(k) / steps;
        samples.push_back({road, k == 0 ? from.id : Id(),
                           flat(line.path.at(line.waypoints[i] + share * span)) +
                               upward * glm::mix(from.position.y, to.position.y, share),
                           k == 0 || onStructure ? from.structure : RoadStructure::Ground});
      }
    }
  }
  return samples;
}

class BedFinder {
 public:
  BedFinder(const std::vector<RoadSample>& samples, const Terrain* before)
      : samples_(samples), climbs_(samples.size()), joints_(samples.size()), all_(samples.size()) {
    // Roads that are further apart in height than this pass over each other.
    constexpr double sameLevel = 2.5;
    std::iota(all_.begin(), all_.end(), 0);
    const auto heightOf = [&](int i) {
      return samples[i].place.y + (before ? before->groundAt(samples[i].place).y : 0);
    };
    SpatialGrid<int> grid(2 * sampleSpacing);
    for (const int i : all_) {
      grid.visitNear(samples[i].place, 2 * sampleSpacing, [&](int other) {
        const double apart = levelDistance(samples[i].place, samples[other].place);
        if (apart > 2 * sampleSpacing) return;
        const double above = heightOf(i) - heightOf(other);
        const bool follows = other == i - 1 && samples[other].road == samples[i].road;
        const bool grounded = samples[i].isGrounded() && samples[other].isGrounded();
        if (!grounded && !follows && std::abs(above) > sameLevel)
          return void(crossings_.push_back(above > 0 ? Clearance{i, other} : Clearance{other, i}));
        // Link all nearby samples, so that roads that meet or cross rise together.
        climbs_[i].push_back({other, steepestBed * apart});
        climbs_[other].push_back({i, steepestBed * apart});
        // Where roads meet, each has a sample within this many metres of the other's.
        constexpr double touching = 1;
        if (grounded || (!follows && apart > touching)) return;
        joints_[i].push_back({other, apart});
        joints_[other].push_back({i, apart});
      });
      grid.insert(samples[i].place, i);
    }
  }

  std::vector<double> bedsOn(const Terrain& terrain) const {
    std::vector<double> land;
    for (const RoadSample& sample : samples_) land.push_back(terrain.groundAt(sample.place).y);
    std::vector<double> beds = graded(land, true);
    interpolateStructures(beds, land);
    for (const int i : all_) {
      if (samples_[i].structure == RoadStructure::Bridge) beds[i] = std::max(beds[i], land[i]);
      if (samples_[i].structure == RoadStructure::Tunnel) beds[i] = std::min(beds[i], land[i]);
    }
    return graded(beds, false);
  }

 private:
  /// Limits the grade: returns the mean of the upper and lower envelopes of `heights` whose slope is at most
  /// steepestBed. With `groundOnly`, the land under bridges and over tunnels is ignored. Without it, roads that cross
  /// keep their vertical order.
  std::vector<double> graded(const std::vector<double>& heights, bool groundOnly) const {
    std::vector<double> above = heights, below = heights;
    std::vector<int> seeds;
    for (const int i : all_) {
      if (!groundOnly || samples_[i].isGrounded()) {
        seeds.push_back(i);
      } else {
        above[i] = -infinity;
        below[i] = infinity;
      }
    }
    StreetLinks lifting = climbs_, sinking = climbs_;
    for (std::size_t i = 0; !groundOnly && i < crossings_.size(); ++i) {
      const auto [upper, lower] = crossings_[i];
      const double slack = steepestBed * levelDistance(samples_[upper].place, samples_[lower].place);
      lifting[lower].push_back({upper, slack});
      sinking[upper].push_back({lower, slack});
    }
    spread(above, lifting, seeds, 1);
    spread(below, sinking, seeds, -1);
    for (const int i : all_) above[i] = std::isfinite(above[i]) ? (above[i] + below[i]) / 2 : heights[i];
    return above;
  }

  /// Sets each bridge or tunnel sample to the inverse-distance weighted mean of its neighbours (Laplace's equation on
  /// the graph). That gives a straight line between two ends, and also handles a tunnel that forks. Solved by sparse
  /// Gaussian elimination, which has little fill-in along a road.
  void interpolateStructures(std::vector<double>& beds, const std::vector<double>& land) const {
    constexpr double nearest = 0.1;
    std::vector<std::map<int, double>> weights(samples_.size());
    for (const int i : all_) {
      for (const auto& [other, apart] : joints_[i]) weights[i][other] = 1 / std::max(apart, nearest);
    }
    const auto totalOf = [&](int i) {
      return std::accumulate(weights[i].begin(), weights[i].end(), 0.0,
                             [](double sum, const auto& link) { return sum + link.second; });
    };
    for (const int i : all_) {
      if (samples_[i].isGrounded()) continue;
      const double total = totalOf(i);
      for (const auto& [a, toA] : weights[i]) {
        if (samples_[a].isGrounded()) continue;
        weights[a].erase(i);
        for (const auto& [b, toB] : weights[i]) {
          if (a != b) weights[a][b] += toA * toB / total;
        }
      }
    }
    for (int i = static_cast<int>(samples_.size()) - 1; i >= 0; --i) {
      if (samples_[i].isGrounded()) continue;
      const double total = totalOf(i);
      // A bridge or a tunnel that meets no road on the ground is held by the land at its last sample.
      beds[i] = weights[i].empty() ? land[i] : 0;
      for (const auto& [other, weight] : weights[i]) beds[i] += beds[other] * weight / total;
    }
  }

  const std::vector<RoadSample>& samples_;
  StreetLinks climbs_;
  StreetLinks joints_;  ///< Links along bridges and tunnels and at their ends. Lengths are horizontal distances.
  std::vector<Clearance> crossings_;
  std::vector<int> all_;
};

}  // namespace

void settleRoads(EditBuilder& edit, const Level& level, const std::vector<Id>& roads, const Terrain& terrain,
                 const Terrain* before) {
  constexpr double leastShift = 0.05;
  const std::vector<RoadSample> samples = sampleRoads(level, roads);
  const BedFinder finder(samples, before);
  const std::vector<double> beds = finder.bedsOn(terrain);
  const std::vector<double> oldBeds = before ? finder.bedsOn(*before) : std::vector<double>();
  for (std::size_t first = 0, i = 0; first < samples.size(); first = i) {
    const Id road = samples[first].road;
    // An imported road's heights include its cuttings and embankments on the old terrain, which must be subtracted.
    const bool wasSettled = before && level.entity(road)->get<RoadSettings>()->fromMap;
    std::vector<Waypoint> waypoints;
    bool changed = false;
    for (; i < samples.size() && samples[i].road == road; ++i) {
      const Vec3& place = samples[i].place;
      const double shift =
          beds[i] - terrain.groundAt(place).y - (wasSettled ? oldBeds[i] - before->groundAt(place).y : 0);
      changed = changed || std::abs(shift) > leastShift;
      waypoints.push_back(
          {{}, samples[i].waypoint, waypointPosition(level, road, place, place.y + shift), samples[i].structure});
    }
    const bool follows =
        std::ranges::all_of(waypoints, [](const Waypoint& waypoint) { return waypoint.position.y == 0; });
    if (changed || (!follows && terrain.bounds().size().y > 0))
      edit.editEntity(road, [&](Entity& entity) { entity.edit<RoadSettings>().waypoints = waypoints; });
  }
}

}  // namespace grouser
