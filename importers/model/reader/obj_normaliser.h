// Rewrites an OBJ file and its MTL files in a plain form that Assimp reads correctly. Assimp silently drops indented
// lines, numbers such as ".5", and vertices with a comment or an alpha, and does not report a missing MTL.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "importers/model/reader/file_locator.h"
#include "simcore/level/geometry/model.h"

namespace grouser {

struct PlainObj {
  /// The file name by which `geometry` refers to `materials`.
  static constexpr const char* libraryName = "model.mtl";

  std::string geometry;
  std::string materials;  ///< All the model's MTL files, concatenated.
  /// The options of each material's map_Kd statement, by material name. Assimp ignores these options.
  std::map<std::string, TextureMapping> mappings;
};

PlainObj normaliseObj(std::string_view text, FileLocator& locator, std::vector<std::string>& warnings);

}  // namespace grouser
