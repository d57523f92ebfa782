// The marks on the ground that show zones and routes.
#pragma once

#include "simcore/level/geometry/pavement.h"
#include "simcore/view/scene.h"

namespace grouser {

inline constexpr Colour routeColour = rgb(0xff9d3c);

/// The corners of a zone, or the points of a route, of water or of a row, in the world. Empty for any other entity.
std::vector<Vec3> markCorners(const Level& level, const Entity& entity);
/// Those points as they are saved. The entity must have one of those components.
std::vector<Vec3>& editMarkPoints(Entity& entity);
bool isClosedMark(const Entity& entity);
/// A line through `corners` that lies on the land, with a point every few metres.
std::vector<Vec3> drapedLine(std::vector<Vec3> corners, bool closed, const Land& land);

/// A zone's edge or a route's ribbon. It has no model if there is nothing to show, as for a route during play.
Instance markOf(const Level& level, const Entity& entity, const Land& land, bool editing);

}  // namespace grouser
