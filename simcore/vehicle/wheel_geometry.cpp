#include "simcore/vehicle/wheel_geometry.h"

#include "simcore/core/compiler.h"

namespace grouser {
namespace {

/// Of a wheel's radius: features of the ground that lift it the same within this are tied.
constexpr float tieShare = 1e-4F;

Vec3f inPlane(const Vec2f& direction) { return {0, direction.y, direction.x}; }

Vec2f nearestOn(const Vec2f& a, const Vec2f& b, const Vec2f& point) {
  return a + (b - a) * nearestFraction(a, b, point);
}

/// Whether a circle meets an edge anywhere along its motion.
bool sweeps(const Circle& circle, const Vec2f& motion, const GroundEdge& edge) {
  const Vec2f end = circle.centre + motion;
  const float reach = circle.radius * 1.02F;
  const float before = glm::dot(circle.centre - edge.a, edge.outward);
  const float after = glm::dot(end - edge.a, edge.outward);
  if (std::min(before, after) > reach) return false;
  const Vec2f closest = after < 0 && before > 0 ? circle.centre + motion * (before / (before - after)) : end;
  const auto nearby = [&](const Vec2f& a, const Vec2f& b, const Vec2f& point) {
    return glm::distance(nearestOn(a, b, point), point) < reach;
  };
  return nearby(edge.a, edge.b, closest) || nearby(edge.a, edge.b, circle.centre) ||
         nearby(circle.centre, end, edge.a) || nearby(circle.centre, end, edge.b);
}

/// The track runs straight from an anchor over a corner of the ground, and the wheel rests on that line if that lifts
/// it more.
void tryRamps(const WheelOutline& wheel, const Vec2f& anchor, std::span<const GroundEdge> ground, Touch& best) {
  const auto& [hub, radius] = wheel.lowest;
  const float toward = anchor.x > hub.x ? 1.F : -1.F;
  const float highest = std::min(anchor.y, hub.y + wheel.stroke);
  // Only a corner above the track's present run can lift it. `inward` is that run's normal, of any length. The run is
  // the tangent from the anchor, at d from the hub, and is √(d² − r²) long.
  const Vec2f reach((anchor.x - hub.x) * toward, anchor.y - hub.y - best.depth);
  const float tangent = std::sqrt(std::max(glm::dot(reach, reach) - radius * radius, 0.F));
  const Vec2f inward((-reach.y * tangent - reach.x * radius) * toward, reach.x * tangent - reach.y * radius);
  const auto intrusionOf = [&](const Vec2f& corner) {
    return min(glm::dot(corner - anchor, inward), (corner.x - wheel.lowest.centre.x) * toward);
  };
  for (const GroundEdge& edge : ground) {
    if (max(intrusionOf(edge.a), intrusionOf(edge.b)) <= 0 || edge.outward.y <= 0.1F) continue;
    for (const Vec2f& corner : {edge.a, edge.b}) {
      const Vec2f run = anchor - corner;
      // All four must be positive. Testing their minimum takes one branch in place of four that are hard to predict.
      if (min((corner.x - hub.x) * toward, run.x * toward, highest - corner.y,
              corner.y - (hub.y - radius) - best.depth) <= 0)
        continue;
      const float length = glm::length(run);
      const Vec2f m = Vec2f(-run.y, run.x) * (toward / length);
      const float tangentZ = hub.x - radius * m.x;
      if (run.x * toward <= 0.1F * length || (corner.x - tangentZ) * toward <= 0) continue;
      const float depth = corner.y + (radius + m.x * (corner.x - hub.x)) / m.y - hub.y;
      if (depth > best.depth + tieShare * radius)
        best = {corner, inPlane(m), depth, m.y * run.x / (anchor.x - tangentZ), &edge};
    }
  }
}

}  // namespace

WheelOutlines::WheelOutlines(std::span<const WheelOutline> wheels)
    : count_(std::min(most, static_cast<int>(wheels.size()))) {
  for (int i = 0; i < most; ++i) {
    const WheelOutline& wheel = wheels_[i] = wheels[std::min(i, count_ - 1)];
    z_[i] = wheel.lowest.centre.x;
    bottom_[i] = wheel.lowest.centre.y - wheel.lowest.radius;
    highestHub_[i] = wheel.lowest.centre.y + wheel.stroke;
    frontCurve_[i] = wheel.frontCurve;
    rearCurve_[i] = wheel.rearCurve;
    tie_[i] = tieShare * wheel.lowest.radius;
  }
}

/// Gives each of a pack of wheels the feature that lifts it most, or -1. Edge i has three: its face (3i) and its
/// corners (3i + 1, 3i + 2). Every edge is tried, because a branch that skipped some would often be mispredicted.
template <class F>
void WheelOutlines::lower(int first, std::span<const GroundEdge> ground, Lanes& depths, Lanes& features) const {
  constexpr float never = std::numeric_limits<float>::max();
  const auto of = [&](const Lanes& lanes) { return packFrom<F>(&lanes[first]); };
  const F hub = of(z_), bottom = of(bottom_), highestHub = of(highestHub_), tie = of(tie_);
  const F frontCurve = of(frontCurve_), rearCurve = of(rearCurve_);
  F depth = spread<F>(0);
  F feature = spread<F>(-1);
  F face = spread<F>(-3);
  for (const GroundEdge& edge : ground) {
    face += 3;
    const Vec2f m = edge.outward;
    if (m.y < 0.1F) continue;
    const F curve = spread<F>(m.x) < 0 ? frontCurve : rearCurve;
    const F z = hub - curve * m.x;
    const F y = edge.a.y + (z - edge.a.x) * edge.slope;
    const F lifted = y - curve * (1 - m.y) - bottom;
    const auto onFace =
        (z >= edge.a.x) & (z <= edge.b.x) & (lifted > 0) & (y <= highestHub + (edge.isTerrain ? never : 0));

    // Off the face, the nearer corner lifts it more, unless that one is too high to ride over.
    const auto second = ((z + z > edge.a.x + edge.b.x) & (edge.b.y <= highestHub)) | (edge.a.y > highestHub);
    const F cornerY = second ? spread<F>(edge.b.y) : spread<F>(edge.a.y);
    const F ahead = (second ? spread<F>(edge.b.x) : spread<F>(edge.a.x)) - hub;
    const F radius = ahead > 0 ? frontCurve : rearCurve;
    const F squared = radius * radius - ahead * ahead;
    const F raised = cornerY + root(max(squared, spread<F>(0))) - radius - bottom;
    const auto onCorner = (squared > 0) & (cornerY <= highestHub);

    // A face wins a tie with a corner, whose normal knows nothing of a sideways slope.
    const auto wins = (onFace ? lifted + tie : onCorner ? raised - tie : spread<F>(-never)) > depth;
    depth = wins ? (onFace ? lifted : raised) : depth;
    feature = wins ? (onFace ? face : second ? face + 2 : face + 1) : feature;
  }
  std::memcpy(&depths[first], &depth, sizeof depth);
  std::memcpy(&features[first], &feature, sizeof feature);
}

GROUSER_HOT void WheelOutlines::restOn(std::span<const GroundEdge> ground, Touches& touches) const {
  Lanes depths;
  Lanes features;
  if (count_ > packSize && widestPack() == most) {
    lower<WidePack>(0, ground, depths, features);
  } else {
    for (int first = 0; first < count_; first += packSize) lower<Pack>(first, ground, depths, features);
  }

  for (int i = 0; i < count_; ++i) {
    const WheelOutline& wheel = wheels_[i];
    Touch& touch = touches[i];
    touch.depth = depths[i];
    touch.edge = nullptr;
    if (features[i] >= 0) {
      const auto number = static_cast<unsigned>(static_cast<int>(features[i]));
      const GroundEdge& edge = *(touch.edge = &ground[number / 3]);
      if (number % 3 == 0) {
        const float z =
            z_[i] - (min(edge.outward.x, 0.F) * wheel.frontCurve + max(edge.outward.x, 0.F) * wheel.rearCurve);
        touch.point = {z, edge.a.y + (z - edge.a.x) * edge.slope};
        touch.normal = edge.normal;
      } else {
        touch.point = number % 3 == 1 ? edge.a : edge.b;
        const float ahead = touch.point.x - z_[i];
        const float curve = ahead > 0 ? wheel.frontCurve : wheel.rearCurve;
        touch.normal = Vec3f(0, std::sqrt(curve * curve - ahead * ahead), -ahead) / curve;
      }
      touch.leverage = touch.normal.y;
    }
    if (wheel.frontAnchor) tryRamps(wheel, *wheel.frontAnchor, ground, touch);
    if (wheel.rearAnchor) tryRamps(wheel, *wheel.rearAnchor, ground, touch);
    touch.depth = std::min(touch.depth, wheel.stroke);
  }
}

std::optional<Touch> touchCircle(const Circle& circle, const Vec2f& motion, const GroundProfile& ground) {
  std::optional<Touch> best;
  for (const GroundEdge& edge : ground.edges()) {
    const float height = glm::dot(circle.centre - edge.a, edge.outward);
    if (height < 0 && !edge.isTerrain) continue;
    const float t = nearestFraction(edge.a, edge.b, circle.centre);
    const bool onFace = t > 0 && t < 1;
    if (height <= 0 ? !onFace : !sweeps(circle, motion, edge)) continue;
    const Vec2f point = edge.a + (edge.b - edge.a) * t;
    const float distance = onFace ? height : glm::distance(circle.centre, point);
    const Vec3f normal = onFace ? edge.normal : inPlane((circle.centre - point) / distance);
    const float depth = circle.radius - distance;
    if (best && depth <= best->depth) continue;
    best = {circle.centre - Vec2f(normal.z, normal.y) * std::clamp(distance, 0.F, circle.radius), normal, depth, 1,
            &edge};
  }
  return best;
}

std::optional<Touch> touchSpan(const Span& span, float thickness, const Vec2f& motion, const GroundProfile& ground) {
  const float reach = std::max(glm::dot(motion, span.outward), 0.F) + 0.02F * thickness;
  std::optional<Touch> best;
  for (const GroundEdge& edge : ground.edges()) {
    if (glm::dot(edge.outward, span.outward) >= 0) continue;
    for (const Vec2f& corner : {edge.a, edge.b}) {
      const float depth = glm::dot(span.front - corner, span.outward);
      if (depth < -reach || depth > thickness || (best && depth <= best->depth)) continue;
      // Where it lies along the span when the two meet.
      const float t = nearestFraction(span.front, span.rear, corner - motion * (std::max(-depth, 0.F) / reach));
      if (t > 0 && t < 1) best = {corner, inPlane(-span.outward), depth, 1, &edge};
    }
  }
  return best;
}

}  // namespace grouser
