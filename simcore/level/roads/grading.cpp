#include "simcore/level/roads/grading.h"

#include <map>
#include <set>

#include "simcore/level/roads/segment.h"
#include "simcore/level/roads/tunnels.h"

namespace grouser {
namespace {

constexpr double bankSlope = 0.35;
/// A small face with a greater slope is a step, and the ground under it is cut level.
constexpr double steepestRoad = 0.4;
/// The bank that is drawn down from a road's edge hides a gap of this many metres.
constexpr double tallestStep = 3;

/// The height that the ground should have under a face of a road, and within `margin` of it.
struct Bed {
  Bed(const Face& face, double margin, bool fill) : corner(face[0]) {
    const Vec3 normal = glm::cross(face[1] - face[0], face[2] - face[0]);
    slope = glm::clamp(flat(normal) / -normal.y, -1.0, 1.0);
    for (const Vec3& each : face) box.add(each);
    // The plane of a short, steep face soon leaves the face's own heights, and would raise a spike or dig a pit. So no
    // fill is higher than the face, and a cut follows the plane down only as far as the cells under the face need.
    const double overshoot = margin * glm::length(slope);
    const bool isStep = glm::length(slope) > steepestRoad && box.size().y < std::max(overshoot, tallestStep);
    lowest = fill ? -infinity : box.low.y - (isStep ? 0 : overshoot);
    highest = fill ? box.high.y : isStep ? box.low.y : infinity;
  }
  double operator()(const Vec3& point) const {
    return std::clamp(corner.y + glm::dot(slope, point - corner), lowest, highest) - roadLift;
  }

  Vec3 corner, slope{0};
  Box box;
  double lowest = 0, highest = 0;
};

/// The covered faces that are next to open ones.
std::vector<Face> portalsOf(const Paving& paving) {
  std::vector<Face> portals;
  const std::vector<bool>& covered = paving.isCovered;
  for (std::size_t i = 0; i < covered.size(); ++i) {
    // A band of road is two faces.
    if (covered[i] && ((i > 1 && !covered[i - 2]) || (i + 2 < covered.size() && !covered[i + 2])))
      portals.push_back(paving.grounded[i]);
  }
  return portals;
}

class Grader {
 public:
  explicit Grader(const Terrain& natural)
      : natural_(natural), layout_(natural.layout()), tiles_(natural.tiles().size()) {}

  /// Raises (`fill`) or lowers the terrain to one road face. After lowering, every corner of each cell that the face
  /// overlaps is under the face's plane, so no terrain shows through. Further out, a bank slopes to the natural ground.
  /// The bank spares the hill that lies behind any of the `portals`, which are the first faces within a tunnel.
  void grade(const Face& face, bool fill, const std::vector<Face>& portals = {}) {
    const double margin = layout_.cellSize * (fill ? 0.7 : std::sqrt(2.0));
    const double sign = fill ? 1 : -1;
    const Bed bed(face, margin, fill);
    const Box& box = bed.box;
    double depth = 0;
    visit(box.grown(margin), [&](int x, int z, const Vec3& point) {
      const double excess = sign * (bed(point) - heightAt(x, z));
      if (excess > depth && distanceTo(face, point) <= margin) depth = excess;
    });
    if (depth < 0.002) return;
    const double verge = std::min(3 + 5 * depth, 30.0);
    visit(box.grown(margin + verge), [&](int x, int z, const Vec3& point) {
      const double excess = sign * (bed(point) - heightAt(x, z));
      const double out = excess > 0.001 ? std::max(distanceTo(face, point) - margin, 0.0) : infinity;
      // The bank steepens without limit toward the verge's edge, so it meets any hillside within it.
      const double fall = out < verge ? bankSlope * out / (1 - out / verge) : infinity;
      const auto isBehind = [&](const Face& portal) {
        return out > 0 && distanceTo(portal, point) < out + margin - 0.01;
      };
      if (excess > fall && std::ranges::none_of(portals, isBehind)) setHeight(x, z, bed(point) - sign * fall);
    });
  }

  /// Lowers the cells under a face of a tunnel, with no bank, and remembers the heights that they had.
  void cutSlot(const Face& face) {
    const double margin = layout_.cellSize * std::sqrt(2.0) + 1;
    const Bed bed(face, margin, false);
    const Box& box = bed.box;
    visit(box.grown(margin), [&](int x, int z, const Vec3& point) {
      if (distanceTo(face, point) > margin) return;
      Slotted& slotted = slots_.try_emplace({x, z}, Slotted{heightAt(x, z)}).first->second;
      slotted.top = std::max(slotted.top, box.high.y + tunnelHeight);
      slotted.isInTheWay |= slotted.height < box.low.y + tunnelHeadroom && distanceTo(face, point) < margin - 1;
      setHeight(x, z, std::min(heightAt(x, z), bed(point)));
    });
  }

