#pragma once

#include <array>
#include <map>
#include <memory>
#include <vector>

#include "editor/viewport/effects.h"
#include "editor/viewport/gpu.h"
#include "editor/viewport/view_volumes.h"
#include "simcore/frame/scene.h"

namespace grouser {

/// All the instances of one model, drawn with one call for each material. The poses of their nodes reach the shader
/// in a texture, the palette, so that moving wheels and bent tracks are instanced too.
class ModelView {
 public:
  ModelView(std::shared_ptr<const RiggedModel> model, Effects& effects, Qt3DCore::QEntity& root);
  ~ModelView();

  /// Takes on a model that differs from its own only in the rig, which saves uploading the meshes again.
  bool adopt(const std::shared_ptr<const RiggedModel>& model);
  /// Returns whether it began to draw outlines, which takes a few frames to show.
  bool show(const Batch& batch, const ViewVolumes& view, const std::map<Id, Colour>& outlines);

 private:
  /// A matrix of the palette: a node's motion, after the way from a skin's bind pose to the default pose.
  struct Slot {
    int node;
    Mat4f toRest;
  };
  struct Texture {
    Qt3DRender::QTexture2D* image = nullptr;
    bool hasHoles = false;
  };
  /// By a material's texture and its mask.
  using Textures = std::map<std::pair<const Image*, const Image*>, Texture>;

  struct InstanceList {
    GpuBuffer* buffer = nullptr;
    std::vector<Qt3DRender::QGeometryRenderer*> drawings;
  };

  void addMaterial(int material, Effects& effects, Textures& textures);
  void appendPalette(std::vector<Vec4f>& texels, const std::vector<NodePose>& pose) const;
  void fill(InstanceList& list, const Batch& batch, const Frustum& within, const Vec3& origin,
            const std::map<Id, Colour>* only = nullptr) const;

  std::shared_ptr<const RiggedModel> model_;
  std::unique_ptr<Qt3DCore::QEntity> entity_;
  std::vector<Slot> slots_;
  Qt3DRender::QTexture2D* palette_;
  std::uint64_t revision_ = 0;
  InstanceList seen_;
  InstanceList shadowing_;
  InstanceList outlined_;
  bool wasOutlined_ = false;
};

}  // namespace grouser
