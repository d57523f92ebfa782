// Keeps the takes of a level's runs. A take is one recording: taking over during a replay starts a new take.
#pragma once

#include <vector>

#include "simcore/sim/recording/recording.h"

namespace grouser {

/// An old take stays until the user discards it.
class Takes {
 public:
  struct Take {
    int number = 0;
    Recording recording;
  };

  /// The takes other than the one on the timeline, in order of number.
  const std::vector<Take>& others() const { return others_; }
  /// The number of the take on the timeline.
  int currentNumber() const { return current_; }

  /// Sets the current take aside, and gives the next number to the run that goes on.
  void keep(Recording recording);
  /// Makes take `number` current, and returns its recording. The previous take is kept only if `current` holds it.
  Recording switchTo(int number, std::optional<Recording> current);

 private:
  void insert(Take take);

  std::vector<Take> others_;
  int current_ = 1;
  int highest_ = 1;
};

}  // namespace grouser
