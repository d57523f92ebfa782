// Chooses how many pixels the scene is drawn with, so that a moving picture keeps its frame rate.
#pragma once

#include <cstddef>
#include <vector>

namespace grouser {

class ResolutionGovernor {
 public:
  static constexpr double wantedSeconds = 1.0 / 30;

  /// The share of the pixels each way, from a half to 1.
  double resolution() const;
  /// Takes the time that a frame at that resolution took to draw.
  void note(double seconds);

 private:
  std::size_t step_ = 0;
  std::vector<double> times_;
  double secondsBefore_ = 0;  ///< A frame's time before the step down that is on trial, or zero.
  int pause_ = 0;             ///< Judgements to wait before trying a step down again.
};

}  // namespace grouser
