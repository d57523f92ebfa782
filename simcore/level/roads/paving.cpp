#include "simcore/level/roads/paving.h"

#include <map>

#include "simcore/level/roads/intersections.h"
#include "simcore/level/roads/tunnels.h"

namespace grouser {
namespace {

/// A raised road that is this far above the terrain is a bridge. Lower, it lies on an embankment.
constexpr double bridgeHeight = 2;
constexpr double deckDepth = 0.6;
constexpr double longestFace = 16;

bool isRaised(const Road& road) {
  return std::ranges::any_of(road.settings->waypoints,
                             [](const Waypoint& waypoint) { return waypoint.position.y > 0; });
}

bool isAloft(const Terrain& terrain, const Vec3& point) {
  return !terrain.covers(point) || point.y - terrain.groundAt(point).y > bridgeHeight;
}

void addTriangle(Paving& paving, const Vec3& a, const Vec3& b, const Vec3& c, bool aloft) {
  const double area = glm::cross(b - a, c - a).y;
  if (std::abs(area) > 1e-3)
    (aloft ? paving.aloft : paving.grounded).push_back(area > 0 ? Face{a, b, c} : Face{a, c, b});
}

/// Simplifies a strip of road: returns the cross-sections that must be kept for its edges to stay within 3 cm of the
/// true ones, and within 5 mm in height.
std::vector<std::size_t> cornersOf(const std::vector<Section>& sections) {
  const auto fits = [&](std::size_t first, std::size_t last) {
    if (levelDistance(sections[first].centre, sections[last].centre) > longestFace) return false;
    for (const double side : {-1, 1}) {
      const auto edge = [&](std::size_t i) { return sections[i].at(side * sections[i].halfWidth); };
      for (std::size_t i = first + 1; i < last; ++i) {
        const Vec3 off = glm::mix(edge(first), edge(last), nearestFraction(edge(first), edge(last), edge(i))) - edge(i);
        if (std::abs(off.y) > 0.005 || glm::length(off) > 0.03) return false;
      }
    }
    return std::abs(sections[first].left.y - sections[last].left.y) * sections[first].halfWidth < 0.02;
  };
  std::vector<std::size_t> corners{0};
  for (std::size_t i = 1; i < sections.size(); ++i) {
    if (i + 1 == sections.size() || !fits(corners.back(), i + 1)) corners.push_back(i);
  }
  return corners;
}

void addBand(Paving& paving, const Section& a, const Section& b, bool aloft) {
  const std::array corners{a.at(a.halfWidth), b.at(b.halfWidth), b.at(-b.halfWidth), a.at(-a.halfWidth)};
  addTriangle(paving, corners[0], corners[1], corners[2], aloft);
  addTriangle(paving, corners[0], corners[2], corners[3], aloft);
  paving.rims.insert(paving.rims.end(), {{corners[0], corners[1], aloft}, {corners[2], corners[3], aloft}});
}

/// The kerb from one arm round to the next on its left.
std::vector<Vec3> kerbBetween(const RoadNetwork& network, const Junction& junction, const Arm& arm, const Arm& next) {
  const DirectedPoint from{arm.mouth.at(arm.mouth.halfWidth), -arm.outward()};
  const DirectedPoint to{next.mouth.at(-next.mouth.halfWidth), next.outward()};
  std::vector<Vec3> points;
  if (junction.isRound()) {
    const Ring ring{junction.centre, junction.ring(network.side).radius + ringVerge};
    appendRingRoute(points, ring, from, arm.mouth.centre, to, next.mouth.centre);
  } else if (std::abs(turnBetween(from.direction, to.direction)) > glm::radians(140.0)) {
    points = {from.point, to.point};
  } else {
    // Round the outside of a bend the kerb keeps beside the lanes, which run straight before they turn.
    appendTurn(points, from, to, turnBetween(from.direction, to.direction) > 0 ? junctionLead : 0);
  }
  std::vector<Section> sections;
  sections.reserve(points.size());
  for (const Vec3& point : points) sections.push_back({junction.onPlane(point)});
  points.clear();
  for (const std::size_t corner : cornersOf(sections)) points.push_back(sections[corner].centre);
  return points;
}

}  // namespace

void addSlab(std::vector<Face>& faces, const std::array<Vec3, 4>& top, const Vec3& drop) {
  const auto addQuad = [&](const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
    faces.insert(faces.end(), {{a, b, c}, {a, c, d}});
  };
  addQuad(top[0], top[1], top[2], top[3]);
  for (int i = 0; i < 4; ++i) addQuad(top[i], top[i] + drop, top[(i + 1) % 4] + drop, top[(i + 1) % 4]);
}

Paving pave(const RoadNetwork& network, const Stretch& stretch, const Terrain& terrain) {
  constexpr double pierSpacing = 14;
  Paving paving;
  const Road& road = network.roads[stretch.road];
  if (!road.settings->surface) return paving;
  paving.material = road.settings->material;
  paving.footway = road.settings->footway;
  const bool raised = isRaised(road);
  const auto aloft = [&](std::size_t i) { return raised && isAloft(terrain, stretch.sections[i].centre); };
  std::vector<std::size_t> corners = cornersOf(stretch.sections);
  for (std::size_t i = 1; raised && i < stretch.sections.size(); ++i) {
    if (aloft(i) != aloft(i - 1)) corners.push_back(aloft(i) ? i : i - 1);
  }
  const auto isDeep = [&](std::size_t i) { return isDeepEnough(terrain, stretch.sections[i].centre); };
  for (std::size_t i = hasTunnel(road) ? 1 : stretch.sections.size(); i < stretch.sections.size(); ++i) {
    if (isDeep(i) != isDeep(i - 1)) corners.push_back(isDeep(i) ? i : i - 1);
  }
  std::ranges::sort(corners);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    paving.rows.push_back(stretch.centre.distanceTo(corners[i]));
    if (i > 0 && corners[i] != corners[i - 1])
      addBand(paving, stretch.sections[corners[i - 1]], stretch.sections[corners[i]],
              aloft(corners[i - 1]) && aloft(corners[i]));
  }
  for (int pier = 0; raised && (pier + 0.5) * pierSpacing < stretch.centre.length(); ++pier) {
    const Section section = stretch.sectionAt((pier + 0.5) * pierSpacing);
    if (isAloft(terrain, section.centre))
      paving.piers.push_back({section.centre, unitOr(flat(section.left), leftward)});
  }
  if (hasTunnel(road)) markCovered(paving, terrain);
  return paving;
}

