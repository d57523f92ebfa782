// The command-line arguments shared by the verbs that simulate: run, render and export.
#pragma once

#include <memory>

#include "app/verbs/verb.h"
#include "simcore/sim/recording/run.h"

namespace grouser {

struct RunArguments {
  ProjectArguments project;
  SimulationOptions options{.threads = 0};
  std::string inputs;
  bool records = false;

  void addTo(Verb& verb);
  /// Returns a run at its first step, with the inputs submitted. Refuses a level with errors unless `tolerant`.
  Result<std::unique_ptr<Run>> start(bool tolerant);
  /// Whether the source is a saved run. A pipe has no file extension, so its contents are read to decide.
  bool isSavedRun() const;
  /// Refuses --set, --seed and --input with a saved run, which holds its own level, seed and inputs.
  Result<> checkUsage() const;
};

/// Prints a warning if part of a saved run had to be simulated again, and the result differed from the recording.
void warnOfDivergence(const Run& run);

}  // namespace grouser
