// A level's record of one imported model: its file, its rig and the user's changes to its materials.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "simcore/level/geometry/model.h"
#include "simcore/level/geometry/rig.h"
#include "simcore/level/sound_settings.h"

namespace grouser {

/// Paths that begin with this name a file inside the program.
inline constexpr std::string_view builtInPrefix = "builtin:";
inline const std::string sampleTankPath = "builtin:tank.fbx";
inline const std::string sampleCarPath = "builtin:car.fbx";
inline const std::string sampleTreePath = "builtin:tree.fbx";

struct MaterialOverride : Record {
  int material = 0;
  std::string texture;
  std::optional<Colour> colour;
  std::string name;
  std::string mask;
  double tilingU = 1;
  double tilingV = 1;
  double offsetU = 0;
  double offsetV = 0;
  std::optional<bool> cutOut;
  std::optional<bool> twoSided;
  std::string normalMap;
  std::optional<double> roughness;
  std::optional<double> metallic;

  std::array<std::string, 3> files() const { return {texture, mask, normalMap}; }

  /// The index of the overridden material in `materials`, or -1. The name takes precedence over the stored index.
  int placeIn(const std::vector<Material>& materials) const;

  static const FieldTable& fields();
};

/// A model file and the user's settings for it, shared by every entity that shows the model.
struct AssetEntry : Record {
  Id id;
  std::string name;
  std::string path;  ///< Absolute in memory, and relative to the project in its file.
  Rig rig;
  std::vector<MaterialOverride> materials;
  std::optional<bool> inTraffic;
  SoundFiles sounds;

  static const FieldTable& fields();
};

}  // namespace grouser
