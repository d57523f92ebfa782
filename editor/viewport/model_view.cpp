#include "editor/viewport/model_view.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include <QVector4D>

#include "editor/viewport/closed_parts.h"
#include "importers/model/image.h"
#include "simcore/core/text.h"

namespace grouser {
namespace {

constexpr int paletteWidth = 1024;  // Must match model.vert.
/// Texels of a translucent material with at least this alpha are drawn as opaque, so that they hide what is behind them
/// in any draw order. Many files mark a whole body as translucent for the sake of its windows.
constexpr float solidAlpha = 0.95F;

/// Adds the uniforms that give model.frag the UV transform and the UV set of the texture named `map`.
void addMapping(std::vector<GpuParameter*>& parameters, const QString& map, const TextureMapping& mapping,
                Qt3DCore::QNode* owner) {
  const UvTransform linear{Vec2f(0), mapping.transform.rotation, mapping.transform.scale};
  const Vec2f u = linear.apply({1, 0});
  const Vec2f v = linear.apply({0, 1});
  parameters.push_back(new GpuParameter(map + "Axes", QVector4D(u.x, u.y, v.x, v.y), owner));
  parameters.push_back(new GpuParameter(map + "OffsetSet", toVector({mapping.transform.offset, mapping.uvSet}), owner));
}

void appendRows(std::vector<Vec4f>& floats, const Mat4f& matrix) {
  const Mat4f rows = glm::transpose(matrix);
  floats.insert(floats.end(), {rows[0], rows[1], rows[2]});
}

}  // namespace

ModelView::ModelView(std::shared_ptr<const RiggedModel> model, Effects& effects, Qt3DCore::QEntity& root)
    : effects_(effects),
      model_(std::move(model)),
      entity_(std::make_unique<Qt3DCore::QEntity>()),
      palette_(new Qt3DRender::QTexture2D(entity_.get())),
      details_(1),
      allowedPixels_(effects.allowedPixels()) {
  constexpr std::size_t fewTriangles = 200;
  std::size_t triangles = 0;
  for (const Mesh& mesh : model_->model->meshes) {
    slotOfMesh_.push_back(static_cast<int>(slots_.size()));
    slots_.push_back({mesh.node, Mat4f(1)});
    for (const Joint& joint : mesh.joints) slots_.push_back({joint.node, joint.toRest});
    triangles += mesh.indices.size() / 3;
  }
  if (triangles > fewTriangles && std::ranges::none_of(model_->materials, &Material::keepsDetail)) {
    const double size = glm::length(model_->chassis.bounds.size());
    // Decals, such as roads, lie just above the terrain, and would sink into it with a larger error. Their features are
    // as large in any size of batch: lines go first, and then shoulders.
    const bool isDecal = std::ranges::any_of(model_->materials, &Material::decal);
    if (isDecal) allowedPixels_ *= 0.4;
    for (const double metres : isDecal ? std::vector{0.5, 2.5} : std::vector{size / 300, size / 100, size / 25})
      details_.push_back({metres});
  }
  Textures textures;
  for (int material = 0; material < std::ssize(model_->materials); ++material) addMaterial(material, textures);
  entity_->setParent(&root);
}

ModelView::~ModelView() = default;

void ModelView::addMaterial(int index, Textures& textures) {
  const Material& material = model_->materials[index];
  const auto uses = [&](const Mesh& mesh) { return mesh.material == index && !mesh.indices.empty(); };
  if (std::ranges::none_of(model_->model->meshes, uses)) return;
  const auto anyMesh = [&](bool (Mesh::*has)() const) {
    return std::ranges::any_of(model_->model->meshes, [&](const Mesh& mesh) { return uses(mesh) && (mesh.*has)(); });
  };

  Qt3DCore::QNode* owner = entity_.get();
  const auto upload = [&](const Material& source) {
    const auto [entry, isNew] = textures.try_emplace({source.texture.get(), source.mask.get(), source.textureWrap});
    if (!isNew || !(source.texture || source.mask)) return entry->second;
    if (const Result<Pixels> pixels = decodeMaterial(source))
      entry->second = {makeTexture(pixels->width, pixels->height, bytesOf(pixels->bytes), owner, source.textureWrap),
                       hasHoles(*pixels)};
    return entry->second;
  };
  const Texture texture = upload(material);
  const bool tinted = isPaint(material) || std::ranges::none_of(model_->materials, isPaint);
  std::vector parameters{new GpuParameter("palette", palette_, owner),
                         new GpuParameter("baseColour", toVector(material.colour.vector()), owner),
                         new GpuParameter("tinted", tinted ? 1.F : 0.F, owner)};
  QStringList options;
  if (anyMesh(&Mesh::skinned)) options << "SKINNED";
  if (anyMesh(&Mesh::hasVertexColours)) options << "VERTEX_COLOURS";
  for (int level = 1; level <= material.decal; ++level) options << QString("DECAL_%1").arg(level);
  if (material.glows) options << "GLOWS";
  if (material.isWater) options << "WATER";
  if (material.isGrainy) options << "GRAINY";
  if (material.emitsAtNight) options << "AT_NIGHT";
  if (material.blends || material.cutOut.value_or(texture.hasHoles)) {
    options << (material.blends ? "SEE_THROUGH" : "CUT_OUT");
    parameters.push_back(new GpuParameter("alphaFactor", material.alpha, owner));
    parameters.push_back(new GpuParameter("alphaCutoff", material.blends ? solidAlpha : material.alphaCutoff, owner));
  }
  if (material.emission != Vec3f(0)) {
    options << "EMITS";
    parameters.push_back(new GpuParameter("emission", toVector(material.emission), owner));
  }
  if (texture.image) {
    options << "TEXTURED";
    parameters.push_back(new GpuParameter("baseTexture", texture.image, owner));
  }
  parameters.push_back(new GpuParameter(
      "tiling", QVector4D(material.tiling.x, material.tiling.y, material.offset.x, material.offset.y), owner));
  parameters.push_back(
      new GpuParameter("finish", QVector3D(material.roughness, material.metallic, material.opacity), owner));
  const auto addMap = [&](const std::shared_ptr<const Image>& image, const TextureMapping& mapping, const char* name,
                          const char* option) {
    Qt3DRender::QTexture2D* map = upload({.texture = image, .textureWrap = mapping.wrap}).image;
    if (!map) return;
    options << option;
    parameters.push_back(new GpuParameter(name, map, owner));
    addMapping(parameters, name, mapping, owner);
  };
  addMap(material.emissionMap, material.emissionMapping, "emissionMap", "EMISSION_MAP");
  if (effects_.quality != Quality::Low) {
    addMap(material.normalMap, material.normalMapping, "normalMap", "NORMAL_MAP");
    addMap(material.surfaceMap, material.surfaceMapping, "surfaceMap", "SURFACE_MAP");
  }
  finishes_.push_back({index, options, parameters});
}

/// The meshes of one material: first what must be drawn from both sides, and then what is closed.
std::array<ModelMesh, 2> ModelView::meshesOf(const Finish& finish, const Detail& detail) const {
  // Fewer closed triangles than this are not worth a draw call of their own, and more in all would take long to sort
  // out.
  constexpr std::size_t fewest = 50;
  constexpr std::size_t most = 100'000;
  const Material& material = model_->materials[finish.material];
  const bool sortsOut = material.twoSided && material.opacity == 1 && !material.decal && !material.blends &&
                        !finish.options.contains("CUT_OUT") && !model_->oneOff &&
                        model_->model->triangleCount() <= most;
  const double featureSize = detail.featureSize / glm::length(Vec3(model_->chassis.fromModel[0]));
  std::array<ModelMesh, 2> meshes;
  for (std::size_t i = 0; i < slotOfMesh_.size(); ++i) {
    const Mesh& mesh = model_->model->meshes[i];
    if (mesh.material != finish.material) continue;
    std::array split = sortsOut ? splitByClosure(mesh) : std::array<std::vector<std::uint32_t>, 2>();
    if (split[1].size() < 3 * fewest && (!sortsOut || !split[0].empty())) {
      meshes[0].add(mesh, slotOfMesh_[i], featureSize);
      continue;
    }
    Mesh part = mesh;
    for (const int isClosed : {0, 1}) {
      part.indices = std::move(split[isClosed]);
      if (!part.indices.empty()) meshes[isClosed].add(part, slotOfMesh_[i], featureSize);
    }
  }
  return meshes;
}

void ModelView::addDrawings(Detail& detail, const Finish& finish, const ModelMesh& mesh, bool isClosed,
                            Qt3DCore::QEntity& owner) {
  const Material& material = model_->materials[finish.material];
  GpuBuffer* vertexBuffer = makeBuffer(bytesOf(mesh.vertices), &owner);
  GpuBuffer* indexBuffer = makeBuffer(bytesOf(mesh.indices), &owner);
  for (const auto& [list, pass] : {std::pair(&detail.seen, material.opacity < 1 ? Pass::Blend : Pass::Scene),
                                   {material.blends ? &detail.seen : nullptr, Pass::Blend},
                                   {&detail.shadowing, Pass::Shadow},
                                   {&detail.outlined, Pass::Mask}}) {
    if (!list || (list != &detail.seen && (material.decal || material.opacity < 1))) continue;
    if (material.isWater && (pass == Pass::Scene || pass == Pass::Shadow)) continue;
    auto* geometry = new Qt3DCore::QGeometry;
    addAttributes(*geometry, vertexBuffer,
                  {{"vertexPosition", 3},
                   {"vertexNormal", 3},
                   {"vertexUvSlot", 3},
                   {"vertexJoints", 4},
                   {"vertexWeights", 4},
                   {"vertexSecondUvColour", 4}});
    addAttributes(*geometry, list->buffer,
                  {{"instanceRow0", 4}, {"instanceRow1", 4}, {"instanceRow2", 4}, {"instanceTintPalette", 4}}, true);
    addIndices(*geometry, indexBuffer);
    // A one-sided leaf casts a shadow from either side.
    const bool isCulled = pass == Pass::Shadow ? isClosed : list == &detail.seen && (isClosed || !material.twoSided);
    Qt3DRender::QEffect* effect =
        effects_.get("model", pass, isCulled ? finish.options + QStringList("CULLED") : finish.options);
    list->drawings.push_back(
        addDrawing(owner, geometry, static_cast<int>(mesh.indices.size()), effect, finish.parameters));
    if (isClosed && pass == Pass::Scene)
      closed_.push_back({list->drawings.back(), effect, effects_.get("model", pass, finish.options)});
  }
}

void ModelView::build(Detail& detail) {
  auto* owner = new Qt3DCore::QEntity;
  for (InstanceList* list : {&detail.seen, &detail.shadowing, &detail.outlined}) list->buffer = new GpuBuffer(owner);
  for (const Finish& finish : finishes_) {
    const std::array<ModelMesh, 2> meshes = meshesOf(finish, detail);
    for (const bool isClosed : {false, true}) {
      if (!meshes[isClosed].indices.empty()) addDrawings(detail, finish, meshes[isClosed], isClosed, *owner);
    }
  }
  owner->setParent(entity_.get());
}

bool ModelView::adopt(const std::shared_ptr<const RiggedModel>& model) {
  if (model->model != model_->model || model->materials != model_->materials) return false;
  model_ = model;
  hasPalette_ = false;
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

ModelView::Changes ModelView::show(const Batch& batch, const ViewVolumes& view, const std::map<Id, Colour>& outlines,
                                   bool onlyOutlines) {
  thread_local std::vector<const Instance*> posed;
  posed.clear();
  const bool heldEye = std::exchange(holdsEye_, false);
  Changes changes;
  for (const auto& chunk : batch.chunks) {
    if (!view.mayShow(chunk->bounds)) continue;
    for (const Instance& instance : chunk->instances) {
      const std::size_t palette = instance.pose.empty() ? 0 : (posed.size() + 1) * slots_.size();
      const auto outline = outlines.find(instance.row ? instance.row : instance.id);
      const Colour* colour = outline == outlines.end() ? nullptr : &outline->second;
      bool shown = instance.copies.empty() && place(instance, instance.look.world, palette, view, colour);
      for (const Transform& copy : instance.copies)
        shown |= place(instance, instance.look.world * copy, palette, view, colour);
      if (shown && palette > 0) posed.push_back(&instance);
    }
  }
  if ((!hasPalette_ || (!posed.empty() && (revision_ != batch.revision || posed != posed_))) && !slots_.empty()) {
    std::vector<Vec4f> texels;
    appendPalette(texels, {});
    for (const Instance* instance : posed) appendPalette(texels, instance->pose);
    if (const QByteArray bytes = bytesOf(texels); bytes != paletteBytes_) {
      fillFloatTexture(*palette_, paletteWidth, paletteBytes_ = bytes);
      changes.shadows = true;
    }
    hasPalette_ = true;
    revision_ = batch.revision;
    posed_ = posed;
  }
  for (Detail& detail : details_) {
    if (!detail.outlined.floats.empty()) changes.began |= !std::exchange(wasOutlined_, true);
    if (!detail.seen.buffer && !(detail.seen.floats.empty() && detail.shadowing.floats.empty())) {
      build(detail);
      changes.began = true;
    }
    if (onlyOutlines) {
      detail.seen.floats.clear();
      detail.shadowing.floats.clear();
    }
    changes.shadows |= detail.shadowing.upload();
    for (InstanceList* list : {&detail.seen, &detail.outlined}) list->upload();
  }
  for (const ClosedDrawing& closed : closed_) {
    if (holdsEye_ != heldEye || changes.began) setEffect(*closed.drawing, holdsEye_ ? closed.twoSided : closed.culled);
  }
  return changes;
}

bool ModelView::place(const Instance& instance, const Transform& world, std::size_t palette, const ViewVolumes& view,
                      const Colour* outline) {
  const Vec3 middle = world.apply(model_->chassis.bounds.centre());
  const double radius = radiusOf(instance, world);
  const bool seen = view.seen.touches(middle, radius);
  const bool shadows = view.shadowed.touches(middle, radius);
  const double pixel = (glm::distance(middle, view.camera.eye) - radius) * view.pixelSize;
  if ((!seen && !shadows) || (2 * radius < pixel && !outline)) return false;
  const double allowed = allowedPixels_ * pixel / std::max(world.scale.x, std::max(world.scale.y, world.scale.z));
  auto detail = details_.rbegin();
  while (detail->featureSize > 0 && detail->featureSize > allowed) ++detail;
  // The near plane cuts open what the eye is close to.
  holdsEye_ = holdsEye_ || glm::distance(middle, view.camera.eye) < radius + view.nearReach;
  const Transform near{world.position - view.origin, world.rotation, world.scale};
  if (seen) detail->seen.add(near, instance.look.tint, palette);
  if (shadows) detail->shadowing.add(near, instance.look.tint, palette);
  if (seen && outline) detail->outlined.add(near, *outline, palette);
  return true;
}

void ModelView::InstanceList::add(const Transform& world, const Colour& colour, std::size_t palette) {
  appendRows(floats, world.matrix());
  floats.emplace_back(colour.vector(), palette);
}

bool ModelView::InstanceList::upload() {
  const QByteArray bytes = bytesOf(floats);
  const bool isNew = !floats.empty() && bytes != buffer->data();
  if (isNew) buffer->setData(bytes);
  const int before = std::exchange(count, static_cast<int>(floats.size() / 4));
  for (Qt3DRender::QGeometryRenderer* drawing : drawings) setDrawn(*drawing, count);
  floats.clear();
  return isNew || count != before;
}

}  // namespace grouser
