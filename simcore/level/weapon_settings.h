// The settings of missile launchers, targets, guns and their blasts.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "simcore/level/fields/fields.h"

namespace grouser {

struct BlastSettings : Record {
  double radius = 4;
  double impulse = 600;
  double damage = 50;

  static const FieldTable& fields();
};

struct MissileSettings : Record {
  double speed = 5;
  double turnRate = 90;
  double fuse = 1;
  bool lead = false;
  double lifetime = 30;
  Id model;
  BlastSettings blast;

  static const FieldTable& fields();
};

enum class Trigger { Timer, Key };
inline std::vector<std::string> choiceNames(Trigger) { return {"timer", "key"}; }

enum class Targeting { Nearest, Chosen, Locked };
inline std::vector<std::string> choiceNames(Targeting) { return {"nearest", "chosen", "locked"}; }

struct LauncherSettings : Record {
  Trigger trigger = Trigger::Timer;
  double interval = 2;
  Targeting targeting = Targeting::Nearest;
  Id target;
  Vec3 muzzle{0, 1.3, 0.8};
  MissileSettings missile;

  static const FieldTable& fields();
};

struct TargetSettings : Record {
  int hitPoints = 0;
  double speed = 2;
  std::vector<Vec3> waypoints;

  static const FieldTable& fields();
};

struct GunSettings : Record {
  double muzzleSpeed = 300;
  double reload = 2;
  std::optional<double> shellMass;
  bool allowsForDrop = true;
  BlastSettings blast;

  static const FieldTable& fields();
};

}  // namespace grouser
