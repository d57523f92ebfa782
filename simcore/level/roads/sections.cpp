#include "simcore/level/roads/sections.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace grouser {
namespace {

Vec3 mouthOf(const RoadNetwork& network, const Arm& arm) {
  const std::vector<Vec3>& points = network.stretches[arm.stretch].centre.points();
  return arm.name.toward == RoadEnd::End ? points.front() : points.back();
}

/// A road eases from its own heights onto a junction's plane over this many metres, or more if it is fast.
constexpr double easingLength = 20;

/// Fits a junction's plane to its centre and mouths by weighted least squares. A small ridge term keeps the plane level
/// across roads that are all in line. If a neighbouring junction is too near for the road to blend between the two,
/// points of its plane are fitted as well.
void fitPlane(const RoadNetwork& network, Junction& junction, double centreHeight) {
  Mat3 moments(0);
  Vec3 sums(0);
  moments[0][0] = moments[2][2] = 0.5;
  const auto fitTo = [&](const Vec3& point, double weight) {
    const Vec3 terms(point.x - junction.centre.x, 1, point.z - junction.centre.z);
    moments += glm::outerProduct(terms, terms) * weight;
    sums += terms * (point.y * weight);
  };
  fitTo({junction.centre.x, centreHeight, junction.centre.z}, 1);
  for (const Arm& arm : junction.arms) {
    const Stretch& stretch = network.stretches[arm.stretch];
    const RoadSettings& road = *network.roads[stretch.road].settings;
    junction.paved = junction.paved || road.surface;
    fitTo(mouthOf(network, arm), 1);
    const int beyond = stretch.junctions[arm.name.toward == RoadEnd::End];
    const double length = stretch.centre.length();
    if (beyond < 0 || length > easingLength) continue;
    const Vec3 across = leftOf(stretch.centre.directionAt(length / 2)) * road.halfWidth();
    for (const Vec3& side : {across, -across})
      fitTo(network.junctions[beyond].onPlane(stretch.centre.at(length / 2) + side),
            std::min(std::pow(easingLength / length, 2) - 1, 30.0) / 2);
  }
  const Vec3 fit = glm::inverse(moments) * sums;
  junction.centre.y = fit.y;
  junction.slope = flat(fit);
}

/// Curve widening: the extra lane width at each point, in metres, for the wider path that a long vehicle sweeps in a
/// bend.
std::vector<double> wideningOf(const Stretch& stretch, const RoadSettings& road) {
  // A vehicle whose nose is L ahead of its rear axle sweeps L² / 2R more than its width, and a lane has about half a
  // metre to spare. A bus has L = 8 m, and a lorry 5.3 m. A map's streets have room only for the lorry.
  const auto needed = [](double lever, double curvature, double most) {
    return std::clamp(lever * lever / 2 * curvature - 0.5, 0.0, most);
  };
  // Widening moves the inner lane inward, and a car must still be able to steer it.
  constexpr double tightestLane = 6.8;
  const double lanesInside = (stretch.lanes[0] + stretch.lanes[1] - 1) / 2.0;
  constexpr double taper = 0.06;
  const Path& path = stretch.centre;
  const std::size_t count = path.points().size();
  std::vector<double> extra(count);
  for (std::size_t i = 0; i < count; ++i) {
    const double curvature = std::max(std::abs(path.curvatureAt(path.distanceTo(i))), 1e-6);
    const double room = (1 / curvature - tightestLane) / std::max(lanesInside, 0.1) - road.laneWidth;
    extra[i] = std::max(needed(5.3, curvature, 1.3), road.fromMap ? 0 : std::min(needed(8, curvature, 2.5), room));
  }
  for (int lap = 0; lap < 1 + stretch.loop; ++lap) {
    const auto fall = [&](std::size_t piece) { return taper * (path.distanceTo(piece + 1) - path.distanceTo(piece)); };
    for (std::size_t i = 1; i < count; ++i) extra[i] = std::max(extra[i], extra[i - 1] - fall(i - 1));
    for (std::size_t i = count - 1; i-- > 0;) extra[i] = std::max(extra[i], extra[i + 1] - fall(i));
    if (stretch.loop) extra.front() = extra.back() = std::max(extra.front(), extra.back());
  }
  return extra;
}

/// Where a junction's plane is far above or below the road, ramps the road to it, adding at most 5% grade if there is
/// room.
void meetPlanes(const RoadNetwork& network, Stretch& stretch) {
  constexpr double metresPerMetre = 30;
  Path& path = stretch.centre;
  for (int side = 0; side < 2; ++side) {
    if (stretch.junctions[side] < 0) continue;
    const Vec3 mouth = side == 0 ? path.points().front() : path.points().back();
    const double step = network.junctions[stretch.junctions[side]].onPlane(mouth).y - mouth.y;
    const double reach = std::min(metresPerMetre * std::abs(step), path.length());
    for (std::size_t i = 0; i < path.points().size() && reach > easingLength; ++i) {
      const double distance = side == 0 ? path.distanceTo(i) : path.length() - path.distanceTo(i);
      path.setHeight(i, path.points()[i].y + step * (1 - glm::smoothstep(0.0, reach, distance)));
    }
  }
}

/// Limits the grade of a road imported from a map, where ramps, hillside and junction blending can add up to an
/// impossible slope. The climb is spread over the neighbouring road, and the stretch's ends stay fixed.
void limitGrade(Stretch& stretch) {
  constexpr double steepest = 0.2;
  // The grade may grow by this much for each metre from a junction, so that no kink forms at its mouth.
  constexpr double steepening = 0.02;
  Path& path = stretch.centre;
  const std::vector<Vec3> points = path.points();
  const std::size_t last = points.size() - 1;
  const auto runOf = [&](std::size_t piece) { return levelDistance(points[piece], points[piece + 1]); };
  const auto riseOf = [&](std::size_t piece) { return std::abs(points[piece + 1].y - points[piece].y); };
  bool tooSteep = false;
  for (std::size_t piece = 0; piece < last; ++piece) tooSteep = tooSteep || riseOf(piece) > steepest * runOf(piece);
  if (!tooSteep) return;

  // `climbs` is the cumulative height change allowed up to each point. A stretch too short to join its ends at the
  // limit may use their mean grade instead, with a margin for leaving the junctions gently.
  constexpr double margin = 1.25;
  std::vector<double> climbs(points.size());
  const double meanGrade = std::abs(points[last].y - points[0].y) / path.length();
  for (std::size_t piece = 0; piece < last; ++piece) {
    const double fromEnd = std::min(path.distanceTo(piece), path.length() - path.distanceTo(piece + 1));
    climbs[piece + 1] = climbs[piece] + std::min(riseOf(piece) + steepening * fromEnd * runOf(piece),
                                                 std::max(steepest, margin * meanGrade) * runOf(piece));
  }
  if (climbs[last] < std::abs(points[last].y - points[0].y)) return;
  // Take the mean of the upper and lower envelopes: the nearest profiles above and below the road that obey `climbs`.
  std::vector<double> above(points.size()), below(points.size());
  for (std::size_t i = 0; i <= last; ++i) above[i] = below[i] = points[i].y;
  const auto reach = [&](std::size_t from, std::size_t to) {
    const double climb = std::abs(climbs[to] - climbs[from]);
    above[to] = std::max(above[to], above[from] - climb);
    below[to] = std::min(below[to], below[from] + climb);
  };
  for (std::size_t i = 0; i < last; ++i) reach(i, i + 1);
  for (std::size_t i = last; i > 0; --i) reach(i, i - 1);
  for (std::size_t i = 0; i <= last; ++i) {
    double height = (above[i] + below[i]) / 2;
    for (const std::size_t end : {std::size_t{0}, last}) {
      const double climb = std::abs(climbs[i] - climbs[end]);
      height = std::clamp(height, points[end].y - climb, points[end].y + climb);
    }
    path.setHeight(i, stretch.sections[i].centre.y = height);
  }
}

void shapeStretch(const RoadNetwork& network, Stretch& stretch) {
  const Road& road = network.roads[stretch.road];
  const RoadSettings& settings = *road.settings;
  Path& path = stretch.centre;
  if (settings.surface) meetPlanes(network, stretch);
  const bool isBetween = stretch.junctions[0] >= 0 && stretch.junctions[1] >= 0;
  const double wanted = std::max(easingLength, 1.4 * settings.highestSpeedLimit());
  const double easing = isBetween ? std::min(wanted, path.length()) : wanted;
  const std::vector<double> widening = wideningOf(stretch, settings);
  for (std::size_t i = 0; i < path.points().size(); ++i) {
    const double distance = path.distanceTo(i);
    const auto along = [&](double step) { return road.centre.at(road.wrapped(stretch.from + distance + step)); };
    Section section{path.points()[i], leftOf(unitOr(flat(along(0.7) - along(-0.7)), path.directionAt(distance)))};
    section.laneWidth = settings.laneWidth + widening[i];
    section.halfWidth = section.laneWidth * (stretch.lanes[0] + stretch.lanes[1]) / 2 + RoadSettings::margin;
    for (int side = 0; side < 2 && settings.surface; ++side) {
      if (stretch.junctions[side] < 0) continue;
      const Junction& junction = network.junctions[stretch.junctions[side]];
      const double share = 1 - glm::smoothstep(0.0, easing, side == 0 ? distance : path.length() - distance);
      section.centre.y += share * (junction.onPlane(section.centre).y - path.points()[i].y);
      section.left.y += share * glm::dot(junction.slope, flat(section.left));
    }
    path.setHeight(i, section.centre.y);
    stretch.sections.push_back(section);
  }
  if (settings.fromMap && settings.surface) limitGrade(stretch);
  if (stretch.loop) stretch.sections.back() = stretch.sections.front();
}

void orderArms(const RoadNetwork& network, Junction& junction) {
  for (Arm& arm : junction.arms) {
    const std::vector<Section>& sections = network.stretches[arm.stretch].sections;
    arm.mouth = arm.name.toward == RoadEnd::End ? sections.front() : sections.back();
    if (arm.name.toward == RoadEnd::Start) arm.mouth.left *= -1;
  }
  std::vector<int> order(junction.arms.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {},
                           [&](int arm) { return headingOf(junction.arms[arm].mouth.centre - junction.centre); });
  std::vector<Arm> sorted;
  for (const int index : order) {
    Arm& arm = sorted.emplace_back(std::move(junction.arms[index]));
    for (auto& [other, passages] : std::exchange(arm.reaches, {}))
      arm.reaches[static_cast<int>(std::ranges::find(order, other) - order.begin())] = std::move(passages);
  }
  junction.arms = std::move(sorted);
}

}  // namespace

void shapeSections(RoadNetwork& network) {
  constexpr int rounds = 40;
  std::vector<double> heights;
  heights.reserve(network.junctions.size());
  for (const Junction& junction : network.junctions) heights.push_back(junction.centre.y);
  for (int round = 0; round < rounds; ++round) {
    double moved = 0;
    for (std::size_t i = 0; i < heights.size(); ++i) {
      const double before = network.junctions[i].centre.y;
      fitPlane(network, network.junctions[i], heights[i]);
      moved = std::max(moved, std::abs(network.junctions[i].centre.y - before));
    }
    if (round > 0 && moved < 1e-3) break;
  }
  for (Stretch& stretch : network.stretches) shapeStretch(network, stretch);
  for (Junction& junction : network.junctions) orderArms(network, junction);
}

}  // namespace grouser
