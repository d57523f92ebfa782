#include "simcore/sim/physics/collision_shape.h"

#include <LinearMath/btConvexHullComputer.h>
#include <btBulletCollisionCommon.h>

#include "simcore/level/geometry/outline.h"
#include "simcore/sim/physics/bullet_math.h"
#include "simcore/vehicle/solids.h"

namespace grouser {
namespace {

/// A Bullet shape for the terrain and pavement. Reads the shared tiles in place; Bullet's heightfield would need them
/// copied into one array.
class TerrainShape : public btConcaveShape {
 public:
  explicit TerrainShape(Land land) : terrain_(std::move(land.terrain)), pavement_(std::move(land.pavement)) {
    m_shapeType = FAST_CONCAVE_MESH_PROXYTYPE;  // Bullet takes the "custom" type for a distance field.
  }

  void processAllTriangles(btTriangleCallback* callback, const btVector3& low, const btVector3& high) const override {
    pavement_->visit({fromBullet(low), fromBullet(high)}, [&](const Face& face, int index) {
      std::array corners{toBullet(face[0]), toBullet(face[1]), toBullet(face[2])};
      callback->processTriangle(corners.data(), -2, index);
    });
    const CellRange cells = terrain_->cellsUnder({fromBullet(low), fromBullet(high)});
    for (int z = cells.z0; z < cells.z1; ++z) {
      for (int x = cells.x0; x < cells.x1; ++x) {
        const auto at = [&](int dx, int dz) { return toBullet(terrain_->vertex(x + dx, z + dz)); };
        std::array first{at(0, 0), at(1, 1), at(1, 0)};
        std::array second{first[0], at(0, 1), first[1]};
        if (std::max({first[0].y(), first[1].y(), first[2].y(), second[1].y()}) < low.y()) continue;
        callback->processTriangle(first.data(), z, 2 * x);
        callback->processTriangle(second.data(), z, 2 * x + 1);
      }
    }
  }
  void getAabb(const btTransform&, btVector3& low, btVector3& high) const override {
    Box bounds = terrain_->bounds();
    bounds.add(pavement_->bounds());
    low = toBullet(bounds.low - 1.0);
    high = toBullet(bounds.high + 0.1);
  }
  void setLocalScaling(const btVector3&) override {}
  const btVector3& getLocalScaling() const override { return unscaled_; }
  void calculateLocalInertia(btScalar, btVector3& inertia) const override { inertia.setZero(); }
  const char* getName() const override { return "Terrain"; }

