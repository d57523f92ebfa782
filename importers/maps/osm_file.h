#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "importers/model/model_file.h"
#include "simcore/base/math.h"
#include "simcore/base/result.h"

namespace grouser {

using OsmId = std::int64_t;

struct Tags : std::map<std::string, std::string, std::less<>> {
  /// Empty where there is none.
  const std::string& of(std::string_view key) const;
};

struct MapWay {
  OsmId id = 0;
  std::vector<OsmId> nodes;
  Tags tags;
};

struct Restriction {
  OsmId from = 0;
  OsmId to = 0;
  std::vector<OsmId> via;  ///< One node, or the end nodes of the ways between.
  bool only = false;       ///< It forbids every other turn, and not this one.
};

/// What matters of an OpenStreetMap file. Places are metres on the plane that touches the Earth at the map's middle,
/// with east along +X and north along -Z.
struct MapData {
  std::unordered_map<OsmId, Vec3> places;
  std::map<OsmId, Tags> signs;  ///< Nodes with a "highway" tag.
  std::vector<MapWay> highways;
  std::vector<MapWay> buildings;  ///< Rings, with those of multipolygons stitched together.
  std::vector<Restriction> restrictions;
  Box bounds;    ///< Of the highways and the buildings.
  Box declared;  ///< What the file says was asked for. It may be empty.
  double latitude = 0;
  double longitude = 0;

  Vec3 project(double north, double east) const;
};

bool isMapFile(const std::string& path);
Result<MapData> readMap(const std::string& path, ReadWatch* watch = nullptr);

}  // namespace grouser
