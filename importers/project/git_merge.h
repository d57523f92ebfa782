#pragma once

#include <string>

#include "simcore/level/level_merge.h"

namespace grouser {

/// Merges the three versions that git holds of a project while it is in conflict. It runs `git`, and writes nothing.
Result<MergedLevel> mergeFromGit(const std::string& path, MergeSide preferred);

/// A sentence that lists the first few conflicts.
std::string describeConflicts(const MergedLevel& merged);

}  // namespace grouser
