#include "simcore/level/roads/road_patch.h"

#include <map>

#include "simcore/level/edit_builder.h"
#include "simcore/level/fields/json.h"
#include "simcore/level/geometry/outline.h"
#include "simcore/level/roads/grading.h"
#include "simcore/level/roads/segment.h"

namespace grouser {
namespace {

/// How far from a change the junctions, their approaches and the banks may change too, in metres.
constexpr double changeReach = 30;
/// How much of each arm beyond a junction may shape it, in metres.
constexpr double armReach = 40;
/// The largest patch, in squares of an Area. A larger one saves little over compiling everything.
constexpr std::size_t largestPatch = 3000;

bool haveOneStyle(const Road& road, const Entity& entity) {
  const auto styleOf = [](RoadSettings settings) { return settings.waypoints.clear(), toJson(settings); };
  return road.entity->name == entity.name && styleOf(*road.settings) == styleOf(*entity.get<RoadSettings>());
}

void markRoad(Area& area, const Level& level, Id id, const Road* before) {
  const Path line = centreLine(level, id);
  std::span<const Vec3> now = line.points();
  std::span<const Vec3> was = before ? before->centre.points() : std::span<const Vec3>();
  if (before && !now.empty() && haveOneStyle(*before, *level.entity(id))) {
    const auto same = [](const Vec3& a, const Vec3& b) { return glm::distance(a, b) < 1e-3; };
    while (!now.empty() && !was.empty() && same(now.front(), was.front())) now = now.subspan(1), was = was.subspan(1);
    while (!now.empty() && !was.empty() && same(now.back(), was.back()))
      now = now.first(now.size() - 1), was = was.first(was.size() - 1);
  }
  for (const std::span<const Vec3> points : {now, was}) {
    const Vec3* marked = nullptr;
    for (const Vec3& point : points) {
      if (marked && &point != &points.back() && levelDistance(*marked, point) < Area::side / 3) continue;
      marked = &point;
      if (area.size() <= largestPatch) area.add(Box{point, point}.grown(changeReach));
    }
  }
}

bool markTerrain(Area& area, const Terrain& before, const Terrain& now) {
  const TerrainLayout& layout = now.layout();
  TerrainLayout repainted = before.layout();
  repainted.materials = layout.materials;
  if (repainted != layout || layout.cellSize > Area::side) return false;
  for (int index = 0; index < std::ssize(now.tiles()) && area.size() <= largestPatch; ++index) {
    const TerrainTile& a = *before.tiles()[index];
    const TerrainTile& b = *now.tiles()[index];
    const glm::ivec2 corner = glm::ivec2(index % layout.tilesX(), index / layout.tilesX()) * TerrainTile::cells;
    Box changed;
    for (int i = 0; &a != &b && i < std::ssize(a.heights); ++i) {
      if (a.heights[i] == b.heights[i] && a.materials[i] == b.materials[i]) continue;
      const glm::ivec2 point = corner + glm::ivec2(i % TerrainTile::side, i / TerrainTile::side);
      changed.add(layout.origin + Vec3(point.x, 0, point.y) * layout.cellSize);
    }
    if (!changed.empty()) area.add(changed.grown(changeReach / 2));
  }
  return true;
}

/// The stretches and the junctions that have a lane in the area.
std::set<int> piecesIn(const RoadNetwork& network, const Area& area) {
  std::set<int> pieces;
  area.visit([&](const Box& square) {
    network.marks.visitNear(square.centre(), Area::side / 2, [&](const LanePlace& mark) {
      const Lane& lane = network.lanes[mark.lane];
      const int piece = pieceOf(network, lane);
      if (!pieces.contains(piece) && area.holds(lane.path.at(mark.distance))) pieces.insert(piece);
    });
  });
  return pieces;
}

/// What shapes a patch: some roads and junctions, as far as they lie within a box.
struct PatchSources {
  std::set<Id> ids;
  Box within;
};

PatchSources sourcesOf(const RoadNetwork& network, const std::set<int>& pieces, const RoadChanges& changes) {
  PatchSources sources{changes.entities};
  std::set<Id>& ids = sources.ids;
  changes.area.visit([&](const Box& square) { sources.within.add(square); });
  const auto takeJunction = [&](int index) {
    if (index < 0) return;
    const Junction& junction = network.junctions[index];
    ids.insert(junction.entity);
    sources.within.add(junction.centre);
    for (const Arm& arm : junction.arms) ids.insert(arm.name.road);
    for (const Passage& passage : junction.inner) ids.insert(network.roads[passage.road].id());
  };
  // A taper exists only because of the junction that it serves.
  const auto takeWithServed = [&](int index) {
    takeJunction(index);
    if (index >= 0) takeJunction(network.junctions[index].taperOf);
  };
  const int stretches = static_cast<int>(network.stretches.size());
  for (const int piece : pieces) {
    takeWithServed(piece - stretches);
    if (piece >= stretches) continue;
    ids.insert(network.roads[network.stretches[piece].road].id());
    sources.within.add(boundsOf(network.stretches[piece].centre.points()));
    std::ranges::for_each(network.stretches[piece].junctions, takeWithServed);
  }
  sources.within = sources.within.grown(armReach);
  sources.within.low.y = -infinity;
  sources.within.high.y = infinity;
  return sources;
}

/// The waypoints that a patch keeps of a road: from `first` up to `end`, out of `count`.
struct KeptWaypoints {
  std::ptrdiff_t first = 0, end = 0, count = 0;

