#include "simcore/level/building_settings.h"

#include <algorithm>
#include <utility>

namespace grouser {

const FieldTable& BuildingPart::fields() {
  static const FieldTable table{
      field("base", &BuildingPart::base, "Where it begins above the ground, as over a passage.").in("m").range(0, 2000),
      field("outline", &BuildingPart::outline, "Its corners, relative to the entity, each at the ground's height.")
          .in("m")
          .range(-1e5, 1e5),
      field("courtyard", &BuildingPart::courtyard, "The outline is a hole in the last part before it that is none."),
  };
  return table;
}

const FieldTable& Building::fields() {
  static const FieldTable table{
      field("height", &Building::height, "Above the highest ground at its corners.").in("m").range(0.1, 2000),
      field("colour", &Building::colour, "Of its walls."),
      field("roof", &Building::roof, "Its ridge runs along the building's longest wall."),
      field("roof_colour", &Building::roofColour, "Of its roof."),
      field("roof_height", &Building::roofHeight, "From the eaves to the ridge. It is a part of the building's height.")
          .in("m")
          .range(0.1, 500)
          .onlyFor("roof", {"gabled", "hipped", "pyramidal"}),
      field("windows", &Building::windows, "Its walls have windows, some of which are lit at night."),
      field("parts", &Building::parts, "The outlines that are drawn up to its roof.").folded(),
  };
  return table;
}

const FieldTable& BuildingsSettings::fields() {
  static const FieldTable table{field("list", &BuildingsSettings::list, "Ungroup makes each an entity of its own.")};
  return table;
}

bool BuildingsSettings::settle(const Transform& world, const Terrain& terrain) {
  bool changed = false;
  for (Building& building : list) {
    for (BuildingPart& part : building.parts) {
      for (Vec3& corner : part.outline) {
        const double height = std::clamp(rounded(world.unapply(terrain.groundAt(world.apply(corner)))).y, -1e5, 1e5);
        changed |= std::exchange(corner.y, height) != height;
      }
    }
  }
  return changed;
}

}  // namespace grouser
