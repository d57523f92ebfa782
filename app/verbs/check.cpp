// `grouser check`: lists a level's problems, as text or JSON.
#include "app/verbs/verb.h"
#include "simcore/core/text.h"
#include "simcore/level/fields/json.h"
#include "simcore/sim/problems.h"

namespace grouser {
namespace {

class CheckVerb : public Verb {
 public:
  CheckVerb() {
    name = "check";
    help = "List a level's problems";
    project_.addTo(*this, "PROJECT", "A project or sample:NAME");
    options.push_back({"--json", &json_, "Print JSON"});
    options.push_back({"--all", &all_, "List each problem, where many of a kind would be counted in one line"});
  }

  ExitStatus run() override {
    const Result<Project> project = project_.openQuietly();
    // A script that asked for JSON gets it even for a project that does not open.
    std::vector<Problem> problems{{Severity::Error, project ? "" : project.error()}};
    LevelCounts counts;
    if (project) {
      const RoadNetwork network = compileRoadNetwork(project->level);
      counts = countLevel(project->level, network);
      problems = findProblems(project->level, project->models(), &network);
      for (const std::string& warning : project->warnings)
        problems.push_back(
            {.severity = Severity::Warning, .message = warning, .kind = "Doubts about the project's file"});
    }
    if (json_) printJson(problems, counts);
    if (!project) return refuse(project.error());
    if (!json_) printText(problems, counts);
    return problems.empty() || problems[0].severity != Severity::Error ? Done : Refused;
  }

 private:
  static void printJson(const std::vector<Problem>& problems, const LevelCounts& counts) {
    Json list = Json::array();
    for (const Problem& problem : problems) list.push_back(problemToJson(problem));
    print(formatJson({{"problems", list},
                      {"counts",
                       {{"entities", counts.entities},
                        {"segments", counts.segments},
                        {"junctions", counts.junctions},
                        {"buildings", counts.buildings},
                        {"road_km", std::round(counts.roadKilometres * 1e4) / 1e4}}}}));
  }

  void printText(const std::vector<Problem>& problems, const LevelCounts& counts) const {
    for (const ProblemGroup& group : groupProblems(problems)) {
      const std::string severity = choiceName(group.problems[0].severity) + ": ";
      if (!all_) {
        print(severity + describeGroup(group) + '\n');
        continue;
      }
      for (const Problem& problem : group.problems) print(severity + problem.message + '\n');
    }
    print("Problems: " + std::to_string(problems.size()) + ", entities: " + std::to_string(counts.entities) +
          ", segments: " + std::to_string(counts.segments) + ", road: " + formatNumber(counts.roadKilometres, 2) +
          " km\n");
  }

  ProjectArguments project_;
  bool json_ = false;
  bool all_ = false;
};

}  // namespace

std::unique_ptr<Verb> checkVerb() { return std::make_unique<CheckVerb>(); }

}  // namespace grouser
