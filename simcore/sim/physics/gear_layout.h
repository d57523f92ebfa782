#pragma once

#include <array>
#include <memory>
#include <vector>

#include "simcore/sim/physics/collision_shape.h"
#include "simcore/sim/physics/wheel_geometry.h"

namespace grouser {

/// What never changes of a vehicle, which all vehicles of one spec share. Places are from the centre of mass.
struct GearLayout {
  explicit GearLayout(VehicleSpec vehicle);

  struct Station {
    int shaft;
    float x, radius, droop, stroke, spring, damper;
  };
  /// The belt or a wheel at its bump stop, or an end wheel: what does not give.
  struct RigidPart {
    int side;
    int wheel;  ///< The road wheel whose shaft and steering it shares.
    Circle circle;
    std::optional<Span> span;  ///< If set, the part is this run of belt, and the circle only gives its thickness.
    float lowest;              ///< With the margin within which it counts as touching.
  };
  /// Neighbouring wheels of one side.
  struct Group {
    int side;
    int first;
    WheelOutlines outlines;
  };

  /// Whether the two have the same rows, each on the same shaft.
  bool isAlike(const GearLayout& other) const;

  VehicleSpec spec;
  std::shared_ptr<const CollisionShape> shape;
  Box reach;                      ///< Of the wheels.
  Box hull;                       ///< With the wheels as modelled.
  std::array<float, 2> planes{};  ///< The x of each row of wheels.
  std::vector<Station> stations;
  std::vector<RigidPart> rigidParts;
  std::vector<Group> groups;
  float lowestRigid = std::numeric_limits<float>::max();

 private:
  void addSide(int side);
};

}  // namespace grouser
