// Each tile gets the coarsest level of detail whose screen-space error is within a pixel limit. A quadtree of blocks
// culls the tiles, and merges coarse ones into one draw call.
#include "editor/viewport/terrain_view.h"

#include <bit>
#include <utility>

#include "importers/model/image.h"
#include "simcore/core/random.h"
#include "simcore/level/geometry/outline.h"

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
      plainEffect_(effects.get("terrain", Pass::Ground)),
      texturedEffect_(effects.get("terrain", Pass::Ground, {"TEXTURED"})),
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
      texturedEffect_->addParameter(textures_.back().image);
      texturedEffect_->addParameter(textures_.back().mapping);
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
    // Allow much less error under a road: it lies just above the terrain, and coarser cells would rise through it.
    constexpr double pavedPixels = 0.15;
    tiles_[i] = measureTile(*terrain_, i, pavedPointsOf(frame, i), allowedPixels_ / pavedPixels);
  }
  remeasure(whole_, changed);
}

TilePoints TerrainView::pavedPointsOf(const Frame& frame, int tile) const {
  if (terrain_->tiles()[tile] == TerrainTile::blank()) return {};  // It has no error to weigh.
  const TerrainLayout& layout = terrain_->layout();
  const glm::ivec2 first = glm::ivec2(tile % layout.tilesX(), tile / layout.tilesX()) * TerrainTile::cells;
  const Vec3 corner = layout.origin + Vec3(first.x, 0, first.y) * layout.cellSize;
  Box column = Box{corner, corner + TerrainTile::cells * layout.cellSize}.grown(1);
  column.low.y = -infinity;
  column.high.y = infinity;
  TilePoints paved;
  const auto mark = [&](const Face& face, int) {
    const CellRange cells = terrain_->cellsUnder(boundsOf(std::span(face)));
    for (int z = std::max(cells.z0 - first.y, 0); z <= std::min(cells.z1 - first.y, TerrainTile::cells); ++z) {
      for (int x = std::max(cells.x0 - first.x, 0); x <= std::min(cells.x1 - first.x, TerrainTile::cells); ++x)
        paved[z * TerrainTile::side + x] = true;
    }
  };
  for (const CompiledRoads* roads : {frame.roads.get(), frame.roadPatch ? &frame.roadPatch->local : nullptr}) {
    if (roads) roads->land.pavement->visit(column, mark);
  }
  return paved;
}

void TerrainView::remeasure(Block& block, const std::vector<bool>& changed) const {
  if (std::ranges::none_of(block.tiles, [&](int tile) { return changed[tile]; })) return;
  block.drawing.details.clear();
  block.bounds = {};
  for (const int tile : block.tiles) block.bounds.add(tiles_[tile].bounds);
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

int TerrainView::detailOf(const TileMeasure& tile, const ViewVolumes& view) const {
  int detail = terrainDetailFor(*terrain_, allowedPixels_ * view.distanceTo(tile.bounds) * view.pixelSize);
  // Levels that draw the same squares count as one, so that the mesh is not built again for nothing.
  while (detail > 0 && tile.squares[detail - 1] == tile.squares[detail]) --detail;
  return detail;
}

bool TerrainView::show(Block& block, const ViewVolumes& view) {
  constexpr int mostCells = TerrainTile::cells * TerrainTile::cells;
  if (!view.seen.touches(block.bounds.centre(), glm::length(block.bounds.size()) / 2)) return hide(block), false;
  std::vector<int> details;
  int cells = 0;
  for (auto tile = block.tiles.begin(); tile != block.tiles.end() && cells <= mostCells; ++tile)
    cells += std::max(tiles_[*tile].squares[details.emplace_back(detailOf(tiles_[*tile], view))], 16);
  Drawing& drawing = block.drawing;
  bool added = false;
  block.shown = true;
  if (cells > mostCells) {
    drawing.setShown(false);
    for (Block& quarter : block.quarters) added |= show(quarter, view);
    return added;
  }
  for (Block& quarter : block.quarters) hide(quarter);
  added = details != drawing.details && rebuild(block, std::move(details));
  drawing.origin->setValue(toVector(block.bounds.low - view.origin));
  drawing.setShown(true);
  return added;
}

void TerrainView::Drawing::setShown(bool shown) const {
  for (Qt3DRender::QGeometryRenderer* renderer : renderers) {
    if (renderer) setDrawn(*renderer, shown && renderer->vertexCount() > 0 ? 1 : 0);
  }
}

void TerrainView::hide(Block& block) {
  if (!std::exchange(block.shown, false)) return;
  block.drawing.setShown(false);
  for (Block& quarter : block.quarters) hide(quarter);
}

bool TerrainView::rebuild(Block& block, std::vector<int> details) {
  TileMesh mesh;
  for (std::size_t i = 0; i < block.tiles.size(); ++i)
    addTileMesh(mesh, block.bounds.low, *terrain_, tiles_[block.tiles[i]], details[i], paints_);
  Drawing& drawing = block.drawing;
  drawing.details = std::move(details);
  const bool isNew = !drawing.entity;
  if (isNew) {
    drawing.entity = std::make_unique<Qt3DCore::QEntity>();
    drawing.vertices = new GpuBuffer(drawing.entity.get());
    drawing.origin = new GpuParameter("tileOrigin", QVector3D(), drawing.entity.get());
  }
  drawing.vertices->setData(bytesOf(mesh.vertices));
  bool added = false;
  for (const int kind : {0, 1}) {
    const int count = static_cast<int>(mesh.indices[kind].size());
    if (drawing.renderers[kind]) {
      if (count > 0) drawing.indices[kind]->setData(bytesOf(mesh.indices[kind]));
      drawing.renderers[kind]->setVertexCount(count);
    } else if (count > 0) {
      auto* geometry = new Qt3DCore::QGeometry;
      addAttributes(*geometry, drawing.vertices,
                    {{"vertexPosition", 3}, {"vertexNormal", 3}, {"vertexColour", 3}, {"vertexTexture", 1}});
      addIndices(*geometry, drawing.indices[kind] = makeBuffer(bytesOf(mesh.indices[kind]), geometry));
      drawing.renderers[kind] =
          addDrawing(*drawing.entity, geometry, count, kind == 0 ? plainEffect_ : texturedEffect_, {drawing.origin});
      added = true;
    }
  }
  if (isNew) drawing.entity->setParent(&root_);
  return added;
}

}  // namespace grouser
