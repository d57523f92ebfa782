// The car and trailer components. A field that is empty is worked out from the model's size and its class.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "simcore/level/powertrain_settings.h"
#include "simcore/level/vehicle_settings.h"

namespace grouser {

enum class CarClass { Auto, Hatchback, SportsCar, OffRoader, Van, Bus, Lorry, Tractor, Kart };
inline std::vector<std::string> choiceNames(CarClass) {
  return {"auto", "hatchback", "sports_car", "off_roader", "van", "bus", "lorry", "tractor", "kart"};
}

enum class Drive { Auto, Front, Rear, All };
inline std::vector<std::string> choiceNames(Drive) { return {"auto", "front", "rear", "all"}; }

struct AerodynamicsSettings : Record {
  std::optional<double> drag;
  std::optional<double> downforce;
  static const FieldTable& fields();
};

struct AssistSettings : Record {
  bool antiLock = true;
  bool tractionControl = true;
  bool stabilityControl = true;
  bool autoHold = true;
  std::optional<double> keyCornering;
  static const FieldTable& fields();
};

struct CarSettings : Record {
  CarClass vehicleClass = CarClass::Auto;
  CarPreset preset = CarPreset::Standard;
  Drive drive = Drive::Auto;
  std::optional<double> topSpeed;
  double reverseSpeed = 6;
  std::optional<double> steeringAngle;
  std::optional<double> steeringSmoothing;
  std::optional<double> power;
  std::optional<double> motorTorque;
  std::optional<double> brakeTorque;
  std::optional<double> brakeBalance;
  std::optional<double> handbrakeTorque;
  std::optional<double> downforce;
  double grip = 1;
  Id leftWheel;
  Id rightWheel;
  EngineSettings engine;
  CarTransmissionSettings transmission;
  TyreSettings tyres;
  AssistSettings assists;
  AerodynamicsSettings aerodynamics;
  BodySettings body;
  WheeledSuspensionSettings suspension;
  TurretSettings turret;
  HitchSettings hitch;
  static const FieldTable& fields();
};

struct TrailerSettings : Record {
  HitchSettings hitch;
  std::optional<double> brakeTorque;
  bool antiLock = true;
  std::optional<Vec3> landingLeg;
  TyreSettings tyres;
  BodySettings body;
  WheeledSuspensionSettings suspension;
  static const FieldTable& fields();
};

}  // namespace grouser
