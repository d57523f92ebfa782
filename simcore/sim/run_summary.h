// Builds the JSON summary of a run: state hash, weapon scores and traffic statistics.
#pragma once

#include "simcore/level/fields/json.h"
#include "simcore/sim/simulation.h"

namespace grouser {

/// The arm whose vehicles have waited longest on average, or -1 where none has waited.
int worstArm(const Junction& junction, const TrafficFigures& figures);

/// The `traffic` object of a run's summary.
Json trafficSummary(const Simulation& simulation);
/// The fields of `grouser run --json` that describe the simulation's state, from `bodies` on.
Json runSummary(const Simulation& simulation);

}  // namespace grouser
