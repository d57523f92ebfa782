#include "editor/document/catalogue.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "editor/document/commands.h"
#include "editor/document/prefabs.h"
#include "importers/project/character_samples.h"
#include "importers/project/missile_sample.h"
#include "importers/project/mission_samples.h"
#include "simcore/core/text.h"
#include "simcore/level/landscape/rows.h"
#include "simcore/level/light_settings.h"
#include "simcore/level/roads/compiled_roads.h"
#include "simcore/level/scenery_settings.h"
#include "simcore/level/tank_settings.h"
#include "simcore/level/weapon_settings.h"

namespace grouser {

namespace {

Entity makeLight(bool isLampPost) {
  Entity entity;
  entity.name = isLampPost ? "Lamp" : "Light";
  if (!isLampPost) return entity.edit<LightSettings>().byDay = true, entity.position.y = 3, entity;
  RowSettings& row = makeRow(entity, RowStyle::Lamps);
  row.path = RowPath::Points;
  row.points = {Vec3(0)};
  return entity;
}

/// The entity for a built-in item that needs no model, such as a box or a launcher. Empty for any other key.
std::optional<Entity> plainItem(const std::string& key) {
  static const std::map<std::string, BlockSettings> blocks{{"box", {{}, Shape::Box, {2, 2, 2}}},
                                                           {"ramp", {{}, Shape::Ramp, {5, 1.5, 7}}},
                                                           {"cylinder", {{}, Shape::Cylinder, {5, 0.5, 0.5}}},
                                                           {"wall", {{}, Shape::Box, {8, 2, 0.4}, rgb(0xa89580)}}};
  if (key == "block") return makeBlock("Block", Vec3(0));
  if (key == "fence") return makeFence("Fence");
  if (key == "pole") return makePole("Pole");
  if (key == "lamp" || key == "light") return makeLight(key == "lamp");
  if (key == "gate") return makeGate("Gate");
  if (key == "target") return makeTarget("Target", Vec3(0));
  if (key != "launcher" && !blocks.contains(key)) return {};
  Entity entity;
  entity.name = std::ranges::find(builtInItems(), key, &CatalogueItem::key)->title;
  if (key == "launcher") {
    entity.edit<LauncherSettings>();
  } else {
    entity.edit<BlockSettings>() = blocks.at(key);
    entity.edit<ColliderSettings>();
  }
  return entity;
}

/// The sample tank, armed, and facing the player.
Result<> placeEnemy(Document& document, const Vec3& position) {
  return loadModel(sampleTankPath).map([&](const LoadedModel& model) {
    const Level& level = document.level();
    EditBuilder edit(level, "Add enemy");
    const Id asset = document.addAsset(edit, model);
    const double heading = headingOf(level.world(level.settings().player).position - position);
    Entity tank = entityFor(edit, document.models().assets(), asset, position, heading);
    tank.name = freeName(level, "Enemy");
    tank.edit<TankSettings>().gun.reload = enemyReload;
    tank.position.y += document.scene().land().groundAt(position).y - level.terrain()->groundAt(position).y;
    const Id id = edit.put(std::move(tank));
    enlist(edit, id, true);
    document.apply(edit.finish());
    document.select({id});
  });
}

}  // namespace

Id idInKey(const std::string& key) {
  return {static_cast<std::uint64_t>(parseNumber(key.substr(key.find(':') + 1)).value_or(0))};
}

const std::vector<CatalogueItem>& builtInItems() {
  static const std::vector<CatalogueItem> items{{"builtin:tank.fbx", "Tank", "Vehicles"},
                                                {"builtin:car.fbx", "Car", "Vehicles"},
                                                {"builtin:van.fbx", "Van", "Vehicles"},
                                                {"builtin:bus.fbx", "Bus", "Vehicles"},
                                                {"builtin:lorry.fbx", "Lorry", "Vehicles"},
                                                {"builtin:tractor_unit.fbx", "Tractor Unit", "Vehicles"},
                                                {"builtin:semi_trailer.fbx", "Semi-trailer", "Vehicles"},
                                                {"builtin:person.fbx", "Person", "Vehicles"},
                                                {"builtin:house.fbx", "House", "Scenery"},
                                                {"builtin:tree.fbx", "Tree", "Scenery"},
                                                {"builtin:wheel.fbx", "Wheel", "Scenery"},
                                                {"fence", "Fence", "Scenery"},
                                                {"pole", "Pole", "Scenery"},
                                                {"gate", "Gate", "Scenery"},
                                                {"lamp", "Lamp", "Scenery"},
                                                {"light", "Light", "Scenery"},
                                                {"box", "Box", "Blocks"},
                                                {"ramp", "Ramp", "Blocks"},
                                                {"wall", "Wall", "Blocks"},
                                                {"cylinder", "Cylinder", "Blocks"},
                                                {"block", "Block to Push", "Blocks"},
                                                {"enemy", "Enemy", "Weapons"},
                                                {"launcher", "Launcher", "Weapons"},
                                                {"target", "Target", "Weapons"}};
  return items;
}

std::vector<CatalogueItem> itemsOf(const Level& level) {
  std::vector<CatalogueItem> items;
  for (const auto& [id, asset] : level.assets()) {
    if (!asset->path.starts_with(builtInPrefix))
      items.push_back({"asset:" + std::to_string(id.value), asset->name, "Models"});
  }
  for (const auto& [id, prefab] : level.prefabs()) {
    if (!level.prefab(prefab->parent))
      items.push_back({"prefab:" + std::to_string(id.value), "◆ " + prefab->name, "Prefabs"});
  }
  return items;
}

Appearance lookOfBuiltIn(const std::string& key) {
  if (key == "lamp")
    return piecesOf(Level(), ModelLibrary(), makeLight(true), compileRoads(Level())->land, nullptr).at(0);
  if (const std::optional<Entity> entity = plainItem(key)) return ModelLibrary().appearance(Level(), *entity);
  const auto model = readModel(key == "enemy" ? sampleTankPath : key);
  return {model ? applyRig(*model) : nullptr, {}, key == "enemy" ? enemyTint : Colour()};
}

Appearance lookOfItem(const Document& document, const std::string& key) {
  // A group shows as its first part that has a look.
  const Prefab* prefab = nullptr;
  for (const Id part : partsOfPrefab(document.level(), idInKey(key))) {
    if (!prefab || !document.models().appearance(document.level(), *prefab).model)
      prefab = document.level().prefab(part);
  }
  return prefab ? document.models().appearance(document.level(), *prefab)
                : Appearance{document.models().find(document.level(), idInKey(key))};
}

Result<> placeItem(Document& document, const std::string& key, const Vec3& position) {
  const Level& level = document.level();
  if (key == "enemy") return placeEnemy(document, position);
  if (key.starts_with(builtInPrefix))
    return loadModel(key).map([&](const LoadedModel& model) { importModel(document, model, position); });
  if (const AssetEntry* asset = level.asset(idInKey(key)); asset && document.models().assets().model(asset->path)) {
    importModel(document, {asset->path, document.models().assets().model(asset->path), asset->rig}, position);
    return {};
  }
  std::optional<Entity> entity = plainItem(key);
  if (level.prefab(idInKey(key))) return placePrefab(document, idInKey(key), position), Result<>();
  if (!entity) return failure("That cannot be placed: its model is missing. See Problems.");
  EditBuilder edit(level, "Add " + lowered(entity->name));
  entity->name = freeName(level, entity->name);
  entity->position = rounded(entity->position + position);
  const Id id = edit.put(std::move(*entity));
  document.apply(edit.finish());
  document.select({id});
  return {};
}

}  // namespace grouser
