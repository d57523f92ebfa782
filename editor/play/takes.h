#pragma once

#include <vector>

#include "simcore/sim/recording/recording.h"

namespace grouser {

/// The old takes of a level's runs, which taking over has set aside. Each stays until the user discards it.
class Takes {
 public:
  struct Take {
    int number = 0;
    Recording recording;
  };

  /// In the order of their numbers. The take that is on the timeline is not among them.
  const std::vector<Take>& others() const { return others_; }
  /// Of the take that is on the timeline.
  int currentNumber() const { return current_; }

  /// Sets the current take aside, and gives the next number to the run that goes on.
  void keep(Recording recording);
  /// Makes another take the current one, and returns it. The one that was current is kept if it is given.
  Recording switchTo(int number, std::optional<Recording> current);

 private:
  void insert(Take take);

  std::vector<Take> others_;
  int current_ = 1;
  int highest_ = 1;
};

}  // namespace grouser
