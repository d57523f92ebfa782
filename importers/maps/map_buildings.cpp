#include "importers/maps/map_buildings.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include <polyclipping/clipper.hpp>

#include "simcore/base/workers.h"
#include "simcore/level/building_settings.h"
#include "simcore/level/scenery_settings.h"
#include "simcore/roads/curves.h"

namespace grouser {
namespace {

namespace clip = ClipperLib;

/// From a lane's middle to the nearest wall, and from its surface to the ceiling of a passage, in metres.
constexpr double wallRoom = 2.9;
constexpr double passageHeight = 4.8;

clip::IntPoint inCentimetres(const Vec3& point) { return {std::llround(point.x * 100), std::llround(point.z * 100)}; }

struct Corridor {
  clip::Paths lines;
  double ceiling = 0;    ///< Above the ground.
  bool through = false;  ///< A lane's middle is within the building.
};

Corridor lanesBy(const std::vector<Vec3>& ring, const clip::Path& outline, double height, const RoadNetwork& network,
                 const Terrain& terrain) {
  Box box;
  for (const Vec3& corner : ring) box.add(corner);
  Corridor corridor;
  const Box reach = box.grown(wallRoom + 2);
  network.marks.visitNear(box.centre(), std::max(reach.size().x, reach.size().z) / 2 + 2, [&](const LanePlace& mark) {
    const Path& path = network.lanes[mark.lane].path;
    const Vec3 middle = path.at(mark.distance + 2);
    const double above = middle.y - terrain.groundAt(middle).y;
    if (!reach.holds({flat(middle), flat(middle)}) || above < -passageHeight - 2 || above > height + 1) return;
    const bool within = clip::PointInPolygon(inCentimetres(middle), outline) != 0;
    bool near = within;
    for (std::size_t i = 0; i < ring.size() && !near; ++i) {
      const Vec3& next = ring[(i + 1) % ring.size()];
      near =
          levelDistance(glm::mix(ring[i], next, nearestFraction(ring[i], next, flat(middle))), middle) < wallRoom + 0.7;
    }
    if (!near) return;
    corridor.lines.push_back(
        {inCentimetres(path.at(mark.distance)), inCentimetres(middle), inCentimetres(path.at(mark.distance + 4))});
    corridor.ceiling = std::max({corridor.ceiling, above + passageHeight, 0.1});
    corridor.through = corridor.through || within;
  });
  return corridor;
}

clip::Paths without(const clip::Path& outline, const clip::Paths& lines) {
  clip::ClipperOffset offset(2, 25);
  offset.AddPaths(lines, clip::jtRound, clip::etOpenRound);
  clip::Paths taken;
  offset.Execute(taken, 100 * wallRoom);
  clip::Clipper clipper;
  clipper.AddPath(outline, clip::ptSubject, true);
  clipper.AddPaths(taken, clip::ptClip, true);
  clip::Paths left;
  clipper.Execute(clip::ctDifference, left, clip::pftNonZero, clip::pftNonZero);
  // An outline cannot have a hole, so a building with a road wholly within it has no ground floor.
  if (!std::ranges::all_of(left, clip::Orientation)) return {};
  clip::CleanPolygons(left, 15);
  std::erase_if(left, [](const clip::Path& piece) { return clip::Area(piece) < 3e4; });
  return left;
}

BuildingPart partOf(const clip::Path& outline, double base) {
  BuildingPart part{{}, std::round(base * 10) / 10};
  for (const clip::IntPoint& point : outline) part.outline.push_back(Vec3(point.X, 0, point.Y) / 100.0);
  return part;
}

Building buildingFor(const MapWay& way, const std::vector<Vec3>& ring, const RoadNetwork& network,
                     const Terrain& terrain) {
  constexpr std::array colours{0xe9dfc9U, 0xe3c9a6U, 0xd9d9d4U, 0xd8a98fU};
  clip::Path outline(ring.size());
  std::ranges::transform(ring, outline.begin(), inCentimetres);
  Building building{{},
                    buildingHeight(way.tags, std::abs(clip::Area(outline)) / 1e4),
                    rgb(colours[static_cast<std::uint64_t>(way.id) % colours.size()])};
  const bool canopy = way.tags.of("building") == "roof";
  if (canopy && !way.tags.contains("height")) building.height = passageHeight + 0.7;
  const double base =
      std::min(lengthIn(way.tags.of("min_height")).value_or(canopy ? infinity : 0), building.height - 0.5);
  const Corridor corridor = lanesBy(ring, outline, building.height, network, terrain);
  if (corridor.ceiling <= base) {
    building.parts = {partOf(outline, base)};
    return building;
  }
  if (corridor.through && building.height > corridor.ceiling + 0.5)
    building.parts = {partOf(outline, corridor.ceiling)};
  for (const clip::Path& piece : without(outline, corridor.lines)) building.parts.push_back(partOf(piece, base));
  return building;
}

}  // namespace

void addBuildings(EditBuilder& edit, const MapData& map, const Box& area, const RoadNetwork& network,
                  const Terrain& terrain, MapReport& report) {
  constexpr std::size_t mostSingle = 300;
  constexpr double quarter = 160;
  std::vector<std::pair<std::string, Building>> buildings(map.buildings.size());
  std::vector<const char*> faults(buildings.size());
  Workers(0).forEach(buildings.size(), [&](std::size_t index) {
    const MapWay& way = map.buildings[index];
    std::vector<Vec3> ring;
    for (std::size_t i = 1; i < way.nodes.size() && map.places.contains(way.nodes[i]); ++i)
      ring.push_back(map.places.at(way.nodes[i]));
    if (ring.size() < 3 || ring.size() + 1 < way.nodes.size() || way.nodes.front() != way.nodes.back()) {
      faults[index] = "Buildings with no whole outline, left out";
    } else if (way.tags.of("location") != "underground" && (area.empty() || area.holds({ring[0], ring[0]}))) {
      buildings[index] = {way.tags.of("name"), buildingFor(way, ring, network, terrain)};
      if (buildings[index].second.parts.empty()) faults[index] = "Buildings wholly on a road, left out";
    }
  });
  for (const char* fault : faults) {
    if (fault) ++report[fault];
  }
  std::erase_if(buildings, [](const auto& entry) { return entry.second.parts.empty(); });
  if (buildings.empty()) return;

  const bool single = buildings.size() <= mostSingle;
  std::map<std::pair<double, double>, std::pair<Entity, BuildingsSettings>> quarters;
  for (auto& [name, building] : buildings) {
    const Vec3 corner = building.parts[0].outline[0];
    const Vec3 origin = single ? corner : glm::round(corner / quarter) * quarter;
    auto& [entity, settings] =
        quarters[single ? std::pair(0.0, static_cast<double>(quarters.size())) : std::pair(origin.z, origin.x)];
    entity.name = !single ? "Quarter" : name.empty() ? "Building" : name;
    entity.position = rounded(terrain.groundAt(origin));
    for (BuildingPart& part : building.parts) {
      for (Vec3& point : part.outline) point = rounded(point - origin);
    }
    settings.list.push_back(std::move(building));
  }
  Entity group;
  group.name = "Buildings";
  const Id parent = edit.put(group);
  for (auto& [key, held] : quarters) {
    auto& [entity, settings] = held;
    settings.settle(entity.local(), terrain);
    entity.parent = parent;
    entity.edit<BuildingsSettings>() = std::move(settings);
    entity.edit<ColliderSettings>().shape = ColliderShape::Mesh;
    edit.put(std::move(entity));
  }
}

}  // namespace grouser
