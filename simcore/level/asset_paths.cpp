#include "simcore/level/asset_paths.h"

namespace grouser {

AssetEntry withPaths(AssetEntry asset, const std::function<std::string(const std::string&)>& convert) {
  visitFields(&asset, fieldType<AssetEntry>(), FieldKind::Text, [&](const Field& row, void* value) {
    std::string& path = *static_cast<std::string*>(value);
    if (row.isFile && !path.empty()) path = convert(path);
    return true;
  });
  return asset;
}

std::vector<std::string> pathsOf(const AssetEntry& asset) {
  std::vector<std::string> paths;
  withPaths(asset, [&](const std::string& path) { return paths.emplace_back(path); });
  return paths;
}

}  // namespace grouser
