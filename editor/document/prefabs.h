// Commands for prefabs. Each is one undo step.
//
// A prefab of a group is a tree of prefab records, its *parts*, whose `parent` is another part. A copy is a tree of
// entities, each an instance of its own part. So each entity has overrides of its own, just as a lone instance does.
#pragma once

#include "editor/document/document.h"

namespace grouser {

/// A prefab and the parts below it, parents first. It is empty for any other id.
std::vector<Id> partsOfPrefab(const Level& level, Id prefab);

/// The entity at which the copy that holds `id` begins, or `id` if it is not in a copy.
Id topOfCopy(const Level& level, Id id);

/// Makes a prefab of each selected entity, with all that is below it.
void makePrefab(Document& document);
void placePrefab(Document& document, Id prefab, const Vec3& position);
/// Makes the prefab like the first selected copy, with its added and deleted entities. Other copies follow, except
/// where overridden.
void applyToPrefab(Document& document);
/// Discards the overrides of the selected entities and of all below them, and brings back parts that were deleted.
void revertToPrefab(Document& document);
void unpackPrefab(Document& document);

}  // namespace grouser
