// Poses a vehicle model's wheels, tracks, turret and gun.
#pragma once

#include <functional>
#include <vector>

#include "simcore/view/scene.h"

namespace grouser {

/// A wheel's motion from its rest pose. Distances are in the chassis's frame.
struct WheelMotion {
  double lift = 0;
  double steer = 0;  ///< Radians to the left.
  double travelled = 0;
};

/// Lifts, steers and turns a model's wheels, and moves the bones with them.
void poseWheels(Instance& instance, const std::function<WheelMotion(const Wheel&)>& motionOf);

/// Scrolls each track's texture by `uvPerMetre` times the instance's belt travel.
void scrollTracks(Instance& instance, const std::array<Vec2, 2>& uvPerMetre);

/// Turns the nodes of each turret and gun. The last angles also serve any further turrets. With none, all point ahead.
void poseTurrets(Instance& instance, std::span<const TurretAngles> angles = {});

}  // namespace grouser
