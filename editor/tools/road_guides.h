#pragma once

#include "simcore/frame/scene.h"

namespace grouser {

inline constexpr Colour selectionColour = rgb(0xffb02e);
inline constexpr Colour roadColour = rgb(0x58c4ff);
inline constexpr Colour roadStartColour = rgb(0x59e07b);
inline constexpr Colour roadEndColour = rgb(0xff6257);
inline constexpr Colour linkColour = rgb(0xf7e463);

/// A segment's centre line with arrows, its links, and its waypoints: the first green and the last red.
void addRoadGuides(Lines& lines, const Level& level, Id road, Colour colour);

}  // namespace grouser
