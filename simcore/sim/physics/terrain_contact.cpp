#include "simcore/sim/physics/terrain_contact.h"

#include <BulletCollision/BroadphaseCollision/btCollisionAlgorithm.h>
#include <BulletCollision/CollisionDispatch/btConvexConcaveCollisionAlgorithm.h>
#include <btBulletDynamicsCommon.h>

#include "simcore/sim/physics/bullet_math.h"

namespace grouser {
namespace {

/// Finds the points of a convex body that are on or in the ground: its corners over a triangle, its edges where they
/// cross a triangle's, and its surface over a triangle's corner. It works in the body's own axes.
class ContactFinder : public btTriangleCallback {
 public:
  struct Point {
    Vec3 place;  ///< On the body's surface, in its frame.
    Vec3 normal;
    double height = 0;
    double rank = height;  ///< Sort key for contact reduction: the lowest are kept.
  };

  ContactFinder(const Body& convex, double reach, std::vector<Point>& found)
      : convex_(convex), hull_(convex.setup().shape->polyhedron()), reach_(reach), found_(found) {}

  [[gnu::flatten]] void processTriangle(btVector3* corners, int, int) override {
    Face ground;
    for (int i = 0; i < 3; ++i) ground[i] = (fromBullet(corners[i]) - convex_.centreOfMass()) * convex_.axes();
    const Vec3 across = glm::cross(ground[1] - ground[0], ground[2] - ground[0]);
    if (glm::dot(ground[0], across) >= 0) return;  // The body's centre is underneath, as below a bridge.
    const Box& box = convex_.localBounds();
    const auto mostAlong = [&](const Vec3& way) { return glm::dot(glm::max(box.low * way, box.high * way), Vec3(1)); };
    // The planes that bound the space over the triangle, and the triangle's own.
    std::array<Plane, 4> planes;
    for (int i = 0; i < 3; ++i) {
      const Vec3 outward = glm::cross(ground[(i + 1) % 3] - ground[i], across);
      planes[i] = {outward, glm::dot(ground[i], outward)};
      if (-mostAlong(-outward) > planes[i].level) return;
    }
    const Vec3 normal = glm::normalize(across);
    planes[3] = {normal, glm::dot(ground[0], normal)};
    if (-mostAlong(-normal) > planes[3].level + reach_) return;
    addEdges(planes);
    for (const Vec3& corner : ground) addOver(corner, normal);
  }

 private:
  void addEdges(const std::array<Plane, 4>& planes) {
    for (const auto& [from, to] : hull_.edges) {
      const Vec2 heights(planes[3].heightOf(from), planes[3].heightOf(to));
      if (std::min(heights.x, heights.y) > reach_) continue;
      Vec2 over(0, 1);
      for (int i = 0; i < 3; ++i) keepBelow(planes[i], from, to, over);
      for (int end = 0; end < 2 && over.x <= over.y; ++end) {
        const double height = glm::mix(heights.x, heights.y, over[end]);
        if (height <= reach_) found_.push_back({glm::mix(from, to, over[end]), planes[3].normal, height});
      }
    }
  }

  void addOver(const Vec3& corner, const Vec3& normal) {
    if (!convex_.localBounds().holds({corner, corner})) return;
    const double deepest = glm::length(convex_.localBounds().size());
    const Vec3 from = corner - normal * deepest;
    const Vec3 to = corner + normal * reach_;
    Vec2 within(0, 1);
    for (const Plane& plane : hull_.planes) keepBelow(plane, from, to, within);
    if (within.x <= within.y)
      found_.push_back({glm::mix(from, to, within.x), normal, glm::mix(-deepest, reach_, within.x)});
  }

  /// Clips the parameter interval `part` of a segment to the half-space below a plane.
  static void keepBelow(const Plane& plane, const Vec3& from, const Vec3& to, Vec2& part) {
    const double start = plane.heightOf(from);
    const double end = plane.heightOf(to);
    if (start > 0) part.x = std::max(part.x, end > 0 ? infinity : start / (start - end));
    if (start <= 0 && end > 0) part.y = std::min(part.y, start / (start - end));
  }

