#pragma once

#include <array>
#include <string>
#include <vector>

#include "simcore/base/fields.h"

namespace grouser {

enum class RigKind { None, Tracked, Wheeled, Humanoid };
inline std::vector<std::string> choiceNames(RigKind) { return {"none", "tracked", "wheeled", "humanoid"}; }

enum class Axis { PlusZ, MinusZ, PlusX, MinusX };
inline std::vector<std::string> choiceNames(Axis) { return {"+Z", "-Z", "+X", "-X"}; }
/// The turn about +Y that brings `axis` to +Z.
Quat turnToForward(Axis axis);

enum class Side { Left, Right };
inline std::vector<std::string> choiceNames(Side) { return {"left", "right"}; }
inline constexpr std::array bothSides{Side::Left, Side::Right};
inline int indexOf(Side side) { return static_cast<int>(side); }
/// The sign of x on that side.
inline double signOf(Side side) { return side == Side::Left ? 1 : -1; }

/// Node paths. A part takes in the nodes below it, down to those that the rig gives a role of their own.
using Parts = std::vector<std::string>;

struct RigWheel : Record {
  Parts parts;
  std::string bone;
  std::optional<Vec3> hub;
  std::optional<double> radius;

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

/// Which of a model's nodes do what. It holds names only; Chassis has the measurements.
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

  RigSide& side(Side which) { return which == Side::Left ? left : right; }
  const RigSide& side(Side which) const { return which == Side::Left ? left : right; }
  static const FieldTable& fields();
};

}  // namespace grouser
