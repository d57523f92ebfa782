// The settings that cars, tanks and trailers share: body, suspension, tyres, turret and hitch. A field that is empty
// ("auto" in the inspector, null in a file) is worked out from the model's size.
#pragma once

#include <optional>

#include "simcore/level/fields/fields.h"
#include "simcore/level/level_settings.h"
#include "simcore/level/water_settings.h"

namespace grouser {

struct BodySettings : Record {
  std::optional<double> mass;
  std::optional<Vec3> centreOfMass;
  std::optional<Vec3> inertia;
  Id layer = vehicleLayer;
  WadingSettings wading;
  bool lights = true;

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

/// The suspension of a vehicle with tyres.
struct WheeledSuspensionSettings : SuspensionSettings {
  std::optional<double> frontAntiRoll;
  std::optional<double> rearAntiRoll;
  double frontToe = 0;
  double rearToe = 0;
  std::optional<bool> selfLevelling;
  static const FieldTable& fields();
};

struct TyreSettings : Record {
  std::optional<double> peakGrip;
  std::optional<double> slipAngle;
  double slipRatio = 0.12;
  double slidingGrip = 0.8;
  double rearGrip = 1.06;
  std::optional<double> rearSlipAngle;
  double loadSensitivity = 0.1;
  std::optional<double> relaxationLength;
  std::optional<double> wheelInertia;
  static const FieldTable& fields();
};

enum class HitchChoice { Auto, Ball, FifthWheel, Drawbar };
inline std::vector<std::string> choiceNames(HitchChoice) { return {"auto", "ball", "fifth_wheel", "drawbar"}; }

struct HitchSettings : Record {
  Id towedBy;
  HitchChoice kind = HitchChoice::Auto;
  std::optional<Vec3> eye;
  std::optional<double> drawbarLength;
  std::optional<Vec3> towPoint;
  static const FieldTable& fields();
};

struct TurretSettings : Record {
  double traverseRate = 40;
  double traverseLimit = 180;
  double elevationRate = 20;
  double elevationLimit = 20;
  double depressionLimit = 9;
  bool collides = true;

  static const FieldTable& fields();
};

}  // namespace grouser
