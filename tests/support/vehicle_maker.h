#pragma once

#include <cstdint>
#include <vector>

#include "simcore/level/geometry/chassis.h"

namespace grouser {

enum class Merging { None, EachSide, BothSides, IntoHull, Skin, Axles, Welded };
enum class Belt { None, Band, Links };

struct VehiclePlan {
  /// Everything drawn at random.
  static VehiclePlan from(std::uint64_t seed);

  std::uint64_t seed = 0;
  bool tracked = true;
  int axles = 5;
  int sides = 16;  ///< Of each disc.
  Merging merging = Merging::None;
  Belt belt = Belt::Band;
  bool twinDiscs = false;  ///< With bolts.
  bool interleaved = false;
  bool staggered = false;
  bool mirrored = false;  ///< Left for right, and so wound inside out.
  bool turret = true;
  bool decoys = false;    ///< A ground plane, and a spare wheel on it.
  double turretTurn = 0;  ///< Degrees.
  double steer = 0;       ///< Of the front wheels, in degrees.
  Rig frame;              ///< Its forward, up and yaw.
  double scale = 1;
  Vec3 offset{0};
};

/// A vehicle whose names say nothing or mislead. Each mesh's material is named for its true role, as a number.
struct MadeVehicle {
  Model model;
  Mat4 toModel{1};         ///< From its own frame, in metres.
  std::vector<Vec3> hubs;  ///< Of the road wheels, in its own frame.
  double radius = 0;
  int upperWheels = 0;  ///< A side.

  /// The only material that a rig adds is a track's tread.
  static Role roleOf(const Mesh& mesh) {
    return mesh.material > static_cast<int>(Role::UpperWheel) ? Role::Track : static_cast<Role>(mesh.material);
  }
};

MadeVehicle buildVehicle(const VehiclePlan& plan);

}  // namespace grouser
