#include "simcore/level/model_library.h"

#include "simcore/level/building_settings.h"
#include "simcore/level/car_settings.h"
#include "simcore/level/character_settings.h"
#include "simcore/level/fields/json.h"
#include "simcore/level/geometry/track_link.h"
#include "simcore/level/geometry/weapon_models.h"
#include "simcore/level/scenery_settings.h"
#include "simcore/level/tank_settings.h"

namespace grouser {

namespace {

void changeMaterial(Material& material, const MaterialOverride& change, const Assets& assets) {
  if (auto image = assets.image(change.texture)) {
    material.texture = std::move(image);
    material.colour = {};
    material.mask = nullptr;
    material.cutOut.reset();
  }
  if (auto image = assets.image(change.normalMap)) {
    if (!material.normalMap) material.normalMapping.wrap = material.textureWrap;
    material.normalMap = std::move(image);
  }
  material.roughness = static_cast<float>(change.roughness.value_or(material.roughness));
  material.metallic = static_cast<float>(change.metallic.value_or(material.metallic));
  if (auto image = assets.image(change.mask)) {
    material.mask = std::move(image);
    material.cutOut = true;
    material.blends = false;
  }
  material.colour = change.colour.value_or(material.colour);
  material.tiling = {change.tilingU, change.tilingV};
  material.offset = {change.offsetU, change.offsetV};
  if (change.cutOut) {
    material.cutOut = change.cutOut;
    material.blends = false;
  }
  // Only the images' alpha may cut holes. With the material's own low alpha, glass would be cut away entirely.
  if (change.cutOut || !change.mask.empty()) material.alpha = 1;
  material.twoSided = change.twoSided.value_or(material.twoSided);
}

}  // namespace

void ModelLibrary::setAssets(Assets assets) {
  if (assets.images != assets_.images) {
    std::erase_if(measured_, [](const auto& held) { return !held.second.entry->materials.empty(); });
  }
  assets_ = std::move(assets);
}

std::shared_ptr<const RiggedModel> ModelLibrary::find(const Level& level, Id asset) const {
  const auto entry = level.assets().find(asset);
  if (entry == level.assets().end()) return nullptr;
  if (const auto baked = baked_.find(asset); baked != baked_.end()) return baked->second;
  const std::shared_ptr<const Model> model = assets_.model(entry->second->path);
  if (!model) return nullptr;
  Measured& held = measured_[asset];
  if (held.entry == entry->second && held.rigged->source == model) return held.rigged;

  // Reuse an unchanged rig's geometry: applying the rig again would make the renderer upload the meshes again.
  const bool sameRig =
      held.rigged && held.rigged->source == model && toJson(held.entry->rig) == toJson(entry->second->rig);
  const auto rigged = sameRig ? std::make_shared<RiggedModel>(*held.rigged) : applyRig(model, entry->second->rig);
  rigged->materials = rigged->model->materials;
  for (const MaterialOverride& change : entry->second->materials) {
    if (const int place = change.placeIn(model->materials); place >= 0)
      changeMaterial(rigged->materials[place], change, assets_);
  }
  held = {entry->second, rigged};
  return rigged;
}

Appearance ModelLibrary::appearance(const Level& level, const Entity& entity) const {
  Appearance look{nullptr, level.world(entity.parent) * entity.local()};
  Vec3& scale = look.world.scale;
  if (const auto* model = entity.get<ModelSettings>()) {
    look.model = find(level, model->asset);
    look.tint = look.model ? model->tint : rgb(0xff00ff);
    if (!look.model) look.model = unitShape(Shape::Box);
    // A vehicle is scaled uniformly, by the geometric mean, so that its wheels stay round.
    if (vehicleKind(entity) != RigKind::None) scale = Vec3(std::cbrt(scale.x * scale.y * scale.z));
  } else if (const auto* block = entity.get<BlockSettings>()) {
    look.model = unitShape(block->shape);
    look.tint = block->colour;
    scale *= block->size;
  } else if (entity.get<BuildingsSettings>() && !makeBuildings_) {
    if (const auto baked = baked_.find(entity.id); baked != baked_.end()) look.model = baked->second;
  } else if (const auto* buildings = entity.get<BuildingsSettings>()) {
    auto& [settings, built] = built_[entity.id];
    if (settings.get() != buildings) {
      settings =
          std::ranges::find(entity.components, &fieldType<BuildingsSettings>(), &Entity::Component::type)->settings;
      built = makeBuildings_(*buildings);
    }
    look.model = built;
  } else if (entity.get<LauncherSettings>()) {
    look.model = launcherModel();
  }
  return look;
}

std::shared_ptr<const RiggedModel> ModelLibrary::link(const Level& level, const Entity& tank) const {
  const TrackSettings& track = tank.get<TankSettings>()->track;
  if (track.linkModel) return part(level, track.linkModel, track.linkNode);
  const AssetEntry* own = level.assetOf(tank);
  const std::string node = own && track.linkNode.empty() ? own->rig.link : track.linkNode;
  return own && !node.empty() ? part(level, own->id, node) : nullptr;
}

std::shared_ptr<const RiggedModel> ModelLibrary::part(const Level& level, Id asset, const std::string& node) const {
  const std::shared_ptr<const RiggedModel> source = find(level, asset);
  if (!source) return nullptr;
  const auto [entry, isNew] = measured_[asset].parts.try_emplace(node);
  if (isNew) entry->second = linkFrom(*source, node);
  return entry->second;
}

RigKind vehicleKind(const Entity& entity) {
  if (entity.get<TankSettings>()) return RigKind::Tracked;
  if (entity.get<CarSettings>() || entity.get<TrailerSettings>()) return RigKind::Wheeled;
  return entity.get<CharacterSettings>() ? RigKind::Humanoid : RigKind::None;
}

const HitchSettings* hitchOf(const Entity& entity) {
  if (const auto* tank = entity.get<TankSettings>()) return &tank->hitch;
  if (const auto* trailer = entity.get<TrailerSettings>()) return &trailer->hitch;
  return entity.get<CarSettings>() ? &entity.get<CarSettings>()->hitch : nullptr;
}

const BodySettings* bodyOf(const Entity& entity) {
  if (const auto* tank = entity.get<TankSettings>()) return &tank->body;
  if (const auto* trailer = entity.get<TrailerSettings>()) return &trailer->body;
  return entity.get<CarSettings>() ? &entity.get<CarSettings>()->body : nullptr;
}

HitchSettings& editHitch(Entity& vehicle) {
  assert(hitchOf(vehicle));
  if (vehicle.get<TankSettings>()) return vehicle.edit<TankSettings>().hitch;
  return vehicle.get<TrailerSettings>() ? vehicle.edit<TrailerSettings>().hitch : vehicle.edit<CarSettings>().hitch;
}

void makeVehicle(Entity& entity, RigKind kind) {
  if (kind == RigKind::None) return;
  entity.remove<ColliderSettings>();
  kind == RigKind::Tracked ? void(entity.edit<TankSettings>()) : entity.remove<TankSettings>();
  if (kind != RigKind::Wheeled) entity.remove<TrailerSettings>();
  kind == RigKind::Wheeled && !entity.get<TrailerSettings>() ? void(entity.edit<CarSettings>())
                                                             : entity.remove<CarSettings>();
  kind == RigKind::Humanoid ? void(entity.edit<CharacterSettings>()) : entity.remove<CharacterSettings>();
}

}  // namespace grouser
