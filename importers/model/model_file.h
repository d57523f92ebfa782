// Loads a 3D model. The parsing runs in a child process, grouser-read-model, so that a damaged file cannot crash the
// editor or exhaust its memory.
#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <vector>

#include "simcore/core/result.h"
#include "simcore/level/geometry/model.h"

namespace grouser {

/// The extensions of readable models, in lower case and without the dot.
const std::vector<std::string>& modelExtensions();
bool isModelFile(const std::string& path);

/// Lets another thread watch the progress of a read and cancel it.
struct ReadWatch {
  std::atomic<double> progress{0};  ///< From 0 to 1.
  std::atomic<bool> cancelled{false};
};

/// Reads a file, the model in a .zip, or a "builtin:" model, in a child process. GROUSER_IMPORT_SECONDS and
/// GROUSER_IMPORT_MEGABYTES in the environment change that process's limits. Safe from any thread.
Result<std::shared_ptr<const Model>> readModel(const std::string& path, ReadWatch* watch = nullptr);

}  // namespace grouser
