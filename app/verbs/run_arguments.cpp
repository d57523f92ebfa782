#include "app/verbs/run_arguments.h"

#include "importers/project/input_csv.h"
#include "importers/project/recording_file.h"
#include "simcore/world/problems.h"

namespace grouser {

void RunArguments::addTo(Verb& verb) {
  project.addTo(verb, "PROJECT", "A project, sample:NAME, a model or a saved run");
  verb.options.insert(
      verb.options.end(),
      {{"--seed", &options.seed, "Seeds the traffic's choices (default 0)", false, 0, 0x1p63},
       {"--threads", &options.threads, "How many to use; the result is the same (default: one a core)", false, 1, 1024},
       {"--input", &inputs, "A CSV that drives the player: t,throttle,steer,brake"}});
}

Result<> RunArguments::checkUsage() const {
  if (!isRecordingFile(project.source) || (inputs.empty() && project.assignments.empty() && options.seed == 0))
    return {};
  return failure("A saved run has its own level, seed and inputs, so --set, --seed and --input do not go with it.");
}

Result<std::unique_ptr<Run>> RunArguments::start(bool tolerant) const {
  if (isRecordingFile(project.source)) {
    return openRecording(project.source).map([&](const OpenedRecording& opened) {
      for (const std::string& warning : opened.warnings) warn(warning);
      return std::make_unique<Run>(opened.recording, ModelLibrary(opened.assets), options.threads);
    });
  }
  const Result<Project> opened = project.open();
  if (!opened) return failure(opened.error());
  const ModelLibrary models = opened->models();
  std::vector<std::string> warnings;
  for (const Problem& problem : findProblems(opened->level, models)) {
    if (problem.severity == Severity::Error && !tolerant)
      return failure("Cannot run " + project.source + ". " + problem.message);
    warnings.push_back(problem.message);
  }
  const Result<std::vector<Stamped>> events = inputs.empty() ? std::vector<Stamped>() : readInputs(inputs, warnings);
  if (!events) return failure(events.error());
  auto run = std::make_unique<Run>(Recording{opened->level, options.seed}, models, options.threads);
  Simulation* simulation = &run->simulation();
  if (!inputs.empty() && !simulation->player())
    warnings.emplace_back("The level has no player for the inputs to drive.");
  for (const std::string& warning : warnings) warn(warning);
  for (const Stamped& event : *events) simulation->submit(event);
  return run;
}

void stepRun(Run& run) { run.isReplaying() ? run.step() : run.simulation().step(); }

}  // namespace grouser
