#pragma once

#include <vector>

#include "editor/document/document.h"

namespace grouser {

// Arranging the selected entities. Each is one undo step.

/// The entities of the selection that have no ancestor in it.
inline std::vector<Id> selectedTops(const Document& document) {
  return topmost(document.level(), document.selection());
}

/// Gives an entity another parent, or none, where it stands in the world.
void setParentInPlace(const Level& level, Entity& entity, Id parent, const Transform& parentWorld);

/// Those that `parent` hangs below are left as they are.
void reparent(Document& document, const std::vector<Id>& ids, Id parent);
void groupSelection(Document& document);
/// Puts what the selected groups hold in their place.
void ungroupSelection(Document& document);

void setFlag(Document& document, const std::vector<Id>& ids, bool Entity::*flag, bool value);
/// Shows and unlocks everything.
void clearFlags(Document& document);
void selectAll(Document& document);
void dropToGround(Document& document);

// Prefabs.
void makePrefab(Document& document);
/// The first selected instance's components become its prefab's, and so every instance's that has not overridden them.
void applyToPrefab(Document& document);
void revertToPrefab(Document& document);
void unpackPrefab(Document& document);

}  // namespace grouser
