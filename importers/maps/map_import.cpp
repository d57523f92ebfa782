#include "importers/maps/map_import.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <unordered_map>
#include <utility>

#include "importers/maps/map_buildings.h"
#include "importers/maps/map_ground.h"
#include "importers/maps/map_roads.h"
#include "importers/maps/map_rows.h"
#include "importers/maps/map_water.h"
#include "importers/maps/road_settling.h"
#include "importers/maps/street_mending.h"
#include "simcore/core/text.h"
#include "simcore/level/level_limits.h"
#include "simcore/level/roads/curves.h"

namespace grouser {
namespace {

/// In metres. A waypoint may lie at most 100 km from the origin, and the margin allows for mendStreets moving it.
constexpr double furthestFromOrigin = 95000;
const char* const osmCredit = "Map data © OpenStreetMap contributors, under the ODbL: openstreetmap.org/copyright";

/// The total turning of all roundabouts in radians. Positive is clockwise, as where traffic keeps left.
double clockwiseTurning(const StreetGraph& graph) {
  double turning = 0;
  for (const Street& street : graph.streets) {
    if (!graph.styles[street.pieces[0].style].roundabout) continue;
    for (std::size_t i = 2; i < street.points.size(); ++i) {
      const auto along = [&](std::size_t to) {
        return unitOr(flat(graph.points[street.points[to]] - graph.points[street.points[to - 1]]), forward);
      };
      turning -= turnBetween(along(i - 1), along(i));
    }
  }
  return turning;
}

/// Decides the driving side: from `driving_side` tags that cover half of the roads, else from the direction of
/// roundabouts, else from the country, else from any tags. Mappers tag mostly the exceptions, and a country's outline
/// is coarse near a border.
std::optional<Side> sideOf(const MapData& map, const StreetGraph& graph, const Country& country) {
  constexpr double leastTurning = 2;
  std::unordered_map<OsmId, int> leftOfWay;
  for (const MapWay& way : map.highways)
    leftOfWay[way.id] = (way.tags.of("driving_side") == "left") - (way.tags.of("driving_side") == "right");
  int pieces = 0, left = 0;
  for (const Street& street : graph.streets) {
    for (const StreetPiece& piece : street.pieces) ++pieces, left += leftOfWay[piece.way];
  }
  const auto sideFor = [](double lead) { return lead > 0 ? Side::Left : Side::Right; };
  if (left != 0 && 2 * std::abs(left) >= pieces) return sideFor(left);
  if (const double turning = clockwiseTurning(graph); std::abs(turning) >= leastTurning) return sideFor(turning);
  return country.drivingSide || left == 0 ? country.drivingSide : sideFor(left);
}

double widthOf(const Box& box) { return std::max(box.size().x, box.size().z); }

}  // namespace

void StagedImport::apply(const Edit& done) {
  level.apply(done);
  edit.absorb(done);
}

void StagedImport::stage(const std::function<void(EditBuilder&)>& work) {
  EditBuilder builder(level, edit.label);
  work(builder);
  apply(builder.finish());
}

bool isBlank(const Terrain& terrain) {
  return std::ranges::all_of(terrain.tiles(), [](const auto& tile) { return tile == TerrainTile::blank(); });
}

std::shared_ptr<const Terrain> terrainUnder(const std::shared_ptr<const Terrain>& terrain, const Box& box) {
  const Box wanted = box.grown(60);
  if (terrain->covers(wanted.low) && terrain->covers(wanted.high)) return terrain;
  if (!isBlank(*terrain)) return terrain;
  TerrainLayout layout = terrain->layout();
  const Vec3 half = glm::max(glm::max(-wanted.low, wanted.high), terrain->bounds().size() / 2.0);
  layout.cellSize = std::max(2.0, std::ceil(std::max(half.x, half.z) / 4000));
  const Vec3 cells = glm::ceil(half / layout.cellSize / 32.0) * 64.0;
  layout.cellsX = static_cast<int>(std::min(cells.x, 8192.0));
  layout.cellsZ = static_cast<int>(std::min(cells.z, 8192.0));
  layout.origin = Vec3(layout.cellsX, 0, layout.cellsZ) * (-layout.cellSize / 2) + upward * layout.origin.y;
  return std::make_shared<const Terrain>(layout);
}

Box takenFrom(const MapData& map, const Box& area) {
  return area.empty() ? map.bounds : Box{glm::max(area.low, map.bounds.low), glm::min(area.high, map.bounds.high)};
}

GeoLocation locationOf(const MapData& map, const Box& area, bool onHeightmap) {
  const Box taken = takenFrom(map, area);
  const Box& asked = area.empty() ? map.declared : area;
  // The declared bounds may cover a whole region although the file holds one town. The origin then stays in the town.
  constexpr double nearby = 2000;
  const double reach = onHeightmap ? widestMap : std::max(nearby, widthOf(taken) / 2);
  const bool fits =
      !asked.empty() && widthOf(asked) <= widestMap && glm::distance(asked.centre(), taken.centre()) <= reach;
  const LatLon middle = map.plane.unproject(fits ? asked.centre() : taken.centre());
  return {{}, middle.latitude, middle.longitude};
}

Result<ImportedMap> importMap(const Level& level, MapData map, MapOptions options, ReadWatch* watch) {
  Box box = takenFrom(map, options.area);
  if (box.low.x > box.high.x || box.low.z > box.high.z) return failure("the cropped area lies outside the map");
  if (widthOf(box) > widestMap) return failure("it is over " + formatNumber(widestMap / 1000) + " km across. Crop it");
  ImportedMap imported;
  const LatLon middle = map.plane.unproject(box.centre());
  map.country = countryAt(middle);
  const GeoLocation& known = level.settings().location;
  const bool isNear =
      known.isKnown() && glm::length(TangentPlane(known).project(middle)) + widthOf(box) / 2 < furthestFromOrigin;
  if (known.isKnown() && !isNear)
    imported.warnings.emplace_back("The map is of another place than the level, so its middle is put at the origin.");
  const GeoLocation location = isNear ? known : locationOf(map, options.area, level.terrain()->bounds().size().y > 0);
  map.moveTo(TangentPlane(location), options.area);
  box = takenFrom(map, options.area);
  const auto goesOn = [&](double progress) { return !watch || (watch->progress = progress, !watch->cancelled); };

  MapReport report;
  StreetGraph graph = traceStreets(map, options.area, options.serviceRoads, report);
  if (goesOn(0.2)) mendStreets(graph, report);
  if (!goesOn(0.5)) return failure("it was cancelled");

  StagedImport staged{level, {"Import map"}};
  Entity group;
  group.name = "Roads";
  std::vector<Id> roads;
  const std::optional<Side> side = sideOf(map, graph, map.country);
  staged.stage([&](EditBuilder& edit) {
    edit.put(terrainUnder(level.terrain(), box));
    group.id = edit.put(group);
    roads = addRoads(edit, graph, group.id);
    edit.editSettings([&](LevelSettings& settings) {
      if (std::ranges::count(settings.credits, osmCredit) == 0) settings.credits.emplace_back(osmCredit);
      if (!known.isKnown()) settings.location = location;
      if (side && level.candidates(Target::Road).empty()) settings.traffic.side = *side;
      // The graph has a point every five metres.
      if (settings.traffic.cars == 0) settings.traffic.cars = usualCarsFor(5.0 * std::ssize(graph.points));
    });
  });
  if (const Result<> fits = checkLimits(staged.level); !fits) return failure(fits.error() + ". Crop it");
  std::shared_ptr<const Terrain> terrain = staged.level.terrain();
  if (terrain->bounds().size().y > 0)
    staged.stage([&](EditBuilder& edit) { settleRoads(edit, staged.level, roads, *terrain, nullptr); });
  const RoadNetwork network = compileRoadNetwork(staged.level);
  if (!goesOn(0.7)) return failure("it was cancelled");
  const bool hasRoads = staged.level.entities().size() > level.entities().size() + 1;
  const std::size_t beforeBuildings = staged.level.entities().size();
  staged.stage([&](EditBuilder& edit) {
    addJunctionRules(edit, map, graph, network, group.id, report);
    if (options.buildings) addBuildings(edit, map, options.area, network, *terrain, report);
  });
  if (!hasRoads && staged.level.entities().size() == beforeBuildings)
    return failure("it has no drivable road and no building there");
  if (options.scenery) {
    staged.stage([&](EditBuilder& edit) { paintLandUse(edit, map, box, network); });
    staged.stage([&](EditBuilder& edit) { addMapWater(edit, map, box, network); });
    if (!goesOn(0.9)) return failure("it was cancelled");
    staged.stage([&](EditBuilder& edit) { addMapRows(edit, map, box, network); });
    terrain = staged.level.terrain();
  }
  if (const Result<> fits = checkLimits(staged.level); !fits) return failure(fits.error() + ". Crop it");

  double length = 0;
  for (const Road& road : network.roads) length += road.entity->parent == group.id ? road.centre.length() : 0;
  imported.edit = std::move(staged.edit);
  imported.summary = "Imported " + formatNumber(length / 1000, 1) + " km of road.";
  imported.bounds = {terrain->groundAt(box.low), terrain->groundAt(box.low)};
  imported.bounds.add(terrain->groundAt(box.high));
  for (const Junction& junction : network.junctions) {
    if (!junction.compact && !junction.arms.empty() &&
        network.findRoad(junction.arms[0].name.road)->entity->parent == group.id)
      ++report["Junctions merged from several that are close together"];
  }
  for (const auto& [what, count] : report) imported.notes.push_back(what + ": " + std::to_string(count) + '.');
  if (side != staged.level.settings().traffic.side)
    imported.warnings.push_back((side ? "The map's traffic keeps " + choiceName(*side) + ", and this level's does not"
                                      : std::string("The map does not say which side traffic keeps to")) +
                                ". Check Level > Traffic > Side, or traffic.side.");
  if (!terrain->covers(box.low) || !terrain->covers(box.high))
    imported.warnings.emplace_back("The map reaches beyond the terrain. Crop it, or use a wider heightmap.");
  return imported;
}

}  // namespace grouser
