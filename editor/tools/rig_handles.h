#pragma once

#include <optional>
#include <string>

#include "editor/tools/rig_slots.h"
#include "editor/tools/tool.h"

namespace grouser {

/// A drag of one of a rig's measurements, in the chassis's frame. The rig changes only when it ends.
struct RigDrag {
  enum Kind { Hub, Rim, TurretPivot, GunPivot, NewWheel };

  Kind kind = Hub;
  Vec3 handle{0};  ///< Where it was taken.
  Wheel wheel;     ///< A pivot is held as its hub.
  int node = -1;   ///< What a new wheel is cut from.
  Vec2 pressedAt{0};
  bool moved = false;

  void follow(const Appearance& look, const Pointer& pointer);
  void draw(Lines& lines, const Appearance& look) const;
  Rig appliedTo(Rig rig, const RiggedModel& rigged) const;
  std::string label() const;
};

/// A dot on each pivot, and on the hub and the rim of each wheel of one side.
void addHandles(Lines& lines, const Appearance& look, Side side);
std::optional<RigDrag> grabHandle(const Appearance& look, const Pointer& pointer, Side side);

/// Starts a wheel whose hub is at the point of the model under the pointer.
std::optional<RigDrag> beginWheel(const Appearance& look, const Pointer& pointer, const RigSlot& slot);

}  // namespace grouser
