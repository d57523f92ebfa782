#include "importers/project/project.h"

#include <QFileInfo>
#include <future>

#include "importers/files/files.h"
#include "importers/files/sound_file.h"
#include "importers/model/image.h"
#include "importers/model/model_file.h"
#include "importers/project/own_trailer.h"
#include "importers/project/rig_file.h"
#include "importers/rigging/guess_rig.h"
#include "simcore/core/hash.h"
#include "simcore/level/asset_paths.h"
#include "simcore/level/car_settings.h"
#include "simcore/level/field_path.h"
#include "simcore/level/geometry/pieces.h"
#include "simcore/level/level_limits.h"
#include "simcore/level/scenery_settings.h"

namespace grouser {

bool loadAssets(const Level& level, Assets& assets, ReadWatch* watch) {
  constexpr std::size_t readersAtOnce = 4;
  const std::size_t before = assets.size();
  std::map<std::string, std::future<Result<std::shared_ptr<const Model>>>> reading;
  const auto collect = [&] {
    for (auto& [path, model] : reading) assets.models.emplace(path, model.get());
    reading.clear();
  };
  for (const auto& [id, asset] : level.assets()) {
    if (!asset->path.empty() && !assets.models.contains(asset->path) && !reading.contains(asset->path)) {
      reading.emplace(asset->path, std::async(std::launch::async, readModel, asset->path, watch));
    }
    if (reading.size() == readersAtOnce) collect();
    for (const MaterialOverride& change : asset->materials) {
      for (const std::string& path : change.files()) {
        if (!path.empty() && !assets.images.contains(path)) assets.images.emplace(path, readImage(path));
      }
    }
  }
  collect();
  for (const std::string& path : groundTexturesOf(level)) {
    if (!assets.images.contains(path)) assets.images.emplace(path, readImage(path));
  }
  for (const std::string& path : soundPathsOf(level)) {
    if (!assets.sounds.contains(path)) assets.sounds.emplace(path, readSound(path));
  }
  return assets.size() > before;
}

Result<LoadedModel> loadModel(const std::string& path, ReadWatch* watch) {
  const auto model = readModel(path, watch);
  if (!model) return failure(model.error());
  if (path.starts_with(builtInPrefix)) return LoadedModel{path, *model, guessRig(**model, {fileStem(path)})};
  const std::string saved = rigFileFor(path);
  const Result<Rig> rig = QFileInfo::exists(toQt(saved)) ? readRigFile(saved) : guessRig(**model, {fileStem(path)});
  if (!rig) return failure(rig.error() + " Move it away to have the rig guessed.");
  return LoadedModel{absolutePath(path), *model, *rig};
}

Id addAsset(EditBuilder& edit, Assets& assets, const LoadedModel& loaded) {
  assets.models.insert_or_assign(loaded.path, loaded.model);
  // A lorry and its trailer are two assets with one file.
  const auto isTowed = [](const Rig& rig) { return rig.type == VehicleType::Trailer; };
  Id known;
  for (const auto& [id, asset] : edit.level().assets()) {
    if (asset->path == loaded.path && (!known || isTowed(asset->rig) == isTowed(loaded.rig))) known = id;
  }
  if (known) return known;
  const bool builtIn = loaded.path.starts_with(builtInPrefix);
  std::string name = fileStem(builtIn ? loaded.path.substr(builtInPrefix.size()) : loaded.path);
  if (builtIn) std::ranges::replace(name, '_', ' ');
  if (builtIn) name[0] = static_cast<char>(name[0] - 'a' + 'A');
  AssetEntry entry{{}, {}, name, loaded.path, loaded.rig};
  // A file may hold anything on wheels, from a racing car to a gun carriage, so it joins the traffic only when asked.
  if (!builtIn) entry.inTraffic = false;
  return edit.put(std::move(entry));
}

Result<Id> addAsset(EditBuilder& edit, Assets& assets, const std::string& path) {
  const std::shared_ptr<const Model> known = path.starts_with(builtInPrefix) ? assets.model(path) : nullptr;
  const Result<LoadedModel> loaded =
      known ? LoadedModel{path, known, guessRig(*known, {fileStem(path)})} : loadModel(path);
  return loaded.map([&](const LoadedModel& model) { return addAsset(edit, assets, model); });
}

namespace {

/// A model whose rig has no type is a trailer if all its axles are behind its middle, since it would fall on its nose.
bool isTrailer(const Model& model, const Rig& rig) {
  if (rig.kind != RigKind::Wheeled || rig.type != VehicleType::Auto)
    return rig.kind == RigKind::Wheeled && rig.type == VehicleType::Trailer;
  const Chassis chassis = measureChassis(rig.pieces.empty() ? model : splitPieces(model, rig), rig);
  return chassis.drivable() && std::ranges::all_of(chassis.wheels, [&](const Wheel& wheel) {
           return !wheel.road || wheel.hub.z < chassis.bounds.centre().z;
         });
}

}  // namespace

Entity entityFor(const EditBuilder& edit, const Assets& assets, Id asset, const Vec3& position, double heading) {
  const Value held = edit.value(asset);
  const AssetEntry& entry = *valueAs<AssetEntry>(held);
  const Value ground = edit.value(terrainId);
  const Terrain& terrain = *valueAs<Terrain>(ground);
  Entity entity;
  entity.name = freeName(edit.level(), entry.name);
  entity.edit<ModelSettings>().asset = asset;
  if (const auto model = assets.model(entry.path); model && isTrailer(*model, entry.rig))
    entity.edit<TrailerSettings>();
  makeVehicle(entity, entry.rig.kind);
  Transform place{terrain.groundAt(position), headingRotation(heading)};
  if (isVehicle(entry.rig.kind)) {
    place.rotation = standingOn(terrain.normalAt(position, 1.5), heading);
  } else if (const auto model = assets.model(entry.path);
             model && entry.rig.kind == RigKind::None && !entry.path.starts_with(builtInPrefix)) {
    // A third-party model may lie far from its own origin, so place it by the bottom centre of its bounds.
    const Box bounds = applyRig(model, entry.rig)->chassis.bounds;
    place.position -= place.rotation * Vec3(bounds.centre().x, bounds.empty() ? 0 : bounds.low.y, bounds.centre().z);
  }
  if (const auto model = assets.model(entry.path); model && entry.rig.kind == RigKind::None) {
    // A mesh collider leaves doorways and the space under a tree open, but is too slow for a very detailed model.
    entity.edit<ColliderSettings>().shape =
        model->triangleCount() < 50000 ? ColliderShape::Mesh : ColliderShape::Convex;
  }
  if (entry.path == sampleTreePath) entity.edit<BreakableSettings>().strength = BreakableSettings::treeStrength;
  entity.place(place);
  return entity;
}

Project emptyProject() {
  Project project;
  EditBuilder edit(project.level, "New");
  if (const Result<Id> car = addAsset(edit, project.assets, sampleCarPath); !car)
    project.warnings.push_back(car.error());
  project.level.apply(edit.finish());
  return project;
}

Result<Project> projectFromModel(const std::string& path, ReadWatch* watch) {
  const Result<LoadedModel> loaded = loadModel(path, watch);
  if (!loaded) return failure(loaded.error());
  Project project = emptyProject();
  EditBuilder edit(project.level, "Import");
  const Id asset = addAsset(edit, project.assets, *loaded);
  Entity player = entityFor(edit, project.assets, asset, Vec3(0));
  player.id = edit.put(player);
  addOwnTrailer(edit, project.assets, player);
  edit.editSettings([&](LevelSettings& settings) { settings.player = player.id; });
  project.level.apply(edit.finish());
  return project;
}

Result<> assignFields(Project& project, const std::vector<std::string>& assignments) {
  for (const std::string& assignment : assignments) {
    Hash seed;
    seed.addBytes(assignment);
    project.level.scatterIds(seed.value());
    EditBuilder edit(project.level, "Set");
    if (auto done = assignField(edit, assignment); !done) return done;
    project.level.apply(edit.finish());
    if (const Result<> fits = checkLimits(project.level); !fits)
      return failure("Cannot set " + assignment + ": then " + fits.error() + ".");
  }
  loadAssets(project.level, project.assets);
  return {};
}

}  // namespace grouser
