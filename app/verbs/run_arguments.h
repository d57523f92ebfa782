#pragma once

#include <memory>

#include "app/verbs/verb.h"
#include "simcore/sim/recording/run.h"

namespace grouser {

/// What the verbs that simulate take.
struct RunArguments {
  ProjectArguments project;
  SimulationOptions options{.threads = 0};
  std::string inputs;
  bool records = false;

  void addTo(Verb& verb);
  /// At its first step, with the inputs submitted. A level with errors is refused unless `tolerant`.
  Result<std::unique_ptr<Run>> start(bool tolerant);
  /// A pipe has no ending to tell by, so this reads it.
  bool isSavedRun() const;
  /// A saved run holds its own level, seed and inputs.
  Result<> checkUsage() const;
};

/// Says so if part of a saved run had to be simulated, and came out otherwise than it was recorded.
void warnOfDivergence(const Run& run);

}  // namespace grouser
