// The street graph: a map's drivable ways joined into continuous streets, before they become a level's roads.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "importers/maps/map_tags.h"

namespace grouser {

/// Counts of what an import left out or changed, keyed by the description that the user sees.
using MapReport = std::map<std::string, int>;

/// A few metres of street.
struct StreetPiece {
  int style = 0;
  int layer = 0;
  RoadStructure structure = RoadStructure::Ground;
  OsmId way = 0;
  Id road;  ///< The road entity that holds this piece. Set by addRoads.
};

/// A run of road as far as one can drive straight on, through any number of ways and junctions.
struct Street {
  std::vector<int> points;          ///< Indices into StreetGraph::points. A ring repeats its first point at the end.
  std::vector<StreetPiece> pieces;  ///< pieces[i] joins points[i] to points[i + 1].

  bool isRing() const { return points.front() == points.back(); }
};

/// A map's streets. Streets that meet share a point, whose y is its height above the terrain.
struct StreetGraph {
  struct Link {
    int to;
    double length;
  };

  std::vector<Vec3> points;
  std::vector<bool> cutOff;  ///< For each point: whether the real road continues beyond the map's edge.
  std::vector<std::vector<Link>> links;
  std::vector<bool> inJunction;  ///< For each point. Set by mendStreets.
  std::vector<Street> streets;
  std::vector<RoadStyle> styles;
  std::unordered_map<OsmId, int> pointOf;

  bool isJunction(int point) const { return links[point].size() > 2; }
  void link(int a, int b);
};

/// Builds the graph from the map's highways, cropped to `area` unless that is empty.
StreetGraph traceStreets(const MapData& map, const Box& area, bool serviceRoads, MapReport& report);

}  // namespace grouser
