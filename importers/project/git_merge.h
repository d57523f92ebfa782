// Resolves a git merge conflict in a project file by a three-way merge of its levels.
#pragma once

#include <string>

#include "simcore/level/level_merge.h"

namespace grouser {

/// Merges the base, ours and theirs versions from git's index. Runs `git`, and writes nothing.
Result<MergedLevel> mergeFromGit(const std::string& path, MergeSide preferred);

/// A sentence that lists the first few conflicts.
std::string describeConflicts(const MergedLevel& merged);

}  // namespace grouser
