#pragma once

#include <vector>

#include "simcore/base/fields.h"

namespace grouser {

struct Waypoint : Record {
  Id id;
  Vec3 position{0};

  static const FieldTable& fields();
};

struct RoadLink : Record {
  Id road;
  double weight = 1;

  static const FieldTable& fields();
};

/// One directed segment.
struct RoadSettings : Record {
  double width = 4;
  double speedLimit = 13.89;
  bool curved = true;
  std::vector<RoadLink> next;
  std::vector<Waypoint> waypoints;

  bool leadsTo(Id road) const {
    return std::any_of(next.begin(), next.end(), [&](const RoadLink& link) { return link.road == road; });
  }
  static const FieldTable& fields();
};

/// Drives the entity's vehicle along the roads.
struct DriverSettings : Record {
  double headway = 1.2;
  double gap = 2;
  double acceleration = 1.5;
  double braking = 2;
  double cornering = 2.5;

  static const FieldTable& fields();
};

}  // namespace grouser
