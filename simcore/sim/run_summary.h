#pragma once

#include "simcore/level/fields/json.h"
#include "simcore/sim/simulation.h"

namespace grouser {

/// The arm whose vehicles have waited longest on average, or -1 where none has waited.
int worstArm(const Junction& junction, const TrafficFigures& figures);

/// The `traffic` object of a run's summary.
Json trafficSummary(const Simulation& simulation);
/// What `grouser run --json` says of a simulation's state, from `bodies` on.
Json runSummary(const Simulation& simulation);

}  // namespace grouser
