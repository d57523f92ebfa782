#pragma once

#include <memory>

#include "app/verbs/verb.h"
#include "simcore/world/recording.h"
#include "simcore/world/simulation.h"

namespace grouser {

/// What the verbs that simulate take.
struct RunArguments {
  ProjectArguments project;
  SimulationOptions options{.threads = 0};
  std::string inputs;

  void addTo(Verb& verb);
  /// At its first step, with the inputs submitted. A level with errors is refused unless `tolerant`.
  Result<std::unique_ptr<Run>> start(bool tolerant) const;
  /// A saved run holds its own level, seed and inputs.
  Result<> checkUsage() const;
};

/// Replays what is recorded, and then goes on without recording.
void stepRun(Run& run);

}  // namespace grouser
