#include "simcore/level/water_settings.h"

namespace grouser {

const FieldTable& WaterSettings::fields() {
  using S = WaterSettings;
  static const FieldTable table{
      field("kind", &S::kind, "A lake is level, at its entity's height. A river has a height at each point."),
      field("curved", &S::curved, "A smooth curve through its points, or straight lines."),
      field("width", &S::width, "From bank to bank.").in("m").range(1, 500).onlyFor("kind", {"river"}),
      field("current", &S::current, "The water's speed, from the first point to the last.")
          .in("m/s")
          .range(-10, 10)
          .onlyFor("kind", {"river"}),
      field("depth", &S::depth, "How far below the surface Dig Bed lowers the ground.").in("m").range(0.1, 200),
      field("colour", &S::colour, "Of deep water."),
      field("points", &S::points, "A lake's outline, or a river's middle, from its place.")
          .in("m")
          .range(-1e5, 1e5)
          .folded(),
  };
  return table;
}

const FieldTable& SeaSettings::fields() {
  static const FieldTable table{
      field("level", &SeaSettings::level, "All terrain below this height is under water. Auto is no sea.")
          .in("m")
          .range(-1e4, 1e4),
      field("colour", &SeaSettings::colour, "Of deep water."),
  };
  return table;
}

const FieldTable& WadingSettings::fields() {
  using S = WadingSettings;
  static const FieldTable table{
      field("depth", &S::depth, "Deeper water stalls the engine. Auto goes by its height, and spares one that floats.")
          .in("m")
          .range(0, 1000),
      field("displacement", &S::displacement, "Its watertight volume. It floats if this is over 1 m³ for each tonne.")
          .in("m³")
          .range(0, 1e4),
      field("swim_speed", &S::swimSpeed, "Its top speed afloat.").roadSpeed().range(0, 30),
  };
  return table;
}

}  // namespace grouser
