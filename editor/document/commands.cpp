#include "editor/document/commands.h"

#include "editor/document/arrange.h"
#include "editor/document/prefabs.h"
#include "editor/document/rig_changes.h"
#include "importers/files/files.h"
#include "importers/project/own_trailer.h"
#include "simcore/core/text.h"
#include "simcore/level/camera_settings.h"
#include "simcore/level/car_settings.h"
#include "simcore/level/scenery_settings.h"
#include "simcore/level/weapon_settings.h"
#include "simcore/sim/traffic_fill.h"

namespace grouser {
namespace {

void addAndSelect(Document& document, EditBuilder& edit, Entity entity) {
  const Id id = edit.put(std::move(entity));
  document.apply(edit.finish());
  document.select({id});
}

void setPlayer(EditBuilder& edit, Id id) {
  edit.editSettings([&](LevelSettings& settings) { settings.player = id; });
}

}  // namespace

void importModel(Document& document, const LoadedModel& loaded, const Vec3& position) {
  const std::string& path = loaded.path;
  EditBuilder edit(document.level(), "Import " + fileName(path));
  const Id asset = document.addAsset(edit, loaded);
  Entity entity = entityFor(edit, document.models().assets(), asset, position);
  entity.id = edit.newId();
  entity.position.y += document.scene().land().groundAt(position).y - document.level().terrain()->groundAt(position).y;
  // A car from the Assets panel that is dropped on a road joins the traffic, once the level has a player. Nothing on a
  // road takes the player's place.
  const RoadNetwork& network = document.scene().networkAt(position);
  const std::optional<LanePlace> place = network.locate(position, Vec3(0), laneReach, false);
  if (entity.get<TrailerSettings>()) return addAndSelect(document, edit, std::move(entity));
  const bool isOnRoad = document.scene().land().pavement->heightAt(position, 1, 1).has_value();
  const bool staysOther = isOnRoad && document.level().entity(document.level().settings().player);
  const bool isKnown = document.level().asset(asset) != nullptr;
  if (place && vehicleKind(entity) == RigKind::Wheeled &&
      (path.starts_with(builtInPrefix) || (staysOther && isKnown))) {
    placeOnLane(entity, network, *place);
    if (document.level().entity(document.level().settings().player)) {
      entity.edit<DriverSettings>();
    } else {
      setPlayer(edit, entity.id);
    }
  } else if (vehicleKind(entity) != RigKind::None) {
    if (!staysOther) setPlayer(edit, entity.id);
    addOwnTrailer(edit, document.models().assets(), entity);
  }
  addAndSelect(document, edit, std::move(entity));
}

void addFollowCamera(Document& document) {
  EditBuilder edit(document.level(), "Add camera");
  Entity camera;
  camera.name = freeName(document.level(), "Camera");
  camera.edit<FollowCameraSettings>();
  addAndSelect(document, edit, std::move(camera));
}

void deleteSelection(Document& document) {
  EditBuilder edit(document.level(), "Delete");
  std::vector<Id> doomed = document.selection();
  const std::set<Id> selected(doomed.begin(), doomed.end());
  // Deleting an asset also deletes the entities that use it.
  for (const auto& [id, entity] : document.level().entities()) {
    const AssetEntry* asset = document.level().assetOf(*entity);
    if (asset && selected.contains(asset->id)) doomed.push_back(id);
  }
  for (const Id id : selected) std::ranges::copy(partsOfPrefab(document.level(), id), std::back_inserter(doomed));
  edit.remove(doomed);
  document.apply(edit.finish());
}

void duplicateSelection(Document& document) {
  EditBuilder edit(document.level(), "Duplicate");
  const std::vector<Id> originals = topmost(document.level(), document.selection());
  const std::vector<Id> copies = edit.duplicate(originals);
  Box around;
  for (const Id id : originals) around.add(document.scene().boundsOf(id));
  FreeNames names(document.level());
  for (const Id id : copies) {
    edit.editEntity(id, [&](Entity& copy) {
      copy.name = names.take(withoutNumber(copy.name));
      // Drop the copy's links to roads that were not copied: they would stretch back to the original's place.
      if (copy.get<RoadSettings>())
        std::erase_if(copy.edit<RoadSettings>().next,
                      [&](const RoadLink& link) { return document.level().entity(link.road); });
      copy.position = rounded(copy.position + leftward * (around.size().x + 1));
    });
  }
  document.apply(edit.finish());
  if (!copies.empty()) document.select(copies);
}

void makeSelectionThePlayer(Document& document) {
  if (document.selection().size() != 1 || !document.level().entity(document.selection()[0])) return;
  EditBuilder edit(document.level(), "Choose the player");
  setPlayer(edit, document.selection()[0]);
  document.apply(edit.finish());
}

void setRig(Document& document, Id asset, const Rig& rig, const std::string& label) {
  Rig changed = rig;
  forgetChangedGuesses(document.level().asset(asset)->rig, changed);
  replaceRig(document, asset, changed, label);
}

void replaceRig(Document& document, Id asset, const Rig& rig, const std::string& label) {
  EditBuilder edit(document.level(), label);
  edit.editAsset(asset, [&](AssetEntry& entry) { entry.rig = rig; });
  followRig(edit, document, asset);
  document.apply(edit.finish());
}

Result<> changeField(Document& document, const std::vector<Id>& ids, const FieldPath& path, const Json& value) {
  const auto key = std::find_if(path.rbegin(), path.rend(), [](const std::string& part) { return part[0] > '9'; });
  std::string label = "Change " + (key == path.rend() ? "a field" : *key);
  std::ranges::replace(label, '_', ' ');
  EditBuilder edit(document.level(), label);
  for (const Id id : ids) {
    if (auto done = setField(edit, id, path, value); !done) return done;
    if (const AssetEntry* asset = document.level().asset(id)) {
      edit.editAsset(id, [&](AssetEntry& entry) { forgetChangedGuesses(asset->rig, entry.rig); });
      followRig(edit, document, id);
    }
    if (path == FieldPath{"parent"})
      edit.editEntity(id, [&](Entity& entity) {
        setParentInPlace(document.level(), entity, entity.parent, document.level().world(entity.parent));
      });
  }
  document.apply(edit.finish());
  return {};
}

Result<> changeMaterial(Document& document, Id asset, int material, const std::string& key, const Json& value) {
  const std::vector<Material>& materials = document.models().find(document.level(), asset)->source->materials;
  const auto isItsOwn = [&](const MaterialOverride& change) { return change.placeIn(materials) == material; };
  EditBuilder edit(document.level(), key.empty() ? "Reset material" : "Change material");
  std::ptrdiff_t place = 0;
  edit.editAsset(asset, [&](AssetEntry& entry) {
    if (key.empty()) return void(std::erase_if(entry.materials, isItsOwn));
    place = std::ranges::find_if(entry.materials, isItsOwn) - entry.materials.begin();
    if (place == std::ssize(entry.materials)) entry.materials.emplace_back().material = material;
    entry.materials[place].name = materials[material].name;
  });
  if (!key.empty()) {
    if (auto done = setField(edit, asset, {"materials", std::to_string(place), key}, value); !done) return done;
  }
  document.apply(edit.finish());
  return {};
}

}  // namespace grouser
