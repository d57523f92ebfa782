// The plane geometry of wheels and of the track that runs round them, as seen from the side.
#pragma once

#include "simcore/core/math.h"

namespace grouser {

/// A wheel seen from the side, in (z, y) coordinates.
struct Circle {
  Vec2f centre{0};
  float radius = 0;
};

/// A straight run of track. `outward` points away from the wheels.
struct Span {
  Vec2f front{0};
  Vec2f rear{0};
  Vec2f outward{0};
};

/// The straight run of track under two wheels: their lower common tangent.
inline Span spanUnder(const Circle& front, const Circle& rear) {
  const float length = std::max(glm::distance(front.centre, rear.centre), 1e-6F);
  const Vec2f along = (front.centre - rear.centre) / length;
  const float lean = std::clamp((rear.radius - front.radius) / length, -1.F, 1.F);
  const Vec2f outward = along * lean + Vec2f(along.y, -along.x) * std::sqrt(1 - lean * lean);
  return {front.centre + outward * front.radius, rear.centre + outward * rear.radius, outward};
}

}  // namespace grouser
