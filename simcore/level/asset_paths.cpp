#include "simcore/level/asset_paths.h"

namespace grouser {

std::vector<std::string> soundPathsOf(const Level& level) {
  std::vector<std::string> paths = pathsOf(level.settings().sounds);
  for (const auto& [id, asset] : level.assets()) std::ranges::copy(pathsOf(asset->sounds), std::back_inserter(paths));
  return paths;
}

std::vector<std::string> groundTexturesOf(const Level& level) {
  std::vector<std::string> paths;
  for (const GroundMaterial& material : level.settings().groundMaterials) {
    if (!material.texture.empty()) paths.push_back(material.texture);
  }
  return paths;
}

}  // namespace grouser
