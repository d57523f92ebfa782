// Draws a rig on its model in the Bind tool: role colours, wheel circles and bones.
#pragma once

#include <array>
#include <optional>

#include "editor/tools/rig_slots.h"
#include "simcore/view/scene.h"

namespace grouser {

inline constexpr std::array sideColours{rgb(0x3fb6ff), rgb(0xff8a3d)};
inline constexpr Colour boneColour = rgb(0xffe94d);

/// Where a node's origin is in the world.
Vec3 jointOf(const Appearance& look, int node);

/// The highlight for parts with this role: a colour in RGB, and its strength in alpha.
Vec4f highlightFor(const Chassis& chassis, NodeRole role);

/// Adds the forward arrow, a circle on each wheel, and the bones. They are drawn on top of the model.
void addRigGuides(Lines& lines, const Appearance& look, const std::optional<RigSlot>& slot, Side viewed, int hovered);

}  // namespace grouser
