#include "simcore/sim/physics/face_contact.h"

#include <BulletCollision/BroadphaseCollision/btCollisionAlgorithm.h>
#include <BulletCollision/CollisionDispatch/btBoxBoxDetector.h>
#include <BulletCollision/CollisionDispatch/btConvexConcaveCollisionAlgorithm.h>
#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <btBulletDynamicsCommon.h>

#include "simcore/core/compiler.h"
#include "simcore/sim/physics/bullet_math.h"

namespace grouser {
namespace {

/// Finds the points of a convex body that are on or in the ground: its corners over a face, its edges where they
/// cross a face's, and its surface over a face's corner. It works in the body's own axes.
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

  void processTriangle(btVector3* corners, int, int) override {
    addFace(std::array{fromBullet(corners[0]), fromBullet(corners[1]), fromBullet(corners[2])});
  }

  /// A convex face in the world, whose corners run anticlockwise seen from outside.
  template <std::size_t sides>
  GROUSER_FLATTEN void addFace(std::array<Vec3, sides> ground) {
    for (Vec3& corner : ground) corner = (corner - convex_.centreOfMass()) * convex_.axes();
    const Vec3 across = glm::cross(ground[1] - ground[0], ground[2] - ground[0]);
    if (glm::dot(ground[0], across) >= 0) return;  // The body's centre is underneath, as below a bridge.
    const Box& box = convex_.localBounds();
    const auto mostAlong = [&](const Vec3& way) { return glm::dot(glm::max(box.low * way, box.high * way), Vec3(1)); };
    // The planes that bound the space over the face.
    std::array<Plane, sides> planes;
    for (std::size_t i = 0; i < sides; ++i) {
      const Vec3 outward = glm::cross(ground[(i + 1) % sides] - ground[i], across);
      planes[i] = {outward, glm::dot(ground[i], outward)};
      if (-mostAlong(-outward) > planes[i].level) return;
    }
    const Vec3 normal = glm::normalize(across);
    const Plane face{normal, glm::dot(ground[0], normal)};
    if (-mostAlong(-normal) > face.level + reach_) return;
    addEdges(planes, face);
    for (const Vec3& corner : ground) addOver(corner, normal);
  }

