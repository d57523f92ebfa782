#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "simcore/level/edit_builder.h"
#include "simcore/level/fields/json.h"
#include "simcore/level/model_library.h"
#include "simcore/level/roads/network.h"
#include "simcore/sim/state/traffic_report.h"

namespace grouser {

enum class Severity { Error, Warning };
inline std::vector<std::string> choiceNames(Severity) { return {"error", "warning"}; }

/// An error keeps something from working as the level describes it. A warning may be meant.
struct Problem {
  Severity severity = Severity::Error;
  std::string message;
  Id subject;
  std::optional<Vec3> place;
  std::string remedy;  ///< What `fix` does.
  std::function<void(EditBuilder&)> fix;
  std::string file;  ///< One that cannot be read, and that the user may know the place of.
  std::string kind;  ///< What a list of its like is headed with, such as "Dead ends". Empty if it stands alone.
};

/// Problems of one kind, or a single problem.
struct ProblemGroup {
  std::vector<Problem> problems;

  /// The problem's message, or the kind with its count.
  std::string title() const;
};

/// Gathers each kind that has more than a few problems, in the place of its first.
std::vector<ProblemGroup> groupProblems(const std::vector<Problem>& problems);
/// A line for each group, which says how the command line lists the group's problems.
std::string describeGroup(const ProblemGroup& group);

Json problemToJson(const Problem& problem);

/// Errors first.
std::vector<Problem> findProblems(const Level& level, const ModelLibrary& models);

/// What has shown itself during a run.
std::vector<Problem> findTrafficProblems(const TrafficFigures& figures, const RoadNetwork& network);

struct LevelCounts {
  std::size_t entities = 0;
  std::size_t segments = 0;
  std::size_t junctions = 0;  ///< Places where roads cross, fork or merge.
  std::size_t buildings = 0;  ///< Those made from outlines, as a map's are.
  double roadKilometres = 0;
};
LevelCounts countLevel(const Level& level);

}  // namespace grouser
