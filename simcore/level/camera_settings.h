// The follow camera component: the settings of the view during play.
#pragma once

#include "simcore/level/fields/fields.h"

namespace grouser {

class Level;

enum class CameraMode { Follow, Orbit, Gunner, Free };
inline std::vector<std::string> choiceNames(CameraMode) { return {"follow", "orbit", "gunner", "free"}; }

/// Lengths are for a target 2 m long, and grow with the target's size.
struct FollowCameraSettings : Record {
  Id target;
  double distance = 5;
  double height = 1.5;
  double heightDamping = 2;
  double rotationDamping = 3;
  CameraMode mode = CameraMode::Follow;

  static const FieldTable& fields();
};

/// The settings of the level's last follow camera, or the defaults if there is none.
FollowCameraSettings cameraSettingsOf(const Level& level);

}  // namespace grouser
