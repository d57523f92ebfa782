// Three-way merge of two versions of a level that share a common ancestor.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "simcore/core/result.h"
#include "simcore/level/fields/json_text.h"
#include "simcore/level/level.h"

namespace grouser {

/// The two branches of a merge, as git names them.
enum class MergeSide { Ours, Theirs };

struct MergedLevel {
  Level level;
  std::vector<std::string> conflicts;  ///< The paths of the fields that both sides changed, each in its own way.
};

/// The values of all "id" keys, at any depth.
std::vector<Id> idsIn(const Json& json);
/// A record that is written without an id gets one by its place in the file, so that id may mean another record on a
/// branch. This fails unless each such record that `side` has changed is plainly the same one as in `base`.
Result<> checkRecordsCorrespond(const Level& base, const Level& side, const std::set<Id>& writtenInBoth);

/// A three-way merge, record by record and field by field. The terrain takes both sides' strokes. Where the sides
/// conflict, the `preferred` one wins. A failure gives only the cause.
Result<MergedLevel> mergeLevels(const Level& base, const Level& ours, const Level& theirs, MergeSide preferred);

}  // namespace grouser
