// The camera's and the sun's projections for one frame, and their frustums for culling.
#pragma once

#include <array>

#include "simcore/sim/state/camera.h"

namespace grouser {

/// The six planes that bound a projection's visible volume.
class Frustum {
 public:
  Frustum() = default;
  /// `toClip` takes points relative to `origin`.
  Frustum(const Mat4& toClip, const Vec3& origin);

  bool touches(const Vec3& centre, double radius) const;

 private:
  std::array<glm::dvec4, 6> planes_{};
};

/// How one frame is projected, for the eye and for the sun.
struct ViewVolumes {
  static constexpr int shadowSide = 2048;

  ViewVolumes(const Camera& camera, const Vec2& screen, const Vec3& sun, const Box& world);

  /// Whether something within a box may be seen, or may cast a shadow that is.
  bool mayShow(const Box& box) const;
  /// From the eye to the nearest point of a box.
  double distanceTo(const Box& box) const {
    return glm::distance(camera.eye, glm::clamp(camera.eye, box.low, box.high));
  }

  Camera camera;
  Vec2 screen;
  double pixelSize;  ///< The size of a pixel, in metres, at a distance of 1 m.
  /// A floating origin near the eye. Everything is drawn relative to it, so that floats stay precise far from the
  /// world's origin. It moves in large steps, so that static objects seldom need uploading again.
  Vec3 origin;
  double nearReach;  ///< Metres from the eye to the corners of the near plane.
  Mat4 toClip;
  Mat4 toShadow;       ///< To the shadow map's UV and depth, each from 0 to 1.
  double shadowTexel;  ///< In metres.

  Frustum seen;
  Frustum shadowed;
};

}  // namespace grouser
