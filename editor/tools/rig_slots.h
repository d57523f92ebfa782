// Binds and unbinds a model's nodes in the slots of its rig, such as the hull, the turret or one side's road wheels.
#pragma once

#include <string>

#include "simcore/level/geometry/model.h"
#include "simcore/level/geometry/rig.h"

namespace grouser {

/// A place in a rig that nodes are put into.
struct RigSlot {
  enum Kind {
    Hull,
    Turret,
    Gun,
    Hidden,
    Trailer,
    Track,
    RoadWheels,
    Bones,
    UpperWheels,
    UpperArm,
    Forearm,
    Hand,
    Foot
  };

  Kind kind = Hull;
  Side side = Side::Left;
  /// An index into the slot's wheels, or -1. For Bones it names the road wheel to bind, and -1 means the nearest.
  /// For Turret and Gun it is an index into the rig's further turrets, and -1 means the main one.
  int wheel = -1;

  bool operator==(const RigSlot&) const = default;
};

/// The slot's name for messages, such as "the left road wheels".
std::string slotText(const RigSlot& slot);
/// The slot's field path in the rig, such as "left.road_wheels".
std::string fieldOf(const RigSlot& slot);

/// Puts a node into a slot and out of any other, or takes it out if it is already there. Bones are paired with new
/// wheels and tracks by position. A bone that is given to a wheel swaps with the one that wheel had.
void toggleNode(Rig& rig, const Model& model, const RigSlot& slot, int node);
void clearSlot(Rig& rig, const RigSlot& slot);

/// The parts of a slot that is a plain list of them, or null.
Parts* partsOf(Rig& rig, const RigSlot& slot);

/// The bone of a slot that is a humanoid's joint, or null.
std::string* jointOf(Rig& rig, const RigSlot& slot);

}  // namespace grouser
