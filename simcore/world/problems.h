#pragma once

#include <string>
#include <vector>

#include "simcore/level/model_library.h"

namespace grouser {

enum class Severity { Error, Warning };
inline std::vector<std::string> choiceNames(Severity) { return {"error", "warning"}; }

/// An error keeps something from working as the level describes it. A warning may be meant.
struct Problem {
  Severity severity = Severity::Error;
  std::string message;
  Id subject;
};

/// Errors first.
std::vector<Problem> findProblems(const Level& level, const ModelLibrary& models);

struct LevelCounts {
  std::size_t entities = 0;
  std::size_t segments = 0;
  std::size_t junctions = 0;  ///< Places where roads fork or merge.
  std::size_t buildings = 0;  ///< Those made from map data, which cannot be imported yet.
  double roadKilometres = 0;
};
LevelCounts countLevel(const Level& level);

}  // namespace grouser
