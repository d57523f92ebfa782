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
  /// `offset` is from a surface to the wrist, in the chassis's frame. Without it, each palm's own depth is used.
  std::vector<NodePose> pose(const RiggedModel& model, const std::array<HandTouch, 2>& touches,
                             std::optional<double> offset) const;

 private:
  double seconds_ = 0;
  double strides_ = 0;
  double airborne_ = 0;  ///< Seconds.
  // Each gait's share over those before it.
  double going_ = 0;
  double running_ = 0;
  double falling_ = 0;
};

}  // namespace grouser
