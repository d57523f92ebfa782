#pragma once

#include <vector>

#include "simcore/frame/scene.h"
#include "simcore/physics/running_gear.h"

namespace grouser {

/// Lifts, steers and turns a model's wheels, and moves the bones with them.
void poseRunningGear(Instance& instance, const RunningGear& gear);

/// A turn about a point.
Mat4 turnAbout(const Vec3& point, const Quat& rotation);

}  // namespace grouser
