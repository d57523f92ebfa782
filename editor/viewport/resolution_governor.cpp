#include "editor/viewport/resolution_governor.h"

#include <algorithm>
#include <array>
#include <utility>

namespace grouser {
namespace {

/// Enlarging costs a pass over every pixel, so a smaller first step would gain nothing.
constexpr std::array resolutions{1.0, 0.75, 0.6, 0.5};

}  // namespace

double ResolutionGovernor::resolution() const { return resolutions[step_]; }

void ResolutionGovernor::note(double seconds) {
  // It goes by the median of these, so that a frame in which something loads does not count.
  constexpr std::size_t frames = 9;
  times_.push_back(seconds);
  if (times_.size() < frames) return;
  std::ranges::sort(times_);
  const double usual = times_[frames / 2];
  times_.clear();
  // A picture whose time goes on triangles would only be blurred, so it gets its pixels back.
  constexpr double leastGain = 0.12;
  constexpr int mostPatience = 240;
  pause_ = std::max(pause_ - 1, 0);
  if (trial_ && (usual < (1 - leastGain) * trial_->seconds || usual <= wantedSeconds)) trial_.reset();
  // It steps up only if the frame would be in time with all its cost in its pixels, and so does not hunt.
  const double growth = step_ > 0 ? resolutions[step_ - 1] / resolution() : 0;
  if (usual > wantedSeconds && step_ + 1 < resolutions.size() && pause_ == 0) {
    if (!trial_) trial_ = {step_, usual};
    ++step_;
  } else if (trial_) {
    step_ = std::exchange(trial_, {})->from;
    pause_ = patience_ = std::min(2 * patience_, mostPatience);
  } else if (step_ > 0 && usual * growth * growth < wantedSeconds) {
    --step_;
  }
}

}  // namespace grouser