 private:
  std::shared_ptr<const Terrain> terrain_;
  std::shared_ptr<const Pavement> pavement_;
  btVector3 unscaled_{1, 1, 1};
};

struct FaceVisitor : btTriangleCallback {
  explicit FaceVisitor(const std::function<void(const Face&)>& visitor) : visit(visitor) {}
  void processTriangle(btVector3* corners, int, int) override {
    visit({fromBullet(corners[0]), fromBullet(corners[1]), fromBullet(corners[2])});
  }
  const std::function<void(const Face&)>& visit;
};

double marginFor(const Box& box) { return std::clamp(0.002 * glm::length(box.size()), 0.001, 0.01); }

}  // namespace

CollisionShape::CollisionShape(const RiggedModel& model, const Vec3& scale, ColliderShape kind) {
  const Box bounds{model.chassis.bounds.low * scale, model.chassis.bounds.high * scale};
  centre_ = bounds.centre();
  std::vector<Vec3> points = kind == ColliderShape::Box ? std::vector<Vec3>() : cornersOf(model);
  for (Vec3& point : points) point *= scale;
  if (kind == ColliderShape::Mesh && !points.empty()) {
    addMesh(points);
  } else if (points.empty()) {
    const Vec3 half = glm::max(bounds.size() / 2.0, Vec3(0.005));
    for (int i = 0; i < 8; ++i) points.push_back(Box{centre_ - half, centre_ + half}.corner(i));
    addConvex(points);
    shapes_.back() = std::make_unique<btBoxShape>(toBullet(half));  // btBoxShape stacks more stably than a hull.
    static_cast<btBoxShape&>(bullet()).initializePolyhedralFeatures();
  } else {
    constexpr std::size_t fewEnough = 400;
    addConvex(points.size() > fewEnough ? extremePoints(points) : points);
  }
}

CollisionShape::CollisionShape(const VehicleSpec& vehicle) : centre_(vehicle.centreOfMass) {
  for (const MountSpec& mount : vehicle.mounts) {
    auto shape = mount.hull.empty() ? nullptr : std::make_unique<btConvexHullShape>();
    if (shape) shape->setMargin(marginFor(boundsOf(mount.hull)));
    for (const Vec3& point : mount.hull) shape->addPoint(toBullet(point - centre_), &point == &mount.hull.back());
    mounts_.push_back(std::move(shape));
  }
  for (const Solid& solid : solidsOf(vehicle)) {
    if (solid.mount < 0) addConvex(solid.points);
  }
  if (vehicle.tracks.empty()) return;
  auto whole = std::make_unique<btCompoundShape>(false);
  for (const auto& part : shapes_) whole->addChildShape(btTransform::getIdentity(), part.get());
  shapes_.push_back(std::move(whole));
}

CollisionShape::CollisionShape(const std::vector<Vec3>& points) : centre_(boundsOf(points).centre()) {
  addConvex(points);
}

CollisionShape::CollisionShape(Land land) { shapes_.push_back(std::make_unique<TerrainShape>(std::move(land))); }

CollisionShape::CollisionShape(double radius, double height) : centre_(upward * (height / 2)) {
  shapes_.push_back(std::make_unique<btCapsuleShape>(radius, height - 2 * radius));
}

CollisionShape::CollisionShape(const std::vector<Face>& faces) : centre_(faces[0][0]) {
  std::vector<Vec3> corners;
  for (const Face& face : faces) corners.insert(corners.end(), face.begin(), face.end());
  addMesh(corners);
}

void CollisionShape::addMesh(const std::vector<Vec3>& corners) {
  constexpr std::size_t mostQuantised = 1 << 21;  // Bullet's quantised BVH has 21-bit triangle indices.
  mesh_ = std::make_unique<btTriangleMesh>();
  for (std::size_t i = 0; i < corners.size(); i += 3) {
    mesh_->addTriangle(toBullet(corners[i] - centre_), toBullet(corners[i + 1] - centre_),
                       toBullet(corners[i + 2] - centre_));
  }
  shapes_.push_back(std::make_unique<btBvhTriangleMeshShape>(mesh_.get(), corners.size() < 3 * mostQuantised));
}

CollisionShape::~CollisionShape() = default;

void CollisionShape::addConvex(const std::vector<Vec3>& points) {
  btConvexHullComputer hull;
  hull.compute(&points[0].x, sizeof(Vec3), static_cast<int>(points.size()), 0, 0);
  // Use the input points, because btConvexHullComputer quantises its output vertices.
  const auto vertex = [&](int index) { return points[hull.original_vertex_index[index]] - centre_; };
  auto shape = std::make_unique<btConvexHullShape>();
  shape->setMargin(marginFor(boundsOf(points)));
  for (int i = 0; i < hull.vertices.size(); ++i) shape->addPoint(toBullet(vertex(i)), i + 1 == hull.vertices.size());
  // With its faces known, Bullet clips them against each other. Otherwise it finds one point in each step, and a blow
  // that should land flat lands on a corner.
  shape->initializePolyhedralFeatures();
  shapes_.push_back(std::move(shape));
  for (int face = 0; face < hull.faces.size(); ++face) {
    const auto* first = &hull.edges[hull.faces[face]];
    for (const auto* edge = first->getNextEdgeOfFace(); edge->getTargetVertex() != first->getSourceVertex();
         edge = edge->getNextEdgeOfFace()) {
      faces_.push_back(
          {vertex(first->getSourceVertex()), vertex(edge->getSourceVertex()), vertex(edge->getTargetVertex())});
    }
    if (faces_.empty()) continue;
    const Face& last = faces_.back();
    const Vec3 normal = unitOr(glm::cross(last[1] - last[0], last[2] - last[0]), Vec3(0));
    polyhedron_.planes.push_back({normal, glm::dot(last[0], normal)});
  }
  const int firstCorner = static_cast<int>(polyhedron_.corners.size());
  for (int i = 0; i < hull.vertices.size(); ++i) polyhedron_.corners.push_back(vertex(i));
  for (int i = 0; i < hull.edges.size(); ++i) {
    const int from = hull.edges[i].getSourceVertex();
    const int to = hull.edges[i].getTargetVertex();
    if (from < to) polyhedron_.edges.emplace_back(firstCorner + from, firstCorner + to);
  }
}

Vec3 CollisionShape::extreme(const Vec3& direction) const {
  std::optional<Vec3> best;
  for (const auto& shape : shapes_) {
    if (!shape->isConvex()) continue;
    const Vec3 corner = fromBullet(static_cast<btConvexShape&>(*shape).localGetSupportingVertex(toBullet(direction)));
    if (!best || glm::dot(corner - *best, direction) > 0) best = corner;
  }
  return best.value_or(Vec3(0));
}

void CollisionShape::visitFaces(const Box& box, const std::function<void(const Face&)>& visit) const {
  for (const Face& face : faces_) visit(face);
  if (!mesh_) return;
  FaceVisitor visitor(visit);
  static_cast<btConcaveShape&>(bullet()).processAllTriangles(&visitor, toBullet(box.low), toBullet(box.high));
}

}  // namespace grouser
