// Gathers the roads, buildings, scenery and rules of an OpenStreetMap file, in metres.
#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "importers/maps/countries.h"
#include "importers/maps/osm_elements.h"
#include "importers/model/model_file.h"
#include "simcore/core/math.h"
#include "simcore/core/result.h"

namespace grouser {

struct MapWay {
  OsmId id = 0;
  std::vector<OsmId> nodes;
  Tags tags;
  std::vector<std::vector<OsmId>> courtyards;  ///< The inner rings of its multipolygon.
};

struct Restriction {
  OsmId from = 0;
  OsmId to = 0;
  std::vector<OsmId> via;  ///< One node, or the end nodes of the ways between.
  bool only = false;       ///< An only_* restriction: this turn is allowed and every other is forbidden.
};

/// The parts of an OpenStreetMap file that the import uses. Places are in metres on `plane`, which at first touches the
/// Earth at the middle of the ways, with east along +X and north along -Z.
struct MapData {
  std::unordered_map<OsmId, Vec3> places;
  std::map<OsmId, Tags> signs;  ///< Nodes with a "highway" or a "barrier" tag.
  std::vector<MapWay> highways;
  std::vector<MapWay> buildings;  ///< Rings, with those of multipolygons stitched together.
  std::vector<MapWay> scenery;  ///< Land use, water, coastlines, walls and the like. Areas are rings, as buildings are.
  std::vector<OsmId> trees;
  std::vector<OsmId> lamps;
  std::vector<Restriction> restrictions;
  Box bounds;    ///< Of the highways and the buildings.
  Box declared;  ///< The download area that the file declares. May be empty.
  TangentPlane plane{LatLon()};
  Country country;  ///< The country of the imported area. Set by importMap.

  /// Reprojects all places, and `area`, onto another tangent plane.
  void moveTo(const TangentPlane& other, Box& area);
};

bool isMapFile(const std::string& path);
Result<MapData> readMap(const std::string& path, ReadWatch* watch = nullptr);

}  // namespace grouser
