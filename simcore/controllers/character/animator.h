#pragma once

#include <array>
#include <optional>
#include <vector>

#include "simcore/controllers/character/hands.h"
#include "simcore/frame/scene.h"

namespace grouser {

/// Blends a figure's clips by its speed. The stride advances with the distance gone, so a planted foot keeps still.
class Animator {
 public:
  /// `speed` is in the chassis's frame.
  void step(const Figure& figure, double speed, bool grounded);
  const GaitBlend& gait() const { return gait_; }

 private:
  GaitBlend gait_;
  double airborne_ = 0;  ///< Seconds.
};

/// `offset` is from a surface to the wrist, in the chassis's frame. Without it, each palm's own depth is used.
std::vector<NodePose> poseFigure(const RiggedModel& model, const CharacterPose& pose, std::optional<double> offset);

}  // namespace grouser
