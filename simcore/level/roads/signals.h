// Fixed-time traffic signals.
#pragma once

#include <optional>
#include <vector>

namespace grouser {

enum class Light { Red, Amber, Green };

/// A fixed cycle of phases, each a green, an amber and an all-red.
struct SignalPlan {
  struct Phase {
    double green = 0;
    std::vector<int> arms;
  };

  std::vector<Phase> phases;
  double amber = 3;
  double allRed = 0;
  double offset = 0;
  std::optional<int> held;  ///< Stops the cycle at a phase, counted from 1. Any other number is all red.

  /// The light that an arm shows at a time. An arm that is in two consecutive phases stays green between them.
  Light lightAt(int arm, double seconds) const;
};

}  // namespace grouser
