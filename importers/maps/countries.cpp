// Finds the country that a place is in, from JOSM's boundaries.osm, which the build puts into the program. Each
// region there is a closed way or a multipolygon of closed ways, and regions nest: Gibraltar lies within the United
// Kingdom's. Those that drive on the left are tagged so, and so are the exceptions within them.
#include "importers/maps/countries.h"

#include <QResource>
#include <algorithm>
#include <cassert>
#include <cmath>
#include <unordered_map>
#include <vector>

#include <polyclipping/clipper.hpp>

#include "importers/maps/osm_elements.h"

namespace grouser {
namespace {

struct Region {
  Tags tags;
  ClipperLib::Paths rings;
  double area = 0;

  bool holds(const ClipperLib::IntPoint& point) const {
    const auto surrounds = [&](const ClipperLib::Path& ring) { return ClipperLib::PointInPolygon(point, ring) != 0; };
    return std::ranges::count_if(rings, surrounds) % 2 == 1;
  }
};

ClipperLib::IntPoint inMicrodegrees(const LatLon& place) {
  return {std::llround(place.longitude * 1e6), std::llround(place.latitude * 1e6)};
}

/// Returns the regions, smallest first. Relies on the file listing nodes, then ways, then relations.
std::vector<Region> readRegions() {
  std::vector<Region> regions;
  std::unordered_map<OsmId, ClipperLib::IntPoint> corners;
  std::unordered_map<OsmId, ClipperLib::Path> rings;
  const QByteArray xml = QResource(":/maps/boundaries.osm").uncompressedData();
  [[maybe_unused]] const Result<> read = readOsmXml(xml.toStdString(), [&](const OsmElement& element) -> Result<> {
    Region region{element.tags};
    if (element.type == OsmType::Node) corners[element.id] = inMicrodegrees(element.nodes[0].place.value_or(LatLon()));
    if (element.type == OsmType::Way) {
      for (const OsmNodeRef& node : element.nodes) rings[element.id].push_back(corners[node.id]);
      region.rings = {rings[element.id]};
    }
    for (const OsmMember& member : element.members) region.rings.push_back(rings[member.id]);
    for (const ClipperLib::Path& ring : region.rings) region.area += std::abs(ClipperLib::Area(ring));
    if (region.area > 0 && !region.tags.empty()) regions.push_back(std::move(region));
    return {};
  });
  assert(read && !regions.empty());
  std::ranges::stable_sort(regions, {}, &Region::area);
  return regions;
}

}  // namespace

Country countryAt(const LatLon& place) {
  static const std::vector<Region> regions = readRegions();
  Country country;
  for (const Region& region : regions) {
    if (!region.holds(inMicrodegrees(place))) continue;
    if (country.code.empty()) country.code = region.tags.of("ISO3166-1:alpha2");
    if (country.subdivision.empty()) country.subdivision = region.tags.of("ISO3166-2");
    if (const std::string& side = region.tags.of("driving_side"); !side.empty() && !country.drivingSide)
      country.drivingSide = side == "left" ? Side::Left : Side::Right;
  }
  if (!country.code.empty() && !country.drivingSide) country.drivingSide = Side::Right;
  return country;
}

}  // namespace grouser
