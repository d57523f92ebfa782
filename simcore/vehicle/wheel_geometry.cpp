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
void tryRamps(const WheelOutline& wheel, const Vec2f& anchor, const GroundProfile& ground, Touch& best) {
  const auto& [hub, radius] = wheel.lowest;
  const float toward = anchor.x > hub.x ? 1.F : -1.F;
  const float highest = std::min(anchor.y, hub.y + wheel.stroke);
  for (const GroundEdge& edge : ground.edges) {
    for (const Vec2f& corner : {edge.a, edge.b}) {
      const Vec2f run = anchor - corner;
      // All five must be positive. Testing their minimum takes one branch in place of five that are hard to predict.
      if (min((corner.x - hub.x) * toward, run.x * toward, highest - corner.y, edge.outward.y - 0.1F,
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
    : count_(std::min(packSize, static_cast<int>(wheels.size()))) {
  for (int i = 0; i < packSize; ++i) {
    const WheelOutline& wheel = wheels_[i] = wheels[std::min(i, count_ - 1)];
    front_ = std::max(front_, wheel.lowest.centre.x + wheel.frontCurve);
    rear_ = std::min(rear_, wheel.lowest.centre.x - wheel.rearCurve);
  }
  z_ = gather([&](int i) { return wheels_[i].lowest.centre.x; });
  bottom_ = gather([&](int i) { return wheels_[i].lowest.centre.y - wheels_[i].lowest.radius; });
  highestHub_ = gather([&](int i) { return wheels_[i].lowest.centre.y + wheels_[i].stroke; });
  frontCurve_ = gather([&](int i) { return wheels_[i].frontCurve; });
  rearCurve_ = gather([&](int i) { return wheels_[i].rearCurve; });
  tie_ = gather([&](int i) { return tieShare * wheels_[i].lowest.radius; });
}

GROUSER_HOT void WheelOutlines::restOn(const GroundProfile& ground, std::array<Touch, packSize>& touches) const {
  // Each wheel keeps the feature that lifts it most. Edge i has three: its face (3i) and its corners (3i + 1, 3i + 2).
  Pack depth = spread(0);
  Pack feature = spread(-1);
  for (int index = 0; index < std::ssize(ground.edges); ++index) {
    const GroundEdge& edge = ground.edges[index];
    const Vec2f m = edge.outward;
    if (min(edge.b.x - rear_, front_ - edge.a.x, m.y - 0.1F) < 0) continue;
    const Pack curve = spread(m.x) < 0 ? frontCurve_ : rearCurve_;
    const Pack z = z_ - curve * m.x;
    const Pack y = edge.a.y + (z - edge.a.x) * edge.slope;
    const Pack lifted = y - curve * (1 - m.y) - bottom_;
    // A face wins a tie with its own corner, whose normal knows nothing of a sideways slope.
    const auto onFace = (z >= edge.a.x) & (z <= edge.b.x) & (lifted > 0) & (lifted >= depth - tie_) &
                        (y <= highestHub_ + (edge.isTerrain ? std::numeric_limits<float>::max() : 0));
    depth = onFace ? lifted : depth;
    feature = onFace ? spread(3 * index) : feature;
    const auto tryCorner = [&](const Vec2f& corner, int number) {
      const Pack ahead = corner.x - z_;
      const Pack radius = ahead > 0 ? frontCurve_ : rearCurve_;
      const Pack squared = radius * radius - ahead * ahead;
      const Pack raised = corner.y + root(max(squared, spread(0))) - radius - bottom_;
      const auto onCorner = (squared > 0) & (corner.y <= highestHub_) & (raised > depth + tie_);
      depth = onCorner ? raised : depth;
      feature = onCorner ? spread(number) : feature;
    };
    tryCorner(edge.a, 3 * index + 1);
    tryCorner(edge.b, 3 * index + 2);
  }

  for (int i = 0; i < count_; ++i) {
    const WheelOutline& wheel = wheels_[i];
    Touch& touch = touches[i];
    touch.depth = 0;
    touch.edge = nullptr;
    if (const auto number = static_cast<int>(partOf(feature, i)); number >= 0) {
      const GroundEdge& edge = ground.edges[number / 3];
      if (number % 3 == 0) {
        const float z = partOf(z_, i) - (edge.outward.x < 0 ? wheel.frontCurve : wheel.rearCurve) * edge.outward.x;
        touch = {{z, edge.a.y + (z - edge.a.x) * edge.slope}, edge.normal, partOf(depth, i), edge.normal.y, &edge};
      } else {
        const Vec2f& corner = number % 3 == 1 ? edge.a : edge.b;
        const float ahead = corner.x - partOf(z_, i);
        const float curve = ahead > 0 ? wheel.frontCurve : wheel.rearCurve;
        const Vec3f normal = Vec3f(0, std::sqrt(curve * curve - ahead * ahead), -ahead) / curve;
        touch = {corner, normal, partOf(depth, i), normal.y, &edge};
      }
    }
    if (wheel.frontAnchor) tryRamps(wheel, *wheel.frontAnchor, ground, touch);
    if (wheel.rearAnchor) tryRamps(wheel, *wheel.rearAnchor, ground, touch);
    touch.depth = std::min(touch.depth, wheel.stroke);
  }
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
