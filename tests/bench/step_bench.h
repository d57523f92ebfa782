#pragma once

namespace grouser {

/// Times the real Simulation beside its peers, on ordinary projects, which it also saves into the working folder.
void registerStepBenchmarks();

}  // namespace grouser
