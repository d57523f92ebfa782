// The Bind tool's drag handles, which adjust wheel hubs, wheel radii, and the turret's and gun's pivots.
#pragma once

#include <optional>
#include <string>

#include "editor/tools/rig_slots.h"
#include "editor/tools/tool.h"

namespace grouser {

/// A drag of one handle, in the chassis frame. The rig changes only when the drag ends.
struct RigDrag {
  enum Kind { Hub, Rim, TurretPivot, GunPivot, NewWheel };

  Kind kind = Hub;
  Vec3 handle{0};  ///< The handle's position when the drag began.
  Wheel wheel;     ///< The wheel being edited. For a pivot, `hub` holds the position.
  int node = -1;   ///< The node that a new wheel is cut from.
  Vec2 pressedAt{0};
  bool moved = false;

  void follow(const Appearance& look, const Pointer& pointer);
  void draw(Lines& lines, const Appearance& look) const;
  Rig appliedTo(Rig rig, const RiggedModel& rigged) const;
  std::string label() const;
};

/// Draws a dot on each pivot, and on the hub and the rim of each wheel of one side.
void addHandles(Lines& lines, const Appearance& look, Side side);
std::optional<RigDrag> grabHandle(const Appearance& look, const Pointer& pointer, Side side);

/// Starts the drag that cuts out a new wheel, with its hub at the point of the model under the pointer.
std::optional<RigDrag> beginWheel(const Appearance& look, const Pointer& pointer, const RigSlot& slot);

}  // namespace grouser
