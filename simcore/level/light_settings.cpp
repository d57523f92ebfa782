#include "simcore/level/light_settings.h"

namespace grouser {

const FieldTable& LightSettings::fields() {
  using S = LightSettings;
  static const FieldTable table{
      field("kind", &S::kind, "A point light shines all round, and a spot light along its entity's +Z."),
      field("colour", &S::colour, "Of the light."),
      field("brightness", &S::brightness, "At 1, it is about as bright as the sun close by.").range(0, 100),
      field("range", &S::range, "It fades to nothing at this distance.").in("m").range(0.1, 1000),
      field("angle", &S::angle, "From the middle of the beam to its edge.")
          .in("°")
          .range(1, 89)
          .onlyFor("kind", {"spot"}),
      field("tilt", &S::tilt, "How far the beam points down.").in("°").range(-90, 90).onlyFor("kind", {"spot"}),
      field("offset", &S::offset, "From its entity's place: left, up, forward.").in("m").range(-1000, 1000),
      field("by_day", &S::byDay, "It is always on. Otherwise it comes on as the sun sets."),
  };
  return table;
}

}  // namespace grouser
