#include "importers/rigging/wheels.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include "simcore/level/geometry/pieces.h"

namespace grouser {

namespace {

/// The bounds of one side's road wheels, from their bottoms to their hubs, with X measured outward from the middle.
Box rowOf(const Survey& survey, Side side) {
  Box row;
  for (const WheelStation& station : survey.stations) {
    if (!station.road || station.side() != side) continue;
    row.add(Vec3(station.inner(), station.bottom(), station.disc.hub.z));
    row.add(Vec3(station.outer(), station.disc.hub.y, station.disc.hub.z));
  }
  return row;
}

bool isBeyond(const WheelStation& station, const Box& row, double direction) {
  return direction * (station.disc.hub.z - row.centre().z) > row.size().z / 2 + station.disc.radius / 2;
}

/// The largest wheel beyond one end of the row.
const WheelStation* endWheel(const std::vector<WheelStation>& near, const Box& row, double direction, double radius) {
  const auto found = std::ranges::find_if(near, [&](const WheelStation& station) {
    return isBeyond(station, row, direction) && station.disc.radius > 0.4 * radius;
  });
  return found == near.end() ? nullptr : &*found;
}

Vec3 centroidOf(const MeshIsland& island) {
  Vec3 sum(0);
  for (const Vec3& point : island.points) sum += point;
  return sum / static_cast<double>(island.points.size());
}

/// The unclaimed islands that lie roughly within a wheel station's circle and width.
std::vector<int> islandsWithin(const Survey& survey, const std::vector<int>& free, const WheelStation& station) {
  const double radius = station.disc.radius;
  const double sign = signOf(station.side());
  const double inner =
      station.inner() < 0 ? -radius : std::max(station.inner() - std::max(0.8 * radius, station.disc.width), 0.0);
  Box room{station.disc.hub - 1.3 * radius, station.disc.hub + 1.3 * radius};
  const double outer = station.outer() + std::max(radius, station.disc.width);
  room.low.x = std::min(sign * inner, sign * outer);
  room.high.x = std::max(sign * inner, sign * outer);
  std::vector<int> within;
  for (const int island : free) {
    if (!room.holds(survey.islands[island].box)) continue;
    const auto isInside = [&](const Vec3& point) { return station.reach(point) < 1.3 * radius; };
    if (std::ranges::all_of(survey.islands[island].points, isInside)) within.push_back(island);
  }
  return within;
}

/// Whether within[index] is centred on the hub, or is one of a symmetric set such as bolts, spokes or teeth: islands of
/// equal area, equally far from the hub, whose centroid is near the wheel's axis.
bool isBalanced(const Survey& survey, const WheelStation& station, const std::vector<int>& within,
                const std::vector<Vec3>& centres, std::size_t index) {
  const double radius = station.disc.radius;
  const double reach = station.reach(centres[index]);
  if (reach < 0.08 * radius) return true;
  Vec3 sum(0);
  double count = 0;
  for (std::size_t i = 0; i < within.size(); ++i) {
    if (!isNear(survey.islands[within[i]].area, survey.islands[within[index]].area, 0.05) ||
        std::abs(glm::distance(centres[i], station.disc.hub) - glm::distance(centres[index], station.disc.hub)) >
            0.06 * radius)
      continue;
    sum += centres[i];
    ++count;
  }
  return station.reach(sum / count) < 0.4 * reach;
}

/// If a wheel has a node of its own, gives back to the hull the axle stubs and mountings that are in the hull's node.
void returnHullParts(Survey& survey) {
  std::vector<bool> isMostlyWheel;
  std::vector<bool> hasOwnNode(survey.stations.size());
  for (const std::vector<int>& group : survey.ofNode) {
    double area = 0;
    for (const int island : group) area += survey.roles[island].isWheel() ? survey.islands[island].area : 0;
    isMostlyWheel.push_back(area > 0.5 * survey.areaOf(group));
  }
  for (std::size_t i = 0; i < hasOwnNode.size(); ++i) {
    const std::vector<int>& discs = survey.stations[i].islands;
    hasOwnNode[i] = !discs.empty() && isMostlyWheel[survey.islands[discs[0]].node] &&
                    !survey.model.nodes[survey.islands[discs[0]].node].isMade;
  }
  for (std::size_t island = 0; island < survey.roles.size(); ++island) {
    NodeRole& role = survey.roles[island];
    if (!role.isWheel() || !hasOwnNode[role.index] || isMostlyWheel[survey.islands[island].node]) continue;
    // Leave outboard parts with the wheel: a rim or a hub cap may be in the body's node only to share its paint.
    const WheelStation& station = survey.stations[role.index];
    if (std::abs(survey.islands[island].box.centre().x) < std::abs(station.disc.hub.x) - 0.1 * station.disc.width)
      role = {Role::Hull};
  }
}

}  // namespace

void chooseUpperWheels(Survey& survey) {
  std::vector<WheelStation> kept;
  const double radius = survey.radius;
  for (const Side side : bothSides) {
    const Box row = rowOf(survey, side);
    std::vector<WheelStation> near;
    for (const WheelStation& station : survey.stations) {
      if (station.side() != side) continue;
      const bool inLine = station.outer() > row.low.x - 0.1 * radius && station.inner() < row.high.x + 0.1 * radius;
      const bool fits = station.disc.radius > 0.18 * radius && station.bottom() > -0.3 * radius &&
                        station.disc.hub.y < std::max(5 * radius, 0.3 * row.size().z) &&
                        std::abs(station.disc.hub.z) < 0.5 * row.size().z + std::max(6 * radius, 0.35 * row.size().z);
      if (station.road) kept.push_back(station);
      if (!station.road && inLine && fits) near.push_back(station);
    }
    const std::array ends{endWheel(near, row, 1, radius), endWheel(near, row, -1, radius)};
    const auto topOf = [](const WheelStation* end, const Vec2& otherwise) {
      return end ? Vec2(end->disc.hub.z, end->disc.hub.y + end->disc.radius) : otherwise;
    };
    const Vec2 front = topOf(ends[0], {row.high.z, 2 * radius});
    const Vec2 rear = topOf(ends[1], {row.low.z, 2 * radius});
    for (const WheelStation& station : near) {
      const Vec2 top = topOf(&station, {});
      const double above = top.y - glm::mix(rear.y, front.y, (top.x - rear.x) / (front.x - rear.x));
      const bool isRoller = top.x > rear.x && top.x < front.x && top.y > 2 * radius && above > -0.7 * radius &&
                            above < (station.disc.radius > 0.7 * radius ? 3 : 1.2) * radius;
      if (isRoller || &station == ends[0] || &station == ends[1]) kept.push_back(station);
    }
  }
  survey.stations = std::move(kept);
}

bool hasRaisedEnds(const Survey& survey) {
  const Box row = rowOf(survey, Side::Left);
  const auto count = std::ranges::count(survey.stations, true, &WheelStation::road);
  const auto hasEnd = [&](double direction) {
    return std::ranges::any_of(survey.stations, [&](const WheelStation& station) {
      return !station.road && station.disc.radius > 0.55 * survey.radius && isBeyond(station, row, direction);
    });
  };
  // One raised end is enough for a long row, since on some light tanks the idler trails on the ground.
  return count >= 8 ? hasEnd(1) || hasEnd(-1) : count >= 6 && hasEnd(1) && hasEnd(-1);
}

void claimWheelParts(Survey& survey) {
  const auto roleOf = [&](int index) {
    return NodeRole{survey.stations[index].road ? Role::RoadWheel : Role::UpperWheel, index};
  };
  for (int index = 0; index < std::ssize(survey.stations); ++index) {
    const WheelStation& station = survey.stations[index];
    for (const int island : station.islands) {
      const Box& box = survey.islands[island].box;
      const bool oneSided = std::min(-box.low.x, box.high.x) < 0.1 * station.disc.radius || station.inner() < 0;
      if (oneSided && box.size().z < 2.5 * station.disc.radius && survey.isFree(island))
        survey.roles[island] = roleOf(index);
    }
    survey.gear.add(station.bounds());
  }
  const std::vector<int> free = survey.withRole(Role::Hull);
  // Among interleaved wheels, a part goes to the nearest hub.
  std::vector<double> reaches(survey.islands.size(), infinity);
  for (int index = 0; index < std::ssize(survey.stations); ++index) {
    const WheelStation& station = survey.stations[index];
    // The left half of a central wheel has all its parts.
    if (station.disc.roundness == 0 || (station.inner() < 0 && station.side() == Side::Right)) continue;
    const std::vector<int> within = islandsWithin(survey, free, station);
    std::vector<Vec3> centres;
    centres.reserve(within.size());
    for (const int island : within) centres.push_back(centroidOf(survey.islands[island]));
    for (std::size_t i = 0; i < within.size(); ++i) {
      if (station.reach(centres[i]) >= reaches[within[i]] || !isBalanced(survey, station, within, centres, i)) continue;
      reaches[within[i]] = station.reach(centres[i]);
      survey.roles[within[i]] = roleOf(index);
    }
    // A valve or a badge is not symmetric about the hub, but turns with the wheel if the rest of its node does.
    for (const int island : within) {
      const std::vector<int>& fellows = survey.ofNode[survey.islands[island].node];
      const auto turns = [&](int other) { return survey.roles[other] == roleOf(index); };
      const auto fits = [&](int other) {
        return survey.roles[other].isWheel() || std::ranges::binary_search(within, other);
      };
      if (survey.isFree(island) && std::ranges::all_of(fellows, fits) && std::ranges::any_of(fellows, turns))
        survey.roles[island] = roleOf(index);
    }
  }
  returnHullParts(survey);
}

void cutFusedWheels(const Survey& survey, Rig& rig) {
  const Mat4 toModel = glm::inverse(survey.fromModel);
  for (const WheelStation& station : survey.stations) {
    const auto isLarger = [&](int island) {
      return glm::length(survey.islands[island].box.size()) > 3 * station.disc.radius + station.disc.width;
    };
    const auto host = std::ranges::find_if(station.islands, isLarger);
    if (!station.fused || host == station.islands.end()) continue;
    const double radius = station.disc.radius;
    // Extend the cut outward to include a hub cap.
    const Vec3 centre = station.disc.hub + leftward * (signOf(station.side()) * 0.25 * radius);
    const Vec3 half(station.disc.width / 2 + 0.26 * radius, radius, radius);
    RigPiece cut =
        pieceAround(rig, "wheel", survey.pathOf(*host), Box{centre - half, centre + half}.transformed(toModel), 0.006);
    cut.cut = true;
    cut.radius = 1.02 * radius;
    rig.pieces.push_back(std::move(cut));
  }
}

}  // namespace grouser
