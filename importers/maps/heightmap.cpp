// Makes a level's terrain from a heightmap.
#include "importers/maps/heightmap.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <memory>
#include <utility>

#include "importers/maps/height_formats.h"
#include "importers/maps/road_settling.h"
#include "simcore/core/text.h"
#include "simcore/level/building_settings.h"
#include "simcore/level/model_library.h"
#include "simcore/level/road_settings.h"
#include "simcore/level/roads/segment.h"

namespace grouser {
namespace {

constexpr double narrowestLand = 10, widestLand = 1e6;

/// The height at a fractional pixel position, by bicubic Catmull-Rom interpolation.
double valueAt(const Heightmap& map, const Vec2& pixel) {
  const Vec2 whole = glm::floor(pixel + 1e-9);
  const auto blend = [](double t, const auto& at) {
    if (t < 1e-9) return at(0);
    const double a = at(-1), b = at(0), c = at(1), d = at(2);
    return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
  };
  return blend(pixel.y - whole.y, [&](int down) {
    const std::size_t row = std::clamp(static_cast<int>(whole.y) + down, 0, map.rows - 1);
    return blend(pixel.x - whole.x, [&](int across) -> double {
      return map.values[row * map.columns + std::clamp(static_cast<int>(whole.x) + across, 0, map.columns - 1)];
    });
  });
}

/// `share` runs from (0, 0) at the first pixel to (1, 1) at the last.
LatLon placeOfShare(const Heightmap& map, const Vec2& share) {
  return map.georeference->system->toLatLon(map.georeference->at(share * map.lastPixel()));
}

/// The location that centres a level on the heightmap, with the heightmap's columns along Z. The bearing is needed
/// because a projected grid's columns are a few degrees off true north.
GeoLocation ownLocation(const Heightmap& map) {
  const LatLon middle = placeOfShare(map, Vec2(0.5));
  const Vec3 top = TangentPlane(middle).project(placeOfShare(map, {0.5, 0}));
  return {{}, middle.latitude, std::remainder(middle.longitude, 360), glm::degrees(std::atan2(top.x, -top.z))};
}

/// The box through the middles of the heightmap's edges, or through its corners.
Box footprintOf(const Heightmap& map, const TangentPlane& plane, bool corners = false) {
  Box box;
  for (const double end : {0.0, 1.0}) {
    box.add(plane.project(placeOfShare(map, {end, corners ? end : 0.5})));
    box.add(plane.project(placeOfShare(map, {corners ? 1 - end : 0.5, end})));
  }
  return box;
}

Box overlapOf(const Box& a, const Box& b) {
  return a.touches(b) ? Box{glm::max(a.low, b.low), glm::min(a.high, b.high)} : Box();
}

/// Finds the heightmap pixel under each point of a region. A map projection costs about a microsecond per point and
/// varies slowly, so it is evaluated on a coarse lattice and interpolated bilinearly.
class PixelLattice {
 public:
  PixelLattice(const Georeference& place, const Vec2& lastPixel, const TangentPlane& plane, const Box& region) {
    const glm::dmat2 toPixels = glm::inverse(glm::dmat2(place.perColumn, place.perRow));
    const double middle = place.at(lastPixel / 2.0).x;
    const bool wraps = place.system->isGeographic();
    for (int z = 0; z <= steps; ++z) {
      for (int x = 0; x <= steps; ++x) {
        Vec2 at = place.system->fromLatLon(plane.unproject(region.low + region.size() * Vec3(x, 0, z) / double{steps}));
        if (wraps) at.x = middle + std::remainder(at.x - middle, 360);
        pixels_.push_back(std::isfinite(at.x + at.y) ? toPixels * (at - place.first) : Vec2(0));
      }
    }
  }

  /// `share` runs from (0, 0) to (1, 1) over the region.
  Vec2 at(const Vec2& share) const {
    const Vec2 scaled = share * double{steps};
    const glm::ivec2 cell = glm::clamp(glm::ivec2(scaled), 0, steps - 1);
    const Vec2 within = scaled - Vec2(cell);
    const Vec2* north = &pixels_[cell.y * (steps + 1) + cell.x];
    const Vec2* south = north + steps + 1;
    return glm::mix(glm::mix(north[0], north[1], within.x), glm::mix(south[0], south[1], within.x), within.y);
  }

