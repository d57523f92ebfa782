#pragma once

#include <optional>

#include "simcore/base/fields.h"
#include "simcore/level/level_settings.h"

// A field that is empty ("auto" in the inspector, null in a file) is worked out from the model's size.
namespace grouser {

struct BodySettings : Record {
  std::optional<double> mass;
  std::optional<Vec3> centreOfMass;
  Id layer = vehicleLayer;

  static const FieldTable& fields();
};

/// Differences for one pair of wheels.
struct AxleSuspension : Record {
  int axle = 1;
  std::optional<double> travel;
  std::optional<double> spring;
  std::optional<double> damper;

  static const FieldTable& fields();
};

struct SuspensionSettings : Record {
  std::optional<double> travel;
  std::optional<double> droop;
  std::optional<double> spring;
  std::optional<double> damper;
  std::vector<AxleSuspension> axles;

  static const FieldTable& fields();
};

struct CarSettings : Record {
  BodySettings body;
  SuspensionSettings suspension;
  std::optional<double> power;
  double topSpeed = 40;
  double reverseSpeed = 6;
  double steeringAngle = 38;
  double steeringRate = 120;
  double braking = 8;
  double grip = 1;

  static const FieldTable& fields();
};

}  // namespace grouser
