#pragma once

#include <array>
#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include "editor/viewport/effects.h"
#include "editor/viewport/gpu.h"
#include "editor/viewport/view_volumes.h"
#include "simcore/view/scene.h"

namespace grouser {

/// All the instances of one model, drawn with one call for each material and level of detail. The poses of their nodes
/// reach the shader in a texture, the palette, so that moving wheels and bent tracks are instanced too.
class ModelView {
 public:
  ModelView(std::shared_ptr<const RiggedModel> model, Effects& effects, Qt3DCore::QEntity& root);
  ~ModelView();

  /// Takes on a model that differs from its own only in the rig, which saves uploading the meshes again.
  bool adopt(const std::shared_ptr<const RiggedModel>& model);
  /// Returns whether it began to draw outlines or another level of detail, which takes a few frames to show.
  /// `onlyOutlines` is for a model that is drawn as part of another.
  bool show(const Batch& batch, const ViewVolumes& view, const std::map<Id, Colour>& outlines, bool onlyOutlines);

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
  /// By a material's texture, its mask and how they wrap.
  using Textures = std::map<std::tuple<const Image*, const Image*, std::array<Wrap, 2>>, Texture>;

  /// How one material is drawn.
  struct Finish {
    int material;
    QStringList options;
    std::vector<GpuParameter*> parameters;
  };
  struct InstanceList {
    void add(const Transform& world, const Colour& colour, std::size_t palette);
    void upload();

    std::vector<Vec4f> floats;
    GpuBuffer* buffer = nullptr;
    std::vector<Qt3DRender::QGeometryRenderer*> drawings;
  };
  /// A level of detail, which is made when it is first needed.
  struct Detail {
    double featureSize = 0;  ///< In metres. Smaller features may be gone.
    InstanceList seen, shadowing, outlined;
  };

  void addMaterial(int material, Textures& textures);
  void build(Detail& detail);
  void appendPalette(std::vector<Vec4f>& texels, const std::vector<NodePose>& pose) const;
  /// Returns whether any of it shows.
  bool place(const Instance& instance, const Transform& world, std::size_t palette, const ViewVolumes& view,
             const Colour* outline);

  Effects& effects_;
  std::shared_ptr<const RiggedModel> model_;
  std::unique_ptr<Qt3DCore::QEntity> entity_;
  std::vector<Slot> slots_;
  Qt3DRender::QTexture2D* palette_;
  bool hasPalette_ = false;
  // Whose poses are in it.
  std::uint64_t revision_ = 0;
  std::vector<const Instance*> posed_;
  std::vector<int> slotOfMesh_;
  std::vector<Finish> finishes_;
  std::vector<Detail> details_;  ///< From the finest.
  bool wasOutlined_ = false;
};

}  // namespace grouser
