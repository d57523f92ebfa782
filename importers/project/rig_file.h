// Reads and writes a rig as a file of its own (.grouser-rig), for reuse in another project.
#pragma once

#include <string>
#include <string_view>

#include "simcore/core/result.h"
#include "simcore/level/geometry/rig.h"

namespace grouser {

inline constexpr std::string_view rigExtension = "grouser-rig";

/// The path beside a model at which an import looks for the model's rig.
std::string rigFileFor(const std::string& modelPath);

Result<Rig> readRigFile(const std::string& path);
/// Returns a note for the user, such as where a backup was put, or "".
Result<std::string> writeRigFile(const Rig& rig, const std::string& path);

}  // namespace grouser
