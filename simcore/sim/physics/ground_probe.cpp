#include "simcore/sim/physics/ground_probe.h"

namespace grouser {
namespace {

/// Bullet tests a hull against a mesh that comes this near, in metres.
constexpr double hullMargin = 0.3;

/// What the wheels can reach within the next step, from the centre of mass.
Box sweptByWheels(const Body& vehicle, const Velocity& velocity) {
  const Box& reach = vehicle.gear()->layout().reach;
  const Vec3 motion = Vec3(velocity.linear) * stepSeconds;
  const double swing = glm::length(velocity.angular) * (stepSeconds / 2) * (reach.high.z - reach.low.z);
  return {reach.low + glm::min(motion, 0.0) - Vec3(0, swing, 0), reach.high + glm::max(motion, 0.0)};
}

Box ownReach(const Body& vehicle) {
  constexpr double contactMargin = 0.08;
  Box box = sweptByWheels(vehicle, ownVelocity(vehicle));
  box.add(vehicle.gear()->layout().hull.grown(contactMargin));
  return box;
}

struct Scratch {
  Scratch() {
    constexpr std::size_t usualFaces = 256;
    points.reserve(4 * usualFaces);
    sides.resize(usualFaces);
    crossed.resize(4 * usualFaces);
    for (int side = 0; side < 2; ++side) {
      profiles[side].edges.reserve(usualFaces);
      crossings[side].reserve(usualFaces);
    }
  }

  std::array<GroundProfile, 2> profiles;
  std::vector<Vec3f> points;  ///< In the vehicle's axes: the terrain's grid, and then the corners of faces.
  std::array<std::vector<Crossing>, 2> crossings;
  std::vector<int> sides;             ///< For each point of the grid, a bit for each plane that it is to the left of.
  std::vector<std::int64_t> crossed;  ///< Triangles of the grid: the row, then 32 bits for the place in it.
};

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
        profiles_(scratch.profiles),
        velocity_(ownVelocity(vehicle)),
        local_(sweptByWheels(vehicle, velocity_)) {}

  bool run(std::span<Body* const> near) {
    for (std::vector<Crossing>& crossings : scratch_.crossings) crossings.clear();
    for (GroundProfile& profile : profiles_) profile.reset(local_);
    vehicle_.clearOfTerrain = true;
    if (vehicle_.filter().meets(ground_.filter)) {
      const Box around = vehicle_.motion().around(local_);
      const float highest = crossTerrain(terrain_.cellsUnder(around));
      if (around.touches(ground_.land.pavement->bounds())) crossPavement(around);
      cut();
      vehicle_.clearOfTerrain = axes_[1].y > 0.5 && isHullAbove(highest);
    }
    bool touches = !vehicle_.clearOfTerrain;
    for (Body* body : near) touches |= crossBody(*body);
    if (!near.empty()) cut();
    vehicle_.nearMeshes.erase(vehicle_.nearMeshes.begin() + cachesUsed_, vehicle_.nearMeshes.end());
    vehicle_.gear()->touchGround(profiles_, velocity_);
    return touches;
  }

 private:
  void cut() {
    for (int side = 0; side < 2; ++side) {
      profiles_[side].cut(scratch_.crossings[side], scratch_.points);
      scratch_.crossings[side].clear();
    }
    scratch_.points.clear();
  }

