#include "importers/maps/map_import.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "importers/maps/map_buildings.h"
#include "importers/maps/map_roads.h"
#include "importers/maps/street_heights.h"
#include "importers/maps/street_mending.h"
#include "simcore/base/text.h"
#include "simcore/level/level_limits.h"
#include "simcore/roads/curves.h"

namespace grouser {
namespace {

constexpr double widestMap = 50000;
const char* const osmCredit = "Map data © OpenStreetMap contributors, under the ODbL: openstreetmap.org/copyright";

/// Roundabouts turn clockwise where traffic keeps left.
std::optional<Side> sideOf(const MapData& map, const StreetGraph& graph) {
  double left = 0;
  for (const MapWay& way : map.highways)
    left += 0.1 * ((way.tags.of("driving_side") == "left") - (way.tags.of("driving_side") == "right"));
  for (const Street& street : graph.streets) {
    if (!graph.styles[street.pieces[0].style].roundabout) continue;
    for (std::size_t i = 2; i < street.points.size(); ++i) {
      const auto along = [&](std::size_t to) {
        return unitOr(flat(graph.points[street.points[to]] - graph.points[street.points[to - 1]]), forward);
      };
      left -= turnBetween(along(i - 1), along(i));
    }
  }
  return std::abs(left) < 1 ? std::nullopt : std::optional(left > 0 ? Side::Left : Side::Right);
}

std::shared_ptr<const Terrain> terrainUnder(const std::shared_ptr<const Terrain>& terrain, const Box& box) {
  const Box wanted = box.grown(60);
  if (terrain->covers(wanted.low) && terrain->covers(wanted.high)) return terrain;
  if (!std::ranges::all_of(terrain->tiles(), [](const auto& tile) { return tile == TerrainTile::blank(); }))
    return terrain;
  TerrainLayout layout = terrain->layout();
  const Vec3 half = glm::max(glm::max(-wanted.low, wanted.high), terrain->bounds().size() / 2.0);
  layout.cellSize = std::max(2.0, std::ceil(std::max(half.x, half.z) / 4000));
  const Vec3 cells = glm::ceil(half / layout.cellSize / 32.0) * 64.0;
  layout.cellsX = static_cast<int>(std::min(cells.x, 8192.0));
  layout.cellsZ = static_cast<int>(std::min(cells.z, 8192.0));
  layout.origin = Vec3(layout.cellsX, 0, layout.cellsZ) * (-layout.cellSize / 2) + upward * layout.origin.y;
  return std::make_shared<const Terrain>(layout);
}

}  // namespace

Result<ImportedMap> importMap(const Level& level, MapData map, MapOptions options, ReadWatch* watch) {
  Box box = options.area.empty()
                ? map.bounds
                : Box{glm::max(options.area.low, map.bounds.low), glm::min(options.area.high, map.bounds.high)};
  if (box.low.x > box.high.x || box.low.z > box.high.z) return failure("the cropped area lies outside the map");
  if (std::max(box.size().x, box.size().z) > widestMap)
    return failure("it is over " + formatNumber(widestMap / 1000) + " km across. Crop it");
  const Vec3 middle = box.centre();
  for (auto& [id, place] : map.places) place -= middle;
  for (Box* moved : {&box, &options.area, &map.declared}) *moved = {moved->low - middle, moved->high - middle};
  const auto goesOn = [&](double progress) { return !watch || (watch->progress = progress, !watch->cancelled); };

  MapReport report;
  StreetGraph graph = traceStreets(map, options.area, options.serviceRoads, report);
  if (goesOn(0.2)) mendStreets(graph, report);
  if (!goesOn(0.5)) return failure("it was cancelled");

  // Each stage is applied to a copy of the level, which the next one measures.
  Level staged = level;
  ImportedMap imported{{"Import map"}};
  const auto stage = [&](const std::function<void(EditBuilder&)>& work) {
    EditBuilder edit(staged, "Import map");
    work(edit);
    const Edit done = edit.finish();
    staged.apply(done);
    imported.edit.changes.empty() ? void(imported.edit = done) : imported.edit.absorb(done);
  };
  Entity group;
  group.name = "Roads";
  std::vector<Id> roads;
  const std::optional<Side> side = sideOf(map, graph);
  stage([&](EditBuilder& edit) {
    edit.put(terrainUnder(level.terrain(), box));
    group.id = edit.put(group);
    roads = addRoads(edit, graph, group.id);
    edit.editSettings([&](LevelSettings& settings) {
      if (std::ranges::count(settings.credits, osmCredit) == 0) settings.credits.emplace_back(osmCredit);
      if (side && level.candidates(Target::Road).empty()) settings.traffic.side = *side;
      // Five cars to a kilometre, at a point for each five metres.
      if (settings.traffic.cars == 0)
        settings.traffic.cars = static_cast<int>(std::min<std::size_t>(graph.points.size() / 40, 300));
    });
  });
  if (const Result<> fits = checkLimits(staged); !fits) return failure(fits.error() + ". Crop it");
  const std::shared_ptr<const Terrain> terrain = staged.terrain();
  if (terrain->bounds().size().y > 0) stage([&](EditBuilder& edit) { settleRoads(edit, staged, roads, *terrain); });
  const RoadNetwork network = compileRoads(staged);
  if (!goesOn(0.8)) return failure("it was cancelled");
  stage([&](EditBuilder& edit) {
    addJunctionRules(edit, map, graph, network, group.id, report);
    if (options.buildings) addBuildings(edit, map, options.area, network, *terrain, report);
  });
  if (staged.entities().size() == level.entities().size() + 1)
    return failure("it has no drivable road and no building there");

  double length = 0;
  for (const Road& road : network.roads) length += road.entity->parent == group.id ? road.centre.length() : 0;
  imported.summary = "Imported " + formatNumber(length / 1000, 1) + " km of road.";
  imported.bounds = {terrain->groundAt(box.low), terrain->groundAt(box.low)};
  imported.bounds.add(terrain->groundAt(box.high));
  for (const Junction& junction : network.junctions) {
    if (!junction.compact && !junction.arms.empty() &&
        network.findRoad(junction.arms[0].name.road)->entity->parent == group.id)
      ++report["Junctions merged from several that are close together"];
  }
  for (const auto& [what, count] : report) imported.notes.push_back(what + ": " + std::to_string(count) + '.');
  if (side != staged.settings().traffic.side)
    imported.notes.push_back((side ? "The map's traffic keeps " + choiceName(*side) + ", and this level's does not"
                                   : std::string("The map does not say which side traffic keeps to")) +
                             ". Check Level > Traffic > Side, or traffic.side.");
  if (!terrain->covers(box.low) || !terrain->covers(box.high))
    imported.notes.emplace_back("The map reaches beyond the terrain.");
  return imported;
}

}  // namespace grouser
