// The buildings component: footprints that are extruded into walls and roofs.
#pragma once

#include <memory>
#include <vector>

#include "simcore/level/fields/fields.h"
#include "simcore/level/geometry/rigged_model.h"
#include "simcore/level/geometry/terrain.h"

namespace grouser {

struct BuildingPart : Record {
  double base = 0;
  std::vector<Vec3> outline;  ///< The footprint's corners. Each y is the ground's height at that corner.
  bool courtyard = false;

  static const FieldTable& fields();
};

enum class RoofShape { Flat, Gabled, Hipped, Pyramidal };
inline std::vector<std::string> choiceNames(RoofShape) { return {"flat", "gabled", "hipped", "pyramidal"}; }

struct Building : Record {
  double height = 8;
  Colour colour = rgb(0xe6dcc8);
  std::vector<BuildingPart> parts;
  RoofShape roof = RoofShape::Flat;
  Colour roofColour = rgb(0x8a7f78);
  std::optional<double> roofHeight;
  bool windows = true;

  static const FieldTable& fields();
};

/// One entity may hold a whole district of buildings, which then share one model and one physics body.
struct BuildingsSettings : Record {
  std::vector<Building> list;

  /// Gives each corner the height of the ground under it. Returns whether any changed.
  bool settle(const Transform& world, const Terrain& terrain);

  static const FieldTable& fields();
};

/// Builds the buildings' model. Returns null if no outline has an area.
std::shared_ptr<const RiggedModel> buildingsModel(const BuildingsSettings& settings);

}  // namespace grouser
