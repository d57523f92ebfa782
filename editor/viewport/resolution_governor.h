// Chooses how many pixels the scene is drawn with, so that a moving picture keeps its frame rate.
#pragma once

#include <cstddef>
#include <optional>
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
  /// Steps down are on trial until they have made the frames clearly quicker than they were.
  struct Trial {
    std::size_t from = 0;
    double seconds = 0;
  };
  std::optional<Trial> trial_;
  int pause_ = 0;  ///< Judgements to wait before the next trial.
  int patience_ = 15;
};

}  // namespace grouser
