#include "editor/viewport/model_view.h"

#include <utility>

#include <QVector4D>

#include "importers/model/image.h"
#include "simcore/base/text.h"

namespace grouser {
namespace {

constexpr int paletteWidth = 1024;  // As in model.vert.

struct ModelVertex {
  Vec3f position;
  Vec3f normal;
  Vec3f uvSlot;
  Vec4f joints;
  Vec4f weights;
};

void appendRows(std::vector<Vec4f>& floats, const Mat4f& matrix) {
  const Mat4f rows = glm::transpose(matrix);
  floats.insert(floats.end(), {rows[0], rows[1], rows[2]});
}

}  // namespace

ModelView::ModelView(std::shared_ptr<const RiggedModel> model, Effects& effects, Qt3DCore::QEntity& root)
    : model_(std::move(model)),
      entity_(std::make_unique<Qt3DCore::QEntity>()),
      palette_(new Qt3DRender::QTexture2D(entity_.get())) {
  seen_.buffer = new GpuBuffer(entity_.get());
  shadowing_.buffer = new GpuBuffer(entity_.get());
  outlined_.buffer = new GpuBuffer(entity_.get());
  Textures textures;
  for (int material = 0; material < std::ssize(model_->materials); ++material) addMaterial(material, effects, textures);
  entity_->setParent(&root);
}

ModelView::~ModelView() = default;

void ModelView::addMaterial(int index, Effects& effects, Textures& textures) {
  const Material& material = model_->materials[index];
  std::vector<ModelVertex> vertices;
  std::vector<std::uint32_t> indices;
  bool skinned = false;
  for (const Mesh& mesh : model_->model->meshes) {
    if (mesh.material != index) continue;
    const auto own = static_cast<float>(slots_.size());
    slots_.push_back({mesh.node, Mat4f(1)});
    for (const Joint& joint : mesh.joints) slots_.push_back({joint.node, joint.toRest});
    for (const std::uint32_t corner : mesh.indices)
      indices.push_back(static_cast<std::uint32_t>(vertices.size()) + corner);
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
      const Vertex& source = mesh.vertices[i];
      ModelVertex& vertex = vertices.emplace_back(
          ModelVertex{source.position, source.normal, {source.uv, own}, Vec4f(own), {1, 0, 0, 0}});
      for (int k = 0; k < 4 && mesh.skinned(); ++k) {
        vertex.joints[k] = own + 1 + mesh.influences[i].joints[k];
        vertex.weights[k] = mesh.influences[i].weights[k];
      }
    }
    skinned = skinned || mesh.skinned();
  }
  if (indices.empty()) return;

  Qt3DCore::QNode* owner = entity_.get();
  const auto upload = [&](const Material& source) {
    const auto [entry, isNew] = textures.try_emplace({source.texture.get(), source.mask.get()});
    if (!isNew || !(source.texture || source.mask)) return entry->second;
    if (const Result<Pixels> pixels = decodeMaterial(source))
      entry->second = {makeTexture(pixels->width, pixels->height, bytesOf(pixels->bytes), owner), hasHoles(*pixels)};
    return entry->second;
  };
  const Texture texture = upload(material);
  const bool tinted = isPaint(material) || std::ranges::none_of(model_->materials, isPaint);
  std::vector parameters{new GpuParameter("palette", palette_, owner),
                         new GpuParameter("baseColour", toVector(material.colour.vector()), owner),
                         new GpuParameter("tinted", tinted ? 1.F : 0.F, owner)};
  QStringList options;
  if (skinned) options << "SKINNED";
  for (int level = 1; level <= material.decal; ++level) options << QString("DECAL_%1").arg(level);
  if (material.glows) options << "GLOWS";
  if (!material.twoSided) options << "ONE_SIDED";
  if (texture.image) {
    options << "TEXTURED";
    if (material.cutOut.value_or(texture.hasHoles)) options << "CUT_OUT";
    parameters.push_back(new GpuParameter("baseTexture", texture.image, owner));
  }
  parameters.push_back(new GpuParameter(
      "tiling", QVector4D(material.tiling.x, material.tiling.y, material.offset.x, material.offset.y), owner));
  parameters.push_back(
      new GpuParameter("finish", QVector3D(material.roughness, material.metallic, material.opacity), owner));
  for (const auto& [image, name, option] : {std::tuple(material.normalMap, "normalMap", "NORMAL_MAP"),
                                            {material.surfaceMap, "surfaceMap", "SURFACE_MAP"}}) {
    Material plain;
    plain.texture = image;
    Qt3DRender::QTexture2D* map = effects.quality == Quality::Low ? nullptr : upload(plain).image;
    if (!map) continue;
    options << option;
    parameters.push_back(new GpuParameter(name, map, owner));
  }
  GpuBuffer* vertexBuffer = makeBuffer(bytesOf(vertices), owner);
  GpuBuffer* indexBuffer = makeBuffer(bytesOf(indices), owner);
  for (const auto& [list, pass] : {std::pair(&seen_, material.opacity < 1 ? Pass::Blend : Pass::Scene),
                                   {&shadowing_, Pass::Shadow},
                                   {&outlined_, Pass::Mask}}) {
    if (list != &seen_ && (material.decal || material.opacity < 1)) continue;
    auto* geometry = new Qt3DCore::QGeometry;
    addAttributes(
        *geometry, vertexBuffer,
        {{"vertexPosition", 3}, {"vertexNormal", 3}, {"vertexUvSlot", 3}, {"vertexJoints", 4}, {"vertexWeights", 4}});
    addAttributes(*geometry, list->buffer,
                  {{"instanceRow0", 4}, {"instanceRow1", 4}, {"instanceRow2", 4}, {"instanceTintPalette", 4}}, true);
    addIndices(*geometry, indexBuffer);
    list->drawings.push_back(addDrawing(*entity_, geometry, static_cast<int>(indices.size()),
                                        effects.get("model", pass, options), parameters));
  }
}

