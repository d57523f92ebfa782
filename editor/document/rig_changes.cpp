#include "editor/document/rig_changes.h"

#include "simcore/core/text.h"
#include "simcore/level/car_settings.h"
#include "simcore/level/field_path.h"
#include "simcore/level/scenery_settings.h"

namespace grouser {
namespace {

std::vector<Id> entitiesOf(const Level& level, Id asset) {
  std::vector<Id> users;
  for (const auto& [id, entity] : level.entities()) {
    if (level.assetOf(*entity) == level.asset(asset)) users.push_back(id);
  }
  return users;
}

/// Updates an asset's entities after its rig's kind has changed. An entity that has just become a vehicle also becomes
/// the player if it is selected or the level has none, since the user will want to drive it.
void followRigKind(EditBuilder& edit, const Document& document, Id asset) {
  const RigKind before = document.level().asset(asset)->rig.kind;
  const RigKind now = valueAs<AssetEntry>(edit.value(asset))->rig.kind;
  if (now == before || now == RigKind::None) return;
  for (const Id id : entitiesOf(document.level(), asset)) {
    // A vehicle's origin is on the ground between its wheels, not at the file's origin, so the entity is moved there.
    const Vec3 middle = document.scene().boundsOf(id).centre();
    edit.editEntity(id, [&](Entity& changed) {
      makeVehicle(changed, now);
      if (before != RigKind::None) return;
      changed.position =
          rounded(document.level().world(changed.parent).unapply(document.level().terrain()->groundAt(middle)));
    });
    if (before == RigKind::None && (document.selection() == std::vector{id} || !document.level().settings().player))
      edit.editSettings([&](LevelSettings& settings) { settings.player = id; });
  }
}

/// Scenery is drawn about its file's origin, so a vehicle that becomes scenery is moved to stay where it stood.
void standAsScenery(EditBuilder& edit, const Document& document, const AssetEntry& asset) {
  const auto model = document.models().assets().model(asset.path);
  const Box bounds = model ? applyRig(model, asset.rig)->chassis.bounds : Box();
  if (bounds.empty()) return;
  for (const Id id : entitiesOf(document.level(), asset.id)) {
    edit.editEntity(id, [&](Entity& entity) {
      entity.position = rounded(entity.local().apply(-Vec3(bounds.centre().x, bounds.low.y, bounds.centre().z)));
    });
  }
}

/// A lorry and the trailer from the same file keep one scale, and so their distance too.
void scaleOwnTrailer(EditBuilder& edit, const Level& level, const AssetEntry& before, double scale) {
  for (const auto& [id, other] : level.assets()) {
    if (id == before.id || other->path != before.path || other->rig.scale != before.rig.scale) continue;
    edit.editAsset(id, [&](AssetEntry& entry) { entry.rig.scale = scale; });
    for (const Id user : entitiesOf(level, before.rig.type == VehicleType::Trailer ? before.id : id)) {
      const auto* trailer = level.entity(user)->get<TrailerSettings>();
      const Entity* tower = trailer ? level.entity(trailer->hitch.towedBy) : nullptr;
      if (!tower || tower->parent != level.entity(user)->parent) continue;
      edit.editEntity(user, [&](Entity& entity) {
        entity.position = rounded(glm::mix(tower->position, entity.position, scale / before.rig.scale));
      });
    }
  }
}

}  // namespace

void forgetChangedGuesses(const Rig& before, Rig& rig) {
  const Json old = toJson(before);
  const Json now = toJson(rig);
  std::erase_if(rig.guesses, [&](const RigGuess& guess) {
    const Json* was = findField(old, split(guess.what, '.'));
    const Json* is = findField(now, split(guess.what, '.'));
    return !was || !is || *was != *is;
  });
}

void followRig(EditBuilder& edit, const Document& document, Id asset) {
  const AssetEntry& before = *document.level().asset(asset);
  const AssetEntry now = *valueAs<AssetEntry>(edit.value(asset));
  followRigKind(edit, document, asset);
  if (now.rig.kind == RigKind::None && isVehicle(before.rig.kind)) standAsScenery(edit, document, now);
  if (now.rig.scale != before.rig.scale) scaleOwnTrailer(edit, document.level(), before, now.rig.scale);
  const bool isTrailer = now.rig.type == VehicleType::Trailer;
  if (now.rig.kind != RigKind::Wheeled || isTrailer == (before.rig.type == VehicleType::Trailer)) return;
  for (const Id id : entitiesOf(document.level(), asset)) {
    edit.editEntity(id, [&](Entity& entity) {
      isTrailer ? void(entity.edit<TrailerSettings>()) : entity.remove<TrailerSettings>();
      makeVehicle(entity, now.rig.kind);
    });
  }
}

}  // namespace grouser