namespace {

Paving shapeOf(const RoadNetwork& network, const Junction& junction, const Terrain& terrain) {
  Paving paving;
  if (!junction.paved) return paving;
  const bool aloft = isAloft(terrain, junction.centre) && std::ranges::any_of(junction.arms, [&](const Arm& arm) {
                       return isRaised(network.roads[network.stretches[arm.stretch].road]);
                     });
  if (aloft) paving.piers.push_back({junction.centre, leftward});
  for (std::size_t i = 0; (junction.compact || junction.isRound()) && i < junction.arms.size(); ++i) {
    const Arm& arm = junction.arms[i];
    const std::vector<Vec3> kerb = kerbBetween(network, junction, arm, junction.arms[(i + 1) % junction.arms.size()]);
    addTriangle(paving, junction.centre, junction.onPlane(arm.mouth.at(-arm.mouth.halfWidth)), kerb[0], aloft);
    for (std::size_t k = 1; k < kerb.size(); ++k) {
      addTriangle(paving, junction.centre, kerb[k - 1], kerb[k], aloft);
      paving.rims.push_back({kerb[k], kerb[k - 1], aloft});
    }
  }
  // Where two arms part at a sharp angle, the kerb between them may cut across one of them.
  bool isSharp = false;
  for (std::size_t i = 1; i < junction.arms.size(); ++i) {
    for (std::size_t k = 0; k < i; ++k)
      isSharp = isSharp || glm::dot(junction.arms[i].outward(), junction.arms[k].outward()) > 0.6;
  }
  if (junction.compact && !isSharp) return paving;
  const auto addStrip = [&](const Path& path, double halfWidth) {
    std::vector<Section> sections;
    for (std::size_t i = 0; i < path.points().size() && !path.empty(); ++i) {
      const double distance = path.distanceTo(i);
      const Vec3 left = leftOf(unitOr(flat(path.at(distance + 0.5) - path.at(distance - 0.5)), forward));
      sections.push_back(
          {junction.onPlane(path.points()[i]), left + upward * glm::dot(left, junction.slope), 0, halfWidth});
    }
    const std::vector<std::size_t> corners = cornersOf(sections);
    for (std::size_t i = 1; i < corners.size(); ++i)
      addBand(paving, sections[corners[i - 1]], sections[corners[i]], aloft);
  };
  if (junction.isRound()) {
    for (const int connector : junction.connectors) addStrip(network.lanes[connector].path, ringVerge - 0.5);
    return paving;
  }
  for (const Passage& passage : junction.inner) {
    const Road& road = network.roads[passage.road];
    const double from = road.wrapped(passage.from);
    addStrip(road.centre.part(from, from + std::min(passage.to - passage.from, road.centre.length())),
             road.settings->halfWidth());
  }
  for (const Path& corner : junction.corners) addStrip(corner, 2.4);
  return paving;
}

/// Each slab's outer corners lie on the mean of the normals of the two rims that meet there, so that no gap opens.
void addFootways(Paving& paving) {
  constexpr double kerbHeight = 0.12, depth = 1;
  const auto keyOf = [](const Vec3& point) {
    return std::pair(std::llround(point.x * 100), std::llround(point.z * 100));
  };
  const auto outwardOf = [](const Rim& rim) { return leftOf(unitOr(flat(rim.to - rim.from), forward)); };
  std::map<std::pair<long long, long long>, Vec3> normals;
  for (const Rim& rim : paving.rims) {
    for (const Vec3& end : {rim.from, rim.to}) normals.try_emplace(keyOf(end), 0).first->second += outwardOf(rim);
  }
  for (const Rim& rim : paving.rims) {
    if (rim.aloft || rim.isCovered) continue;
    const Vec3 from = rim.from + upward * kerbHeight, to = rim.to + upward * kerbHeight;
    const auto outerOf = [&](const Vec3& end) {
      return end + unitOr(normals.at(keyOf(end)), outwardOf(rim)) * paving.footway;
    };
    addSlab(paving.structure, {from, to, outerOf(to), outerOf(from)}, -upward * depth);
  }
}

}  // namespace

