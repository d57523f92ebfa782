// Writes the files of a Godot project that belong to one vehicle: its model, its baked tuning and its scene.
#pragma once

#include <map>
#include <set>
#include <string>

#include "editor/export/godot/project_folder.h"
#include "simcore/level/model_library.h"

namespace grouser {

/// Each function takes a vehicle that can be driven, and returns the path of what it wrote. Vehicles that are alike
/// share their files.
class VehicleFiles {
 public:
  VehicleFiles(const Level& level, const ModelLibrary& models, ProjectFolder& folder)
      : level_(level), models_(models), folder_(folder) {}

  /// A scene whose root is a GrouserModel.
  std::string model(const Entity& vehicle, Colour tint);
  /// A GrouserBaked resource.
  std::string baked(const Entity& vehicle);
  /// The text of a scene whose root is a GrouserVehicle.
  std::string sceneText(const Entity& vehicle, const std::string& rootName);
  std::string scene(const Entity& vehicle);

  /// The entities below a vehicle that move with it, and so are drawn as part of its model.
  std::vector<Id> loadOf(Id vehicle) const;

 private:
  /// A level with only that vehicle, as its player at the origin.
  Level alone(const Entity& vehicle) const;
  /// A path without an extension that no other file of this export has. It is readable, and valid on any system.
  std::string newStem(const std::string& folder, const std::string& name);

  const Level& level_;
  const ModelLibrary& models_;
  ProjectFolder& folder_;
  std::map<std::string, std::string> written_;  ///< Paths, by a text that stands for the contents.
  std::set<std::string> stems_;
};

}  // namespace grouser
