#include "simcore/level/model_library.h"

#include "simcore/geometry/track_link.h"
#include "simcore/geometry/weapon_models.h"
#include "simcore/level/character_settings.h"
#include "simcore/level/scenery_settings.h"
#include "simcore/level/tank_settings.h"

namespace grouser {

std::shared_ptr<const RiggedModel> ModelLibrary::find(const Level& level, Id asset) const {
  const auto entry = level.assets().find(asset);
  if (entry == level.assets().end()) return nullptr;
  const std::shared_ptr<const Model> model = assets_.model(entry->second->path);
  if (!model) return nullptr;
  Measured& held = measured_[asset];
  if (held.entry == entry->second && held.rigged->model == model) return held.rigged;

  const std::shared_ptr<RiggedModel> rigged = applyRig(model, entry->second->rig);
  for (const MaterialOverride& change : entry->second->materials) {
    if (change.material >= std::ssize(rigged->materials)) continue;
    Material& material = rigged->materials[change.material];
    if (auto image = assets_.image(change.texture)) material = {material.name, Colour(), std::move(image)};
    material.colour = change.colour.value_or(material.colour);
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
    // Wheels must stay round.
    if (vehicleKind(entity) != RigKind::None) scale = Vec3(std::cbrt(scale.x * scale.y * scale.z));
  } else if (const auto* block = entity.get<BlockSettings>()) {
    look.model = unitShape(block->shape);
    look.tint = block->colour;
    scale *= block->size;
  } else if (entity.get<LauncherSettings>()) {
    look.model = launcherModel();
  }
  return look;
}

std::shared_ptr<const RiggedModel> ModelLibrary::link(const Level& level, const Entity& tank) const {
  const TrackSettings& track = tank.get<TankSettings>()->track;
  const AssetEntry* asset =
      track.linkModel || track.linkNode.empty() ? level.asset(track.linkModel) : level.assetOf(tank);
  return asset ? part(level, asset->id, track.linkNode) : nullptr;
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
  if (entity.get<CarSettings>()) return RigKind::Wheeled;
  return entity.get<CharacterSettings>() ? RigKind::Humanoid : RigKind::None;
}

void makeVehicle(Entity& entity, RigKind kind) {
  if (kind == RigKind::None) return;
  entity.remove<ColliderSettings>();
  kind == RigKind::Tracked ? void(entity.edit<TankSettings>()) : entity.remove<TankSettings>();
  kind == RigKind::Wheeled ? void(entity.edit<CarSettings>()) : entity.remove<CarSettings>();
  kind == RigKind::Humanoid ? void(entity.edit<CharacterSettings>()) : entity.remove<CharacterSettings>();
}

}  // namespace grouser
