// The description of a vehicle: plain numbers in its own frame, which has +Z forward, +Y up and +X left. Units are
// metres, kilograms, seconds and radians.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "simcore/core/math.h"
#include "simcore/vehicle/driveline_spec.h"

namespace grouser {

/// A sprung wheel. Its suspension moves along Y.
struct WheelSpec {
  Vec3 hub{0};
  double radius = 0;  ///< To the ground, so with a track's thickness.
  double width = 0;
  double travel = 0;  ///< From `hub` up to the bump stop.
  double droop = 0;   ///< From `hub` down to where the spring is relaxed.
  double spring = 0;  ///< In N/m.
  double damper = 0;  ///< In N·s/m.
  int shaft = 0;      ///< Among the vehicle's shafts.
  bool steers = false;
  /// The X of the plane in which it meets the ground, if that is not the hub's. Neighbours in the list that share this
  /// plane form a *row*, for which the ground is cut only once. A track's wheels must form one.
  std::optional<double> rowX;

  double planeX() const { return rowX.value_or(hub.x); }
  bool operator==(const WheelSpec&) const = default;
};

/// An idler or a sprocket, which carries a track but has no spring.
struct EndWheelSpec {
  Vec3 hub{0};
  double radius = 0;

  bool operator==(const EndWheelSpec&) const = default;
};

/// A track round some consecutive wheels, which are listed from the front and share one shaft.
struct TrackSpec {
  int firstWheel = 0;
  int wheelCount = 0;
  std::optional<EndWheelSpec> front;
  std::optional<EndWheelSpec> rear;

  bool operator==(const TrackSpec&) const = default;
};

/// What turns as one: a track with all its wheels, or one wheel of a car.
struct ShaftSpec {
  double mass = 0;  ///< Its inertia, as a mass that moves at the speed of its tread.
  bool driven = true;
  bool hasHandbrake = false;

  bool operator==(const ShaftSpec&) const = default;
};

enum class MountAxis {
  Traverse,  ///< About Y, positive to the left, as a turret turns.
  Elevation  ///< About X, positive up, as a gun does. Nothing can be mounted on it.
};

/// A turret or a gun. Places are those with every mount at an angle of zero.
struct MountSpec {
  MountAxis axis = MountAxis::Traverse;
  int parent = -1;  ///< An earlier mount, or -1 for the hull.
  Vec3 pivot{0};
  double minAngle = -pi;  ///< With limits of -π and π, it turns without end.
  double maxAngle = pi;
  double rate = 0;    ///< In rad/s.
  double length = 0;  ///< From the pivot forward to the muzzle.

  bool operator==(const MountSpec&) const = default;
};

struct VehicleSpec {
  double mass = 0;
  Vec3 centreOfMass{0};
  Vec3 inertia{0};  ///< The principal moments, about the frame's axes.
  std::vector<WheelSpec> wheels;
  std::vector<TrackSpec> tracks;
  std::vector<ShaftSpec> shafts;
  std::vector<MountSpec> mounts;
  DrivelineSpec driveline;
  double grip = 1;      ///< Multiplies the ground's coefficient of friction.
  double wallGrip = 1;  ///< Multiplies that again on a vertical face.
  Box bounds;           ///< Of the hull and the running gear. Its frontal area gives the air's drag.

  // Only the host reads these, to collide and to place the body.
  std::vector<Vec3> hull;  ///< The corners of a convex solid.
  double belly = 0;        ///< The height of the hull's lowest point.
  double restHeight = 0;   ///< How far above its modelled stance stiff springs hold it.

  bool isTracked() const { return !tracks.empty(); }
  std::span<const WheelSpec> wheelsOf(const TrackSpec& track) const {
    return std::span(wheels).subspan(track.firstWheel, track.wheelCount);
  }
  bool operator==(const VehicleSpec&) const = default;
};

}  // namespace grouser
