#pragma once

#include "editor/document/document.h"

// What the Roads menu does to the chosen waypoints, or to the selected roads. Each is one undo step.
namespace grouser {

/// Each fails with what the user must choose first.
Result<> splitAtChosen(Document& document);
Result<> joinChosen(Document& document);
Result<> linkChosen(Document& document);
Result<> reverseSelectedRoads(Document& document);
/// Opens those that are closed.
Result<> closeSelectedRoads(Document& document);
Result<> raiseChosen(Document& document, double metres);
void deleteChosen(Document& document);

/// The mean of the chosen waypoints, with its height above the terrain as y. There must be some.
Vec3 middleOfChosen(const Document& document);
/// Moves them all by the same step, to have that mean.
void moveChosenTo(Document& document, const Vec3& middle);

}  // namespace grouser
