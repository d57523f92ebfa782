// Where wheels and tracks meet a ground profile. Points are (z, y) from the vehicle's centre of mass.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "simcore/core/circles.h"
#include "simcore/core/pack.h"
#include "simcore/vehicle/ground_profile.h"

namespace grouser {

/// The shape with which a sprung wheel meets the ground.
struct WheelOutline {
  Circle lowest;  ///< At full droop.
  float stroke = 0;
  /// Its radius of curvature toward the front and the rear. A taut track toward a neighbour flattens that side.
  float frontCurve = 0;
  float rearCurve = 0;
  /// Where the track leaves an idler or a sprocket on its way to this wheel.
  std::optional<Vec2f> frontAnchor;
  std::optional<Vec2f> rearAnchor;
};

/// Near the hub's height, a contact's leverage tends to zero, and the spring's impulse would be huge. So it is clamped
/// to this, and the rigid parts carry such loads.
inline constexpr float leastLeverage = 0.35F;

struct Touch {
  Vec2f point{0};
  Vec3f normal{0};
  /// For a sprung wheel, its rise from full droop. Otherwise the overlap, which is negative for a gap.
  float depth = 0;
  /// How far the point gives along the normal when a sprung wheel rises by one.
  float leverage = 1;
  const GroundEdge* edge = nullptr;
};

/// Neighbouring wheels of one row, which are lowered onto the ground together.
class WheelOutlines {
 public:
  static constexpr int most = 8;
  using Touches = std::array<Touch, most>;

  /// Takes the first `most` of `wheels`.
  explicit WheelOutlines(std::span<const WheelOutline> wheels);

  int size() const { return count_; }
  /// Finds how far each wheel must rise from full droop to clear the ground. A circle of radius r at z rests on an edge
  /// where its normal m points at the hub, or on a corner c at the height c.y + √(r² − (c.z − z)²). The highest of
  /// these wins. The touch of a wheel that hangs clear has no edge.
  void restOn(std::span<const GroundEdge> ground, Touches& touches) const;

 private:
  using Lanes = std::array<float, most>;

  template <class F>
  void lower(int first, std::span<const GroundEdge> ground, Lanes& depths, Lanes& features) const;

  int count_;
  Lanes z_, bottom_, highestHub_, frontCurve_, rearCurve_, tie_;
  std::array<WheelOutline, most> wheels_;
};

// The deepest touch of a rigid part, now or within its `motion` over the next step.
std::optional<Touch> touchCircle(const Circle& circle, const Vec2f& motion, const GroundProfile& ground);
/// Corners more than `thickness` inside the span belong to something else.
std::optional<Touch> touchSpan(const Span& span, float thickness, const Vec2f& motion, const GroundProfile& ground);

}  // namespace grouser
