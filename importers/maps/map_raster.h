// Turns a map's ways into points, and finds the terrain's grid points that its areas and lines cover.
#pragma once

#include <functional>

#include "importers/maps/osm_file.h"
#include "simcore/level/geometry/terrain.h"

namespace grouser {

using Rings = std::vector<std::vector<Vec3>>;

/// The runs of a way whose nodes are in the file. A map that was cut out of a larger one may lack some.
Rings runsOf(const MapWay& way, const MapData& map);
/// An area's outline and then its holes. An outline that the map's edge has cut is closed by a straight line.
Rings ringsOf(const MapWay& way, const MapData& map);
/// Whether a way outlines an area. One that is cut open still does if it lacks nodes, or is a part of a multipolygon.
bool isArea(const MapWay& way);
/// In m².
double areaOf(const std::vector<Vec3>& ring);

/// A value for each grid point of the terrain within a box.
class Raster {
 public:
  Raster(const Terrain& terrain, const Box& area, std::uint8_t first);

  /// Outside the box, a point has the first value.
  std::uint8_t at(const Vec3& point) const;
  /// Calls `change` for the value of each point that the rings enclose, by the even-odd rule.
  void fill(const Rings& rings, const std::function<void(std::uint8_t&)>& change);
  /// The same for each point within `reach` of a line. It is also told that point's place.
  void stroke(const Vec3& from, const Vec3& to, double reach,
              const std::function<void(std::uint8_t&, const Vec3&)>& change);
  /// Gives each point that still has the first value that of the nearest which does not.
  void spread();
  std::size_t indexOf(const std::uint8_t& value) const { return &value - values_.data(); }
  std::size_t size() const { return values_.size(); }

 private:
  Vec3 origin_;
  double cell_;
  int columns_;
  int rows_;
  std::uint8_t first_;
  std::vector<std::uint8_t> values_;
};

}  // namespace grouser
