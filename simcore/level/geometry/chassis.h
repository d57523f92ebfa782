// The Chassis: what a rig measures on its model, such as wheel positions and radii, tracks, hull points and pivots.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "simcore/level/geometry/model.h"
#include "simcore/level/geometry/rig.h"

namespace grouser {

enum class Role { None, Hull, Turret, Gun, Hidden, Track, RoadWheel, UpperWheel };

/// What a node does. `index` is the side of a track, or the place of a wheel or a turret in the Chassis.
struct NodeRole {
  Role role = Role::None;
  int index = 0;

  bool isWheel() const { return role == Role::RoadWheel || role == Role::UpperWheel; }
  bool operator==(const NodeRole&) const = default;
};

struct Wheel {
  Side side = Side::Left;
  bool road = true;
  Vec3 hub{0};
  double radius = 0;
  double width = 0;
  std::vector<int> nodes;  ///< The model's nodes that the rig binds to this wheel.
  int bone = -1;
  bool isEnd = false;  ///< A sprocket or an idler, at the front or the rear of the track.
  bool steers = false;
  bool isOnBelt = false;        ///< It runs in a track. On a half-track, the others have tyres.
  int entry = 0;                ///< The wheel's index in its side's list in the rig.
  Quat straighten{1, 0, 0, 0};  ///< Aligns the axle with X if the wheel is modelled steered or cambered.

  /// A three-wheeler's single wheel is listed on both sides, and each entry carries half of its load.
  bool isCentral() const { return road && std::abs(hub.x) < 0.5 * radius; }
};

struct Track {
  Box bounds;            ///< Empty where the side has no track mesh.
  double thickness = 0;  ///< From the road wheels' rims to the ground.
  Vec2 uvPerMetre{0};    ///< How the texture changes along the bottom run, going forward.
  // The track's centre along X and its width: from the track mesh, or else from the road wheels.
  double x = 0;
  double width = 0;
};

/// A turret with its gun. A vehicle may have either without the other.
struct Turret {
  std::optional<Vec3> pivot;
  std::optional<Vec3> gunPivot;  ///< With the turret straight ahead.
  double turn = 0;               ///< How far it is turned in the model, in radians to the left.
  std::vector<Vec3> hull;        ///< The points of the two collision shapes, with the turret straight ahead.
  std::vector<Vec3> gunHull;
};

/// Radians to the left, and up.
struct TurretAngles {
  double traverse = 0;
  double elevation = 0;
};

/// A rig measured on its model, in the vehicle's frame: metres, +Z forward, and the origin on the ground amid the
/// road wheels or under the shoulders. Scenery keeps the model's own origin.
struct Chassis {
  RigKind kind = RigKind::None;
  Mat4 fromModel{1};
  Box bounds;
  std::vector<NodeRole> roles;  ///< One for each node.
  std::vector<Wheel> wheels;    ///< Left then right; in each, road wheels then upper ones, from the front.
  std::array<Track, 2> tracks;
  std::vector<Vec3> hull;          ///< Points whose convex hull is the collision shape.
  std::vector<Turret> turrets{1};  ///< The main one is always there, though it may have no parts.
  VehicleType type = VehicleType::Auto;
  bool links = false;  ///< Draw the tracks as separate links, not as a scrolling belt.
  std::optional<double> linkPitch;

  std::vector<std::string> errors;  ///< Why the vehicle cannot be driven.
  std::vector<std::string> warnings;

  bool drivable() const { return (kind == RigKind::Tracked || kind == RigKind::Wheeled) && errors.empty(); }
  /// Such a vehicle can only be towed.
  bool hasOneAxle() const { return std::ranges::count(wheels, true, &Wheel::road) == 2; }
  bool isHalfTrack() const {
    const auto hasTyre = [](const Wheel& wheel) { return wheel.road && !wheel.isOnBelt; };
    return std::ranges::any_of(wheels, &Wheel::isOnBelt) && std::ranges::any_of(wheels, hasTyre);
  }
  /// Reads a vehicle's mount angles, which hold for each turret its traverse, if it has a pivot, and its elevation.
  std::vector<TurretAngles> turretAngles(std::span<const double> mounts) const;
  /// From a wheel's hub to the outer face of its belt.
  double beltRadius(const Wheel& wheel) const;
};

/// The model must have been split into the rig's pieces.
Chassis measureChassis(const Model& model, const Rig& rig);

}  // namespace grouser
