// Commands for water, rows, tunnels and ground textures. Each is one undo step.
#pragma once

#include "editor/document/document.h"
#include "simcore/level/row_settings.h"

namespace grouser {

/// Adds a lake or a river whose points lie on the ground, sets its surface, and digs its bed.
void addWater(Document& document, Entity entity);
/// Stages the beds of the selected lakes and rivers, where they are now. Returns whether there are any.
bool digBeds(Document& document, EditBuilder& edit);
Result<> digSelectedBeds(Document& document);
/// Adds a row on both sides of each selected road.
Result<> lineSelectedRoads(Document& document, RowStyle style);
/// Makes the chosen waypoints a tunnel or, if they are one already, open road again.
Result<> toggleTunnel(Document& document);
/// Adds a ground material that shows an image, and returns its id.
Id addGroundTexture(Document& document, const std::string& path);

}  // namespace grouser
