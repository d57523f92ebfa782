#include "importers/project/place_import.h"

#include <cmath>
#include <utility>

#include "simcore/geometry/spatial_grid.h"
#include "simcore/level/building_settings.h"
#include "simcore/roads/curves.h"
#include "simcore/roads/segment.h"

namespace grouser {

Vec3 findOpenGround(const Level& level) {
  constexpr double room = 13;
  SpatialGrid<Box> taken(50);
  Vec3 sum(0);
  std::vector<Vec3> starts;
  for (const auto& [id, entity] : level.entities()) {
    const std::vector<Vec3> line = waypointsOf(level, id);
    for (std::size_t i = 1; i < line.size(); ++i) {
      Box box{flat(line[i - 1]), flat(line[i - 1])};
      box.add(flat(line[i]));
      taken.insert(box.centre(), box.grown(room));
      sum += starts.emplace_back(line[i]);
    }
    const auto* buildings = entity->get<BuildingsSettings>();
    for (std::size_t i = 0; buildings && i < buildings->list.size(); ++i) {
      Box box;
      const Transform world = level.world(id);
      for (const BuildingPart& part : buildings->list[i].parts) {
        for (const Vec3& corner : part.outline) box.add(flat(world.apply(corner)));
      }
      taken.insert(box.centre(), box.grown(room / 2));
    }
  }
  const Vec3 mean = sum / std::max<double>(1, starts.size());
  const Vec3 start = starts.empty()
                         ? Vec3(0)
                         : std::ranges::min(starts, {}, [&](const Vec3& point) { return levelDistance(point, mean); });
  const Terrain& terrain = *level.terrain();
  for (int i = 0; i < 200000; ++i) {
    // A sunflower's spiral covers the ground evenly.
    const Vec3 place = flat(start) + headingRotation(2.39996 * i) * forward *
                                         (std::max(3.0, terrain.layout().cellSize / 2) * std::sqrt(i));
    bool free = terrain.covers(place - room) && terrain.covers(place + room) && terrain.normalAt(place, 3).y > 0.985;
    taken.visitNear(place, 150, [&](const Box& box) { free = free && !box.holds({place, place}); });
    if (free) return terrain.groundAt(place);
  }
  return terrain.groundAt(start);
}

Result<Project> projectFromPlace(const PlaceSource& source, ReadWatch* watch) {
  Project project = emptyProject();
  if (!source.heightmap.empty()) {
    const Result<Heightmap> heights = readHeightmap(source.heightmap, source.rawColumns);
    if (!heights) return failure(heights.error());
    project.level.apply(importHeightmap(project.level, *heights, source.scale, !source.map.empty()));
  }
  if (!source.map.empty()) {
    Result<MapData> map = readMap(source.map, watch);
    if (!map) return failure(map.error());
    MapOptions options = source.options;
    for (int corner = 0; source.crop && corner < 2; ++corner)
      options.area.add(map->project((*source.crop)[2 * corner + 1], (*source.crop)[2 * corner]));
    const Result<ImportedMap> imported = importMap(project.level, std::move(*map), options, watch);
    if (!imported) return failure("Cannot import " + source.map + ": " + imported.error() + ".");
    project.level.apply(imported->edit);
    project.warnings = imported->notes;
  }
  EditBuilder edit(project.level, "Import");
  const Result<Id> tank = addAsset(edit, project.assets, "builtin:tank.fbx");
  if (!tank) return failure(tank.error());
  const Id player = edit.put(entityFor(edit, project.assets, *tank, findOpenGround(project.level)));
  edit.editSettings([&](LevelSettings& settings) { settings.player = player; });
  project.level.apply(edit.finish());
  return project;
}

}  // namespace grouser
