// Exports a vehicle's telemetry as CSV.
#pragma once

#include <string>

#include "simcore/sim/telemetry.h"

namespace grouser {

/// A CSV with a row for each reading.
std::string telemetryTable(const Telemetry& telemetry);

}  // namespace grouser