 private:
  static constexpr int steps = 64;
  std::vector<Vec2> pixels_;
};

/// Where a heightmap goes in a level.
struct HeightmapPlacement {
  Box region;
  Vec2 pitch{0};  ///< From pixel to pixel, in metres.
  /// The level's location, if pixels are found by map projection. If unset, the image is stretched over `region`.
  std::optional<GeoLocation> location;
};

/// The bounds of the level's roads and buildings, at height zero.
Box builtUpArea(const Level& level) {
  Box box;
  for (const auto& [id, entity] : level.entities()) {
    for (const Vec3& point : waypointsOf(level, id)) box.add(flat(point));
    if (entity->get<BuildingsSettings>()) box.add(flat(level.world(id).position));
  }
  return box;
}

/// The part of a heightmap's footprint that becomes the terrain under a map's roads and buildings (`builtUp`).
Box regionAbout(const Box& builtUp, const Heightmap& map, const TangentPlane& plane) {
  // The cells of a wider terrain would be too coarse for roads to be cut into, so only the map's surroundings are kept.
  constexpr double widestWhole = 12000, margin = 1000, leastHalfWidth = 3000;
  Box region = footprintOf(map, plane);
  if (const Box inCorner = overlapOf(builtUp, footprintOf(map, plane, true)); !inCorner.empty()) region.add(inCorner);
  if (std::max(region.size().x, region.size().z) <= widestWhole) return region;
  Box surroundings = builtUp.grown(margin);
  surroundings.add(Box{builtUp.centre(), builtUp.centre()}.grown(leastHalfWidth));
  return overlapOf(region, surroundings);
}

HeightmapPlacement placeHeightmap(const Heightmap& map, const HeightmapScale& scale, const GeoLocation& known,
                                  const Box& builtUp, std::vector<std::string>& warnings) {
  const std::optional<Vec2> own = groundSizeOf(map);
  const Vec2 shape = own.value_or(map.lastPixel());
  const double width = scale.width.value_or(own ? own->x : HeightmapScale::defaultWidth);
  const Vec2 size(width, scale.length.value_or(width * shape.y / shape.x));
  const Vec3 half = Vec3(size.x, 0, size.y) / 2.0;
  HeightmapPlacement centred{{-half, half}, size / map.lastPixel()};
  const bool hasMap = known.isKnown() && !builtUp.empty();
  if (!own) return centred;
  if (!map.georeference->system) {
    if (hasMap)
      warnings.emplace_back(
          "The heightmap names no coordinate system, so its middle is put at the map's. Put its .prj file beside it.");
    return centred;
  }
  // A typed size within 3% and one pixel of the file's counts as the file's: the user may have measured roughly, or to
  // the pixels' outer edges.
  constexpr double tolerance = 0.03;
  if (glm::any(glm::greaterThan(glm::abs(size / *own - 1.0), tolerance + 1.0 / map.lastPixel()))) {
    warnings.push_back("The heightmap says that it is " + formatNumber(own->x, 0) + " × " + formatNumber(own->y, 0) +
                       " m. At another size it has no place on the Earth, so its middle is put at the origin.");
    return centred;
  }
  if (!hasMap) {
    const GeoLocation location = ownLocation(map);
    return {footprintOf(map, TangentPlane(location)), *own / map.lastPixel(), location};
  }
  const TangentPlane plane(known);
  if (footprintOf(map, plane, true).touches(builtUp))
    return {regionAbout(builtUp, map, plane), *own / map.lastPixel(), known};
  warnings.emplace_back("The heightmap is of another place than the level, so its middle is put at the origin.");
  return centred;
}

TerrainLayout layoutFor(TerrainLayout layout, const HeightmapPlacement& placement, bool hasRoads) {
  constexpr double mostCells = mostHeightmapPixels - 1;
  // Roads are cut into the terrain's cells, so coarse pixels are subdivided, as long as the cell count stays small.
  constexpr double fineCell = 3;
  const double smallTerrain = hasRoads ? 2048 : 1024;
  const Vec3 size = placement.region.size();
  const double longest = std::max(size.x, size.z);
  double cell = std::min(placement.pitch.x, placement.pitch.y);
  cell /= std::max(1.0, std::min(std::ceil(cell / fineCell), std::floor(cell * smallTerrain / longest)));
  layout.cellSize = std::clamp(std::max(cell, longest / mostCells), 0.1, 1000.0);
  layout.cellsX = static_cast<int>(std::clamp(std::round(size.x / layout.cellSize), 1.0, mostCells));
  layout.cellsZ = static_cast<int>(std::clamp(std::round(size.z / layout.cellSize), 1.0, mostCells));
  layout.origin = rounded(placement.region.centre()) - Vec3(layout.cellsX, 0, layout.cellsZ) * (layout.cellSize / 2);
  return layout;
}

std::shared_ptr<const Terrain> terrainFrom(const Heightmap& map, const HeightmapScale& scale,
                                           const TerrainLayout& layout, const std::optional<GeoLocation>& location) {
  const Vec3 extent = Vec3(layout.cellsX, 0, layout.cellsZ) * layout.cellSize;
  std::optional<PixelLattice> lattice;
  if (location)
    lattice.emplace(*map.georeference, map.lastPixel(), TangentPlane(*location),
                    Box{layout.origin, layout.origin + extent});
  const auto [least, most] = std::ranges::minmax(map.values);
  const Vec2 from = map.inMetres ? Vec2(least, most) : Vec2(0, 1);
  const Vec2 usual = map.inMetres ? from : Vec2(0, HeightmapScale::defaultHighest);
  const Vec2 to(scale.lowest.value_or(usual.x), scale.highest.value_or(usual.y));
  return Terrain::generate(layout, [&](double x, double z) {
    const Vec2 share = Vec2(x - layout.origin.x, z - layout.origin.z) / Vec2(extent.x, extent.z);
    const Vec2 pixel = glm::clamp(lattice ? lattice->at(share) : share * map.lastPixel(), Vec2(0), map.lastPixel());
    const double value = std::clamp(valueAt(map, pixel), from.x, from.y);
    return TerrainSample{glm::mix(to.x, to.y, from.y > from.x ? (value - from.x) / (from.y - from.x) : 0.0)};
  });
}

/// Moves the entities that stand on the level's terrain up or down onto the new `terrain`.
void settleEntities(EditBuilder& edit, const Level& level, const Terrain& terrain) {
  std::vector<Id> roads;
  for (const auto& [id, entity] : level.entities()) {
    if (entity->get<RoadSettings>()) roads.push_back(id);
    if (entity->get<RoadSettings>() || entity->components.empty()) continue;
    bool rides = false;
    for (const Entity* above = level.entity(entity->parent); above; above = level.entity(above->parent))
      rides = rides || (!above->components.empty() && !above->get<RoadSettings>());
    if (rides) continue;
    Transform world = level.world(id);
    world.position += terrain.groundAt(world.position) - level.terrain()->groundAt(world.position);
    if (isVehicle(vehicleKind(*entity)))
      world.rotation = standingOn(terrain.normalAt(world.position, 1.5), headingOf(world.rotation * forward));
    edit.editEntity(id, [&](Entity& moved) {
      moved.place(level.world(moved.parent).localOf(world));
      if (moved.get<BuildingsSettings>()) moved.edit<BuildingsSettings>().settle(world, terrain);
    });
  }
  settleRoads(edit, level, roads, terrain, level.terrain().get());
}

}  // namespace

const FieldTable& HeightmapScale::fields() {
  static const FieldTable table{
      field("width", &HeightmapScale::width, "From its first column to its last, west to east. Auto is the file's own.")
          .in("m")
          .range(narrowestLand, widestLand),
      field("length", &HeightmapScale::length, "From north to south. Auto keeps its proportions.")
          .in("m")
          .range(narrowestLand, widestLand),
      field("lowest", &HeightmapScale::lowest, "The height of black. Auto is the file's own.").in("m").range(-2e4, 2e4),
      field("highest", &HeightmapScale::highest, "The height of white. Auto is the file's own.")
          .in("m")
          .range(-2e4, 2e4),
  };
  return table;
}

std::optional<Vec2> groundSizeOf(const Heightmap& map) {
  if (!map.georeference) return {};
  const Georeference& place = *map.georeference;
  Vec2 size = Vec2(glm::length(place.perColumn), glm::length(place.perRow)) * map.lastPixel();
  if (place.system) {
    const Vec3 footprint = footprintOf(map, TangentPlane(ownLocation(map))).size();
    size = {footprint.x, footprint.z};
  }
  // A continent is too curved for a tangent plane, so it needs a size from the user, as a plain image does.
  constexpr double smallest = 0.1;
  const bool fits = size.x >= smallest && size.y >= smallest && size.x <= widestLand && size.y <= widestLand;
  return fits ? std::optional(size) : std::nullopt;
}

Edit importHeightmap(const Level& level, const Heightmap& map, const HeightmapScale& scale, const Box& mapToCome,
                     std::vector<std::string>* warnings) {
  assert(map.values.size() == static_cast<std::size_t>(map.columns) * map.rows);
  const Box builtUp = mapToCome.empty() ? builtUpArea(level) : mapToCome;
  const GeoLocation& known = level.settings().location;
  std::vector<std::string> unheard;
  const HeightmapPlacement placement = placeHeightmap(map, scale, known, builtUp, warnings ? *warnings : unheard);
  const TerrainLayout layout = layoutFor(level.terrain()->layout(), placement, !builtUp.empty());
  const auto terrain = terrainFrom(map, scale, layout, placement.location);

  EditBuilder edit(level, "Import heightmap");
  edit.put(terrain);
  // With no roads or buildings, only the old terrain tied the level to its location.
  if (placement.location || builtUp.empty())
    edit.editSettings([&](LevelSettings& settings) { settings.location = placement.location.value_or(GeoLocation()); });
  settleEntities(edit, level, *terrain);
  return edit.finish();
}

}  // namespace grouser
