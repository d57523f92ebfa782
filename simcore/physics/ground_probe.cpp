#include "simcore/physics/ground_probe.h"

#include "simcore/frame/input.h"

namespace grouser {
namespace {

class GroundProbe {
 public:
  GroundProbe(const PhysicsWorld& world, Body& vehicle)
      : world_(world),
        vehicle_(vehicle),
        gear_(*vehicle.gear()),
        axes_(vehicle.axes()),
        centre_(vehicle.centreOfMass()) {
    const Vec3 linear = (vehicle.velocity() - upward * (gravity * stepSeconds)) * axes_;
    velocity_ = {Vec3f(linear), Vec3f(vehicle.spin() * axes_)};
    const Vec3 motion = linear * stepSeconds;
    const double swing = glm::length(velocity_.angular) * stepSeconds * gear_.reach().size().z / 2;
    local_ = {gear_.reach().low + glm::min(motion, 0.0) - Vec3(0, swing, 0),
              gear_.reach().high + glm::max(motion, 0.0)};
    const VehicleSpec& spec = gear_.spec();
    hull_ = Box{spec.bounds.low - spec.centreOfMass, spec.bounds.high - spec.centreOfMass}.grown(0.3);
    const Vec3 half = Mat3(glm::abs(axes_[0]), glm::abs(axes_[1]), glm::abs(axes_[2])) * (local_.size() / 2.0);
    const Vec3 middle = centre_ + axes_ * local_.centre();
    around_ = {middle - half, middle + half};
    for (int side = 0; side < 2; ++side) {
      GroundProfile& profile = gear_.profiles[side];
      profile.edges.clear();
      profile.low = Vec2(local_.low.z, local_.low.y);
      profile.high = Vec2(local_.high.z, local_.high.y);
      planes_[side] = static_cast<float>(gear_.spec().sides[side].x - gear_.spec().centreOfMass.x);
    }
  }

  void run() {
    const LayerFilter& filter = vehicle_.setup().filter;
    if (filter.meets(world_.ground().filter)) cutTerrain();
    world_.visitBodies(around_, [this](Body& body) {
      if (&body != &vehicle_ && !body.setup().isWalker && vehicle_.setup().filter.meets(body.setup().filter))
        cutBody(body);
    });
    vehicle_.nearMeshes.resize(cachesUsed_);
    gear_.touchGround(velocity_);
  }

 private:
  Vec3f toLocal(const Vec3& point) const { return (point - centre_) * axes_; }

  void cutTerrain() {
    const Ground& ground = world_.ground();
    const CellRange cells = ground.land.terrain->cellsUnder(around_);
    const int columns = cells.x1 - cells.x0 + 1;
    thread_local std::vector<Vec3f> grid;
    grid.clear();
    float highest = -1e30F;  // Under the hull.
    for (int z = cells.z0; z <= cells.z1; ++z) {
      for (int x = cells.x0; x <= cells.x1; ++x) {
        const Vec3f& point = grid.emplace_back(toLocal(ground.land.terrain->vertex(x, z)));
        if (point.x < planes_[0] && point.x > planes_[1] && point.z > local_.low.z && point.z < local_.high.z) {
          highest = std::max(highest, point.y);
        }
      }
    }
    for (int z = cells.z0; z < cells.z1; ++z) {
      for (int x = cells.x0; x < cells.x1; ++x) {
        const Vec3f* near = &grid[(z - cells.z0) * columns + x - cells.x0];
        const Vec3f* far = near + columns;
        const auto [least, most] = std::minmax({near[0].x, near[1].x, far[0].x, far[1].x});
        for (int side = 0; side < 2; ++side) {
          if (planes_[side] < least || planes_[side] > most) continue;
          gear_.profiles[side].cut(near[0], far[1], near[1], planes_[side], ground.surfaceAt(x + 1, z), nullptr, true);
          gear_.profiles[side].cut(near[0], far[0], far[1], planes_[side], ground.surfaceAt(x, z + 1), nullptr, true);
        }
      }
    }
    if (vehicle_.nearPavement.source != ground.land.pavement) vehicle_.nearPavement = {ground.land.pavement};
    const auto search = [&](const Box& box, const auto& take) {
      ground.land.pavement->visit(box, [&](const Face& face, int) { take(face); });
    };
    vehicle_.nearPavement.visit(around_, search, [&](const Face& face) {
      const std::array corners{toLocal(face[0]), toLocal(face[1]), toLocal(face[2])};
      for (int side = 0; side < 2; ++side)
        gear_.profiles[side].cut(corners[0], corners[1], corners[2], planes_[side], ground.paved, nullptr, true);
    });
    vehicle_.clearOfTerrain = axes_[1].y > 0.5 && isHullAbove(highest);
  }

