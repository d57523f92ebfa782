#include "simcore/sim/physics/ground_probe.h"

#include "simcore/core/compiler.h"
#include "simcore/vehicle/ground_cutter.h"

namespace grouser {
namespace {

/// Bullet tests a hull against a mesh that comes this near, in metres.
constexpr double hullMargin = 0.3;

Box ownReach(const Body& vehicle) {
  constexpr double contactMargin = 0.08;
  Box box = sweptByWheels(*vehicle.gear(), ownVelocity(vehicle));
  box.add(vehicle.localBounds().grown(contactMargin));
  return box;
}

struct Scratch {
  GroundCutter cutter;
  std::vector<int> sides;      ///< Per grid point: the `sidesOf` bits for the current pair of wheel rows.
  std::vector<int> materials;  ///< Per grid point.
  std::vector<int> crossed;    ///< Crossed triangles, each as twice its cell's first point, plus its half of the cell.
};

/// One vehicle's probe, in its local frame. Each row of wheels lies in a plane of constant x; the triangles that cross
/// that plane go to the GroundCutter, which cuts them into the row's profile.
class GroundProbe {
 public:
  GroundProbe(const Ground& ground, Body& vehicle, Scratch& scratch)
      : ground_(ground),
        terrain_(*ground.land.terrain),
        vehicle_(vehicle),
        layout_(vehicle.gear()->layout()),
        axes_(vehicle.axes()),
        centre_(vehicle.centreOfMass()),
        scratch_(scratch),
        cutter_(scratch.cutter),
        velocity_(ownVelocity(vehicle)),
        local_(sweptByWheels(*vehicle.gear(), velocity_)) {}

  bool run(std::span<Body* const> nearby) {
    cutter_.reset(layout_, local_);
    vehicle_.clearOfTerrain = true;
    if (vehicle_.filter().meets(ground_.filter)) {
      const Box around = vehicle_.motion().around(local_);
      const CellRange cells = terrain_.cellsUnder(around);
      const bool isWithin = terrain_.covers(around.low) && terrain_.covers(around.high);
      const std::optional<TerrainSample> level = isWithin ? terrain_.levelOver(cells) : std::nullopt;
      const float highest = level ? crossLevel(*level, around) : crossTerrain(cells);
      if (around.touches(ground_.land.pavement->bounds())) crossPavement(around);
      cutter_.cut();
      vehicle_.clearOfTerrain = axes_[1].y > 0.5 && isHullAbove(highest);
    }
    bool touches = !vehicle_.clearOfTerrain;
    for (Body* body : nearby) touches |= crossBody(*body);
    if (!nearby.empty()) cutter_.cut();
    vehicle_.nearMeshes.erase(vehicle_.nearMeshes.begin() + cachesUsed_, vehicle_.nearMeshes.end());
    vehicle_.gear()->touchGround(cutter_.profiles(), velocity_);
    return touches;
  }

 private:
  /// Which of two planes a point is to the left of, as two bits.
  static int sidesOf(float x, const Vec2f& planes) { return (x > planes[0]) + 2 * (x > planes[1]); }
  /// The x of the planes of wheel rows `row` and `row + 1`. An odd last row is paired with a plane that nothing
  /// crosses.
  Vec2f planesFrom(std::size_t row) const {
    return {layout_.rows[row].x,
            row + 1 < layout_.rows.size() ? layout_.rows[row + 1].x : std::numeric_limits<float>::max()};
  }

  /// Takes the grid's points into the vehicle's axes, and finds their sides for the first two rows. Returns the height
  /// of the highest point under the hull.
  float sampleGrid(const CellRange& cells) {
    const TerrainLayout& layout = terrain_.layout();
    const Vec3 corner = layout.origin - centre_ + Vec3(cells.x0, 0, cells.z0) * layout.cellSize;
    const Mat3f toOwn(glm::transpose(axes_));
    const Vec3f alongX = toOwn[0] * static_cast<float>(layout.cellSize);
    const Vec3f alongZ = toOwn[2] * static_cast<float>(layout.cellSize);
    const Vec2f low(layout_.rowSpread.x, local_.low.z);
    const Vec2f high(layout_.rowSpread.y, local_.high.z);
    const Vec2f planes = planesFrom(0);
    float highest = -std::numeric_limits<float>::max();
    Vec3f* grid = cutter_.points.data();
    int* sides = scratch_.sides.data();
    int* materials = scratch_.materials.data();
    Vec3f row = toOwn * Vec3f(flat(corner));
    for (int z = cells.z0; z <= cells.z1; ++z, row += alongZ) {
      Vec3f level = row;
      for (int x = cells.x0; x <= cells.x1;) {
        const std::uint8_t* material = &terrain_.material(x, z);
        for (const float height : terrain_.storedHeights(x, cells.x1, z)) {
          *materials++ = *material++;
          const Vec3f point = *grid++ = level + toOwn[1] * static_cast<float>(height + corner.y);
          *sides++ = sidesOf(point.x, planes);
          const float within = min(point.x - low.x, high.x - point.x, point.z - low.y, high.y - point.z);
          highest = max(highest, min(point.y, within * 1e30F));
          level += alongX;
          ++x;
        }
      }
    }
    return highest;
  }

