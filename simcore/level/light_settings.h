// The light component: a point light or a spot light.
#pragma once

#include <string>
#include <vector>

#include "simcore/level/fields/fields.h"

namespace grouser {

enum class LightKind { Point, Spot };
inline std::vector<std::string> choiceNames(LightKind) { return {"point", "spot"}; }

struct LightSettings : Record {
  LightKind kind = LightKind::Point;
  Colour colour = rgb(0xffe2b0);
  double brightness = 1;
  double range = 20;
  double angle = 35;
  double tilt = 0;
  Vec3 offset{0};
  bool byDay = false;

  static const FieldTable& fields();
};

}  // namespace grouser
