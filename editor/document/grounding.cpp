#include "editor/document/grounding.h"

#include "simcore/level/edit_builder.h"
#include "simcore/level/roads/curves.h"

namespace grouser {
namespace {

/// The ground plan of each tile that differs.
std::vector<Box> changedAreas(const Terrain& before, const Terrain& now) {
  const TerrainLayout& layout = now.layout();
  const TerrainLayout& old = before.layout();
  if (old.origin != layout.origin || old.cellSize != layout.cellSize || old.cellsX != layout.cellsX ||
      old.cellsZ != layout.cellsZ)
    return {Box{Vec3(-1e8), Vec3(1e8)}};
  std::vector<Box> areas;
  const double side = TerrainTile::cells * layout.cellSize;
  for (int i = 0; i < std::ssize(now.tiles()); ++i) {
    if (now.tiles()[i] == before.tiles()[i]) continue;
    const glm::ivec3 place(i % layout.tilesX(), 0, i / layout.tilesX());
    const Vec3 low = flat(layout.origin) + Vec3(place) * side;
    areas.push_back({low - upward * 1e8, low + Vec3(side, 1e8, side)});
  }
  return areas;
}

/// A bridge does not count, since the editor knows the asphalt only once a large network has been compiled.
double heightUnder(const Land& land, const Vec3& point) {
  const double ground = land.terrain->groundAt(point).y;
  return land.lid ? land.lid->heightAt(point, std::max(point.y - ground, 0.0), 1).value_or(ground) : ground;
}

/// Where an entity was before an edit, which may itself have moved it up or down, as the terrain's brushes do. There is
/// no answer if the edit added it, or gave it another parent.
std::optional<Transform> worldBefore(const Level& level, const Edit& applied, Id id) {
  const Entity* now = level.entity(id);
  if (!now) return Transform();
  const auto change = std::ranges::lower_bound(applied.changes, id, {}, &Change::id);
  const Entity* was = change != applied.changes.end() && change->id == id ? valueAs<Entity>(change->before) : now;
  if (!was || was->parent != now->parent) return {};
  const std::optional<Transform> above = worldBefore(level, applied, now->parent);
  return above ? std::optional(*above * was->local()) : std::nullopt;
}

}  // namespace

Edit followGround(const Level& level, const LevelScene& scene, const Land& before, const Edit& applied) {
  // In metres. A trunk on a slope is sunk by up to 0.4.
  constexpr double standing = 0.6, leastMove = 0.1;
  const std::vector<Box> areas = changedAreas(*before.terrain, *scene.land().terrain);
  const auto isChanged = [&](const Box& box) {
    return std::ranges::any_of(areas, [&](const Box& area) { return area.touches(box); });
  };
  // How far an entity must rise to stand as it stood, if it stood on the ground and has not been moved along it.
  const auto riseOf = [&](Id id) -> std::optional<double> {
    const std::optional<Transform> was = worldBefore(level, applied, id);
    if (!was || level.entity(id)->get<BuildingsSettings>()) return {};
    const Vec3 place = level.world(id).position;
    const double height = was->position.y - heightUnder(before, was->position);
    if (std::abs(height) >= standing || levelDistance(was->position, place) >= 0.01) return {};
    return heightUnder(scene.land(), place) + height - place.y;
  };
  std::map<Id, double> rises;
  for (const auto& [model, batch] : scene.scene().batches()) {
    for (const auto& chunk : batch->chunks) {
      for (std::size_t i = isChanged(chunk->bounds) ? 0 : chunk->instances.size(); i < chunk->instances.size(); ++i) {
        const Id id = chunk->instances[i].id;
        if (std::abs(riseOf(id).value_or(0)) <= leastMove) continue;
        // Its children that stand on the ground themselves must not be carried along.
        for (const Id member : level.subtree(id)) {
          if (const std::optional<double> rise = riseOf(member)) rises[member] = *rise;
        }
      }
    }
  }
  EditBuilder edit(level, applied.label);
  for (const auto& [id, rise] : rises) {
    // A child has already risen with the nearest of its ancestors that does.
    const Entity* above = level.entity(level.entity(id)->parent);
    while (above && !rises.contains(above->id)) above = level.entity(above->parent);
    const Vec3 place = level.world(id).position + upward * (rise - (above ? rises.at(above->id) : 0));
    edit.editEntity(id, [&](Entity& entity) { entity.position = rounded(level.world(entity.parent).unapply(place)); });
  }
  return edit.finish();
}

}  // namespace grouser