Paving pave(const RoadNetwork& network, const Junction& junction, const Terrain& terrain) {
  Paving paving = shapeOf(network, junction, terrain);
  paving.material = RoadMaterial::Dirt;
  bool isTunnel = false;
  for (const Arm& arm : junction.arms) {
    const Road& road = network.roads[network.stretches[arm.stretch].road];
    paving.material = std::min(paving.material, road.settings->material);
    paving.footway = std::max(paving.footway, road.settings->footway);
    isTunnel = isTunnel || hasTunnel(road);
  }
  if (isTunnel) markCovered(paving, terrain);
  return paving;
}

void addStructure(Paving& paving, const Land& land) {
  constexpr double parapetHeight = 0.8;
  constexpr double ledge = 0.45;
  const Vec3 down = -upward * deckDepth;
  for (const Face& face : paving.aloft) paving.structure.push_back({face[0] + down, face[2] + down, face[1] + down});
  std::erase_if(paving.rims, [&](const Rim& rim) {
    const Vec3 out = leftOf(unitOr(flat(rim.to - rim.from), forward)) * (rim.aloft ? ledge + 0.4 : 0.3);
    const auto isOnRoad = [&](double share) {
      return land.pavement->heightAt(glm::mix(rim.from, rim.to, share) + out, rim.aloft ? 3 : 0.1, 1).has_value();
    };
    const int covered = isOnRoad(0.05) + isOnRoad(0.5) + isOnRoad(0.95);
    return covered >= (rim.aloft ? 1 : 2);
  });
  if (paving.footway > 0) addFootways(paving);
  addTunnel(paving, land);
  for (const Rim& rim : paving.rims) {
    if (!rim.aloft) continue;
    const Vec3 along = unitOr(flat(rim.to - rim.from), forward);
    const Vec3 out = leftOf(along);
    const auto addStrip = [&](double inner, double outer, double height) {
      // Each slab overlaps the next slightly, so that no crack shows on the outside of a bend.
      const Vec3 from = rim.from + upward * height - along * 0.06;
      const Vec3 to = rim.to + upward * height + along * 0.06;
      addSlab(paving.structure, {from + out * inner, to + out * inner, to + out * outer, from + out * outer},
              down - upward * height);
    };
    addStrip(-0.02, ledge, -0.02);
    addStrip(ledge, ledge + 0.25, parapetHeight);
  }
  for (const auto& [top, across] : paving.piers) {
    const Vec3 under = top + down;
    const double height = under.y - land.terrain->groundAt(top).y;
    bool clear = height > 0 && land.terrain->covers(top);
    for (int i = 0; i < 9; ++i)
      clear = clear &&
              !land.pavement->heightAt(under + Vec3(i % 3 - 1, 0, std::floor(i / 3.0) - 1) * 3.0, height + 1, -0.6);
    const Vec3 wide = across * 1.1;
    const Vec3 thick = leftOf(across) * 0.45;
    if (clear)
      addSlab(paving.structure,
              {under - wide - thick, under + wide - thick, under + wide + thick, under - wide + thick},
              -upward * (height + 1));
  }
}

}  // namespace grouser
