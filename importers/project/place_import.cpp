#include "importers/project/place_import.h"

#include <cmath>
#include <utility>

#include "importers/opendrive/opendrive_import.h"
#include "importers/opendrive/xodr_file.h"
#include "simcore/core/text.h"
#include "simcore/level/building_settings.h"
#include "simcore/level/geometry/spatial_grid.h"
#include "simcore/level/landscape/waters.h"
#include "simcore/level/roads/curves.h"
#include "simcore/level/roads/segment.h"
#include "simcore/level/row_settings.h"

namespace grouser {
namespace {

/// Warns of the default width or height range, if neither the file nor the user gives one.
void warnOfScale(std::vector<std::string>& warnings, const Heightmap& heights, const HeightmapScale& scale) {
  std::vector<std::string> assumed, options;
  if (!scale.width && !groundSizeOf(heights)) {
    assumed.push_back(formatNumber(HeightmapScale::defaultWidth) + " m wide");
    options.emplace_back("--size");
  }
  if (!scale.highest && !heights.inMetres) {
    assumed.push_back("from 0 to " + formatNumber(HeightmapScale::defaultHighest) + " m high");
    options.emplace_back(
        heights.encoding == HeightEncoding::Uint16 ? "--heights, or --encoding int16 if it holds metres" : "--heights");
  }
  if (assumed.empty()) return;
  warnings.push_back("The heightmap does not say its scale, so it is taken to be " + joined(assumed, " and ") +
                     ". Give " + joined(options, " and ") + '.');
}

/// Imports the heightmap. If a map will lie on it, the map sets the level's location first, so that north is along -Z.
/// `map` may be empty.
Result<> addHeightmap(Project& project, const PlaceSource& source, const MapData& map, const Box& area) {
  const Result<Heightmap> heights = readHeightmap(source.heightmap, source.rawColumns, source.encoding);
  if (!heights) return failure(heights.error());
  project.warnings = heights->warnings;
  warnOfScale(project.warnings, *heights, source.scale);
  Box mapToCome;
  if (const Box taken = takenFrom(map, area); !taken.empty()) {
    const GeoLocation location = locationOf(map, area, true);
    EditBuilder edit(project.level, "Import");
    edit.editSettings([&](LevelSettings& settings) { settings.location = location; });
    project.level.apply(edit.finish());
    for (const Vec3& corner : {taken.low, taken.high})
      mapToCome.add(TangentPlane(location).project(map.plane.unproject(corner)));
  }
  project.level.apply(importHeightmap(project.level, *heights, source.scale, mapToCome, &project.warnings));
  return {};
}

}  // namespace

bool isRoadsFile(const std::string& path) { return isMapFile(path) || isOpenDriveFile(path); }

Vec3 findOpenGround(const Level& level) {
  constexpr double room = 13;
  SpatialGrid<Box> taken(50);
  Waters waters(level);
  Vec3 sum(0);
  std::vector<Vec3> starts;
  for (const auto& [id, entity] : level.entities()) {
    const std::vector<Vec3> line = waypointsOf(level, id);
    for (std::size_t i = 1; i < line.size(); ++i) {
      Box box{flat(line[i - 1]), flat(line[i - 1])};
      box.add(flat(line[i]));
      // The sides of a cutting or an embankment reach about twice its height from the road.
      const auto heightOf = [&](const Vec3& point) { return std::abs(point.y - level.terrain()->groundAt(point).y); };
      taken.insert(box.centre(), box.grown(room + 2 * std::max(heightOf(line[i - 1]), heightOf(line[i]))));
      sum += starts.emplace_back(line[i]);
    }
    waters.note(id);
    if (const auto* row = entity->get<RowSettings>()) {
      std::vector<Vec3> points = row->points;
      for (Vec3& point : points) point = flat(level.world(id).apply(point));
      for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec3& before = points[row->path == RowPath::Line && i > 0 ? i - 1 : i];
        taken.insert(points[i], Box{glm::min(before, points[i]), glm::max(before, points[i])}.grown(room / 2));
      }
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
    // Vogel's sunflower spiral (golden angle, radius growing as √i) samples the ground evenly, nearest first.
    const Vec3 place = flat(start) + headingRotation(2.39996 * i) * forward *
                                         (std::max(3.0, terrain.layout().cellSize / 2) * std::sqrt(i));
    bool free = terrain.covers(place - room) && terrain.covers(place + room) && terrain.normalAt(place, 3).y > 0.985 &&
                !waters.at(terrain.groundAt(place));
    taken.visitNear(place, 150, [&](const Box& box) { free = free && !box.holds({place, place}); });
    if (free) return terrain.groundAt(place);
  }
  return terrain.groundAt(start);
}

Result<Project> projectFromPlace(const PlaceSource& source, ReadWatch* watch, std::vector<std::string>* report) {
  Project project = emptyProject();
  const bool isOpenDrive = isOpenDriveFile(source.map);
  Result<MapData> map = source.map.empty() || isOpenDrive ? MapData() : readMap(source.map, watch);
  if (!map) return failure(map.error());
  MapOptions options = source.options;
  for (int corner = 0; source.crop && corner < 2; ++corner)
    options.area.add(map->plane.project({(*source.crop)[2 * corner + 1], (*source.crop)[2 * corner]}));
  if (!source.heightmap.empty()) {
    const Result<> added = addHeightmap(project, source, *map, options.area);
    if (!added) return failure(added.error());
  }
  if (!source.map.empty()) {
    const auto withFile = [&](const std::string& cause) { return "Cannot import " + source.map + ": " + cause + "."; };
    const Result<ImportedMap> imported =
        isOpenDrive ? importOpenDriveFile(project.level, source.map, watch)
                    : importMap(project.level, std::move(*map), options, watch).map_error(withFile);
    if (!imported) return failure(imported.error());
    project.level.apply(imported->edit);
    project.warnings.insert(project.warnings.end(), imported->warnings.begin(), imported->warnings.end());
    if (report) *report = imported->notes;
  }
  loadAssets(project.level, project.assets);
  EditBuilder edit(project.level, "Import");
  const Result<Id> tank = addAsset(edit, project.assets, "builtin:tank.fbx");
  if (!tank) return failure(tank.error());
  const Id player = edit.put(entityFor(edit, project.assets, *tank, findOpenGround(project.level)));
  edit.editSettings([&](LevelSettings& settings) { settings.player = player; });
  project.level.apply(edit.finish());
  return project;
}

}  // namespace grouser
