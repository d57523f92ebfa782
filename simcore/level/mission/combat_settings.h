// The components of opponents: teams, health, gunners, and the orders that drive a vehicle across country.
#pragma once

#include <string>
#include <vector>

#include "simcore/level/fields/fields.h"

namespace grouser {

struct TeamSettings : Record {
  std::string name = "Enemy";

  static const FieldTable& fields();
};

/// The share of a hit's damage that each side stops.
struct ArmourSettings : Record {
  double front = 0;
  double side = 0;
  double rear = 0;
  double top = 0;

  static const FieldTable& fields();
};

struct HealthSettings : Record {
  double hitPoints = 100;
  ArmourSettings armour;
  double criticalChance = 0.3;
  double repairTime = 10;

  static const FieldTable& fields();
};

struct GunnerSettings : Record {
  double range = 500;
  double reactionTime = 1.5;
  double spread = 0.15;

  static const FieldTable& fields();
};

enum class Task { Route, Patrol, Hold, Chase, Convoy, Race, Roads };
inline std::vector<std::string> choiceNames(Task) {
  return {"route", "patrol", "hold", "chase", "convoy", "race", "roads"};
}

struct OrdersSettings : Record {
  Task task = Task::Route;
  Id route;
  Id target;
  Id leader;
  double speed = 25 / 3.6;
  double distance = 20;

  static const FieldTable& fields();
};

}  // namespace grouser
