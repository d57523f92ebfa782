// Advances a character's locomotion animation: the blend weights and phase of its idle, walk, run and fall clips.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "simcore/sim/controllers/character/hands.h"

namespace grouser {

/// Blends clips by speed. The stride's phase advances with the distance walked, so a planted foot does not slide.
class Animator {
 public:
  /// `speed` is in the chassis's frame.
  void step(const HumanoidRig& humanoid, double speed, bool grounded);
  const GaitBlend& gait() const { return gait_; }

 private:
  GaitBlend gait_;
  double airborne_ = 0;  ///< Seconds since the character left the ground.
};

}  // namespace grouser
