// Exports one vehicle for a game engine: its model as GLB, and its physics parameters as JSON.
#pragma once

#include <string>

#include "importers/project/output_guard.h"
#include "simcore/level/model_library.h"

namespace grouser {

/// Writes one entity as a GLB at the origin. For a vehicle, also writes NAME.vehicle.json in the same folder.
Result<> exportVehicle(const Level& level, const ModelLibrary& models, Id id, const OutputGuard& guard,
                       const std::string& path);

}  // namespace grouser
