#pragma once

#include <string>

#include "simcore/world/telemetry.h"

namespace grouser {

/// A CSV with a row for each reading.
std::string telemetryTable(const Telemetry& telemetry);

}  // namespace grouser