  bool holds(RoadEnd which) const { return which == RoadEnd::Start ? first == 0 : end == count; }
};

/// Those of the spans that reach into a box, and one more at each end, which shapes their curve.
KeptWaypoints waypointsWithin(const Level& level, Id road, const Box& box) {
  const std::vector<Vec3> points = waypointsOf(level, road);
  const std::ptrdiff_t count = std::ssize(points);
  KeptWaypoints kept{count, 0, count};
  for (std::ptrdiff_t i = 0; i + 1 < count; ++i) {
    // A curved span bulges by less than a quarter of its length.
    const Box span = boundsOf(std::span(points).subspan(i, 2));
    if (span.grown(glm::length(span.size()) / 4).touches(box))
      kept = {std::min(kept.first, std::max<std::ptrdiff_t>(i - 1, 0)), std::min(i + 3, count), count};
  }
  return kept.end == 0 || level.entity(road)->get<RoadSettings>()->closed ? KeptWaypoints{0, count, count} : kept;
}

/// A small level of the sources. Its roads are cut short, so that an edit of a long road costs no more than another.
Level levelAbout(const Level& level, const PatchSources& sources) {
  std::map<Id, KeptWaypoints> roads;
  for (const Id id : sources.ids) {
    if (level.holds(Target::Road, id)) roads[id] = waypointsWithin(level, id, sources.within);
  }
  Edit filling{.changes = {{settingsId, {}, level.value(settingsId)}, {terrainId, {}, level.value(terrainId)}}};
  for (const Id id : sources.ids) {
    for (const Entity* at = level.entity(id); at; at = level.entity(at->parent))
      filling.changes.push_back({at->id, {}, level.value(at->id)});
  }
  Level about;
  about.apply(filling);
  EditBuilder cutting(about, "Patch");
  for (const auto& entry : roads) {
    const KeptWaypoints& kept = entry.second;
    cutting.editEntity(entry.first, [&](Entity& entity) {
      RoadSettings& road = entity.edit<RoadSettings>();
      road.waypoints = {road.waypoints.begin() + kept.first, road.waypoints.begin() + kept.end};
      std::erase_if(road.next, [&](const RoadLink& link) {
        return !kept.holds(link.from) || !roads.contains(link.road) || !roads[link.road].holds(link.to);
      });
      // An open end needs no turning place.
      for (const RoadEnd end : {RoadEnd::Start, RoadEnd::End}) {
        if (!kept.holds(end)) road.at(end).kind = DeadEnd::Open;
      }
    });
  }
  about.apply(cutting.finish());
  return about;
}

/// Returns `outside` with the grid points in `area` taken from `inside`. Tiles that equal those in `shown` are shared.
std::shared_ptr<const Terrain> spliceTerrain(const Terrain& outside, const Terrain& inside, const Area& area,
                                             const Terrain& shown) {
  constexpr int cells = TerrainTile::cells;
  const TerrainLayout& layout = inside.layout();
  std::map<int, std::shared_ptr<TerrainTile>> spliced;
  area.visit([&](const Box& square) {
    const CellRange range = inside.cellsUnder(square);
    for (int tileZ = (range.z0 - 1) / cells; tileZ <= std::min(range.z1 / cells, layout.tilesZ() - 1); ++tileZ) {
      for (int tileX = (range.x0 - 1) / cells; tileX <= std::min(range.x1 / cells, layout.tilesX() - 1); ++tileX) {
        const int index = tileZ * layout.tilesX() + tileX;
        std::shared_ptr<TerrainTile>& tile = spliced[index];
        if (!tile)
          tile = std::make_shared<TerrainTile>(
              TerrainTile{outside.tiles()[index]->heights, inside.tiles()[index]->materials});
        const glm::ivec2 low = glm::max(glm::ivec2(range.x0 - tileX * cells, range.z0 - tileZ * cells), 0);
        const glm::ivec2 high = glm::min(glm::ivec2(range.x1 - tileX * cells, range.z1 - tileZ * cells), cells);
        for (int row = low.y * TerrainTile::side; row <= high.y * TerrainTile::side; row += TerrainTile::side)
          std::copy_n(&inside.tiles()[index]->heights[row + low.x], high.x - low.x + 1, &tile->heights[row + low.x]);
      }
    }
  });
  Terrain::Tiles tiles = outside.tiles();
  for (const auto& [index, tile] : spliced) tiles[index] = *tile == *shown.tiles()[index] ? shown.tiles()[index] : tile;
  return std::make_shared<Terrain>(layout, std::move(tiles), &shown);
}

}  // namespace

void RoadChanges::add(const RoadChanges& more) {
  area.add(more.area);
  entities.insert(more.entities.begin(), more.entities.end());
}

const Road* findRoad(Id id, const CompiledRoads& whole, const RoadPatch* patch) {
  if (!patch || !patch->changes.entities.contains(id)) return whole.network.findRoad(id);
  return patch->edited.contains(id) ? &patch->edited.at(id) : nullptr;
}

std::optional<RoadChanges> roadChangesOf(const Level& level, const Edit& edit, const CompiledRoads& whole,
                                         const RoadPatch* patch) {
  if (level.settings().traffic.side != whole.network.side) return {};
  RoadChanges changes;
  for (const Change& change : edit.changes) {
    if (change.id == terrainId && !markTerrain(changes.area, *valueAs<Terrain>(change.before), *level.terrain()))
      return {};
  }
  const auto mark = [&](Id id, const Vec3& place) {
    changes.entities.insert(id);
    changes.area.add(Box{place, place}.grown(2 * changeReach));
  };
  for (const Id id : level.touchedBy(edit)) {
    const Road* before = findRoad(id, whole, patch);
    if (before || level.holds(Target::Road, id)) {
      changes.entities.insert(id);
      markRoad(changes.area, level, id, before);
    }
    if (level.entity(id) && level.entity(id)->get<JunctionSettings>()) mark(id, level.world(id).position);
    if (before) continue;
    // A junction's settings follow their roads, so their entity may be somewhere else, or gone.
    const auto held = std::ranges::find(whole.network.junctions, id, &Junction::entity);
    if (held != whole.network.junctions.end()) mark(id, held->centre);
  }
  if (changes.area.size() + (patch ? patch->changes.area.size() : 0) > largestPatch) return {};
  return changes;
}

std::shared_ptr<const RoadPatch> buildRoadPatch(const Level& level, const CompiledRoads& whole, RoadChanges changes,
                                                const Terrain& shown) {
  auto patch = std::make_shared<RoadPatch>(RoadPatch{std::move(changes)});
  const Area& area = patch->changes.area;
  CompiledRoads& local = patch->local;
  patch->replaced = piecesIn(whole.network, area);
  local.network = compileRoadNetwork(levelAbout(level, sourcesOf(whole.network, patch->replaced, patch->changes)));
  for (const Id id : patch->changes.entities) {
    if (std::optional<Road> road = roadOf(level, id)) patch->edited[id] = std::move(*road);
  }
  patch->pieces = piecesIn(local.network, area);

  const Area around = area.grown();
  std::vector<Face> faces;
  std::vector<Paving> graded(1);
  const auto take = [&](const Paving& paving) {
    // A tunnel is graded whole, since its portals are found from the order of its faces.
    if (!paving.isCovered.empty()) graded.push_back(paving);
    for (const auto part : {&Paving::grounded, &Paving::aloft}) {
      faces.insert(faces.end(), (paving.*part).begin(), (paving.*part).end());
      if (!paving.isCovered.empty()) continue;
      std::ranges::copy_if(paving.*part, std::back_inserter(graded[0].*part),
                           [&](const Face& face) { return around.holds((face[0] + face[1] + face[2]) / 3.0); });
    }
  };
  const int stretches = static_cast<int>(local.network.stretches.size());
  local.pavings.resize(stretches + local.network.junctions.size());
  for (const int piece : patch->pieces) {
    take(local.pavings[piece] =
             piece < stretches ? pave(local.network, local.network.stretches[piece], *level.terrain())
                               : pave(local.network, local.network.junctions[piece - stretches], *level.terrain()));
  }
  for (const int piece : piecesIn(whole.network, around)) {
    if (!patch->replaced.contains(piece)) take(whole.pavings[piece]);
  }
  local.land = {spliceTerrain(*whole.land.terrain, *gradeTerrain(level.terrain(), graded, nullptr), area, shown),
                std::make_shared<Pavement>(faces)};
  for (const int piece : patch->pieces) addSolids(local, piece);
  return patch;
}

}  // namespace grouser
