// Three-way merge of two versions of a level that share a common ancestor.
#pragma once

#include <string>
#include <vector>

#include "simcore/core/result.h"
#include "simcore/level/level.h"

namespace grouser {

/// The two branches of a merge, as git names them.
enum class MergeSide { Ours, Theirs };

struct MergedLevel {
  Level level;
  std::vector<std::string> conflicts;  ///< The paths of the fields that both sides changed, each in its own way.
};

/// A three-way merge, record by record and field by field. The terrain takes both sides' strokes. Where the sides
/// conflict, the `preferred` one wins. A failure gives only the cause.
Result<MergedLevel> mergeLevels(const Level& base, const Level& ours, const Level& theirs, MergeSide preferred);

}  // namespace grouser
