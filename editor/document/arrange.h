// Commands that arrange the selected entities: parenting, groups and visibility. Each is one undo step.
#pragma once

#include <vector>

#include "editor/document/document.h"

namespace grouser {

/// The selected entities that have no selected ancestor.
inline std::vector<Id> selectedTops(const Document& document) {
  return topmost(document.level(), document.selection());
}

/// Gives an entity another parent, or none, and keeps its world transform.
void setParentInPlace(const Level& level, Entity& entity, Id parent, const Transform& parentWorld);

/// Makes `ids` children of `parent`. Skips any that is `parent` or one of its ancestors, which would form a cycle.
void reparent(Document& document, const std::vector<Id>& ids, Id parent);
void groupSelection(Document& document);
/// Replaces each selected group with its children.
void ungroupSelection(Document& document);

void setFlag(Document& document, const std::vector<Id>& ids, bool Entity::*flag, bool value);
/// Shows and unlocks everything.
void clearFlags(Document& document);
void selectAll(Document& document);
void dropToGround(Document& document);

}  // namespace grouser
