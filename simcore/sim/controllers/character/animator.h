#pragma once

#include <array>
#include <optional>
#include <vector>

#include "simcore/sim/controllers/character/hands.h"

namespace grouser {

/// Blends a humanoid's clips by its speed. The stride advances with the distance gone, so a planted foot keeps still.
class Animator {
 public:
  /// `speed` is in the chassis's frame.
  void step(const HumanoidRig& humanoid, double speed, bool grounded);
  const GaitBlend& gait() const { return gait_; }

 private:
  GaitBlend gait_;
  double airborne_ = 0;  ///< Seconds.
};

}  // namespace grouser
