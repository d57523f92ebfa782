// Makes a new project of a real place, from an OpenStreetMap or OpenDRIVE file, a heightmap or both.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "importers/maps/heightmap.h"
#include "importers/maps/map_import.h"
#include "importers/project/project.h"

namespace grouser {

/// The files and options to import. Either `map` or `heightmap` may be empty.
struct PlaceSource {
  std::string map;
  MapOptions options;
  std::optional<std::array<double, 4>> crop;  ///< West, south, east and north, in degrees.
  std::string heightmap;
  int rawColumns = 0;
  HeightmapScale scale;
  HeightEncoding encoding = HeightEncoding::Auto;
};

/// Whether the name is that of an OpenStreetMap or an OpenDRIVE file.
bool isRoadsFile(const std::string& path);

/// The new project has the sample tank as its player. `report` receives notes on what the map import left out or
/// changed.
Result<Project> projectFromPlace(const PlaceSource& source, ReadWatch* watch = nullptr,
                                 std::vector<std::string>* report = nullptr);

/// Finds a flat spot clear of roads and buildings, nearest to the middle of the roads, or to the origin if there are
/// none.
Vec3 findOpenGround(const Level& level);

}  // namespace grouser
