#pragma once

#include <string>
#include <string_view>

#include "simcore/core/result.h"
#include "simcore/level/geometry/rig.h"

namespace grouser {

// A rig on its own, to be used in another project.

inline constexpr std::string_view rigExtension = "grouser-rig";

/// Where a model's rig is looked for when it is imported.
std::string rigFileFor(const std::string& modelPath);

Result<Rig> readRigFile(const std::string& path);
/// Returns a note for the user, if there is one.
Result<std::string> writeRigFile(const Rig& rig, const std::string& path);

}  // namespace grouser