  /// Returns the height of the highest grid point under the hull.
  float sampleGrid(const CellRange& cells) {
    const TerrainLayout& layout = terrain_.layout();
    const Vec3 corner = layout.origin - centre_ + Vec3(cells.x0, 0, cells.z0) * layout.cellSize;
    const Mat3f toOwn(glm::transpose(axes_));
    const Vec3f alongX = toOwn[0] * static_cast<float>(layout.cellSize);
    const Vec3f alongZ = toOwn[2] * static_cast<float>(layout.cellSize);
    const Vec2f low(layout_.planes[1], local_.low.z);
    const Vec2f high(layout_.planes[0], local_.high.z);
    float highest = -std::numeric_limits<float>::max();
    Vec3f* grid = scratch_.points.data();
    int* sides = scratch_.sides.data();
    Vec3f row = toOwn * Vec3f(flat(corner));
    for (int z = cells.z0; z <= cells.z1; ++z, row += alongZ) {
      Vec3f level = row;
      for (int x = cells.x0; x <= cells.x1;) {
        for (const float height : terrain_.storedHeights(x, cells.x1, z)) {
          const Vec3f point = *grid++ = level + toOwn[1] * static_cast<float>(height + corner.y);
          *sides++ = (point.x > high.x) + 2 * (point.x > low.x);
          const float within = min(point.x - low.x, high.x - point.x, point.z - low.y, high.y - point.z);
          highest = max(highest, min(point.y, within * 1e30F));
          level += alongX;
          ++x;
        }
      }
    }
    return highest;
  }

  // The triangles that each plane crosses are listed without branches, which would be mispredicted.
  float crossTerrain(const CellRange& cells) {
    const int columns = cells.x1 - cells.x0 + 1;
    const int rows = cells.z1 - cells.z0 + 1;
    const std::size_t points = columns * rows;
    scratch_.points.resize(points);
    if (scratch_.sides.size() < points) {
      scratch_.sides.resize(2 * points);
      scratch_.crossed.resize(8 * points);
    }
    const float highest = sampleGrid(cells);
    const int* sides = scratch_.sides.data();
    const std::array starts{scratch_.crossed.data(), scratch_.crossed.data() + 2 * points};
    std::int64_t* left = starts[0];
    std::int64_t* right = starts[1];
    for (int z = 0; z + 1 < rows; ++z) {
      for (int x = 0, at = z * columns; x + 1 < columns; ++x, ++at) {
        const auto list = [&](int far, int third) {
          const int crossed = (sides[at] ^ sides[at + columns + 1]) | (sides[at] ^ sides[third]);
          *left = *right = std::int64_t{z} << 32 | (2 * x + far);
          left += crossed & 1;
          right += crossed >> 1;
        };
        list(0, at + 1);
        list(1, at + columns);
      }
    }
    for (int side = 0; side < 2; ++side) {
      for (const std::int64_t triangle : std::span(starts[side], side == 0 ? left : right)) {
        const int x = static_cast<int>(triangle) >> 1;
        const int z = static_cast<int>(triangle >> 32);
        const int far = static_cast<int>(triangle & 1);
        const int at = z * columns + x;
        Crossing& crossing = scratch_.crossings[side].emplace_back();
        crossing.corners = {at, at + columns + 1 - far, at + 1 + far * columns};
        crossing.x = layout_.planes[side];
        crossing.surface = ground_.surfaces[terrain_.material(cells.x0 + x + 1 - far, cells.z0 + z + far)];
        crossing.isTerrain = true;
      }
    }
    return highest;
  }

