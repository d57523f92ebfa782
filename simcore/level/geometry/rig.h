// The Rig: the saved description of which nodes of a model are its hull, wheels, tracks, turret or limbs.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "simcore/level/fields/fields.h"

namespace grouser {

enum class RigKind { None, Tracked, Wheeled, Humanoid };
inline std::vector<std::string> choiceNames(RigKind) { return {"none", "tracked", "wheeled", "humanoid"}; }

/// What a vehicle is for, which gives its automatic fields their values. Auto leaves that to its shape.
enum class VehicleType { Auto, OffRoader, Van, Bus, Lorry, Tractor, Kart, Trailer, Crawler };
inline std::vector<std::string> choiceNames(VehicleType) {
  return {"auto", "off_roader", "van", "bus", "lorry", "tractor", "kart", "trailer", "crawler"};
}

enum class Axis { PlusZ, MinusZ, PlusX, MinusX, PlusY, MinusY };
inline std::vector<std::string> choiceNames(Axis) { return {"+Z", "-Z", "+X", "-X", "+Y", "-Y"}; }
inline Axis opposite(Axis axis) { return static_cast<Axis>(static_cast<int>(axis) ^ 1); }
Vec3 directionOf(Axis axis);

enum class Side { Left, Right };
inline std::vector<std::string> choiceNames(Side) { return {"left", "right"}; }
inline constexpr std::array bothSides{Side::Left, Side::Right};
inline int indexOf(Side side) { return static_cast<int>(side); }
inline Side opposite(Side side) { return side == Side::Left ? Side::Right : Side::Left; }
/// The sign of x on a side: +X is left.
inline double signOf(Side side) { return side == Side::Left ? 1 : -1; }

/// Node paths. A part includes a node's descendants, except those that the rig gives a role of their own.
using Parts = std::vector<std::string>;

struct RigWheel : Record {
  Parts parts;
  std::string bone;
  std::optional<Vec3> hub;
  std::optional<double> radius;
  std::optional<bool> steers;

  static const FieldTable& fields();
};

struct RigSide : Record {
  Parts track;
  std::vector<RigWheel> roadWheels;
  std::vector<RigWheel> upperWheels;
  std::string upperArm;
  std::string forearm;
  std::string hand;
  std::string foot;
  std::vector<RigWheel>& wheels(bool road) { return road ? roadWheels : upperWheels; }
  const std::vector<RigWheel>& wheels(bool road) const { return road ? roadWheels : upperWheels; }

  static const FieldTable& fields();
};

/// The names of a humanoid's clips.
struct RigClips : Record {
  std::string idle;
  std::string walk;
  std::string run;
  std::string fall;

  static const FieldTable& fields();
};

/// A subset of a node's triangles, selected by a box, that is split out into a child node.
struct RigPiece : Record {
  std::string name;
  std::string node;
  Vec3 low{0};
  Vec3 high{0};
  bool cut = false;
  std::optional<double> radius;

  std::string path() const { return node + '/' + name; }
  Box box() const { return {low, high}; }
  static const FieldTable& fields();
};

/// A turret with its gun.
struct RigTurret : Record {
  Parts turret;
  Parts gun;
  std::optional<Vec3> turretPivot;
  std::optional<Vec3> gunPivot;
  double turretTurn = 0;

  static const FieldTable& fields();
};

/// How certain one guessed field of a rig is. It is removed when the user changes that field.
struct RigGuess : Record {
  std::string what;
  double sure = 0;
  std::string why;

  static RigGuess of(std::string what, bool isSure, std::string why) {
    return {{}, std::move(what), isSure ? 1 : 0.5, std::move(why)};
  }
  /// Older rigs hold numbers between the two, and marked those below this.
  bool isSure() const { return sure >= 0.7; }
  std::string verdict() const { return isSure() ? "sure" : "check this"; }
  static const FieldTable& fields();
};

/// Assigns roles to a model's nodes and pieces, by name. Chassis holds the measurements that follow from a rig.
struct Rig : Record {
  RigKind kind = RigKind::None;
  Axis forward = Axis::PlusZ;
  double scale = 1;
  Parts hull;
  Parts turret;
  Parts gun;
  Parts hidden;
  RigSide left;
  RigSide right;
  RigClips clips;
  Axis up = Axis::PlusY;
  double yaw = 0;
  std::optional<Vec3> turretPivot;
  std::optional<Vec3> gunPivot;
  double turretTurn = 0;
  bool links = false;
  std::string link;
  std::optional<double> linkPitch;
  std::vector<RigPiece> pieces;
  std::vector<RigGuess> guesses;
  double pitch = 0;
  double roll = 0;
  VehicleType type = VehicleType::Auto;
  std::vector<RigTurret> moreTurrets;
  Parts trailer;
  bool tread = false;

  /// From the imported frame to +Y up and +Z forward.
  Quat turn() const;
  /// Sets `forward` and `up` to the nearest axes, and the three angles to what is left.
  void setTurn(const Quat& wanted);
  /// Makes the other end the front. It leaves the sides as they are bound.
  void reverse();
  /// The main turret, which may be empty, and then the others.
  std::vector<RigTurret> turrets() const;

  RigSide& side(Side which) { return which == Side::Left ? left : right; }
  const RigSide& side(Side which) const { return which == Side::Left ? left : right; }
  static const FieldTable& fields();
};

}  // namespace grouser