  /// Level ground is one triangle, which holds all of a box. It has no bump between the rows.
  float crossLevel(const TerrainSample& level, const Box& around) {
    const auto local = [&](double x, double z) { return Vec3f((Vec3(x, level.height, z) - centre_) * axes_); };
    const Box wider = around.grown(1);
    const Vec3 beyond = wider.high + wider.size();
    cutter_.addTriangle({local(wider.low.x, wider.low.z), local(wider.low.x, beyond.z), local(beyond.x, wider.low.z)},
                        true, ground_.surfaces[level.material], nullptr);
    return -std::numeric_limits<float>::max();
  }

  /// Gathers the terrain's triangles that the rows cross. Returns what `sampleGrid` does.
  float crossTerrain(const CellRange& cells) {
    const std::size_t points = (cells.x1 - cells.x0 + 1) * (cells.z1 - cells.z0 + 1);
    cutter_.points.resize(points);
    if (scratch_.sides.size() < points) {
      constexpr std::size_t usualPoints = 256;
      scratch_.sides.resize(std::max(2 * points, usualPoints));
      scratch_.materials.resize(scratch_.sides.size());
      scratch_.crossed.resize(4 * scratch_.sides.size());
    }
    const float highest = sampleGrid(cells);
    for (std::size_t row = 0; row < layout_.rows.size(); row += 2) {
      for (std::size_t i = 0; row > 0 && i < points; ++i)
        scratch_.sides[i] = sidesOf(cutter_.points[i].x, planesFrom(row));
      crossGrid(cells, row);
    }
    return highest;
  }

  /// Lists the triangles that cross `firstRow` and the row after it. A triangle crosses a plane if its corners' bits
  /// differ. Each is written, and the list advanced only if it crosses, because a branch here would often be
  /// mispredicted.
  void crossGrid(const CellRange& cells, std::size_t firstRow) {
    const int columns = cells.x1 - cells.x0 + 1;
    const int rows = cells.z1 - cells.z0 + 1;
    const int* sides = scratch_.sides.data();
    const std::array starts{scratch_.crossed.data(), scratch_.crossed.data() + 2 * cutter_.points.size()};
    int* left = starts[0];
    int* right = starts[1];
    // One loop is mispredicted less than two. The last point of a row starts no cell.
    for (int at = 0, x = 1; at + columns + 1 < rows * columns; ++at, x = x == columns ? 1 : x + 1) {
      const auto list = [&](int isSecond, int third) {
        const int crossed = ((sides[at] ^ sides[at + columns + 1]) | (sides[at] ^ sides[third])) * (x < columns);
        *left = *right = 2 * at + isSecond;
        left += crossed & 1;
        right += crossed >> 1;
      };
      list(0, at + 1);
      list(1, at + columns);
    }
    for (int side = 0; side < 2 && firstRow + side < layout_.rows.size(); ++side) {
      const float x = layout_.rows[firstRow + side].x;
      std::vector<Crossing>& crossings = cutter_.crossings[firstRow + side];
      for (const int triangle : std::span(starts[side], side == 0 ? left : right)) {
        const int at = triangle >> 1;
        const int isSecond = triangle & 1;
        Crossing& crossing = crossings.emplace_back();
        crossing.corners = {at, at + columns + 1 - isSecond, at + 1 + isSecond * columns};
        crossing.x = x;
        crossing.surface = ground_.surfaces[scratch_.materials[at + 1 + isSecond * (columns - 1)]];
        crossing.isTerrain = true;
      }
    }
  }

  void crossPavement(const Box& around) {
    const std::shared_ptr<const Pavement>& pavement = ground_.land.pavement;
    if (vehicle_.nearPavement.source != pavement) vehicle_.nearPavement.reset(pavement);
    const auto search = [&](const Box& box, const auto& take) {
      pavement->visit(box, [&](const Face& face, int) { take(face); });
    };
    FaceCache& cache = vehicle_.nearPavement;
    cache.cover(around, search);
    const Mat3f toOwn(glm::transpose(axes_));
    const Vec3f middle = (cache.within.centre() - centre_) * axes_;
    const Surface surface = ground_.roadSurfaceAt(centre_);
    cache.visit(around, [&](const FaceCache::NearFace& face) {
      cutter_.addTriangle({middle + toOwn * face[0], middle + toOwn * face[1], middle + toOwn * face[2]}, true, surface,
                          nullptr);
    });
  }

