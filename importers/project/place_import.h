#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "importers/maps/heightmap.h"
#include "importers/maps/map_import.h"
#include "importers/project/project.h"

namespace grouser {

/// A real place: a map, a heightmap, or one on the other.
struct PlaceSource {
  std::string map;
  MapOptions options;
  std::optional<std::array<double, 4>> crop;  ///< West, south, east and north, in degrees.
  std::string heightmap;
  int rawColumns = 0;
  HeightmapScale scale;
  HeightEncoding encoding = HeightEncoding::Auto;
};

/// With the sample tank as the player. `report` is told what was left out of a map or changed.
Result<Project> projectFromPlace(const PlaceSource& source, ReadWatch* watch = nullptr,
                                 std::vector<std::string>* report = nullptr);

/// The level, open ground that is nearest to the middle of the roads, or else to the origin.
Vec3 findOpenGround(const Level& level);

}  // namespace grouser
