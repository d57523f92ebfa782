#pragma once

#include <memory>
#include <vector>

#include "editor/viewport/effects.h"
#include "editor/viewport/gpu.h"
#include "editor/viewport/terrain_mesh.h"
#include "editor/viewport/view_volumes.h"
#include "simcore/frame/frame.h"

namespace grouser {

/// Draws the tiles that are in view, each with no more detail than shows.
class TerrainView {
 public:
  TerrainView(Effects& effects, Qt3DCore::QEntity& root);

  /// Returns whether it added a drawing.
  bool show(const Frame& frame, const ViewVolumes& view);
  /// Noise that repeats.
  Qt3DRender::QTexture2D* grain() const { return grain_; }

 private:
  struct Tile {
    TileMeasure measure;
    int detail = -1;
    bool paved = false;
    std::unique_ptr<Qt3DCore::QEntity> entity;
    Qt3DRender::QGeometryRenderer* drawing = nullptr;
    GpuBuffer* vertices = nullptr;
    GpuBuffer* indices = nullptr;
    GpuParameter* origin = nullptr;
  };

  void setTerrain(const Frame& frame);
  void rebuild(Tile& tile, int detail);

  Qt3DCore::QEntity& root_;
  Qt3DRender::QEffect* effect_;
  Qt3DRender::QTexture2D* grain_;
  std::shared_ptr<const Terrain> terrain_;
  std::vector<Colour> colours_;
  std::vector<Tile> tiles_;
};

}  // namespace grouser