  /// Whether the ground stays below the belly through the next step, so that Bullet can skip the hull-terrain test.
  bool isHullAbove(float highest) const {
    for (const GroundProfile& profile : cutter_.profiles()) {
      for (const GroundEdge& edge : profile.edges()) {
        if (edge.outward.y <= 0) return false;
        highest = max(highest, edge.a.y + max((max(edge.a.x, profile.low.x) - edge.a.x) * edge.slope,
                                              (min(edge.b.x, profile.high.x) - edge.a.x) * edge.slope));
      }
    }
    // Also sample the terrain under the nose and tail, which overhang the wheels' profiles.
    const Vec3& centreOfMass = layout_.spec.centreOfMass;
    for (const double z : {layout_.hull.low.z, layout_.hull.high.z}) {
      const Vec3 end = centre_ + axes_ * Vec3(-centreOfMass.x, -centreOfMass.y, z);
      highest = std::max(highest, static_cast<float>(glm::dot(terrain_.groundAt(end) - centre_, axes_[1])));
    }
    const double sinking = std::max(0.0, layout_.reach.low.y - local_.low.y);
    if (const std::optional<Vec3>& muzzle = vehicle_.muzzle()) {
      const Vec3 tip = centre_ + axes_ * *muzzle;
      if (tip.y - terrain_.groundAt(tip).y < layout_.spec.belly + sinking) return false;
    }
    return highest + sinking + centreOfMass.y < 0.9 * layout_.spec.belly;
  }

  /// Adds a body's triangles to the cutter. Returns whether the hull may touch that body.
  bool crossBody(Body& body) {
    const CollisionShape& shape = *body.setup().shape;
    Mat4 fromBody(glm::transpose(axes_) * body.axes());
    fromBody[3] = glm::dvec4((body.centreOfMass() - centre_) * axes_, 1);
    // A mesh may be wound either way, so each face is turned toward the vehicle.
    const Vec3f middleOfHull = layout_.hull.centre();
    const auto take = [&](const Face& face) {
      std::array<Vec3f, 3> corners;
      auto& [p, q, r] = corners;
      for (int i = 0; i < 3; ++i) corners[i] = transformPoint(fromBody, face[i]);
      if (shape.isMesh() && glm::dot(glm::cross(q - p, r - p), p - middleOfHull) > 0) std::swap(q, r);
      cutter_.addTriangle(corners, false, body.setup().surface, body.moves() || body.isKinematic() ? &body : nullptr);
    };
    if (!shape.isMesh()) {
      shape.visitFaces({}, std::cref(take));
      return true;
    }

    FaceCache& cache = cacheFor(body);
    const Mat4 toBody = glm::inverse(fromBody);
    const Box hull = vehicle_.localBounds().grown(hullMargin);
    Box all = local_.transformed(toBody);
    all.add(hull.transformed(toBody));
    cache.isClear = true;
    cache.cover(all, [&](const Box& box, const auto& keep) { shape.visitFaces(box, std::cref(keep)); });
    const Vec3 middle = cache.within.centre();
    cache.visit(all, [&](const FaceCache::NearFace& nearby) {
      const Face face{middle + Vec3(nearby[0]), middle + Vec3(nearby[1]), middle + Vec3(nearby[2])};
      Box seen;
      for (const Vec3& corner : face) seen.add(transformPoint(fromBody, corner));
      cache.isClear = cache.isClear && !seen.touches(hull);
      if (seen.touches(local_.grown(0.5))) take(face);
    });
    return !cache.isClear;
  }

  FaceCache& cacheFor(const Body& body) {
    auto& caches = vehicle_.nearMeshes;
    auto found = std::ranges::find(caches.begin() + cachesUsed_, caches.end(), body.setup().id,
                                   &std::pair<Id, FaceCache>::first);
    if (found == caches.end()) found = caches.insert(found, {body.setup().id, {}});
    std::iter_swap(found, caches.begin() + cachesUsed_);
    FaceCache& cache = caches[cachesUsed_++].second;
    if (cache.source != body.setup().shape) cache.reset(body.setup().shape);
    return cache;
  }

  const Ground& ground_;
  const Terrain& terrain_;
  Body& vehicle_;
  const GearLayout& layout_;
  const Mat3& axes_;
  const Vec3& centre_;
  Scratch& scratch_;
  GroundCutter& cutter_;
  Velocity velocity_;
  Box local_;
  std::ptrdiff_t cachesUsed_ = 0;
};

}  // namespace

GROUSER_HOT Box reachOf(const Body& vehicle) { return vehicle.motion().around(ownReach(vehicle)); }

// Separating-axis test of two oriented boxes, on the six face normals only. Omitting the nine edge-edge axes can report
// a false overlap, but never misses a real one.
GROUSER_HOT bool isWithinReach(const Body& vehicle, const Body& other) {
  const Box own = ownReach(vehicle);
  const Box& theirs = other.localBounds();
  const auto isApart = [](const Motion& a, const Box& boxA, const Motion& b, const Box& boxB) {
    return !boxA.touches(Motion{(b.centre - a.centre) * a.axes, {}, glm::transpose(a.axes) * b.axes}.around(boxB));
  };
  return !isApart(vehicle.motion(), own, other.motion(), theirs) &&
         !isApart(other.motion(), theirs, vehicle.motion(), own);
}

GROUSER_HOT bool probeGround(const Ground& ground, Body& vehicle, std::span<Body* const> nearby) {
  thread_local Scratch scratch;
  return GroundProbe(ground, vehicle, scratch).run(nearby);
}

}  // namespace grouser
