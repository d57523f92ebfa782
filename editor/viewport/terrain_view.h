// Draws the terrain, with frustum culling and levels of detail.
#pragma once

#include <memory>
#include <vector>

#include "editor/viewport/effects.h"
#include "editor/viewport/gpu.h"
#include "editor/viewport/terrain_mesh.h"
#include "editor/viewport/view_volumes.h"
#include "simcore/view/frame.h"

namespace grouser {

class TerrainView {
 public:
  TerrainView(Effects& effects, Qt3DCore::QEntity& root);

  /// Updates the blocks to draw. Returns whether it created a drawing, which Qt 3D needs a few frames to show.
  bool show(const Frame& frame, const ViewVolumes& view);
  /// The tiling noise texture that gives the ground its detail.
  Qt3DRender::QTexture2D* grain() const { return grain_; }

 private:
  /// One mesh, for one tile or several.
  struct Drawing {
    std::vector<int> details;  ///< Each tile's level of detail. Empty when the mesh is out of date.
    std::unique_ptr<Qt3DCore::QEntity> entity;
    // Each of these two is for the plain triangles and then for the textured ones, as in TileMesh.
    std::array<Qt3DRender::QGeometryRenderer*, 2> renderers{};
    std::array<GpuBuffer*, 2> indices{};
    GpuBuffer* vertices = nullptr;
    GpuParameter* origin = nullptr;

    void setShown(bool shown) const;
  };
  /// A quadtree node: a square of tiles. It is drawn as one mesh if its tiles are coarse enough, or else by quarters.
  struct Block {
    std::vector<int> tiles;
    Box bounds;
    std::vector<Block> quarters;
    Drawing drawing;
    bool shown = false;  ///< Whether any part of this block was drawn in the last frame.
  };

  struct Texture {
    GroundLook look;
    GpuParameter* image = nullptr;
    GpuParameter* mapping = nullptr;
  };

  /// Gives each material its colour or one of the shader's textures.
  void setLooks(const std::vector<GroundLook>& looks);
  Block makeBlock(int x, int z, int side) const;
  void setTerrain(const Frame& frame);
  TilePoints pavedPointsOf(const Frame& frame, int tile) const;
  void remeasure(Block& block, const std::vector<bool>& changed) const;
  int detailOf(const TileMeasure& tile, const ViewVolumes& view) const;
  bool show(Block& block, const ViewVolumes& view);
  void hide(Block& block);
  /// Returns whether it created a drawing.
  bool rebuild(Block& block, std::vector<int> details);

  Effects& effects_;
  Qt3DCore::QEntity& root_;
  Qt3DRender::QEffect* plainEffect_;
  Qt3DRender::QEffect* texturedEffect_;
  double allowedPixels_;
  Qt3DRender::QTexture2D* grain_;
  std::shared_ptr<const Terrain> terrain_;
  std::vector<GroundLook> looks_;
  std::vector<GroundPaint> paints_;
  std::vector<Texture> textures_;
  std::vector<TileMeasure> tiles_;
  Block whole_;
};

}  // namespace grouser
