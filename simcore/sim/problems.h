// Level validation: finds errors and warnings, groups them for display, and offers fixes.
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

/// An error stops part of the level from working. A warning flags something that may be intended.
struct Problem {
  Severity severity = Severity::Error;
  std::string message;
  Id subject;
  std::optional<Vec3> place;
  std::string remedy;  ///< The label for `fix`, such as "Clear it".
  std::function<void(EditBuilder&)> fix;
  std::string file;  ///< The path of an unreadable file, for the user to locate.
  std::string kind;  ///< The group heading, such as "Dead ends". Empty if never grouped.
};

/// Problems of one kind, or a single problem.
struct ProblemGroup {
  std::vector<Problem> problems;

  /// The problem's message, or the kind with its count.
  std::string title() const;
};

/// Groups each kind that has more than three problems, at the position of its first. Other problems stay single.
std::vector<ProblemGroup> groupProblems(const std::vector<Problem>& problems);
/// The group's title, followed for several problems by the command that lists them.
std::string describeGroup(const ProblemGroup& group);

Json problemToJson(const Problem& problem);

/// Checks the whole level. Errors are listed before warnings. Pass the level's `network` if it is compiled already.
std::vector<Problem> findProblems(const Level& level, const ModelLibrary& models, const RoadNetwork* network = nullptr);

/// Warnings for the traffic deadlocks (circular waits) detected during a run.
std::vector<Problem> findTrafficProblems(const TrafficFigures& figures, const RoadNetwork& network);

struct LevelCounts {
  std::size_t entities = 0;
  std::size_t segments = 0;
  std::size_t junctions = 0;  ///< Places where roads cross, fork or merge.
  std::size_t buildings = 0;  ///< Buildings made from footprints, as in an imported map.
  double roadKilometres = 0;
};
LevelCounts countLevel(const Level& level);
LevelCounts countLevel(const Level& level, const RoadNetwork& network);

}  // namespace grouser
