#pragma once

#include <functional>
#include <vector>

#include "simcore/frame/scene.h"

namespace grouser {

/// In the chassis's frame.
struct WheelMotion {
  double lift = 0;
  double steer = 0;  ///< Radians to the left.
  double travelled = 0;
};

/// Lifts, steers and turns a model's wheels, and moves the bones with them.
void poseWheels(Instance& instance, const std::function<WheelMotion(const Wheel&)>& motionOf);

/// Scrolls the tracks' textures by the instance's belt travel, at so much for each metre.
void scrollTracks(Instance& instance, const std::array<Vec2, 2>& uvPerMetre);

/// A turn about a point.
Mat4 turnAbout(const Vec3& point, const Quat& rotation);

}  // namespace grouser
