#pragma once

#include <memory>
#include <string>
#include <vector>

#include "simcore/base/result.h"
#include "simcore/geometry/model.h"

namespace grouser {

/// Lower case, without the dot.
const std::vector<std::string>& modelExtensions();
bool isModelFile(const std::string& path);

/// Reads a file, or a "builtin:" model, in a child process. Safe from any thread.
Result<std::shared_ptr<const Model>> readModel(const std::string& path);

}  // namespace grouser
