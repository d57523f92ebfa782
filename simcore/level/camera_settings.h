#pragma once

#include "simcore/base/fields.h"

namespace grouser {

/// Lengths are for a target 2 m long, and grow with the target's size.
struct FollowCameraSettings : Record {
  Id target;
  double distance = 5;
  double height = 1.5;
  double heightDamping = 2;
  double rotationDamping = 3;

  static const FieldTable& fields();
};

}  // namespace grouser
