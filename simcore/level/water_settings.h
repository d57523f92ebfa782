// The water component, which is a lake or a river, and the level's sea.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "simcore/level/fields/fields.h"

namespace grouser {

enum class WaterKind { Lake, River };
inline std::vector<std::string> choiceNames(WaterKind) { return {"lake", "river"}; }

struct WaterSettings : Record {
  WaterKind kind = WaterKind::Lake;
  std::vector<Vec3> points;
  bool curved = true;
  double width = 12;
  double current = 0.5;
  double depth = 3;
  Colour colour = rgb(0x2c6470);

  static const FieldTable& fields();
};

struct SeaSettings : Record {
  std::optional<double> level;
  Colour colour = rgb(0x16597d);

  static const FieldTable& fields();
};

/// How a vehicle behaves in water.
struct WadingSettings : Record {
  std::optional<double> depth;
  std::optional<double> displacement;
  double swimSpeed = 6 / 3.6;

  static const FieldTable& fields();
};

}  // namespace grouser
