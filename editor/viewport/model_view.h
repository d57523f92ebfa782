// Draws all the instances of one model, with GPU instancing, frustum culling and levels of detail.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include "editor/viewport/effects.h"
#include "editor/viewport/gpu.h"
#include "editor/viewport/model_mesh.h"
#include "editor/viewport/view_volumes.h"
#include "simcore/view/scene.h"

namespace grouser {

/// Uses one draw call for each material and level of detail. The nodes' poses reach the shader in a texture, the matrix
/// palette, so that vehicles with moving wheels and bent tracks are instanced too.
class ModelView {
 public:
  ModelView(std::shared_ptr<const RiggedModel> model, Effects& effects, Qt3DCore::QEntity& root);
  ~ModelView();

  /// Switches to `model` if it differs only in its rig, which avoids uploading the meshes again. Returns whether it
  /// did.
  bool adopt(const std::shared_ptr<const RiggedModel>& model);
  struct Changes {
    bool began = false;  ///< To draw outlines or a new level of detail, which Qt 3D needs a few frames to show.
    bool shadows = false;
  };
  /// Updates the instances to draw. `onlyOutlines` is for a model whose surfaces are drawn by a static batch.
  Changes show(const Batch& batch, const ViewVolumes& view, const std::map<Id, Colour>& outlines, bool onlyOutlines);

 private:
  /// One matrix of the palette. `toRest` takes a skin from its bind pose to the default pose, before `node`'s motion.
  struct Slot {
    int node;
    Mat4f toRest;
  };
  struct Texture {
    Qt3DRender::QTexture2D* image = nullptr;
    bool hasHoles = false;
  };
  /// Uploaded textures, keyed by colour image, mask image and wrap modes.
  using Textures = std::map<std::tuple<const Image*, const Image*, std::array<Wrap, 2>>, Texture>;

  /// The shader options and the parameters of one material.
  struct Finish {
    int material;
    QStringList options;
    std::vector<GpuParameter*> parameters;
  };
  struct InstanceList {
    void add(const Transform& world, const Colour& colour, std::size_t palette);
    /// Returns whether the list has changed.
    bool upload();

    int count = 0;
    std::vector<Vec4f> floats;
    GpuBuffer* buffer = nullptr;
    std::vector<Qt3DRender::QGeometryRenderer*> drawings;
  };
  /// A level of detail, which is made when it is first needed.
  struct Detail {
    double featureSize = 0;  ///< In metres. Smaller features may be gone.
    InstanceList seen, shadowing, outlined;
  };

  /// Closed parts are drawn without their back faces, unless the eye may be inside one.
  struct ClosedDrawing {
    Qt3DRender::QGeometryRenderer* drawing;
    Qt3DRender::QEffect* culled;
    Qt3DRender::QEffect* twoSided;
  };

  void addMaterial(int material, Textures& textures);
  std::array<ModelMesh, 2> meshesOf(const Finish& finish, const Detail& detail) const;
  void addDrawings(Detail& detail, const Finish& finish, const ModelMesh& mesh, bool isClosed,
                   Qt3DCore::QEntity& owner);
  void build(Detail& detail);
  void appendPalette(std::vector<Vec4f>& texels, const std::vector<NodePose>& pose) const;
  /// Culls an instance and adds it to the lists of its level of detail. Returns whether it is drawn in any pass.
  bool place(const Instance& instance, const Transform& world, std::size_t palette, const ViewVolumes& view,
             const Colour* outline);

  Effects& effects_;
  std::shared_ptr<const RiggedModel> model_;
  std::unique_ptr<Qt3DCore::QEntity> entity_;
  std::vector<Slot> slots_;
  Qt3DRender::QTexture2D* palette_;
  QByteArray paletteBytes_;
  bool hasPalette_ = false;
  // The batch revision and the instances whose poses are in the palette.
  std::uint64_t revision_ = 0;
  std::vector<const Instance*> posed_;
  std::vector<int> slotOfMesh_;
  std::vector<Finish> finishes_;
  std::vector<Detail> details_;  ///< From the finest.
  double allowedPixels_;
  std::vector<ClosedDrawing> closed_;
  bool holdsEye_ = false;
  bool wasOutlined_ = false;
};

}  // namespace grouser
