#include "simcore/view/landscape_scene.h"

#include "simcore/level/geometry/primitives.h"
#include "simcore/view/lights.h"
#include "simcore/view/water_mesh.h"

namespace grouser {
namespace {

/// Above the ids of the roads' own parts.
constexpr Id lidId{firstRoadPartId.value + (1ULL << 39)};

bool isShown(const LandscapeScene::Sources& sources, Id id) {
  return !(sources.editing && sources.level.inherits(id, &Entity::hidden));
}

const Road* roadBeside(const LandscapeScene::Sources& sources, const Entity& entity) {
  const RowSettings& row = *entity.get<RowSettings>();
  return row.path == RowPath::Road ? findRoad(row.road, sources.roads, sources.patch) : nullptr;
}

}  // namespace

LandscapeScene::Footing::Footing(const Box& box, const Terrain& terrain)
    : bounds(box), origin(terrain.layout().origin), cellSize(terrain.layout().cellSize) {
  if (box.empty()) return;
  const TerrainLayout& layout = terrain.layout();
  const CellRange cells = terrain.cellsUnder(box);
  for (int z = cells.z0 / TerrainTile::cells; z <= std::min(cells.z1 / TerrainTile::cells, layout.tilesZ() - 1); ++z) {
    for (int x = cells.x0 / TerrainTile::cells; x <= std::min(cells.x1 / TerrainTile::cells, layout.tilesX() - 1); ++x)
      tiles.push_back(terrain.tiles()[z * layout.tilesX() + x]);
  }
}

bool LandscapeScene::Footing::holds(const Terrain& terrain) const {
  return origin == terrain.layout().origin && cellSize == terrain.layout().cellSize &&
         tiles == Footing(bounds, terrain).tiles;
}

void LandscapeScene::layRow(const Sources& sources, Id id) {
  const auto old = rows_.extract(id);
  for (std::size_t i = 0; old && i < old.mapped().pieces; ++i) {
    scene_.remove(postBodyId(pieceNumber(id, i)));
    fallen_.erase(postBodyId(pieceNumber(id, i)));
  }
  const Entity* entity = sources.level.entity(id);
  if (!entity || !entity->get<RowSettings>() || !isShown(sources, id)) return;
  const Road* road = roadBeside(sources, *entity);
  Row& row = rows_[id];
  for (Appearance& piece : piecesOf(sources.level, sources.models, *entity, sources.land, road)) {
    row.bounds.add(grouser::boundsOf(piece));
    if (const auto* light = entity->get<LightSettings>()) row.lights.push_back(lightOf(*light, piece.world));
    scene_.put({.id = postBodyId(pieceNumber(id, row.pieces++)), .look = std::move(piece), .row = id});
  }
  // Pieces that a road has displaced come back when it moves away, so their places count too.
  Box reach = row.bounds;
  const Transform world = sources.level.world(id);
  for (const Vec3& point : entity->get<RowSettings>()->points) reach.add(world.apply(point));
  if (road) row.beside = road->centre.points();
  for (const Vec3& point : row.beside) reach.add(point);
  row.footing = {reach, *sources.land.terrain};
  row.isProvisional = sources.patch != nullptr;
}

void LandscapeScene::fillWater(const Sources& sources, Id id) {
  if (waters_.erase(id) > 0) scene_.remove(id);
  const std::optional<WaterBody> water = isShown(sources, id) ? waterOf(sources.level, id) : std::nullopt;
  if (!water) return;
  scene_.put({id, lookOfWater(*water, *sources.level.terrain())});
  waters_[id] = {water->bounds(), *sources.level.terrain()};
}

void LandscapeScene::coverTunnels(const Sources& sources) {
  lid_ = sources.roads.land.lid;
  if (!lid_) return scene_.remove(lidId);
  const Terrain& terrain = *sources.level.terrain();
  const std::vector<Id>& materials = terrain.layout().materials;
  const Vec3 origin = lid_->bounds().centre();
  Mesh mesh;
  for (const Face& face : sources.roads.lid) {
    addFace(mesh, {face[0] - origin, face[1] - origin, face[2] - origin});
    for (int i = 0; i < 3; ++i) {
      const glm::ivec3 at(glm::round((face[i] - terrain.layout().origin) / terrain.layout().cellSize));
      const std::size_t material =
          terrain.material(std::clamp(at.x, 0, terrain.layout().cellsX), std::clamp(at.z, 0, terrain.layout().cellsZ));
      const Colour colour =
          sources.level.settings().groundMaterial(material < materials.size() ? materials[material] : Id()).colour;
      Vertex& vertex = mesh.vertices[mesh.vertices.size() - 3 + i];
      vertex.colour = VertexColour(glm::round(colour.vector() * 255.F), 255);
      vertex.normal = terrain.normalAt(face[i], terrain.layout().cellSize);
    }
  }
  scene_.put({lidId,
              {modelOf({std::move(mesh)},
                       {{.name = "Ground over tunnels", .roughness = 1, .isGrainy = true, .keepsDetail = true}}),
               {origin}}});
}

void LandscapeScene::rebuild(const Sources& sources, Id id) {
  if (id != settingsId) return layRow(sources, id), fillWater(sources, id);
  const SeaSettings& sea = sources.level.settings().sea;
  if (!sea_ || sea_->level != sea.level || sea_->colour != sea.colour) fillWater(sources, seaId);
  sea_ = sea;
  coverTunnels(sources);
}

void LandscapeScene::followLand(const Sources& sources) {
  std::vector<Id> stale;
  for (const auto& [id, row] : rows_) {
    const Road* road = roadBeside(sources, *sources.level.entity(id));
    if (!row.footing.holds(*sources.land.terrain) || (row.isProvisional && !sources.patch) ||
        (road ? road->centre.points() != row.beside : !row.beside.empty()))
      stale.push_back(id);
  }
  for (const Id id : std::exchange(stale, {})) layRow(sources, id);
  for (const auto& [id, footing] : waters_) {
    if (!footing.holds(*sources.level.terrain())) stale.push_back(id);
  }
  for (const Id id : stale) fillWater(sources, id);
  if (lid_ != sources.roads.land.lid) coverTunnels(sources);
}

void LandscapeScene::showFallen(const std::vector<FallenPost>& posts) {
  const auto place = [&](Id id, const Transform& pose) {
    Instance piece = *scene_.find(id);
    if (std::exchange(piece.look.world, pose) != pose) scene_.put(std::move(piece));
  };
  std::map<Id, Transform> risen = std::exchange(fallen_, {});
  for (const FallenPost& post : posts) {
    const Id id = postBodyId(post.id.value);
    if (!scene_.find(id)) continue;
    const auto known = risen.extract(id);
    Transform pose = fallen_[id] = known ? known.mapped() : scene_.find(id)->look.world;
    // It stops just short of flat, so that it lies on the ground and not in it.
    pose.rotation = glm::angleAxis(0.96 * post.tilt, headingRotation(post.heading) * leftward) * pose.rotation;
    place(id, pose);
  }
  for (const auto& [id, pose] : risen) place(id, pose);
}

void LandscapeScene::show(Frame& frame) const {
  // A row may repeat a model that entities show too. A frame has one batch for each model, so such batches are joined.
  for (const auto& [model, batch] : scene_.batches()) {
    const auto [entry, isNew] = frame.batches.emplace(model, batch);
    if (isNew) continue;
    const auto joined = std::make_shared<Batch>(*entry->second);
    joined->chunks.insert(joined->chunks.end(), batch->chunks.begin(), batch->chunks.end());
    joined->size += batch->size;
    entry->second = joined;
  }
  for (const auto& [id, row] : rows_) {
    const bool mayShine = !row.lights.empty() && (frame.daylight.night > 0 || row.lights[0].byDay);
    for (std::size_t i = 0; mayShine && i < row.lights.size(); ++i) {
      if (!fallen_.contains(postBodyId(pieceNumber(id, i)))) addLight(frame, row.lights[i]);
    }
  }
}

Box LandscapeScene::boundsOf(Id id) const {
  if (rows_.contains(id)) return rows_.at(id).bounds;
  return id != seaId && waters_.contains(id) ? waters_.at(id).bounds : Box();
}

}  // namespace grouser
