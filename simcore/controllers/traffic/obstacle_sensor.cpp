#include "simcore/controllers/traffic/obstacle_sensor.h"

namespace grouser {

Obstacle senseObstacle(const PhysicsWorld& world, const Body& vehicle, const Route& route, double range) {
  constexpr double pieceLength = 4;
  constexpr double drivableSlope = 0.85;  // The y of the normal of a ramp, which is no obstacle.
  const VehicleSpec& spec = vehicle.gear()->spec();
  const Vec3 lift = upward * std::max(1.2 * spec.belly, 1.7 * spec.sides[0].wheels[0].radius);
  const double nose = spec.bounds.high.z;
  const double halfWidth = spec.bounds.size().x / 2;

  Obstacle nearest;
  Vec3 from = vehicle.pose().position + lift;
  for (int piece = 0; piece * pieceLength < range + nose && nearest.gap == infinity; ++piece) {
    const Vec3 to = world.ground().terrain->groundAt(route.pointAt((piece + 1) * pieceLength)) + lift;
    const Vec3 direction = unitOr(flat(to - from), forward);
    const auto cast = [&](Body& body) {
      if (&body == &vehicle || !vehicle.setup().filter.meets(body.setup().filter)) return;
      for (const double across : {-1.0, -0.5, 0.0, 0.5, 1.0}) {
        // The rays overlap, so that a bend opens no gap between those of two pieces.
        const Vec3 side = leftOf(direction) * (across * halfWidth);
        const std::optional<RayHit> hit = body.castRay(from + side, from + side + (to - from) * 1.25);
        if (!hit || (!body.moves() && hit->normal.y > drivableSlope)) continue;
        const double gap = (piece + hit->fraction * 1.25) * pieceLength - nose;
        if (gap < nearest.gap) nearest = {gap, glm::dot(body.velocity(), direction)};
      }
    };
    const Vec3 spread(halfWidth + 1, 0.5, halfWidth + 1);
    world.visitBodies({glm::min(from, to) - spread, glm::max(from, to) + spread}, std::cref(cast));
    from = to;
  }
  return nearest;
}

}  // namespace grouser
