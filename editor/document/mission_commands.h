// The commands that set up a mission: rules, races, enemies and allies. Each is one undo step.
#pragma once

#include "editor/document/document.h"

namespace grouser {

/// Adds a rule, which is about the selected zone or entity if there is one, and returns its id.
Id addRule(Document& document);
/// The selected zones become the checkpoints, in the order of their selection, and the selected vehicles the rivals.
Result<> makeRace(Document& document);
/// Gives the selection a team, health and, where it has a weapon, a gunner. The player gets a team and health too.
Result<> enlistSelection(Document& document, bool asEnemy);
Result<> makeSelectionBreakable(Document& document);

}  // namespace grouser
