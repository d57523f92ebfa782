// The Roads menu's commands, which act on the selected waypoints or roads. Each is one undo step.
#pragma once

#include "editor/document/document.h"

namespace grouser {

/// If the selection does not suit one of these commands, its error says what to select.
Result<> splitAtChosen(Document& document);
Result<> joinChosen(Document& document);
Result<> linkChosen(Document& document);
Result<> reverseSelectedRoads(Document& document);
/// Closes each selected open road into a loop, and opens each selected loop.
Result<> closeSelectedRoads(Document& document);
Result<> raiseChosen(Document& document, double metres);
/// Adds `change` lanes, from the selected waypoint to its road's end, to the road's own direction or the oncoming one.
/// It splits the road there, and selects the first waypoint of the later part.
Result<> changeLanesFromChosen(Document& document, int change, bool oncoming);
void deleteChosen(Document& document);

/// The mean position of the selected waypoints, with y as the height above the terrain. At least one must be selected.
Vec3 middleOfChosen(const Document& document);
/// Translates the selected waypoints together, so that `middleOfChosen` becomes `middle`.
void moveChosenTo(Document& document, const Vec3& middle);

}  // namespace grouser
