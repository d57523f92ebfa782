#include "importers/project/own_trailer.h"

#include <cassert>

#include "importers/rigging/guess_rig.h"
#include "simcore/level/car_settings.h"
#include "simcore/level/scenery_settings.h"
#include "simcore/sim/controllers/vehicles/sized_vehicle.h"
#include "simcore/sim/hitch_placement.h"

namespace grouser {
namespace {

/// The level's asset for the trailer in the file of `tower`, or else a new one, which has no id yet.
AssetEntry trailerAssetOf(const Level& level, const Model& model, const AssetEntry& tower) {
  for (const auto& [id, asset] : level.assets()) {
    if (asset->path == tower.path && asset->rig.type == VehicleType::Trailer && id != tower.id) return *asset;
  }
  return {{}, {}, tower.name + " trailer", tower.path, guessTrailerRig(model, tower.rig), {}, false};
}

}  // namespace

void addOwnTrailer(EditBuilder& edit, const Assets& assets, const Entity& tower) {
  assert(tower.id && !tower.parent);
  const AssetEntry towerAsset = *valueAs<AssetEntry>(edit.value(tower.get<ModelSettings>()->asset));
  const std::shared_ptr<const Model> model = assets.model(towerAsset.path);
  if (!model || towerAsset.rig.trailer.empty()) return;
  const auto towing = sizeVehicle(tower, {applyRig(model, towerAsset.rig)});
  const AssetEntry asset = trailerAssetOf(edit.level(), *model, towerAsset);
  Entity trailer = entityFor(edit, assets, asset.id ? asset.id : edit.put(asset), tower.position);
  const auto towed = trailer.get<TrailerSettings>() ? sizeVehicle(trailer, {applyRig(model, asset.rig)}) : std::nullopt;
  // A trailer that cannot be rigged is still placed, so that the user can see it and bind it.
  if (towing && towed) {
    const Transform ahead = tower.local();
    trailer.place(poseOnHitch(towing->spec, ahead, towed->spec, ahead));
    trailer.position = rounded(trailer.position);
    trailer.edit<TrailerSettings>().hitch.towedBy = tower.id;
  }
  edit.put(std::move(trailer));
}

}  // namespace grouser