  bool isHullAbove(float highest) const {
    const VehicleSpec& spec = gear_.spec();
    for (const GroundProfile& profile : gear_.profiles) {
      for (const GroundEdge& edge : profile.edges) {
        if (edge.outward.y <= 0) return false;
        for (const float z : {std::max(edge.a.x, profile.low.x), std::min(edge.b.x, profile.high.x)}) {
          highest = std::max(highest, edge.a.y - (z - edge.a.x) * edge.outward.x / edge.outward.y);
        }
      }
    }
    // The hull overhangs the wheels.
    for (const double z : {spec.bounds.low.z, spec.bounds.high.z}) {
      const Vec3 end = centre_ + axes_ * (Vec3(0, 0, z) - spec.centreOfMass);
      highest = std::max(highest, toLocal(world_.ground().land.terrain->groundAt(end)).y);
    }
    const double sinking = std::max(0.0, gear_.reach().low.y - local_.low.y);
    return highest + sinking + spec.centreOfMass.y < 0.9 * spec.belly;
  }

  void cutBody(Body& body) {
    const CollisionShape& shape = *body.setup().shape;
    Mat4 fromBody(glm::transpose(axes_) * body.axes());
    fromBody[3] = glm::dvec4((body.centreOfMass() - centre_) * axes_, 1);
    const auto cutFace = [&](const Face& face) {
      const Vec3f p = transformPoint(fromBody, face[0]);
      Vec3f q = transformPoint(fromBody, face[1]);
      Vec3f r = transformPoint(fromBody, face[2]);
      if (shape.isMesh() && glm::dot(glm::cross(q - p, r - p), p) > 0) std::swap(q, r);
      for (int side = 0; side < 2; ++side) {
        // Three cuts, so that something under just the edge of a tread counts.
        for (const float across : {0.F, -0.4F, 0.4F}) {
          const float x = planes_[side] + across * static_cast<float>(gear_.spec().sides[side].width);
          gear_.profiles[side].cut(p, q, r, x, body.setup().surface, body.moves() ? &body : nullptr, false);
        }
      }
    };
    if (!shape.isMesh()) return shape.visitFaces({}, std::cref(cutFace));

    FaceCache& cache = cacheFor(body);
    const Mat4 toBody = glm::inverse(fromBody);
    Box all = local_.transformed(toBody);
    all.add(hull_.transformed(toBody));
    cache.isClear = true;
    cache.visit(
        all, [&](const Box& box, const auto& take) { shape.visitFaces(box, take); },
        [&](const Face& face) {
          Box seen;
          for (const Vec3& corner : face) seen.add(transformPoint(fromBody, corner));
          cache.isClear = cache.isClear && !seen.touches(hull_);
          if (seen.touches(local_.grown(0.5))) cutFace(face);
        });
  }

  FaceCache& cacheFor(const Body& body) {
    auto& caches = vehicle_.nearMeshes;
    auto found = std::ranges::find(caches.begin() + cachesUsed_, caches.end(), body.setup().id,
                                   &std::pair<Id, FaceCache>::first);
    if (found == caches.end()) found = caches.insert(found, {body.setup().id, {}});
    std::iter_swap(found, caches.begin() + cachesUsed_);
    FaceCache& cache = caches[cachesUsed_++].second;
    if (cache.source != body.setup().shape) cache = {body.setup().shape};
    return cache;
  }

  const PhysicsWorld& world_;
  Body& vehicle_;
  RunningGear& gear_;
  Mat3 axes_;
  Vec3 centre_{0};
  Velocity velocity_;
  Box local_;
  Box around_;
  Box hull_;  ///< With a margin, from the centre of mass.
  std::ptrdiff_t cachesUsed_ = 0;
  std::array<float, 2> planes_{};
};

}  // namespace

void probeGround(const PhysicsWorld& world, Body& vehicle) { GroundProbe(world, vehicle).run(); }

}  // namespace grouser
