#pragma once

#include <functional>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "importers/maps/map_tags.h"

namespace grouser {

/// Counts of what an import left out or changed, by what they are.
using MapReport = std::map<std::string, int>;

/// A few metres of street.
struct StreetPiece {
  int style = 0;
  int layer = 0;
  RoadStructure structure = RoadStructure::Ground;
  OsmId way = 0;
  Id road;  ///< Once it has been written to the level.
};

/// As far as one can drive straight on, through any number of ways and junctions.
struct Street {
  std::vector<int> points;          ///< The last is the first again if it is a ring.
  std::vector<StreetPiece> pieces;  ///< One fewer.

  bool isRing() const { return points.front() == points.back(); }
};

/// A map's roads on their way to a level. Streets that meet share a point, whose y is its height above the terrain.
struct StreetGraph {
  struct Link {
    int to;
    double length;
  };

  std::vector<Vec3> points;
  std::vector<bool> cutOff;  ///< For each point: the road goes on, beyond the map.
  std::vector<std::vector<Link>> links;
  std::vector<bool> inJunction;  ///< For each point, once it has been mended.
  std::vector<Street> streets;
  std::vector<RoadStyle> styles;
  std::unordered_map<OsmId, int> pointOf;

  bool isJunction(int point) const { return links[point].size() > 2; }
  void link(int a, int b);
};

/// `area` crops it, unless it is empty.
StreetGraph traceStreets(const MapData& map, const Box& area, bool serviceRoads, MapReport& report);

}  // namespace grouser
