#pragma once

#include <array>
#include <optional>

#include "editor/tools/rig_slots.h"
#include "simcore/view/scene.h"

namespace grouser {

// How a rig is shown on its model.

inline constexpr std::array sideColours{rgb(0x3fb6ff), rgb(0xff8a3d)};
inline constexpr Colour boneColour = rgb(0xffe94d);

/// Where a node's origin is in the world.
Vec3 jointOf(const Appearance& look, int node);

/// The colour that is laid over the parts of a role, and how strongly.
Vec4f highlightFor(const Chassis& chassis, NodeRole role);

/// The arrow for forward, a circle on each wheel, and the bones, seen through the model.
void addRigGuides(Lines& lines, const Appearance& look, const std::optional<RigSlot>& slot, Side viewed, int hovered);

}  // namespace grouser
