// The car component, and the body, suspension and turret settings that cars share with tanks. A field that is empty
// ("auto" in the inspector, null in a file) is worked out from the model's size.
#pragma once

#include <optional>

#include "simcore/level/fields/fields.h"
#include "simcore/level/level_settings.h"

namespace grouser {

struct BodySettings : Record {
  std::optional<double> mass;
  std::optional<Vec3> centreOfMass;
  Id layer = vehicleLayer;

  static const FieldTable& fields();
};

/// Suspension overrides for one axle.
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

enum class CarPreset { Standard, SlowTownCar };
inline std::vector<std::string> choiceNames(CarPreset) { return {"standard", "slow_town_car"}; }

enum class Drive { Auto, Front, Rear, All };
inline std::vector<std::string> choiceNames(Drive) { return {"auto", "front", "rear", "all"}; }

struct TurretSettings : Record {
  double traverseRate = 40;
  double traverseLimit = 180;
  double elevationRate = 20;
  double elevationLimit = 20;
  double depressionLimit = 9;

  static const FieldTable& fields();
};

struct CarSettings : Record {
  CarPreset preset = CarPreset::Standard;
  Drive drive = Drive::Auto;
  std::optional<double> topSpeed;
  double reverseSpeed = 6;
  std::optional<double> steeringAngle;
  std::optional<double> steeringSmoothing;
  std::optional<double> power;
  std::optional<double> motorTorque;
  std::optional<double> brakeTorque;
  std::optional<double> handbrakeTorque;
  std::optional<double> downforce;
  double grip = 1;
  Id leftWheel;
  Id rightWheel;
  BodySettings body;
  SuspensionSettings suspension;
  TurretSettings turret;

  static const FieldTable& fields();
};

inline double topSpeedOf(const CarSettings& car) {
  return car.topSpeed.value_or(car.preset == CarPreset::SlowTownCar ? 10 / 3.6 : 40);
}

}  // namespace grouser
