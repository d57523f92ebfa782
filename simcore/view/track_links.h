// Places individual track links round a tank's wheels, for drawing.
#pragma once

#include <vector>

#include "simcore/level/tank_settings.h"
#include "simcore/view/scene.h"

namespace grouser {

/// How one track is divided into links. Lengths are in the chassis's frame.
struct LinkPlan {
  static constexpr std::size_t fewest = 8;
  static constexpr std::size_t most = 400;

  int count = 0;
  double thickness = 0;
  Vec3 scale{1};  ///< Of the link's model.
};

LinkPlan planLinks(const Instance& tank, Side side, const TrackSettings& settings, const RiggedModel& link);
/// The transforms of one side's links, in the chassis's frame. `sag` is as in TrackSettings.
std::vector<Transform> layLinks(const Instance& tank, Side side, const LinkPlan& plan, double sag);
/// Returns the transform of every link on both sides, in the chassis's frame, for the wheels as `tank` poses them.
std::vector<Transform> layLinks(const Instance& tank, const TrackSettings& settings, const RiggedModel& link);

}  // namespace grouser
