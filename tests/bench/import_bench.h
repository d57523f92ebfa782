#pragma once

#include <string>
namespace grouser {

/// Registers a benchmark of importing and rigging every model under a folder, beside Assimp's bare read of each.
void registerImportBenchmark(const std::string& folder);

}  // namespace grouser
