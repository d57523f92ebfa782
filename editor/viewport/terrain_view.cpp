#include "editor/viewport/terrain_view.h"

#include <utility>

#include "simcore/base/random.h"

namespace grouser {
namespace {

/// Noise at several sizes that repeats without a seam, so that the eye can tell speed and distance.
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
    : root_(root), effect_(effects.get("terrain", Pass::Scene)) {
  constexpr int side = 512;
  grain_ = makeTexture(side, side, grainTexels(side), &root);
  effect_->addParameter(new GpuParameter("grain", grain_));
}

void TerrainView::setTerrain(const Frame& frame) {
  const std::shared_ptr<const Terrain> before = std::exchange(terrain_, frame.terrain);
  const bool sameGrid = before && std::exchange(colours_, frame.groundColours) == frame.groundColours &&
                        before->layout() == terrain_->layout();
  colours_ = frame.groundColours;
  tiles_.resize(terrain_->tiles().size());
  for (int i = 0; i < std::ssize(tiles_); ++i) {
    Tile& tile = tiles_[i];
    if (sameGrid && before->tiles()[i] == terrain_->tiles()[i]) continue;
    tile.measure = measureTile(*terrain_, i);
    tile.detail = -1;
    tile.paved = false;
    if (frame.roads)
      frame.roads->land.pavement->visit(tile.measure.bounds.grown(1), [&](const Face&, int) { tile.paved = true; });
  }
}

bool TerrainView::show(const Frame& frame, const ViewVolumes& view) {
  constexpr double allowedPixels = 1.5;
  if (frame.terrain != terrain_ || frame.groundColours != colours_) setTerrain(frame);
  bool added = false;
  for (Tile& tile : tiles_) {
    const Box& bounds = tile.measure.bounds;
    const bool seen = view.seen.touches(bounds.centre(), glm::length(bounds.size()) / 2);
    if (seen) {
      const double distance = glm::distance(view.camera.eye, glm::clamp(view.camera.eye, bounds.low, bounds.high));
      // A road lies just above the terrain, and coarser cells would rise through it.
      const double allowed = (tile.paved ? 0.1 : 1) * allowedPixels * distance * view.camera.pixelSize(view.screen);
      int detail = 0;
      while (detail + 1 < terrainDetails && tile.measure.errors[detail + 1] <= allowed) ++detail;
      added = added || !tile.entity;
      if (detail != tile.detail) rebuild(tile, detail);
      tile.origin->setValue(toVector(bounds.low - view.origin));
    }
    if (tile.entity) setDrawn(*tile.drawing, seen ? 1 : 0);
  }
  return added;
}

void TerrainView::rebuild(Tile& tile, int detail) {
  const TileMesh mesh = buildTileMesh(*terrain_, tile.measure, detail, colours_);
  const int count = static_cast<int>(mesh.indices.size());
  tile.detail = detail;
  if (tile.entity) {
    tile.vertices->setData(bytesOf(mesh.vertices));
    tile.indices->setData(bytesOf(mesh.indices));
    return tile.drawing->setVertexCount(count);
  }
  tile.entity = std::make_unique<Qt3DCore::QEntity>();
  tile.vertices = makeBuffer(bytesOf(mesh.vertices), tile.entity.get());
  tile.indices = makeBuffer(bytesOf(mesh.indices), tile.entity.get());
  tile.origin = new GpuParameter("tileOrigin", QVector3D(), tile.entity.get());
  auto* geometry = new Qt3DCore::QGeometry;
  addAttributes(*geometry, tile.vertices, {{"vertexPosition", 3}, {"vertexNormal", 3}, {"vertexColour", 3}});
  addIndices(*geometry, tile.indices);
  tile.drawing = addDrawing(*tile.entity, geometry, count, effect_, {tile.origin});
  tile.entity->setParent(&root_);
}

}  // namespace grouser
