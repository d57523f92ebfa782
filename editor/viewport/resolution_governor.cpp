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
  // A picture whose time goes on triangles would only be blurred. So a step down must earn its place.
  constexpr double leastGain = 0.08;
  constexpr int patience = 30;
  const double before = std::exchange(secondsBefore_, 0);
  pause_ = std::max(pause_ - 1, 0);
  // It steps up only if the frame would be in time with all its cost in its pixels, and so does not hunt.
  const double growth = step_ > 0 ? resolutions[step_ - 1] / resolution() : 0;
  if (before > 0 && usual > (1 - leastGain) * before) {
    --step_;
    pause_ = patience;
  } else if (usual > wantedSeconds && step_ + 1 < resolutions.size() && pause_ == 0) {
    ++step_;
    secondsBefore_ = usual;
  } else if (step_ > 0 && usual * growth * growth < wantedSeconds) {
    --step_;
  }
}

}  // namespace grouser
