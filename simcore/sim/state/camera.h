// A perspective camera, with conversions between world points and screen pixels.
#pragma once

#include <optional>

#include "simcore/core/math.h"

namespace grouser {

/// An upright perspective view. Screen positions are pixels from the top left.
struct Camera {
  Vec3 eye{0, 5, -10};
  Vec3 target{0};
  double fieldOfView = 45;  ///< Degrees from top to bottom.

  /// The camera's rotation matrix, whose columns point right, up and back.
  Mat3 axes() const;
  Ray rayThrough(const Vec2& pixel, const Vec2& screen) const;
  /// The pixel at which a world point appears. Empty for a point behind the eye.
  std::optional<Vec2> project(const Vec3& point, const Vec2& screen) const;
  /// The size of a pixel, one metre away.
  double pixelSize(const Vec2& screen) const { return 2 * std::tan(glm::radians(fieldOfView) / 2) / screen.y; }

  /// Looks along `direction`, from where the box fills the view.
  static Camera framing(const Box& box, const Vec3& direction);
  bool operator==(const Camera&) const = default;
};

}  // namespace grouser
