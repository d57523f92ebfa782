#pragma once

#include <array>
#include <optional>
#include <vector>

#include "simcore/core/math.h"

// A vehicle as the physics sees it: every number worked out, in the vehicle's frame and at the entity's scale.
namespace grouser {

struct WheelSpec {
  Vec3 hub{0};
  double radius = 0;  ///< To the ground, so with the belt's thickness.
  double travel = 0;
  double droop = 0;
  double spring = 0;
  double damper = 0;
  int shaft = 0;
  bool steers = false;

  bool operator==(const WheelSpec&) const = default;
};

/// An idler or a sprocket, which carries the belt but has no spring.
struct EndWheelSpec {
  Vec3 hub{0};
  double radius = 0;

  bool operator==(const EndWheelSpec&) const = default;
};

struct SideSpec {
  double x = 0;
  double width = 0;
  std::vector<WheelSpec> wheels;  ///< From the front.
  std::optional<EndWheelSpec> front;
  std::optional<EndWheelSpec> rear;

  bool operator==(const SideSpec&) const = default;
};

struct VehicleSpec {
  double mass = 0;
  Vec3 centreOfMass{0};
  Vec3 inertia{0};
  Box bounds;  ///< Of the hull and the running gear.
  std::vector<Vec3> hull;
  double belly = 0;       ///< The height of the hull's lowest point.
  double restHeight = 0;  ///< How far above its modelled stance stiff springs hold it.
  std::array<SideSpec, 2> sides;
  bool belted = false;
  double grip = 1;
  double wallGrip = 1;  ///< Multiplies that against a sheer face.
  /// A shaft is what turns as one: a belt with all its wheels, or one wheel of a car.
  int shafts = 0;
  double shaftMass = 0;  ///< Its inertia, as a mass moving at the speed of its tread.

  bool operator==(const VehicleSpec&) const = default;
};

}  // namespace grouser
