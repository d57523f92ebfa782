// The components that lay out a mission's course: zones, routes, gates and races.
#pragma once

#include <string>
#include <vector>

#include "simcore/level/fields/fields.h"

namespace grouser {

enum class ZoneShape { Box, Circle, Outline };
inline std::vector<std::string> choiceNames(ZoneShape) { return {"box", "circle", "outline"}; }

struct ZoneSettings : Record {
  ZoneShape shape = ZoneShape::Box;
  double width = 16;
  double length = 16;
  double radius = 8;
  std::vector<Vec3> points;
  double height = 20;
  bool marked = true;
  Colour colour = rgb(0x4fe08a);

  /// Both of these work in the entity's frame.
  bool holds(const Vec3& point) const;
  std::vector<Vec3> outline() const;

  static const FieldTable& fields();
};

struct RouteSettings : Record {
  std::vector<Vec3> points;
  bool closed = false;

  static const FieldTable& fields();
};

struct GateSettings : Record {
  Vec3 slide{0};
  double swing = 90;
  double seconds = 3;
  bool open = false;

  static const FieldTable& fields();
};

struct RaceSettings : Record {
  std::vector<Id> checkpoints;
  int laps = 1;
  std::vector<Id> rivals;
  double rivalSpeed = 50 / 3.6;
  double countdown = 3;
  int winningPlaces = 1;

  static const FieldTable& fields();
};

}  // namespace grouser
