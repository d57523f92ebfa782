#include "simcore/physics/wheel_geometry.h"

namespace grouser {
namespace {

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
  const auto near = [&](const Vec2f& a, const Vec2f& b, const Vec2f& point) {
    return glm::distance(nearestOn(a, b, point), point) < reach;
  };
  return near(edge.a, edge.b, closest) || near(edge.a, edge.b, circle.centre) || near(circle.centre, end, edge.a) ||
         near(circle.centre, end, edge.b);
}

/// Keeps the feature of the ground that lifts a wheel most.
class WheelRest {
 public:
  explicit WheelRest(const WheelOutline& wheel)
      : wheel_(wheel),
        z_(wheel.lowest.centre.x),
        bottom_(wheel.lowest.centre.y - wheel.lowest.radius),
        highestHub_(wheel.lowest.centre.y + wheel.stroke) {}

  void tryFace(const GroundEdge& edge) {
    const Vec2f m = edge.outward;
    if (m.y < 0.1F) return;
    const float curve = m.x < 0 ? wheel_.frontCurve : wheel_.rearCurve;
    const float z = z_ - curve * m.x;
    if (z < edge.a.x || z > edge.b.x) return;
    const Vec2f point(z, edge.a.y - (z - edge.a.x) * m.x / m.y);
    if (point.y > highestHub_ && !edge.isTerrain) return;  // Overhead.
    const float depth = point.y - curve * (1 - m.y) - bottom_;
    // A face wins a tie with its own corner, whose normal knows nothing of a sideways slope.
    if (depth <= 0 || depth < best.depth - tie()) return;
    const Vec3f normal = edge.normal();
    best = {point, normal, depth, normal.y, &edge};
  }

  void tryCorner(const Vec2f& corner, const GroundEdge& edge) {
    if (corner.y > highestHub_ || corner.y - bottom_ <= best.depth) return;
    const float ahead = corner.x - z_;
    const float curve = ahead > 0 ? wheel_.frontCurve : wheel_.rearCurve;
    if (std::abs(ahead) < curve) {
      const float height = std::sqrt(curve * curve - ahead * ahead);
      offer({corner, Vec3f(0, height, -ahead) / curve, corner.y + height - curve - bottom_, height / curve, &edge});
    }
    if (const auto& anchor = ahead > 0 ? wheel_.frontAnchor : wheel_.rearAnchor) tryRamp(*anchor, corner, edge);
  }

  Touch best;

 private:
  float tie() const { return 1e-4F * wheel_.lowest.radius; }

  void offer(const Touch& touch) {
    if (touch.depth > best.depth + tie()) best = touch;
  }

  /// The belt runs straight from the anchor over the corner, and the wheel rests on that line.
  void tryRamp(const Vec2f& anchor, const Vec2f& corner, const GroundEdge& edge) {
    const float toward = anchor.x > z_ ? 1.F : -1.F;
    const Vec2f run = anchor - corner;
    const float length = glm::length(run);
    if (run.x * toward <= 0.1F * length) return;
    const Vec2f m = Vec2f(-run.y, run.x) * (toward / length);
    const float tangentZ = z_ - wheel_.lowest.radius * m.x;
    if ((corner.x - tangentZ) * toward <= 0 || run.y < 0) return;
    const float hub = corner.y + (wheel_.lowest.radius + m.x * (corner.x - z_)) / m.y;
    offer({corner, inPlane(m), hub - wheel_.lowest.centre.y, m.y * run.x / (anchor.x - tangentZ), &edge});
  }

  const WheelOutline& wheel_;
  float z_;
  float bottom_;
  float highestHub_;
};

}  // namespace

std::optional<Touch> restWheel(const WheelOutline& wheel, const GroundProfile& ground) {
  const float z = wheel.lowest.centre.x;
  const float front = std::max(z + wheel.frontCurve, wheel.frontAnchor ? wheel.frontAnchor->x : z);
  const float rear = std::min(z - wheel.rearCurve, wheel.rearAnchor ? wheel.rearAnchor->x : z);
  WheelRest rest(wheel);
  for (const GroundEdge& edge : ground.edges) {
    if (edge.b.x < rear || edge.a.x > front || edge.outward.y < 0.1F) continue;
    rest.tryFace(edge);
    rest.tryCorner(edge.a, edge);
    rest.tryCorner(edge.b, edge);
  }
  if (!rest.best.edge) return {};
  rest.best.depth = std::min(rest.best.depth, wheel.stroke);
  return rest.best;
}

std::optional<Touch> touchCircle(const Circle& circle, const Vec2f& motion, const GroundProfile& ground) {
  std::optional<Touch> best;
  for (const GroundEdge& edge : ground.edges) {
    const float height = glm::dot(circle.centre - edge.a, edge.outward);
    if (height < 0 && !edge.isTerrain) continue;
    const float t = nearestFraction(edge.a, edge.b, circle.centre);
    const bool onFace = t > 0 && t < 1;
    if (height <= 0 ? !onFace : !sweeps(circle, motion, edge)) continue;
    const Vec2f point = edge.a + (edge.b - edge.a) * t;
    const float distance = onFace ? height : glm::distance(circle.centre, point);
    const Vec3f normal = onFace ? edge.normal() : inPlane((circle.centre - point) / distance);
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
  for (const GroundEdge& edge : ground.edges) {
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
