#pragma once

#include <string>
#include <vector>

namespace grouser {

/// A parser, with what is done next to whatever it accepts.
struct FuzzTarget {
  std::string name;
  /// Returns whether the input was accepted. Throws std::logic_error where a property does not hold.
  bool (*run)(const std::string& bytes);
  /// Sound inputs, to start from.
  std::vector<std::string> (*seeds)();
};

const std::vector<FuzzTarget>& fuzzTargets();

}  // namespace grouser
