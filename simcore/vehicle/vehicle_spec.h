// The description of a vehicle: plain numbers in its own frame, which has +Z forward, +Y up and +X left. Units are
// metres, kilograms, seconds and radians.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "simcore/core/math.h"
#include "simcore/vehicle/driveline_spec.h"

namespace grouser {

/// A pneumatic tyre. Its force rises with slip to a peak, and then falls to what a sliding tyre gives. tyre.h has the
/// curve.
struct TyreSpec {
  double peakGrip = 1;          ///< Multiplies the ground's grip.
  double slipRatio = 0.12;      ///< At the peak, when driving or braking.
  double slipAngle = 0.16;      ///< At the peak, when cornering.
  double slidingGrip = 1;       ///< As a share of the peak.
  double loadSensitivity = 0;   ///< The share of its grip that it loses when its load at rest is doubled.
  double relaxationLength = 0;  ///< How far it rolls while its force builds up to 63%.
  bool operator==(const TyreSpec&) const = default;
};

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
  /// How far beyond `travel` the bump stop and the tyre or the track can be squeezed, ever harder, before they are
  /// rigid.
  double overtravel = 0;
  std::optional<double> restShare;  ///< Of the vehicle's weight, when it stands. Otherwise all wheels carry the same.
  std::optional<TyreSpec> tyre;     ///< Without one, it grips by Coulomb's law, as a track does.
  double toe = 0;                   ///< How far it is turned to the left when the steering is straight.
  int partner = -1;                 ///< The wheel at the other end of its axle, if there is one.
  double antiRoll = 0;              ///< The bar's force for each metre that it stands higher than its partner.
  bool isLandingLeg = false;        ///< It is always braked, and is raised while the vehicle is towed.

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
  double rate = 0;         ///< In rad/s.
  double length = 0;       ///< From the pivot forward to the muzzle.
  std::vector<Vec3> hull;  ///< The corners of a convex solid, with which the host collides it. It may be empty.

  bool operator==(const MountSpec&) const = default;
};

enum class HitchKind {
  Ball,        ///< Holds two points together.
  FifthWheel,  ///< Also keeps the trailer from rolling against the tractor.
  Drawbar      ///< A rod between the two points. It carries no weight, and steers the towed vehicle's front wheels.
};

/// A point by which a vehicle tows, or is towed.
struct HitchSpec {
  HitchKind kind = HitchKind::Ball;
  Vec3 point{0};
  bool isTowed = false;
  double length = 0;           ///< Of a drawbar.
  double overhang = 0;         ///< How far a semi-trailer's nose reaches ahead of its kingpin.
  double restShare = 0;        ///< Of a towed vehicle's weight, that rests on the point.
  bool adjustsHeight = false;  ///< A towing point is set as high as the trailer needs in order to stand level.
  bool operator==(const HitchSpec&) const = default;
};

struct AerodynamicsSpec {
  double dragArea = 0;           ///< The drag coefficient times the frontal area.
  double downforceArea = 0;      ///< The same for downforce.
  double downforcePerSpeed = 0;  ///< More downforce, in N for each m/s.
  bool operator==(const AerodynamicsSpec&) const = default;
};

struct VehicleSpec {
  double mass = 0;
  Vec3 centreOfMass{0};
  Vec3 inertia{0};  ///< The principal moments, about the frame's axes.
  std::vector<WheelSpec> wheels;
  std::vector<TrackSpec> tracks;
  std::vector<ShaftSpec> shafts;
  std::vector<MountSpec> mounts;
  std::vector<HitchSpec> hitches;
  DrivelineSpec driveline;
  AerodynamicsSpec aerodynamics;
  bool selfLevelling = false;  ///< Its springs stiffen in step with a trailer's load, as air springs do.
  double grip = 1;             ///< Multiplies the ground's coefficient of friction.
  double wallGrip = 1;         ///< Multiplies that again on a vertical face.
  Box bounds;                  ///< Of the hull and the running gear.

  // Only the host reads these, to collide and to place the body.
  std::vector<Vec3> hull;  ///< The corners of a convex solid.
  double belly = 0;        ///< The height of the hull's lowest point.
  double restHeight = 0;   ///< How far above its modelled stance stiff springs hold it.

  bool isOnTrack(const WheelSpec& wheel) const {
    return std::ranges::any_of(tracks,
                               [&](const TrackSpec& track) { return wheels[track.firstWheel].shaft == wheel.shaft; });
  }
  /// False for a half-track, which steers as a car does.
  bool isTracked() const { return !tracks.empty() && isOnTrack(wheels.front()) && isOnTrack(wheels.back()); }
  std::span<const WheelSpec> wheelsOf(const TrackSpec& track) const {
    return std::span(wheels).subspan(track.firstWheel, track.wheelCount);
  }
  double restShareOf(const WheelSpec& wheel) const {
    return wheel.restShare.value_or(1 / static_cast<double>(wheels.size()));
  }
  bool operator==(const VehicleSpec&) const = default;
};

}  // namespace grouser
