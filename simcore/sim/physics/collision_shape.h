// Builds the collision shapes of models, vehicles, characters and the terrain.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "simcore/level/geometry/pavement.h"
#include "simcore/level/geometry/rigged_model.h"
#include "simcore/level/geometry/terrain.h"
#include "simcore/level/scenery_settings.h"
#include "simcore/vehicle/vehicle_spec.h"

class btCollisionShape;
class btTriangleMesh;

namespace grouser {

struct Plane {
  Vec3 normal{0};
  double level = 0;

  double heightOf(const Vec3& point) const { return glm::dot(point, normal) - level; }
};

struct Polyhedron {
  std::vector<Vec3> corners;
  std::vector<std::pair<int, int>> edges;  ///< Among the corners.
  std::vector<Plane> planes;               ///< Face planes, with outward normals.
};

/// A Bullet shape about a body's centre of mass, with the triangles that wheels ride on.
class CollisionShape {
 public:
  CollisionShape(const RiggedModel& model, const Vec3& scale, ColliderShape kind);
  explicit CollisionShape(const VehicleSpec& vehicle);
  /// The convex hull of some points.
  explicit CollisionShape(const std::vector<Vec3>& points);
  explicit CollisionShape(Land land);
  /// An upright capsule that stands on the origin.
  CollisionShape(double radius, double height);
  /// A fixed triangle mesh, from faces in world coordinates.
  explicit CollisionShape(const std::vector<Face>& faces);
  ~CollisionShape();

  btCollisionShape& bullet() const { return *shapes_.back(); }
  /// A vehicle's hull and tracks.
  std::span<const std::unique_ptr<btCollisionShape>> parts() const {
    return std::span(shapes_).first(std::max<std::size_t>(shapes_.size() - 1, 1));
  }
  /// For each of a vehicle's mounts, its shape with every angle at zero, or null.
  const std::vector<std::unique_ptr<btCollisionShape>>& mounts() const { return mounts_; }
  /// The shape's origin (the centre of mass), in the entity's frame.
  const Vec3& centre() const { return centre_; }
  /// A mesh's faces may be wound either way. The others run anticlockwise seen from outside.
  bool isMesh() const { return mesh_ != nullptr; }
  /// The support point: the point of the shape's convex parts that is furthest along `direction`.
  Vec3 extreme(const Vec3& direction) const;
  /// The edges and face planes of the convex hulls. Empty for a mesh or a capsule.
  const Polyhedron& polyhedron() const { return polyhedron_; }
  /// Visits at least the faces that reach into a box in the shape's own frame.
  void visitFaces(const Box& box, const std::function<void(const Face&)>& visit) const;

 private:
  void addMesh(const std::vector<Vec3>& corners);
  void addConvex(const std::vector<Vec3>& points);

  Vec3 centre_{0};
  std::unique_ptr<btTriangleMesh> mesh_;
  std::vector<std::unique_ptr<btCollisionShape>> shapes_;  ///< The last is the whole; any others are its parts.
  std::vector<std::unique_ptr<btCollisionShape>> mounts_;
  std::vector<Face> faces_;
  Polyhedron polyhedron_;
};

}  // namespace grouser
