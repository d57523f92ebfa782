#include "app/verbs/run_arguments.h"

#include "importers/project/input_csv.h"
#include "importers/project/recording_file.h"
#include "simcore/core/text.h"
#include "simcore/sim/problems.h"

namespace grouser {

void RunArguments::addTo(Verb& verb) {
  project.addTo(verb, "PROJECT", "A project, sample:NAME, a model or a saved run");
  verb.options.insert(
      verb.options.end(),
      {{"--seed", &options.seed, "Seeds the traffic's choices (default 0)", false, 0, 0x1p63},
       {"--threads", &options.threads, "How many to use; the result is the same (default: one a core)", false, 1, 1024},
       {"--input", &inputs, "A CSV that drives the player: t,throttle,steer,brake"}});
}

bool RunArguments::isSavedRun() const {
  return isRecordingFile(project.source) || (project.piped() && looksLikeRecording(project.piped()->value_or("")));
}

Result<> RunArguments::checkUsage() const {
  if (!isSavedRun() || (inputs.empty() && project.assignments.empty() && options.seed == 0)) return {};
  return failure("A saved run has its own level, seed and inputs, so --set, --seed and --input do not go with it.");
}

Result<std::unique_ptr<Run>> RunArguments::start(bool tolerant) {
  const RunOptions runOptions{options.threads, records};
  project.guard.protectSource(inputs);
  if (isSavedRun()) {
    const std::string& path = project.source;
    return (project.piped() ? parseRecording(path, *project.piped()) : openRecording(path))
        .map([&](OpenedRecording opened) {
          for (const std::string& warning : opened.warnings) warn(warning);
          project.guard.protectSource(path);
          project.guard.protect(opened.recording, opened.assets);
          return std::make_unique<Run>(std::move(opened.recording), ModelLibrary(opened.assets), runOptions);
        });
  }
  const Result<Project> opened = project.open();
  if (!opened) return failure(opened.error());
  const ModelLibrary models = opened->models();
  std::vector<std::string> warnings;
  for (const ProblemGroup& group : groupProblems(findProblems(opened->level, models))) {
    const Problem& problem = group.problems[0];
    if (problem.severity == Severity::Error && !tolerant)
      return failure("Cannot run " + project.source + ". " + problem.message);
    warnings.push_back(describeGroup(group));
  }
  const Result<std::vector<TimedEvent>> events =
      inputs.empty() ? std::vector<TimedEvent>() : readInputs(inputs, warnings);
  if (!events) return failure(events.error());
  auto run = std::make_unique<Run>(Recording{opened->level, options.seed, *events}, models, runOptions);
  if (!inputs.empty() && !run->snapshot().player.id)
    warnings.emplace_back("The level has no player for the inputs to drive.");
  for (const std::string& warning : warnings) warn(warning);
  return run;
}

void warnOfDivergence(const Run& run) {
  if (!run.divergence()) return;
  warn("By " + formatNumber(static_cast<double>(*run.divergence()) * stepSeconds, 2) +
       " s the simulation differs from the recording. It repeats only on the same build, kind of machine and models.");
}

}  // namespace grouser
