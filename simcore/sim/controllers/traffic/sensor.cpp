#include "simcore/sim/controllers/traffic/sensor.h"

#include <functional>

#include "simcore/level/geometry/outline.h"

namespace grouser {

namespace {

std::optional<RayHit> castAtBox(const Box& box, const Vec3& from, const Vec3& to) {
  const std::optional<Vec2> span = intersect({from, to - from}, box);
  return span && span->x <= 1 ? std::optional(RayHit{span->x}) : std::nullopt;
}

BodySection sectionOf(const Driver& driver, double halfWidth) {
  constexpr double bellyShare = 0.85;  // The nose dives under braking.
  constexpr double wheelShare = 0.6;   // Of its radius: the highest step that a tyre rolls over without harm.
  constexpr double headroom = 0.08;    // For the springs' travel, in metres.
  const VehicleSpec& spec = driver.body.gear()->spec();
  double clearance = bellyShare * spec.belly;
  if (!spec.isTracked()) clearance = std::min(clearance, wheelShare * spec.wheels[0].radius);
  double height = driver.height;
  for (const MountSpec& mount : spec.mounts) height = std::max(height, boundsOf(mount.hull).high.y);
  return {halfWidth, clearance, height + headroom};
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
  // A vehicle that has come to rest beside a wall must be able to drive away from it.
  narrowUntil_ = toBumper + fan_.stride;
  return cast(toBumper, reach < 0, true);
}

Obstacle Sensor::cast(double toBumper, bool backward, bool seesTraffic) {
  constexpr double behindBumper = 0.5;  // So that a thing which the bumper has just reached is still seen.
  constexpr double scraping =
      0.95;  // The share of its width within which a thing is in the way, and not just beside it.
  if (fan_.rays == 0) return {};
  const SweptVolume volume{fan_.spine,
                           fan_.stride,
                           anchor_.y,
                           toBumper - behindBumper,
                           sectionOf(driver_, fan_.halfWidth),
                           narrowUntil_,
                           fan_.halfWidth - scraping * driver_.halfWidth};
  thread_local std::vector<Body*> bodies;
  bodies.clear();
  std::optional<SweptVolume::Hit> nearest;
  const auto consider = [&](const std::optional<SweptVolume::Hit>& hit) {
    if (hit && (!nearest || hit->distance < nearest->distance)) nearest = hit;
  };
  const auto gather = [&](Body& body) {
    if (&body == &driver_.body || (body.filter().layer & driver_.sensedLayers) == 0) return;
    if (!body.moves()) return bodies.push_back(&body);
    // The rays also find what is beside the vehicle, and the tracks of a tank, which its shape leaves out.
    const bool ahead = glm::dot(body.centreOfMass() - driver_.body.centreOfMass(), driver_.state.ahead()) > 0;
    const std::optional<SweptVolume::Hit> hit = castRays(body, ahead);
    // Ignore a body on the other side of the vehicle's centre from the way it is going.
    if (ahead == backward) return;
    consider(hit);
    bodies.push_back(&body);
  };
  world_.visitBodies(volume.bounds(), std::cref(gather), seesTraffic);
  // The order of the index depends on its history, which a run that goes on from a checkpoint does not share.
  std::ranges::sort(bodies, {}, [](const Body* body) { return body->id; });
  const std::optional<SweptVolume::Hit> swept = volume.firstHit(bodies, world_.ground().land);
  if (swept) markRays(*swept, !backward);
  consider(swept);
  if (!nearest) return {};

  const auto& [body, distance, across, point, along] = *nearest;
  const Box bounds = body->bounds();
  const double depth = glm::dot(bounds.centre() - point, along) + glm::dot(bounds.size(), glm::abs(along)) / 2;
  return {
      distance - toBumper, glm::dot(body->velocity(), along), body->id, point, depth, body->role != TrafficRole::None};
}

std::optional<SweptVolume::Hit> Sensor::castRays(Body& body, bool ahead) {
  const Box nearby = body.bounds().grown(fan_.halfWidth + fan_.stride);
  std::optional<SweptVolume::Hit> nearest;
  for (int ray = 0; ray < fan_.rays; ++ray) {
    for (std::size_t i = 1; i < fan_.spine.size(); ++i) {
      if (glm::clamp(fan_.spine[i], nearby.low, nearby.high) != fan_.spine[i]) continue;
      const Vec3 from = fan_.point(ray, i - 1);
      const Vec3 to = fan_.point(ray, i);
      const std::optional<RayHit> hit =
          isPedestrian(body) ? castAtBox(roomFor(body), from, to) : body.castRay(from, to);
      if (!hit) continue;
      const double distance = (static_cast<double>(i) - 1 + hit->fraction) * fan_.stride;
      fan_.hits.push_back({ray, distance, ahead});
      if (!nearest || distance < nearest->distance)
        nearest = {&body, distance, Vec2(0), glm::mix(from, to, hit->fraction),
                   unitOr(flat(fan_.spine[i] - fan_.spine[i - 1]), forward)};
      break;
    }
  }
  return nearest;
}

void Sensor::markRays(const SweptVolume::Hit& hit, bool ahead) {
  const auto rayAt = [&](double left) {
    return std::clamp(static_cast<int>(std::lround((1 + left / fan_.halfWidth) * (fan_.rays - 1) / 2)), 0,
                      fan_.rays - 1);
  };
  for (int ray = rayAt(hit.across.x); ray <= rayAt(hit.across.y); ++ray)
    fan_.hits.push_back({ray, hit.distance, ahead});
}

}  // namespace grouser
