// Reads a model file through Assimp into a Model. This is the top level of the reader process.
#pragma once

#include <string>

#include <assimp/Importer.hpp>

#include "simcore/core/result.h"
#include "simcore/level/geometry/model.h"

namespace grouser {

/// With a `fence`, no file outside that folder is read. A failure gives only the cause.
Result<Model> readScene(Assimp::Importer& importer, const std::string& path, const std::string& fence);

}  // namespace grouser
