#include "app/verbs/run_arguments.h"

#include "importers/project/input_csv.h"
#include "simcore/world/problems.h"

namespace grouser {

void RunArguments::addTo(Verb& verb) {
  project.addTo(verb, "PROJECT", "A project, sample:NAME or a model");
  verb.options.insert(
      verb.options.end(),
      {{"--seed", &options.seed, "Seeds the traffic's choices (default 0)", false, 0, 0x1p63},
       {"--threads", &options.threads, "How many to use; the result is the same (default: one a core)", false, 1, 1024},
       {"--input", &inputs, "A CSV that drives the player: t,throttle,steer,brake"}});
}

Result<std::unique_ptr<Simulation>> RunArguments::start(bool tolerant) const {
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
  auto simulation = std::make_unique<Simulation>(opened->level, models, options);
  if (!inputs.empty() && !simulation->player())
    warnings.emplace_back("The level has no player for the inputs to drive.");
  for (const std::string& warning : warnings) warn(warning);
  for (const Stamped& event : *events) simulation->submit(event);
  return simulation;
}

}  // namespace grouser
