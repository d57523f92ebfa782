#pragma once

#include "simcore/level/vehicle_settings.h"

namespace grouser {

struct TankSettings : Record {
  BodySettings body;
  SuspensionSettings suspension;
  std::optional<double> power;
  double topSpeed = 15;
  double reverseSpeed = 6;
  double turnRate = 45;
  double grip = 1;

  static const FieldTable& fields();
};

}  // namespace grouser