bool ModelView::adopt(const std::shared_ptr<const RiggedModel>& model) {
  if (model->model != model_->model || model->materials != model_->materials) return false;
  model_ = model;
  return true;
}

void ModelView::appendPalette(std::vector<Vec4f>& texels, const std::vector<NodePose>& pose) const {
  static const NodePose resting;
  const Mat4f fromModel(model_->chassis.fromModel);
  for (const Slot& slot : slots_) {
    const NodePose& node = pose.empty() ? resting : pose[slot.node];
    appendRows(texels, node.motion * fromModel * slot.toRest);
    const Vec3f levels = glm::round(Vec3f(node.highlight) * 255.F);
    const bool hidden = node.hidden || model_->chassis.roles[slot.node].role == Role::Hidden;
    texels.emplace_back(node.uvShift, levels.r * 65536 + levels.g * 256 + levels.b, hidden ? -1 : node.highlight.a);
  }
}

bool ModelView::show(const Batch& batch, const ViewVolumes& view, const std::map<Id, Colour>& outlines) {
  if (std::exchange(revision_, batch.revision) != batch.revision && !slots_.empty()) {
    std::vector<Vec4f> texels;
    appendPalette(texels, {});
    for (const Instance& instance : batch.instances) {
      if (!instance.pose.empty()) appendPalette(texels, instance.pose);
    }
    fillFloatTexture(*palette_, paletteWidth, bytesOf(texels));
  }
  fill(seen_, batch, view.seen, view.origin);
  fill(shadowing_, batch, view.shadowed, view.origin);
  fill(outlined_, batch, view.seen, view.origin, &outlines);
  const bool outlined = !outlined_.buffer->data().isEmpty();
  return outlined && !std::exchange(wasOutlined_, true);
}

void ModelView::fill(InstanceList& list, const Batch& batch, const Frustum& within, const Vec3& origin,
                     const std::map<Id, Colour>* only) const {
  const Box& bounds = model_->chassis.bounds;
  std::vector<Vec4f> floats;
  std::size_t posed = 0;
  for (const Instance& instance : batch.instances) {
    const std::size_t palette = instance.pose.empty() ? 0 : ++posed * slots_.size();
    if (only && !only->contains(instance.id)) continue;
    for (std::size_t copy = 0; copy < std::max<std::size_t>(instance.copies.size(), 1); ++copy) {
      Transform world = instance.copies.empty() ? instance.look.world : instance.look.world * instance.copies[copy];
      // The margin is for what a pose moves out of the bounds, such as a gun.
      if (!within.touches(world.apply(bounds.centre()),
                          (palette ? 0.9 : 0.5) * glm::length(bounds.size() * world.scale)))
        continue;
      world.position -= origin;
      appendRows(floats, world.matrix());
      floats.emplace_back((only ? only->at(instance.id) : instance.look.tint).vector(), palette);
    }
  }
  if (const QByteArray bytes = bytesOf(floats); !floats.empty() && bytes != list.buffer->data())
    list.buffer->setData(bytes);
  for (Qt3DRender::QGeometryRenderer* drawing : list.drawings) setDrawn(*drawing, static_cast<int>(floats.size() / 4));
}

}  // namespace grouser
