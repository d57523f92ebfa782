// The moving parts of a vehicle's exported model: their names, and their poses during a run.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "simcore/view/scene.h"

namespace grouser {

/// Such as "wheel_left_1" or "upper_wheel_right_2", counted from the front.
std::string wheelName(const Chassis& chassis, const Wheel& wheel);
/// Such as "bone_left_1", for a road wheel.
std::string boneName(const Chassis& chassis, const Wheel& wheel);

/// "turret" and "gun", then "turret_2" and "gun_2", and so on.
std::string mountName(NodeRole role);

struct MovingPart {
  std::string name;
  Transform local;  ///< In metres. It is relative to the vehicle, and a gun's is relative to its turret.
};

/// The wheels, their bones, the turret and the gun, for a vehicle whose wheels have been posed.
std::vector<MovingPart> movingParts(const Instance& vehicle, std::span<const double> mountAngles);

}  // namespace grouser