  const Body& convex_;
  const Polyhedron& hull_;
  double reach_;
  std::vector<Point>& found_;
};

/// Contact reduction: merges points closer than `apart`, then keeps the four that a manifold holds. Of the points
/// ranked at or below `touching`, these are the deepest, the furthest from it, and the furthest to each side of that
/// line. Spare slots go to the points nearest to touching.
void reduceContacts(std::vector<ContactFinder::Point>& points, double touching, double apart) {
  using Point = ContactFinder::Point;
  const auto squaredDistance = [](const Point& a, const Point& b) {
    return glm::dot(a.place - b.place, a.place - b.place);
  };
  std::ranges::sort(points, {}, &Point::rank);
  auto end = points.begin();
  for (const Point& point : points) {
    const auto isNear = [&](const Point& kept) { return squaredDistance(kept, point) < apart * apart; };
    const auto kept = std::find_if(points.begin(), end, isNear);
    // Average the normals of merged points, or on a ridge the normal would alternate between the two triangles.
    kept == end ? void(*end++ = point) : void(kept->normal += point.normal);
  }
  points.erase(end, points.end());
  for (Point& point : points) point.normal = glm::normalize(point.normal);
  if (points.size() <= MANIFOLD_CACHE_SIZE) return;
  const std::span bearing(points.begin(), std::ranges::upper_bound(points, touching, {}, &Point::rank));
  if (bearing.size() > MANIFOLD_CACHE_SIZE) {
    const auto takeBest = [&](std::size_t place, const auto& score) {
      std::swap(bearing[place], *std::ranges::max_element(bearing.subspan(place), {}, score));
    };
    takeBest(1, [&](const Point& point) { return squaredDistance(point, bearing[0]); });
    const Vec3 aside = glm::cross(bearing[0].normal, bearing[1].place - bearing[0].place);
    takeBest(2, [&](const Point& point) { return glm::dot(point.place, aside); });
    takeBest(3, [&](const Point& point) { return -glm::dot(point.place, aside); });
  }
  points.resize(MANIFOLD_CACHE_SIZE);
}

class TerrainContact : public btCollisionAlgorithm {
 public:
  TerrainContact(btDispatcher& dispatcher, const Body& convex, const Body& terrain)
      : btCollisionAlgorithm({&dispatcher, 0}),
        convex_(convex),
        terrain_(terrain),
        manifold_(dispatcher.getNewManifold(&convex.bullet(), &terrain.bullet())) {
    const btCollisionShape& shape = convex.setup().shape->bullet();
    // A box's margin lies within its faces.
    margin_ = shape.getShapeType() == BOX_SHAPE_PROXYTYPE ? 0 : shape.getMargin();
  }
  ~TerrainContact() override { m_dispatcher->releaseManifold(manifold_); }

  void processCollision(const btCollisionObjectWrapper*, const btCollisionObjectWrapper*, const btDispatcherInfo&,
                        btManifoldResult* result) override {
    result->setPersistentManifold(manifold_);
    thread_local std::vector<ContactFinder::Point> points;
    points.clear();
    ContactFinder finder(convex_, margin_ + manifold_->getContactBreakingThreshold(), points);
    const Box bounds = convex_.bounds();
    static_cast<const btConcaveShape&>(terrain_.setup().shape->bullet())
        .processAllTriangles(&finder, toBullet(bounds.low), toBullet(bounds.high));
    const double apart = manifold_->getContactBreakingThreshold();
    // Hysteresis: prefer last step's loaded contacts unless another is clearly deeper, or the body never comes to rest.
    for (int i = 0; i < manifold_->getNumContacts(); ++i) {
      const btManifoldPoint& old = manifold_->getContactPoint(i);
      for (ContactFinder::Point& point : points) {
        if (old.getAppliedImpulse() > 0 && glm::distance(point.place, fromBullet(old.m_localPointA)) < apart)
          point.rank = point.height - 0.1 * apart;
      }
    }
    reduceContacts(points, margin_ - (manifold_->getNumContacts() > 0 ? 0.05 : -0.05) * apart, apart);
    // Remove only the contacts that have gone, so that the rest warm-start from their last impulses.
    for (int i = manifold_->getNumContacts(); i-- > 0;) {
      const Vec3 old = fromBullet(manifold_->getContactPoint(i).m_localPointA);
      const auto isSame = [&](const ContactFinder::Point& point) { return glm::distance(point.place, old) < apart; };
      if (std::ranges::none_of(points, isSame)) manifold_->removeContactPoint(i);
    }
    for (const ContactFinder::Point& point : points) {
      const Vec3 onGround = convex_.centreOfMass() + convex_.axes() * (point.place - point.normal * point.height);
      result->addContactPoint(toBullet(convex_.axes() * point.normal), toBullet(onGround), point.height - margin_);
    }
    result->refreshContactPoints();
  }
  btScalar calculateTimeOfImpact(btCollisionObject*, btCollisionObject*, const btDispatcherInfo&,
                                 btManifoldResult*) override {
    return 1;
  }
  void getAllContactManifolds(btManifoldArray& manifolds) override { manifolds.push_back(manifold_); }

 private:
  const Body& convex_;
  const Body& terrain_;
  btPersistentManifold* manifold_;
  double margin_;
};

}  // namespace

btCollisionAlgorithm* makeTerrainContact(btDispatcher& dispatcher, const Body& convex, const Body& terrain) {
  // Bullet's pool gives the size of its own largest algorithm, whatever is asked for.
  static_assert(sizeof(TerrainContact) <= sizeof(btConvexConcaveCollisionAlgorithm));
  return new (dispatcher.allocateCollisionAlgorithm(sizeof(TerrainContact)))
      TerrainContact(dispatcher, convex, terrain);
}

}  // namespace grouser
