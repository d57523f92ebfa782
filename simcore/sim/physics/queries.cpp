#include "simcore/sim/physics/queries.h"

#include <cassert>

namespace grouser {
namespace {

Impact impactOnPiece(const PhysicsWorld& physics, const Vec3& from, const Vec3& to, const LayerFilter& filter,
                     const std::function<bool(const Body&)>& passes) {
  const Ray ray{from, to - from};
  const Box swept = Box{glm::min(from, to), glm::max(from, to)}.grown(0.01);
  Impact first;
  if (const Ground& ground = physics.ground(); filter.meets(ground.filter)) {
    first.share = ground.land.terrain->intersect(ray, 1).value_or(infinity);
    ground.land.pavement->visit(swept, [&](const Face& face, int) {
      first.share = std::min(first.share, intersect(ray, face[0], face[1], face[2]).value_or(infinity));
    });
  }
  physics.visitBodies(swept, [&](const Body& body) {
    if (passes(body) || !filter.meets(body.setup().filter)) return;
    if (const std::optional<RayHit> hit = body.castRay(from, to); hit && hit->fraction < first.share)
      first = {hit->fraction, body.setup().id};
  });
  return first;
}

/// One pass of Sutherland-Hodgman clipping: keeps what has `sign` × its coordinate at or below `sign` × `limit`.
void clipToPlane(std::vector<Vec3>& polygon, std::vector<Vec3>& spare, int axis, double sign, double limit) {
  spare.clear();
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec3& a = polygon[i];
    const Vec3& b = polygon[(i + 1) % polygon.size()];
    const double beyondA = sign * (a[axis] - limit), beyondB = sign * (b[axis] - limit);
    if (beyondA <= 0) spare.push_back(a);
    if ((beyondA <= 0) != (beyondB <= 0)) spare.push_back(glm::mix(a, b, beyondA / (beyondA - beyondB)));
  }
  polygon.swap(spare);
}

}  // namespace

Impact firstImpact(const PhysicsWorld& physics, const Vec3& from, const Vec3& to, const LayerFilter& filter,
                   const std::function<bool(const Body&)>& passes) {
  // The box round a long, slanting line would hold a whole wood, so the line is taken in pieces of this many metres.
  constexpr double longestPiece = 40;
  constexpr double mostPieces = 256;
  const double pieces = std::clamp(std::ceil(glm::distance(from, to) / longestPiece), 1.0, mostPieces);
  for (int i = 0; i < pieces; ++i) {
    const Impact impact =
        impactOnPiece(physics, glm::mix(from, to, i / pieces), glm::mix(from, to, (i + 1) / pieces), filter, passes);
    if (impact.share <= 1) return {(i + impact.share) / pieces, impact.struck};
  }
  return {};
}

double exposureOf(const PhysicsWorld& physics, const Body& body, const Vec3& blast, const LayerFilter& filter) {
  const Box bounds = body.bounds();
  const auto passes = [&](const Body& other) { return other.moves() || &other == &body; };
  double exposed = 0;
  for (const double height : {0.0, 0.45}) {
    const Vec3 point = bounds.centre() + upward * (height * bounds.size().y);
    if (firstImpact(physics, blast, point, filter, passes).share > 1) exposed += 0.5;
  }
  return exposed;
}

void visitSurfaceWithin(const Body& body, const Transform& frame, const Box& box,
                        const std::function<void(const Vec3&)>& visit) {
  assert(frame.scale == Vec3(1));
  const Transform shape = frame.localOf({body.centreOfMass(), body.motion().rotation});
  thread_local std::vector<Vec3> polygon, spare;
  body.setup().shape->visitFaces(box.transformed(shape.localOf({}).matrix()), [&](const Face& face) {
    polygon.clear();
    for (const Vec3& corner : face) polygon.push_back(shape.apply(corner));
    for (int axis = 0; axis < 3 && !polygon.empty(); ++axis) {
      clipToPlane(polygon, spare, axis, 1, box.high[axis]);
      clipToPlane(polygon, spare, axis, -1, box.low[axis]);
    }
    for (const Vec3& corner : polygon) visit(corner);
  });
}

}  // namespace grouser