 private:
  template <std::size_t sides>
  void addEdges(const std::array<Plane, sides>& planes, const Plane& face) {
    // As in Cohen and Sutherland's clipping, a corner has a bit for each plane that it is outside of.
    constexpr unsigned tooHigh = 1;
    thread_local std::vector<unsigned> outside;
    outside.resize(hull_.corners.size());
    for (std::size_t i = 0; i < outside.size(); ++i) {
      const Vec3& corner = hull_.corners[i];
      unsigned bits = face.heightOf(corner) > reach_ ? tooHigh : 0;
      for (std::size_t side = 0; side < sides; ++side)
        bits |= unsigned{planes[side].heightOf(corner) > 0} << (side + 1);
      if ((outside[i] = bits) == 0) found_.push_back({corner, face.normal, face.heightOf(corner)});
    }
    for (const auto& [first, second] : hull_.edges) {
      if ((outside[first] & outside[second]) != 0 || (outside[first] | outside[second]) <= tooHigh) continue;
      const Vec3& from = hull_.corners[first];
      const Vec3& to = hull_.corners[second];
      Vec2 over(0, 1);
      for (const Plane& plane : planes) keepBelow(plane, from, to, over);
      for (int end = 0; end < 2 && over.x <= over.y; ++end) {
        if (outside[end == 0 ? first : second] <= tooHigh) continue;
        const Vec3 place = glm::mix(from, to, over[end]);
        if (face.heightOf(place) <= reach_) found_.push_back({place, face.normal, face.heightOf(place)});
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

/// Keeps the manifold of two bodies, from the faces of one of them that the other lies on.
class FaceContact : public btCollisionAlgorithm {
 public:
  FaceContact(btDispatcher& dispatcher, const Body& first, const Body& second)
      : btCollisionAlgorithm({&dispatcher, 0}),
        first_(first),
        second_(second),
        manifold_(dispatcher.getNewManifold(&first.bullet(), &second.bullet())) {}
  ~FaceContact() override { m_dispatcher->releaseManifold(manifold_); }

  btScalar calculateTimeOfImpact(btCollisionObject*, btCollisionObject*, const btDispatcherInfo&,
                                 btManifoldResult*) override {
    return 1;
  }
  void getAllContactManifolds(btManifoldArray& manifolds) override { manifolds.push_back(manifold_); }

 protected:
  /// `giveFaces` passes the other body's triangles to a ContactFinder for `convex`.
  void touchFaces(const Body& convex, btManifoldResult& result, const auto& giveFaces) {
    const bool isFirst = &convex == &first_;
    const btCollisionShape& shape = convex.setup().shape->bullet();
    // A box's margin lies within its faces.
    const double margin = shape.getShapeType() == BOX_SHAPE_PROXYTYPE ? 0 : shape.getMargin();
    const double apart = manifold_->getContactBreakingThreshold();
    thread_local std::vector<ContactFinder::Point> points;
    points.clear();
    ContactFinder finder(convex, margin + apart, points);
    giveFaces(finder);
    const auto placeOf = [&](int contact) {
      const btManifoldPoint& old = manifold_->getContactPoint(contact);
      return fromBullet(isFirst ? old.m_localPointA : old.m_localPointB);
    };

    // Hysteresis: prefer last step's loaded contacts unless another is clearly deeper, or the body never comes to rest.
    for (int i = 0; i < manifold_->getNumContacts(); ++i) {
      for (ContactFinder::Point& point : points) {
        if (manifold_->getContactPoint(i).getAppliedImpulse() > 0 && glm::distance(point.place, placeOf(i)) < apart)
          point.rank = point.height - 0.1 * apart;
      }
    }
    reduceContacts(points, margin - (manifold_->getNumContacts() > 0 ? 0.05 : -0.05) * apart, apart);
    commit(convex, margin, points, result);
  }

  const Body& first_;
  const Body& second_;
  btPersistentManifold* manifold_;

 private:
  void commit(const Body& convex, double margin, std::span<const ContactFinder::Point> points,
              btManifoldResult& result) {
    const bool isFirst = &convex == &first_;
    // Remove only the contacts that have gone, so that the rest warm-start from their last impulses.
    for (int i = manifold_->getNumContacts(); i-- > 0;) {
      const btManifoldPoint& old = manifold_->getContactPoint(i);
      const auto isSame = [&](const ContactFinder::Point& point) {
        return glm::distance(point.place, fromBullet(isFirst ? old.m_localPointA : old.m_localPointB)) <
               manifold_->getContactBreakingThreshold();
      };
      if (std::ranges::none_of(points, isSame)) manifold_->removeContactPoint(i);
    }
    // Bullet takes the point and the normal on the second body.
    for (const ContactFinder::Point& point : points) {
      const Vec3 onSecond =
          convex.centreOfMass() + convex.axes() * (point.place - point.normal * (isFirst ? point.height : 0));
      result.addContactPoint(toBullet(convex.axes() * (isFirst ? point.normal : -point.normal)), toBullet(onSecond),
                             point.height - margin);
    }
    result.refreshContactPoints();
  }
};

class TerrainContact : public FaceContact {
 public:
  using FaceContact::FaceContact;

  void processCollision(const btCollisionObjectWrapper*, const btCollisionObjectWrapper*, const btDispatcherInfo&,
                        btManifoldResult* result) override {
    result->setPersistentManifold(manifold_);
    touchFaces(first_, *result, [&](ContactFinder& finder) {
      const Box bounds = first_.bounds();
      static_cast<const btConcaveShape&>(second_.setup().shape->bullet())
          .processAllTriangles(&finder, toBullet(bounds.low), toBullet(bounds.high));
    });
  }
};

/// A separating-axis test finds the direction in which two boxes overlap least. If that is a face's normal, the other
/// box lies on that face. If it is across two edges, Bullet's detector finds the one contact.
class BoxContact : public FaceContact {
 public:
  using FaceContact::FaceContact;

  void processCollision(const btCollisionObjectWrapper*, const btCollisionObjectWrapper*, const btDispatcherInfo&,
                        btManifoldResult* result) override {
    result->setPersistentManifold(manifold_);
    const double threshold = manifold_->getContactBreakingThreshold();
    // Another axis must be clearly better than an earlier one, or the choice would flicker between parallel faces.
    const double clearly = 0.1 * threshold;
    const Body* owner = nullptr;
    int face = 0;
    double widest = -infinity;
    for (const Body* body : {&second_, &first_}) {
      for (int axis = 0; axis < 3; ++axis) {
        const double gap = gapAlong(body->axes()[axis]);
        if (gap > widest + clearly) std::tie(owner, face, widest) = std::tie(body, axis, gap);
      }
    }
    double acrossEdges = -infinity;
    for (int i = 0; i < 9 && widest <= threshold; ++i) {
      const Vec3 across = glm::cross(first_.axes()[i / 3], second_.axes()[i % 3]);
      if (glm::dot(across, across) > 1e-4) acrossEdges = std::max(acrossEdges, gapAlong(glm::normalize(across)));
    }
    if (std::max(widest, acrossEdges) > threshold) return manifold_->clearManifold();
    const Body& other = owner == &first_ ? second_ : first_;
    const Vec3 normal = owner->axes()[face] *
                        std::copysign(1.0, glm::dot(other.centreOfMass() - owner->centreOfMass(), owner->axes()[face]));
    const double height = halfOf(*owner)[face];
    const bool isSunk = glm::dot(other.centreOfMass() - owner->centreOfMass(), normal) <= height;
    if (acrossEdges > widest + clearly || isSunk) return detect(*result);
    touchFaces(other, *result, [&](ContactFinder& finder) {
      const Vec3 along = owner->axes()[(face + 1) % 3] * halfOf(*owner)[(face + 1) % 3];
      const Vec3 across = glm::normalize(glm::cross(normal, along)) * halfOf(*owner)[(face + 2) % 3];
      const Vec3 middle = owner->centreOfMass() + normal * height;
      finder.addFace(std::array{middle - along - across, middle + along - across, middle + along + across,
                                middle - along + across});
    });
  }

 private:
  static const btBoxShape& boxOf(const Body& body) {
    return static_cast<const btBoxShape&>(body.setup().shape->bullet());
  }
  static Vec3 halfOf(const Body& body) { return fromBullet(boxOf(body).getHalfExtentsWithMargin()); }

  double gapAlong(const Vec3& axis) const {
    const auto reach = [&](const Body& body) { return glm::dot(glm::abs(axis * body.axes()), halfOf(body)); };
    return std::abs(glm::dot(first_.centreOfMass() - second_.centreOfMass(), axis)) - reach(first_) - reach(second_);
  }

  void detect(btManifoldResult& result) const {
    btDiscreteCollisionDetectorInterface::ClosestPointInput input;
    input.m_transformA = first_.bulletPose();
    input.m_transformB = second_.bulletPose();
    btBoxBoxDetector(&boxOf(first_), &boxOf(second_)).getClosestPoints(input, result, nullptr);
    result.refreshContactPoints();
  }
};

template <class Algorithm>
btCollisionAlgorithm* makeAlgorithm(btDispatcher& dispatcher, const Body& first, const Body& second) {
  // Bullet's pool gives the size of its own largest algorithm, whatever is asked for.
  static_assert(sizeof(Algorithm) <= sizeof(btConvexConcaveCollisionAlgorithm));
  return new (dispatcher.allocateCollisionAlgorithm(sizeof(Algorithm))) Algorithm(dispatcher, first, second);
}

}  // namespace

btCollisionAlgorithm* makeTerrainContact(btDispatcher& dispatcher, const Body& convex, const Body& terrain) {
  return makeAlgorithm<TerrainContact>(dispatcher, convex, terrain);
}

btCollisionAlgorithm* makeBoxContact(btDispatcher& dispatcher, const Body& first, const Body& second) {
  return makeAlgorithm<BoxContact>(dispatcher, first, second);
}

}  // namespace grouser