  /// A tread that is `wide` is cut three times, so that something under just its edge counts.
  void crossFace(const std::array<Vec3f, 3>& corners, bool wide, const Surface& surface, Body* body) {
    const float least = min(corners[0].x, corners[1].x, corners[2].x);
    const float most = max(corners[0].x, max(corners[1].x, corners[2].x));
    const int first = static_cast<int>(scratch_.points.size());
    for (const Vec3f& corner : corners) scratch_.points.emplace_back(corner.x, corner.y, corner.z);
    for (int side = 0; side < 2; ++side) {
      for (const float across : {0.F, -0.4F, 0.4F}) {
        const float x = layout_.planes[side] + across * static_cast<float>(layout_.spec.sides[side].width);
        if (least <= x && most > x)
          scratch_.crossings[side].push_back({{first, first + 1, first + 2}, x, surface, !wide, body});
        if (!wide) break;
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
    cache.visit(around, [&](const FaceCache::NearFace& face) {
      crossFace({middle + toOwn * face[0], middle + toOwn * face[1], middle + toOwn * face[2]}, false, ground_.paved,
                nullptr);
    });
  }

  bool isHullAbove(float highest) const {
    for (const GroundProfile& profile : profiles_) {
      for (const GroundEdge& edge : profile.edges) {
        if (edge.outward.y <= 0) return false;
        highest = max(highest, edge.a.y + max((max(edge.a.x, profile.low.x) - edge.a.x) * edge.slope,
                                              (min(edge.b.x, profile.high.x) - edge.a.x) * edge.slope));
      }
    }
    // The hull overhangs the wheels.
    const Vec3& centreOfMass = layout_.spec.centreOfMass;
    for (const double z : {layout_.hull.low.z, layout_.hull.high.z}) {
      const Vec3 end = centre_ + axes_ * Vec3(-centreOfMass.x, -centreOfMass.y, z);
      highest = std::max(highest, static_cast<float>(glm::dot(terrain_.groundAt(end) - centre_, axes_[1])));
    }
    const double sinking = std::max(0.0, layout_.reach.low.y - local_.low.y);
    return highest + sinking + centreOfMass.y < 0.9 * layout_.spec.belly;
  }

  /// Returns whether the hull may touch it.
  bool crossBody(Body& body) {
    const CollisionShape& shape = *body.setup().shape;
    Mat4 fromBody(glm::transpose(axes_) * body.axes());
    fromBody[3] = glm::dvec4((body.centreOfMass() - centre_) * axes_, 1);
    const auto take = [&](const Face& face) {
      std::array<Vec3f, 3> corners;
      auto& [p, q, r] = corners;
      for (int i = 0; i < 3; ++i) corners[i] = transformPoint(fromBody, face[i]);
      if (shape.isMesh() && glm::dot(glm::cross(q - p, r - p), p) > 0) std::swap(q, r);
      crossFace(corners, true, body.setup().surface, body.moves() ? &body : nullptr);
    };
    if (!shape.isMesh()) {
      shape.visitFaces({}, std::cref(take));
      return true;
    }

    FaceCache& cache = cacheFor(body);
    const Mat4 toBody = glm::inverse(fromBody);
    const Box hull = layout_.hull.grown(hullMargin);
    Box all = local_.transformed(toBody);
    all.add(hull.transformed(toBody));
    cache.isClear = true;
    cache.cover(all, [&](const Box& box, const auto& keep) { shape.visitFaces(box, std::cref(keep)); });
    const Vec3 middle = cache.within.centre();
    cache.visit(all, [&](const FaceCache::NearFace& near) {
      const Face face{middle + Vec3(near[0]), middle + Vec3(near[1]), middle + Vec3(near[2])};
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
  std::array<GroundProfile, 2>& profiles_;
  Velocity velocity_;
  Box local_;
  std::ptrdiff_t cachesUsed_ = 0;
};

}  // namespace

[[gnu::flatten]] Box reachOf(const Body& vehicle) { return vehicle.motion().around(ownReach(vehicle)); }

// Two boxes, by the axes of their faces.
[[gnu::flatten]] bool isWithinReach(const Body& vehicle, const Body& other) {
  const Box own = ownReach(vehicle);
  const Box& theirs = other.localBounds();
  const auto isApart = [](const Motion& a, const Box& boxA, const Motion& b, const Box& boxB) {
    return !boxA.touches(Motion{(b.centre - a.centre) * a.axes, {}, glm::transpose(a.axes) * b.axes}.around(boxB));
  };
  return !isApart(vehicle.motion(), own, other.motion(), theirs) &&
         !isApart(other.motion(), theirs, vehicle.motion(), own);
}

[[gnu::flatten]] bool probeGround(const Ground& ground, Body& vehicle, std::span<Body* const> near) {
  thread_local Scratch scratch;
  return GroundProbe(ground, vehicle, scratch).run(near);
}

}  // namespace grouser
