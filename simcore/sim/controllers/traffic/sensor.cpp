#include "simcore/sim/controllers/traffic/sensor.h"

#include <functional>

#include "simcore/level/roads/compiled_roads.h"

namespace grouser {

namespace {

/// Tests a pedestrian's enlarged box, since a capsule could fit between two rays and needs more clearance anyway.
std::optional<RayHit> castAtWalker(const Box& bounds, const Vec3& from, const Vec3& to) {
  const std::optional<Vec2> span = intersect({from, to - from}, bounds.grown(0.35));
  return span && span->x <= 1 ? std::optional(RayHit{span->x}) : std::nullopt;
}

}  // namespace

Sensor::Sensor(const Driver& driver, const PhysicsWorld& world, SensorFan& fan)
    : driver_(driver), world_(world), fan_(fan), anchor_(*driver.settings.sensor.anchor) {
  constexpr double clearance = 0.15;
  fan_.rays = driver.settings.sensor.count;
  fan_.spacing = glm::radians(*driver.settings.sensor.spacing);
  fan_.halfWidth = driver.halfWidth + clearance;
  fan_.spine.assign(1, driver.state.pose.position + driver.state.pose.rotation * anchor_);
  fan_.hits.clear();
}

Obstacle Sensor::alongRoute(const RoadNetwork& network, const Swerve& swerve, double reach, bool seesTraffic) {
  const double toBumper = driver_.guide + driver_.nose - anchor_.z;
  fan_.stride = 2.5;
  for (int i = 1; (i - 1) * fan_.stride < toBumper + reach; ++i) {
    fan_.spine.push_back(driver_.route.pointAt(network, anchor_.z - driver_.guide + i * fan_.stride, swerve) +
                         upward * anchor_.y);
  }
  return cast(toBumper, false, seesTraffic);
}

Obstacle Sensor::alongArc(double curvature, double reach) {
  const double sign = reach < 0 ? -1 : 1;
  const Box& bounds = driver_.body.gear()->spec().bounds;
  const double toBumper = reach < 0 ? anchor_.z - bounds.low.z : bounds.high.z - anchor_.z;
  fan_.stride = 1;
  fan_.spacing = std::max(fan_.spacing, 0.15);
  // The fan runs straight as far as the bumper, and then follows the bumper's arc, which is wider than the pivot's.
  const double lever = (reach < 0 ? bounds.low.z : bounds.high.z) - driver_.vehicle.pivot();
  const double slip = std::atan(curvature * lever);
  for (int i = 1; i - 1 < toBumper + std::abs(reach); ++i) {
    const double beyond = i - 0.5 - toBumper;
    const double turned = beyond > 0 ? slip + sign * beyond * curvature * std::cos(slip) : 0;
    fan_.spine.push_back(fan_.spine.back() + driver_.state.pose.rotation * (headingRotation(turned) * forward) * sign);
  }
  return cast(toBumper, reach < 0, true);
}

Obstacle Sensor::cast(double toBumper, bool backward, bool seesTraffic) {
  constexpr double drivableSlope = 0.85;  // A fixed surface whose normal.y is above this is a ramp, not an obstacle.
  Box around;
  for (const Vec3& point : fan_.spine) around.add(point);
  Obstacle nearest;
  const auto castAt = [&](Body& body) {
    const BodySetup& setup = body.setup();
    if (&body == &driver_.body || (body.filter().layer & driver_.sensedLayers) == 0) return;
    if (!seesTraffic && setup.id >= firstRoadPartId) return;
    if (!body.mayBeNear(fan_.spine, fan_.halfWidth)) return;
    const Box bounds = body.bounds();
    const bool isPedestrian = setup.isWalker && setup.shape->polyhedron().planes.empty();
    const Box nearby = bounds.grown(fan_.halfWidth + fan_.stride);
    const bool ahead = !body.moves()
                           ? !backward
                           : glm::dot(body.centreOfMass() - driver_.body.centreOfMass(), driver_.state.ahead()) > 0;
    for (int ray = 0; ray < fan_.rays; ++ray) {
      for (std::size_t i = 1; i < fan_.spine.size(); ++i) {
        if (glm::clamp(fan_.spine[i], nearby.low, nearby.high) != fan_.spine[i]) continue;
        const Vec3 from = fan_.point(ray, i - 1);
        const Vec3 to = fan_.point(ray, i);
        const std::optional<RayHit> hit = isPedestrian ? castAtWalker(bounds, from, to) : body.castRay(from, to);
        if (!hit || (!body.moves() && hit->normal.y > drivableSlope)) continue;
        const double distance = (static_cast<double>(i) - 1 + hit->fraction) * fan_.stride;
        fan_.hits.push_back({ray, distance, ahead});
        // Ignore a body on the other side of the vehicle's centre from the way it is going, and all but the nearest
        // hit.
        if (ahead == backward || distance - toBumper >= nearest.gap) break;
        const Vec3 along = unitOr(flat(fan_.spine[i] - fan_.spine[i - 1]), forward);
        const Vec3 point = glm::mix(from, to, hit->fraction);
        const double depth = glm::dot(bounds.centre() - point, along) + glm::dot(bounds.size(), glm::abs(along)) / 2;
        nearest = {distance - toBumper,           glm::dot(body.velocity(), along), setup.id, point, depth,
                   body.role != TrafficRole::None};
        break;
      }
    }
  };
  if (fan_.rays > 0) world_.visitBodies(around.grown(fan_.halfWidth), std::cref(castAt), seesTraffic);
  return nearest;
}

}  // namespace grouser
