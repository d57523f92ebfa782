// The driver component: the settings of a vehicle's AI driver and of its obstacle sensor.
#pragma once

#include <optional>
#include <vector>

#include "simcore/level/fields/fields.h"

namespace grouser {

struct SensorSettings : Record {
  std::optional<Vec3> anchor;
  int count = 8;
  std::optional<double> spacing;
  double length = 10;
  std::vector<Id> layers;
  std::optional<double> slowDistance;
  std::optional<double> stopDistance;

  static const FieldTable& fields();
};

/// Drives the entity's vehicle along the roads. Its automatic fields follow the car's preset and size.
struct DriverSettings : Record {
  double pace = 1;
  double headway = 1.2;
  double gap = 2;
  double acceleration = 1.5;
  double braking = 2;
  double exponent = 4;
  double cornering = 2.5;
  std::optional<double> corneringSpeed;
  std::optional<double> minimumSpeed;
  std::optional<double> lookAhead;
  std::optional<double> lookAheadTime;
  double patience = 8;
  bool overtakes = true;
  double politeness = 0.2;
  SensorSettings sensor;
  std::vector<Id> route;
  bool repeat = false;
  Id destination;

  static const FieldTable& fields();
};

}  // namespace grouser
