#include "importers/maps/map_buildings.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <map>
#include <optional>
#include <utility>

#include <polyclipping/clipper.hpp>

#include "importers/maps/building_looks.h"
#include "simcore/level/building_settings.h"
#include "simcore/level/roads/curves.h"
#include "simcore/level/scenery_settings.h"
#include "simcore/level/threads/workers.h"

namespace grouser {
namespace {

namespace clip = ClipperLib;

/// From a lane's middle to the nearest wall, and from its surface to the ceiling of a passage, in metres.
constexpr double wallRoom = 2.9;
constexpr double passageHeight = 4.8;

clip::IntPoint inCentimetres(const Vec3& point) { return {std::llround(point.x * 100), std::llround(point.z * 100)}; }

struct Corridor {
  clip::Paths lines;
  double ceiling = 0;    ///< The height that the lanes need kept clear, in metres above the ground.
  bool through = false;  ///< A lane's centre line runs inside the building.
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

/// Subtracts `holes` from an outline. Each remaining piece comes before its own holes, which have the opposite winding.
clip::Paths without(const clip::Path& outline, const clip::Paths& holes) {
  constexpr double leastArea = 3e4;  // In cm².
  clip::Clipper clipper;
  clipper.AddPath(outline, clip::ptSubject, true);
  clipper.AddPaths(holes, clip::ptClip, true);
  clip::PolyTree tree;
  clipper.Execute(clip::ctDifference, tree, clip::pftNonZero, clip::pftNonZero);
  clip::Paths left;
  const auto keep = [&](const clip::PolyNode& node) {
    clip::CleanPolygon(node.Contour, left.emplace_back(), 15);
    const bool large = std::abs(clip::Area(left.back())) >= leastArea;
    if (!large) left.pop_back();
    return large;
  };
  for (const clip::PolyNode* piece = tree.GetFirst(); piece; piece = piece->GetNext()) {
    if (piece->IsHole() || !keep(*piece)) continue;
    for (const clip::PolyNode* hole : piece->Childs) keep(*hole);
  }
  return left;
}

/// The area to keep free of walls: the lanes' centre lines, offset by wallRoom.
clip::Paths roomFor(const clip::Paths& lines) {
  clip::ClipperOffset offset(2, 25);
  offset.AddPaths(lines, clip::jtRound, clip::etOpenRound);
  clip::Paths room;
  offset.Execute(room, 100 * wallRoom);
  return room;
}

/// A closed way's corners, without the repeated last node. Empty if the ring is open or lacks a node.
std::vector<Vec3> ringOf(const std::vector<OsmId>& nodes, const MapData& map) {
  std::vector<Vec3> ring;
  for (std::size_t i = 1; i < nodes.size() && map.places.contains(nodes[i]); ++i)
    ring.push_back(map.places.at(nodes[i]));
  if (ring.size() < 3 || ring.size() + 1 < nodes.size() || nodes.front() != nodes.back()) return {};
  return ring;
}

clip::Path pathOf(const std::vector<Vec3>& ring) {
  clip::Path path(ring.size());
  std::ranges::transform(ring, path.begin(), inCentimetres);
  return path;
}

BuildingPart partOf(const clip::Path& outline, double base) {
  BuildingPart part{{}, std::round(base * 10) / 10};
  for (const clip::IntPoint& point : outline) part.outline.push_back(Vec3(point.X, 0, point.Y) / 100.0);
  return part;
}

/// Returns nothing for a building that lies underground.
std::optional<Building> buildingFor(const MapWay& way, const std::vector<Vec3>& ring, const MapData& map,
                                    const RoadNetwork& network, const Terrain& terrain) {
  constexpr std::array colours{0xe9dfc9U, 0xe3c9a6U, 0xd9d9d4U, 0xd8a98fU};
  const clip::Path outline = pathOf(ring);
  const std::optional<BuildingHeights> heights = buildingHeights(way.tags, std::abs(clip::Area(outline)) / 1e4);
  if (!heights) return {};
  Building building{{}, heights->top, rgb(colours[static_cast<std::uint64_t>(way.id) % colours.size()])};
  dressBuilding(building, way, std::abs(clip::Area(outline)) / 1e4);
  clip::Paths holes;
  for (const std::vector<OsmId>& courtyard : way.courtyards) {
    clip::Path& hole = holes.emplace_back(pathOf(ringOf(courtyard, map)));
    // Give all holes one winding, so that overlapping holes merge under the non-zero fill rule instead of cancelling.
    if (!clip::Orientation(hole)) clip::ReversePath(hole);
  }
  const auto addParts = [&](double base) {
    if (holes.empty()) return building.parts.push_back(partOf(outline, base));
    for (const clip::Path& piece : without(outline, holes))
      building.parts.emplace_back(partOf(piece, base)).courtyard = !clip::Orientation(piece);
  };
  const Corridor corridor = lanesBy(ring, outline, building.height, network, terrain);
  if (corridor.ceiling > heights->base) {
    if (corridor.through && building.height - building.roofHeight.value_or(0) > corridor.ceiling + 0.5)
      addParts(corridor.ceiling);
    std::ranges::move(roomFor(corridor.lines), std::back_inserter(holes));
  }
  addParts(heights->base);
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
    const std::vector<Vec3> ring = ringOf(way.nodes, map);
    if (ring.empty()) {
      faults[index] = "Buildings with no whole outline, left out";
    } else if (area.empty() || area.holds({ring[0], ring[0]})) {
      const std::optional<Building> building = buildingFor(way, ring, map, network, terrain);
      buildings[index] = {way.tags.of("name"), building.value_or(Building())};
      if (buildings[index].second.parts.empty())
        faults[index] = building ? "Buildings wholly on a road, left out" : "Buildings underground, left out";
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
