#pragma once

#include <string>

#include "importers/project/output_guard.h"
#include "simcore/level/model_library.h"

namespace grouser {

/// Writes one entity as a GLB at the origin and, if it is a vehicle, its physics as NAME.vehicle.json beside that.
Result<> exportVehicle(const Level& level, const ModelLibrary& models, Id id, const OutputGuard& guard,
                       const std::string& path);

}  // namespace grouser
