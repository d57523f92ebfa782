// The tank component: drivetrain, handling and track settings of a tracked vehicle.
#pragma once

#include <string>
#include <vector>

#include "simcore/level/powertrain_settings.h"
#include "simcore/level/vehicle_settings.h"
#include "simcore/level/weapon_settings.h"

namespace grouser {

enum class TankPreset { FromSize, LightCarrier, MediumTank, MainBattleTank, Robot };
inline std::vector<std::string> choiceNames(TankPreset) {
  return {"from_size", "light_carrier", "medium_tank", "main_battle_tank", "robot"};
}

enum class Handling { Realistic, Arcade };
inline std::vector<std::string> choiceNames(Handling) { return {"realistic", "arcade"}; }

struct RealisticSettings : Record {
  std::optional<double> power;
  double efficiency = 0.75;
  std::vector<TorquePoint> torqueCurve{{{}, 900, 1}, {{}, 1600, 1.25}, {{}, 2100, 1.17}, {{}, 2600, 1}};
  double response = 0.8;
  int gears = 6;
  double braking = 12;
  double cornering = 4.5;
  double rollingResistance = 0.022;
  double speedResistance = 0.001;
  TransmissionSettings transmission;

  static const FieldTable& fields();
};

struct ArcadeSettings : Record {
  std::optional<double> driveTorque;
  double pivot = 3;
  double pivotBrake = 1;
  double fullBrake = 2;
  double turningBrake = 0.8;
  double turnMultiplier = 2;
  double throttleInTurns = 0.7;
  double forwardGrip = 2;
  double sideGrip = 18;
  double standingFloor = 0.06;
  double movingFloor = 0.05;
  double keyRamp = 3;

  static const FieldTable& fields();
};

enum class TrackStyle { Auto, Belt, Links };
inline std::vector<std::string> choiceNames(TrackStyle) { return {"auto", "belt", "links"}; }

struct TrackSettings : Record {
  TrackStyle style = TrackStyle::Auto;
  std::optional<double> scrollU;
  std::optional<double> scrollV;
  Id linkModel;
  std::string linkNode;
  std::optional<double> linkPitch;
  double sag = 0.03;

  static const FieldTable& fields();
};

struct TankSettings : Record {
  TankPreset preset = TankPreset::FromSize;
  Handling handling = Handling::Realistic;
  std::optional<double> topSpeed;
  std::optional<double> reverseSpeed;
  std::optional<double> turnRate;
  double grip = 1;
  /// The fraction of grip left on a vertical face. At 1, a tank climbs steps 50% higher than real ones are rated for.
  double wallGrip = 0;
  BodySettings body;
  SuspensionSettings suspension;
  RealisticSettings realistic;
  ArcadeSettings arcade;
  TurretSettings turret;
  GunSettings gun;
  TrackSettings track;
  HitchSettings hitch;

  static const FieldTable& fields();
};

}  // namespace grouser
