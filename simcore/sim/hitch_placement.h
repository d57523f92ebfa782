// Where a towed vehicle stands when it is on its hitch.
#pragma once

#include "simcore/vehicle/hitch.h"

namespace grouser {

// Poses are of vehicles whose descriptions already have their scale.

/// The pose that puts a trailer's eye on the tower's point. The trailer keeps its rotation, unless that is too far from
/// the tower's.
Transform poseOnHitch(const VehicleSpec& tower, const Transform& towerPose, const VehicleSpec& trailer,
                      Transform trailerPose);
/// How far the eye is from where the hitch would hold it, in metres.
double hitchGap(const VehicleSpec& tower, const Transform& towerPose, const VehicleSpec& trailer,
                const Transform& trailerPose);
/// The tower's point for that trailer, in the world.
Vec3 towPointInWorld(const VehicleSpec& tower, const Transform& towerPose, const VehicleSpec& trailer);

}  // namespace grouser
