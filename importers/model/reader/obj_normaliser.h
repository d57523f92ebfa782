// Rewrites an OBJ file and its MTL files in the one spelling that Assimp reads rightly. Assimp silently drops indented
// lines, numbers such as ".5", and vertices with a comment or an alpha, and says nothing of an MTL that is missing.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "importers/model/reader/file_locator.h"
#include "simcore/level/geometry/model.h"

namespace grouser {

struct PlainObj {
  /// What `geometry` calls `materials`.
  static constexpr const char* libraryName = "model.mtl";

  std::string geometry;
  std::string materials;  ///< All of its MTL files as one.
  /// By a material's name, what the options of its map_Kd say. Assimp skips those.
  std::map<std::string, TextureMapping> mappings;
};

PlainObj normaliseObj(std::string_view text, FileLocator& locator, std::vector<std::string>& warnings);

}  // namespace grouser
