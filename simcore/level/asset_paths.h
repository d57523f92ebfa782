// Lists and rewrites the file paths that an asset entry holds.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "simcore/level/asset_entry.h"

namespace grouser {

/// A copy of the asset in which the path of its model, and of each image, has been through `convert`.
AssetEntry withPaths(AssetEntry asset, const std::function<std::string(const std::string&)>& convert);
/// The paths of the asset's model and of each of its images.
std::vector<std::string> pathsOf(const AssetEntry& asset);

}  // namespace grouser
