// A project is a level with its loaded models and images. This file makes new projects and adds models to them.
#pragma once

#include <string>
#include <vector>

#include "importers/model/model_file.h"
#include "simcore/core/result.h"
#include "simcore/level/edit_builder.h"
#include "simcore/level/model_library.h"

namespace grouser {

/// A level with the files that it names.
struct Project {
  Level level;
  Assets assets;
  std::vector<std::string> warnings;
  std::string fingerprint;  ///< A hash of the project file that this was read from, if any.

  ModelLibrary models() const { return ModelLibrary(assets); }
};

/// Reads the files that the level names and `assets` lacks. For a file that cannot be read, the error is stored
/// instead. Returns whether any entry was added.
bool loadAssets(const Level& level, Assets& assets, ReadWatch* watch = nullptr);

/// A model file, with the rig that is saved beside it or else a guessed one.
struct LoadedModel {
  std::string path;
  std::shared_ptr<const Model> model;
  Rig rig;
};
Result<LoadedModel> loadModel(const std::string& path, ReadWatch* watch = nullptr);

/// The asset for a model file: the level's own if it has one, else a new one.
Id addAsset(EditBuilder& edit, Assets& assets, const LoadedModel& loaded);
Result<Id> addAsset(EditBuilder& edit, Assets& assets, const std::string& path);

/// An entity that shows an asset, standing on the terrain. It is a vehicle if the asset has a vehicle's rig.
Entity entityFor(const EditBuilder& edit, const Assets& assets, Id asset, const Vec3& position, double heading = 0);

/// Flat ground, with the sample car ready for traffic.
Project emptyProject();
/// A new project with the model as the player, on a kilometre of flat ground.
Result<Project> projectFromModel(const std::string& path, ReadWatch* watch = nullptr);

/// Carries out "PATH=VALUE" assignments.
Result<> assignFields(Project& project, const std::vector<std::string>& assignments);

}  // namespace grouser
