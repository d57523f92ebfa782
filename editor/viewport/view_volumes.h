#pragma once

#include <array>

#include "simcore/sim/state/camera.h"

namespace grouser {

/// The space that a projection shows.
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

  Camera camera;
  Vec2 screen;
  double pixelSize;  ///< At a distance of one.
  /// Everything is drawn relative to this point near the eye, so that floats stay exact far from the world's origin.
  /// It moves in large steps, and what has not moved need not be uploaded again in between.
  Vec3 origin;
  Mat4 toClip;
  Mat4 toShadow;       ///< To the shadow map's place and depth, each from 0 to 1.
  double shadowTexel;  ///< In metres.

  Frustum seen;
  Frustum shadowed;
};

}  // namespace grouser
