// What a run needs of a rigged model: its measurements and the triangles that it collides with. A baked level holds
// one for each asset and for each entity's buildings, in place of the model's file.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "simcore/level/fields/fields.h"
#include "simcore/level/geometry/rigged_model.h"

namespace grouser {

// These mirror Wheel, Turret, Track, Limb, Gait and Chassis, which say what each number means. Having field tables
// gives them their JSON, and a check of every range when a file is read.

struct BakedBox : Record {
  Vec3 low{0};
  Vec3 high{0};
  static const FieldTable& fields();
};

struct BakedWheel : Record {
  Side side = Side::Left;
  bool road = true;
  Vec3 hub{0};
  double radius = 1;
  bool isEnd = false;
  bool steers = false;
  bool isOnBelt = false;
  static const FieldTable& fields();
};

struct BakedTurret : Record {
  std::optional<Vec3> pivot;
  std::optional<Vec3> gunPivot;
  std::vector<Vec3> hull;
  std::vector<Vec3> gunHull;
  static const FieldTable& fields();
};

struct BakedSide : Record {
  std::optional<BakedBox> trackBounds;
  double trackThickness = 0;
  double trackX = 0;
  double trackWidth = 0;
  std::optional<Vec3> shoulder;
  Vec3 upperArm{0};
  Vec3 forearm{0};
  static const FieldTable& fields();
};

struct BakedGait : Record {
  double speed = 1;
  double seconds = 1;
  static const FieldTable& fields();
};

struct BakedModel : Record {
  Id asset;
  RigKind kind = RigKind::None;
  bool drivable = false;
  std::optional<BakedBox> bounds;
  std::vector<BakedWheel> wheels;
  BakedSide left;
  BakedSide right;
  std::vector<Vec3> hull;
  std::vector<BakedTurret> turrets;
  VehicleType type = VehicleType::Auto;
  std::optional<BakedGait> walk;
  std::optional<BakedGait> run;
  static const FieldTable& fields();
};

BakedModel bakeModel(Id asset, const RiggedModel& model);
/// A model that runs exactly as the original does, and has nothing to draw. `corners` are those of `cornersOf`.
Result<std::shared_ptr<const RiggedModel>> unbakeModel(const BakedModel& baked, std::vector<Vec3> corners);

}  // namespace grouser
