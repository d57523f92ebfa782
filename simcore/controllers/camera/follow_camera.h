#pragma once

#include <optional>

#include "simcore/frame/frame.h"
#include "simcore/level/camera_settings.h"

namespace grouser {

/// Trails its target. It moves once a step, so its path is the same at any frame rate.
class FollowCamera {
 public:
  /// `bounds` is the target's own box, before its pose.
  void step(const FollowCameraSettings& settings, const Transform& target, const Box& bounds, const Terrain& terrain);
  void reset() { view_.reset(); }
  const std::optional<Camera>& view() const { return view_; }

 private:
  std::optional<Camera> view_;
  double heading_ = 0;
  double height_ = 0;
};

}  // namespace grouser
