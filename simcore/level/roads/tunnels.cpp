#include "simcore/level/roads/tunnels.h"

#include <map>

namespace grouser {
namespace {

/// How far the walls stand back from the road, which leaves room for the nose of a bus in a bend.
constexpr double wallSetback = 1;

void addWall(std::vector<Face>& faces, const Vec3& a, const Vec3& b, double bottom, double top) {
  faces.insert(faces.end(), {{a + upward * bottom, b + upward * bottom, b + upward * top},
                             {a + upward * bottom, b + upward * top, a + upward * top}});
}

/// A headwall over and beside each edge that a covered face shares with an open one.
void addPortals(Paving& paving) {
  constexpr double wingWidth = 5, parapet = 1.2;
  for (std::size_t i = 0; i < paving.grounded.size(); ++i) {
    // The faces of a stretch are in order, so only those a few places away can be neighbours.
    for (std::size_t k = i < 3 ? 0 : i - 3; paving.isCovered[i] && k < std::min(i + 4, paving.grounded.size()); ++k) {
      std::vector<Vec3> shared;
      for (const Vec3& corner : paving.grounded[i]) {
        if (!paving.isCovered[k] && std::ranges::count(paving.grounded[k], corner) > 0) shared.push_back(corner);
      }
      if (shared.size() != 2) continue;
      const Vec3 out = unitOr(flat(shared[1] - shared[0]), leftward);
      const Vec3 left = shared[0] - out * wallSetback, right = shared[1] + out * wallSetback;
      addWall(paving.lining, left, right, tunnelHeadroom, tunnelHeight + parapet);
      addWall(paving.lining, left - out * wingWidth, left, -1, tunnelHeight + parapet);
      addWall(paving.lining, right, right + out * wingWidth, -1, tunnelHeight + parapet);
    }
  }
}

}  // namespace

bool hasTunnel(const Road& road) {
  return std::ranges::count(road.settings->waypoints, RoadStructure::Tunnel, &Waypoint::structure) > 0;
}

bool isDeepEnough(const Terrain& natural, const Vec3& point) {
  return natural.groundAt(point).y - point.y > tunnelHeight;
}

void markCovered(Paving& paving, const Terrain& natural) {
  // The two triangles of a band must agree, so each is judged with the one that shares its diagonal.
  const bool isInBands = !paving.rows.empty() && paving.grounded.size() % 2 == 0;
  std::vector<bool> covered(paving.grounded.size());
  for (std::size_t i = 0; i < covered.size(); ++i) {
    const Face &face = paving.grounded[i], &twin = paving.grounded[isInBands ? i ^ 1 : i];
    const Vec3 middle = (face[0] + face[1] + face[2] + twin[0] + twin[1] + twin[2]) / 6.0;
    covered[i] = isDeepEnough(natural, middle);
  }
  if (std::ranges::count(covered, true) == 0) return;
  paving.isCovered = covered;
  std::map<std::pair<double, double>, bool> corners;
  for (std::size_t i = 0; i < covered.size(); ++i) {
    for (const Vec3& corner : paving.grounded[i]) corners[{corner.x, corner.z}] |= covered[i];
  }
  for (Rim& rim : paving.rims) rim.isCovered = corners[{rim.from.x, rim.from.z}] && corners[{rim.to.x, rim.to.z}];
}

void addTunnel(Paving& paving, const Land& land) {
  if (paving.isCovered.empty()) return;
  const Vec3 ceiling = upward * tunnelHeadroom;
  for (std::size_t i = 0; i < paving.grounded.size(); ++i) {
    const Face& face = paving.grounded[i];
    if (paving.isCovered[i]) paving.structure.push_back({face[0] + ceiling, face[2] + ceiling, face[1] + ceiling});
  }
  for (const Rim& rim : paving.rims) {
    if (!rim.isCovered) continue;
    const Vec3 along = unitOr(flat(rim.to - rim.from), forward), out = leftOf(along) * wallSetback;
    const Vec3 from = rim.from - along * 0.15, to = rim.to + along * 0.15;
    paving.lining.insert(paving.lining.end(), {{from + ceiling, to + ceiling, to + out + ceiling},
                                               {from + ceiling, to + out + ceiling, from + out + ceiling}});
    // Two bores side by side share one hall, if a wall between them would stand on the other's road.
    if (!land.pavement->heightAt((from + to) / 2.0 + out, 2, 2))
      addWall(paving.lining, from + out, to + out, -0.5, tunnelHeadroom);
  }
  if (!paving.rows.empty()) addPortals(paving);
}

}  // namespace grouser
