// The character component: how a humanoid walks, jumps and pushes with its hands.
#pragma once

#include <optional>

#include "simcore/level/level_settings.h"

namespace grouser {

struct HandSettings : Record {
  Id layer = blockLayer;
  double rayLength = 0.7;
  double outward = 6;
  double rise = 4;
  std::optional<double> offset;
  double blendRate = 1.5;
  double pushForce = 2000;

  static const FieldTable& fields();
};

struct CharacterSettings : Record {
  double walkSpeed = 1.5;
  double runSpeed = 4.5;
  double acceleration = 12;
  double turnRate = 540;
  double jumpHeight = 0.9;
  double gravity = -9.81;
  double maxFallSpeed = 55;
  double stickSpeed = -2;
  double stepHeight = 0.35;
  double slopeLimit = 45;
  std::optional<double> height;
  std::optional<double> radius;
  double mass = 75;
  Id layer = characterLayer;
  HandSettings hands;

  static const FieldTable& fields();
};

}  // namespace grouser
