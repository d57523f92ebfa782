// Each tile gets the coarsest level of detail whose screen-space error is within a pixel limit. A quadtree of blocks
// culls the tiles, and merges coarse ones into one draw call.
#include "editor/viewport/terrain_view.h"

#include <bit>
#include <utility>

#include "importers/model/image.h"
#include "simcore/core/random.h"

namespace grouser {
namespace {

/// Seamlessly tiling value noise in several octaves. It textures the ground, so that speed and distance can be judged.
QByteArray grainTexels(int side) {
  std::vector<Vec3f> sums(side * side, Vec3f(0.5F));
  Random random(1);
  for (const auto& [points, strength] : {std::pair(5, 0.09F), {13, 0.08F}, {47, 0.07F}, {160, 0.09F}, {side, 0.11F}}) {
    std::vector<Vec3f> lattice(points * points);
    for (Vec3f& value : lattice) value = Vec3(random.uniform(-1, 1)) + Vec3(random.uniform(-0.5, 0.5), 0, 0);
    const auto at = [&, count = points](glm::ivec2 cell) { return lattice[cell.y % count * count + cell.x % count]; };
    for (int i = 0; i < side * side; ++i) {
      const Vec2f place = Vec2f(i % side, i / side) * (static_cast<float>(points) / side);
      const glm::ivec2 cell(place);
      const Vec2f share = glm::smoothstep(0.F, 1.F, place - Vec2f(cell));
      sums[i] += strength * glm::mix(glm::mix(at(cell), at(cell + glm::ivec2(1, 0)), share.x),
                                     glm::mix(at(cell + glm::ivec2(0, 1)), at(cell + 1), share.x), share.y);
    }
  }
  std::vector<glm::u8vec4> texels;
  texels.reserve(sums.size());
  for (const Vec3f& sum : sums) texels.emplace_back(glm::clamp(sum, 0.F, 1.F) * 255.F, 255);
  return bytesOf(texels);
}

}  // namespace

TerrainView::TerrainView(Effects& effects, Qt3DCore::QEntity& root)
    : effects_(effects),
      root_(root),
      effect_(effects.get("terrain", Pass::Ground)),
      allowedPixels_(effects.allowedPixels()) {
  constexpr int side = 512;
  grain_ = makeTexture(side, side, grainTexels(side), &root);
}

void TerrainView::setLooks(const std::vector<GroundLook>& looks) {
  constexpr std::size_t mostTextures = 8;  // As in terrain.frag.
  looks_ = looks;
  paints_.clear();
  std::size_t used = 0;
  for (const GroundLook& look : looks) {
    paints_.push_back({look.colour.vector(), paints_.empty() ? -2.F : -1.F});
    if (!look.texture || used == mostTextures) continue;
    if (used == textures_.size()) {
      textures_.push_back({{},
                           new GpuParameter(QString("ground%1").arg(used), grain_),
                           new GpuParameter(QString("mapping%1").arg(used), QVector3D())});
      effect_->addParameter(textures_.back().image);
      effect_->addParameter(textures_.back().mapping);
    }
    Texture& texture = textures_[used];
    if (texture.look.texture != look.texture) {
      const Result<Pixels> pixels = decodeImage(*look.texture);
      if (!pixels) continue;
      auto* old = texture.image->value().value<Qt3DRender::QTexture2D*>();
      texture.image->setValue(
          QVariant::fromValue(makeTexture(pixels->width, pixels->height, bytesOf(pixels->bytes), &root_)));
      if (old != grain_) delete old;
    }
    texture.look = look;
    paints_.back().texture = static_cast<float>(used++);
  }
  effects_.define("GROUND_TEXTURES", static_cast<int>(used));
}

TerrainView::Block TerrainView::makeBlock(int x, int z, int side) const {
  const TerrainLayout& layout = terrain_->layout();
  Block block;
  if (side == 1) block.tiles = {z * layout.tilesX() + x};
  for (int i = 0; side > 1 && i < 4; ++i) {
    const glm::ivec2 corner = glm::ivec2(x, z) + glm::ivec2(i % 2, i / 2) * (side / 2);
    if (corner.x >= layout.tilesX() || corner.y >= layout.tilesZ()) continue;
    const std::vector<int>& tiles = block.quarters.emplace_back(makeBlock(corner.x, corner.y, side / 2)).tiles;
    block.tiles.insert(block.tiles.end(), tiles.begin(), tiles.end());
  }
  return block;
}

void TerrainView::setTerrain(const Frame& frame) {
  const std::shared_ptr<const Terrain> before = std::exchange(terrain_, frame.terrain);
  const TerrainLayout& layout = terrain_->layout();
  const bool sameGrid = before && looks_ == frame.groundLooks && before->layout() == layout;
  if (looks_ != frame.groundLooks) setLooks(frame.groundLooks);
  if (!before || before->layout().tilesX() != layout.tilesX() || before->layout().tilesZ() != layout.tilesZ())
    whole_ = makeBlock(0, 0, static_cast<int>(std::bit_ceil<unsigned>(std::max(layout.tilesX(), layout.tilesZ()))));
  tiles_.resize(terrain_->tiles().size());
  std::vector<bool> changed(tiles_.size());
  for (int i = 0; i < std::ssize(tiles_); ++i) {
    if (sameGrid && before->tiles()[i] == terrain_->tiles()[i]) continue;
    changed[i] = true;
    Tile& tile = tiles_[i] = {measureTile(*terrain_, i)};
    for (const CompiledRoads* roads : {frame.roads.get(), frame.roadPatch ? &frame.roadPatch->local : nullptr}) {
      if (roads)
        roads->land.pavement->visit(tile.measure.bounds.grown(1), [&](const Face&, int) { tile.paved = true; });
    }
  }
  remeasure(whole_, changed);
}

void TerrainView::remeasure(Block& block, const std::vector<bool>& changed) const {
  if (std::ranges::none_of(block.tiles, [&](int tile) { return changed[tile]; })) return;
  block.drawing.details.clear();
  block.bounds = {};
  for (const int tile : block.tiles) block.bounds.add(tiles_[tile].measure.bounds);
  for (Block& quarter : block.quarters) remeasure(quarter, changed);
}

bool TerrainView::show(const Frame& frame, const ViewVolumes& view) {
  const bool looksNew = frame.groundLooks != looks_;
  if (frame.terrain != terrain_ || looksNew) setTerrain(frame);
  for (const Texture& texture : textures_) {
    const double copies = 1 / std::max(texture.look.textureSize, 0.01);
    texture.mapping->setValue(
        toVector({copies, glm::fract(view.origin.x * copies), glm::fract(view.origin.z * copies)}));
  }
  return show(whole_, view) || looksNew;
}

int TerrainView::detailOf(const Tile& tile, const ViewVolumes& view) const {
  const Box& bounds = tile.measure.bounds;
  const double distance = glm::distance(view.camera.eye, glm::clamp(view.camera.eye, bounds.low, bounds.high));
  // Allow much less error on a paved tile: a road lies just above the terrain, and coarser cells would rise through it.
  const double allowed = (tile.paved ? 0.15 : allowedPixels_) * distance * view.pixelSize;
  int detail = 0;
  while (detail + 1 < terrainDetails && tile.measure.errors[detail + 1] <= allowed) ++detail;
  return detail;
}

bool TerrainView::show(Block& block, const ViewVolumes& view) {
  constexpr int mostCells = TerrainTile::cells * TerrainTile::cells;
  if (!view.seen.touches(block.bounds.centre(), glm::length(block.bounds.size()) / 2)) return hide(block), false;
  std::vector<int> details;
  int cells = 0;
  for (auto tile = block.tiles.begin(); tile != block.tiles.end() && cells <= mostCells; ++tile)
    cells += std::max(mostCells >> 2 * details.emplace_back(detailOf(tiles_[*tile], view)), 16);
  Drawing& drawing = block.drawing;
  bool added = false;
  block.shown = true;
  if (cells > mostCells) {
    if (drawing.entity) setDrawn(*drawing.renderer, 0);
    for (Block& quarter : block.quarters) added |= show(quarter, view);
    return added;
  }
  for (Block& quarter : block.quarters) hide(quarter);
  added = !drawing.entity;
  if (details != drawing.details) rebuild(block, std::move(details));
  drawing.origin->setValue(toVector(block.bounds.low - view.origin));
  setDrawn(*drawing.renderer, 1);
  return added;
}

void TerrainView::hide(Block& block) {
  if (!std::exchange(block.shown, false)) return;
  if (block.drawing.entity) setDrawn(*block.drawing.renderer, 0);
  for (Block& quarter : block.quarters) hide(quarter);
}

void TerrainView::rebuild(Block& block, std::vector<int> details) {
  TileMesh mesh;
  for (std::size_t i = 0; i < block.tiles.size(); ++i)
    addTileMesh(mesh, block.bounds.low, *terrain_, tiles_[block.tiles[i]].measure, details[i], paints_);
  const int count = static_cast<int>(mesh.indices.size());
  Drawing& drawing = block.drawing;
  drawing.details = std::move(details);
  if (drawing.entity) {
    drawing.vertices->setData(bytesOf(mesh.vertices));
    drawing.indices->setData(bytesOf(mesh.indices));
    return drawing.renderer->setVertexCount(count);
  }
  drawing.entity = std::make_unique<Qt3DCore::QEntity>();
  drawing.vertices = makeBuffer(bytesOf(mesh.vertices), drawing.entity.get());
  drawing.indices = makeBuffer(bytesOf(mesh.indices), drawing.entity.get());
  drawing.origin = new GpuParameter("tileOrigin", QVector3D(), drawing.entity.get());
  auto* geometry = new Qt3DCore::QGeometry;
  addAttributes(*geometry, drawing.vertices,
                {{"vertexPosition", 3}, {"vertexNormal", 3}, {"vertexColour", 3}, {"vertexTexture", 1}});
  addIndices(*geometry, drawing.indices);
  drawing.renderer = addDrawing(*drawing.entity, geometry, count, effect_, {drawing.origin});
  drawing.entity->setParent(&root_);
}

}  // namespace grouser
