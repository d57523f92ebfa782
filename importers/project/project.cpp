#include "importers/project/project.h"

#include <future>

#include "importers/files/files.h"
#include "importers/model/image.h"
#include "importers/model/model_file.h"
#include "importers/rigging/guess_rig.h"
#include "simcore/level/field_path.h"
#include "simcore/level/scenery_settings.h"

namespace grouser {

bool loadAssets(const Level& level, Assets& assets) {
  constexpr std::size_t readersAtOnce = 4;
  const std::size_t before = assets.models.size() + assets.images.size();
  std::map<std::string, std::future<Result<std::shared_ptr<const Model>>>> reading;
  const auto collect = [&] {
    for (auto& [path, model] : reading) assets.models.emplace(path, model.get());
    reading.clear();
  };
  for (const auto& [id, asset] : level.assets()) {
    if (!asset->path.empty() && !assets.models.contains(asset->path) && !reading.contains(asset->path)) {
      reading.emplace(asset->path, std::async(std::launch::async, readModel, asset->path));
    }
    if (reading.size() == readersAtOnce) collect();
    for (const MaterialOverride& change : asset->materials) {
      if (!change.texture.empty() && !assets.images.contains(change.texture)) {
        assets.images.emplace(change.texture, readImage(change.texture));
      }
    }
  }
  collect();
  return assets.models.size() + assets.images.size() > before;
}

Result<Id> addAsset(EditBuilder& edit, Assets& assets, const std::string& path) {
  const bool builtIn = path.starts_with(builtInPrefix);
  const std::string fullPath = builtIn ? path : absolutePath(path);
  if (!builtIn || !assets.model(fullPath)) {
    const auto model = readModel(path);
    if (!model) return failure(model.error());
    assets.models.insert_or_assign(fullPath, model);
  }
  for (const auto& [id, asset] : edit.level().assets()) {
    if (asset->path == fullPath) return id;
  }
  std::string name = fileStem(builtIn ? path.substr(builtInPrefix.size()) : path);
  if (builtIn) name[0] = static_cast<char>(name[0] - 'a' + 'A');
  return edit.put(AssetEntry{{}, {}, name, fullPath, guessRig(*assets.model(fullPath))});
}

Entity entityFor(const EditBuilder& edit, const Assets& assets, Id asset, const Vec3& position, double heading) {
  const Value held = edit.value(asset);
  const AssetEntry& entry = *valueAs<AssetEntry>(held);
  const Value ground = edit.value(terrainId);
  const Terrain& terrain = *valueAs<Terrain>(ground);
  Entity entity;
  entity.name = freeName(edit.level(), entry.name);
  entity.edit<ModelSettings>().asset = asset;
  makeVehicle(entity, entry.rig.kind);
  Transform place{terrain.groundAt(position), headingRotation(heading)};
  if (isVehicle(entry.rig.kind)) {
    place.rotation = standingOn(terrain.normalAt(position, 1.5), heading);
  } else if (const auto model = assets.model(entry.path);
             model && entry.rig.kind == RigKind::None && !entry.path.starts_with(builtInPrefix)) {
    // A stranger's model may lie far from its own origin.
    const Box bounds = measureChassis(*model, entry.rig).bounds;
    place.position -= place.rotation * Vec3(bounds.centre().x, bounds.empty() ? 0 : bounds.low.y, bounds.centre().z);
  }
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

Result<Project> projectFromModel(const std::string& path) {
  Project project = emptyProject();
  EditBuilder edit(project.level, "Import");
  const Result<Id> asset = addAsset(edit, project.assets, path);
  if (!asset) return failure(asset.error());
  const Id player = edit.put(entityFor(edit, project.assets, *asset, Vec3(0)));
  edit.editSettings([&](LevelSettings& settings) { settings.player = player; });
  project.level.apply(edit.finish());
  return project;
}

Result<> assignFields(Project& project, const std::vector<std::string>& assignments) {
  for (const std::string& assignment : assignments) {
    EditBuilder edit(project.level, "Set");
    if (auto done = assignField(edit, assignment); !done) return done;
    project.level.apply(edit.finish());
  }
  loadAssets(project.level, project.assets);
  return {};
}

}  // namespace grouser