  /// The triangles that the slots have changed, as they were. Those that would hang into a tunnel are left out,
  /// except that a cliff over a portal ends on the tube.
  std::vector<Face> lid() const {
    std::set<std::pair<int, int>> cells;
    for (const auto& [at, slotted] : slots_) {
      for (int i = 0; i < 4; ++i) {
        const int x = at.first - i % 2, z = at.second - i / 2;
        if (x >= 0 && z >= 0 && x < layout_.cellsX && z < layout_.cellsZ) cells.emplace(x, z);
      }
    }
    std::vector<Face> faces;
    for (const auto& [cellX, cellZ] : cells) {
      for (const std::array<int, 3>& corners : {std::array{0, 2, 3}, {0, 3, 1}}) {
        Face face;
        bool isClear = true;
        double top = -infinity, lowestOutside = infinity, highest = -infinity;
        for (int i = 0; i < 3; ++i) {
          const int x = cellX + corners[i] % 2, z = cellZ + corners[i] / 2;
          const auto slotted = slots_.find({x, z});
          const double height = slotted == slots_.end() ? heightAt(x, z) : slotted->second.height;
          face[i] = flat(natural_.vertex(x, z)) + upward * height;
          highest = std::max(highest, height);
          if (slotted == slots_.end()) {
            lowestOutside = std::min(lowestOutside, height);
          } else {
            isClear = isClear && !slotted->second.isInTheWay;
            top = std::max(top, slotted->second.top);
          }
        }
        if (!isClear && (highest <= top || lowestOutside <= top)) continue;
        for (Vec3& corner : face) corner.y = isClear ? corner.y : std::max(corner.y, top);
        faces.push_back(face);
      }
    }
    return faces;
  }

  Terrain::Tiles finish(const Terrain* before) const {
    Terrain::Tiles tiles = natural_.tiles();
    for (std::size_t i = 0; i < tiles.size(); ++i) {
      if (!tiles_[i]) continue;
      const bool same = before && i < before->tiles().size() && *before->tiles()[i] == *tiles_[i];
      tiles[i] = same ? before->tiles()[i] : tiles_[i];
    }
    return tiles;
  }

 private:
  struct Slotted {
    double height = 0;
    double top = -infinity;  ///< Of the tube.
    bool isInTheWay = false;
  };

  static double distanceTo(const Face& face, const Vec3& point) {
    double nearest = infinity;
    bool inside = true;
    for (int i = 0; i < 3; ++i) {
      const Vec3 a = flat(face[i] - point);
      const Vec3 b = flat(face[(i + 1) % 3] - point);
      inside = inside && glm::cross(a, b).y >= 0;
      const Vec3 offset = glm::mix(a, b, nearestFraction(a, b, Vec3(0)));
      nearest = std::min(nearest, glm::dot(offset, offset));
    }
    return inside ? 0 : std::sqrt(nearest);
  }

  template <class Visit>
  void visit(const Box& box, Visit&& visitor) const {
    const CellRange cells = natural_.cellsUnder(box);
    for (int z = cells.z0; z <= cells.z1; ++z) {
      for (int x = cells.x0; x <= cells.x1; ++x) visitor(x, z, natural_.vertex(x, z));
    }
  }

  double heightAt(int x, int z) const {
    const int tileX = std::min(x / TerrainTile::cells, layout_.tilesX() - 1);
    const int tileZ = std::min(z / TerrainTile::cells, layout_.tilesZ() - 1);
    const TerrainTile* tile = tiles_[tileZ * layout_.tilesX() + tileX].get();
    return tile ? layout_.origin.y + tile->heights[placeIn(tileX, tileZ, x, z)] : natural_.vertex(x, z).y;
  }

  /// Sets a grid point's height in every tile that holds it, since neighbouring tiles repeat their shared edge.
  void setHeight(int x, int z, double height) {
    for (int tileZ = (z - 1) / TerrainTile::cells; tileZ <= std::min(z / TerrainTile::cells, layout_.tilesZ() - 1);
         ++tileZ) {
      for (int tileX = (x - 1) / TerrainTile::cells; tileX <= std::min(x / TerrainTile::cells, layout_.tilesX() - 1);
           ++tileX) {
        const int index = tileZ * layout_.tilesX() + tileX;
        if (!tiles_[index]) tiles_[index] = std::make_shared<TerrainTile>(*natural_.tiles()[index]);
        tiles_[index]->heights[placeIn(tileX, tileZ, x, z)] = static_cast<float>(height - layout_.origin.y);
      }
    }
  }

  static int placeIn(int tileX, int tileZ, int x, int z) {
    return (z - tileZ * TerrainTile::cells) * TerrainTile::side + x - tileX * TerrainTile::cells;
  }

  const Terrain& natural_;
  const TerrainLayout& layout_;
  std::vector<std::shared_ptr<TerrainTile>> tiles_;  ///< Copies of the changed tiles; null where unchanged.
  std::map<std::pair<int, int>, Slotted> slots_;     ///< By grid point.
};

}  // namespace

std::shared_ptr<const Terrain> gradeTerrain(const std::shared_ptr<const Terrain>& natural,
                                            const std::vector<Paving>& pavings, const Terrain* before,
                                            std::vector<Face>* lid) {
  if (pavings.empty()) return natural;
  Grader grader(*natural);
  const auto visitFaces = [](const Paving& paving, bool covered, const auto& take) {
    for (std::size_t i = 0; i < paving.grounded.size(); ++i) {
      if ((!paving.isCovered.empty() && paving.isCovered[i]) == covered) take(paving.grounded[i]);
    }
  };
  for (const Paving& paving : pavings) {
    visitFaces(paving, false, [&](const Face& face) { grader.grade(face, true); });
  }
  // Cuts come last, so that no embankment buries a lower road.
  for (const Paving& paving : pavings) {
    const std::vector<Face> portals = portalsOf(paving);
    visitFaces(paving, false, [&](const Face& face) { grader.grade(face, false, portals); });
    for (const Face& face : paving.aloft) grader.grade(face, false);
  }
  for (const Paving& paving : pavings) visitFaces(paving, true, [&](const Face& face) { grader.cutSlot(face); });
  if (lid) *lid = grader.lid();
  Terrain::Tiles tiles = grader.finish(before);
  return tiles == natural->tiles() ? natural
                                   : std::make_shared<Terrain>(natural->layout(), std::move(tiles), natural.get());
}

}  // namespace grouser
