// Finds and relinks the models and images that a level refers to but that cannot be read.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "editor/document/document.h"

namespace grouser {

/// Why `path` cannot be read, or "" if it can. A file removed since it was loaded counts as lost, though it still
/// shows.
std::string whyLost(const std::string& path, const Assets& assets);
/// The paths of all lost files, with models before images.
std::vector<std::string> lostFiles(const Level& level, const Assets& assets);

struct FoundFiles {
  std::map<std::string, std::string> paths;  ///< Maps each old path to its new path.
  Assets assets;
};

/// Reads `found` as the new location of `lost`, and looks near it for the level's other lost files.
Result<FoundFiles> findAgain(const Level& level, const Assets& assets, const std::string& lost,
                             const std::string& found, ReadWatch* watch = nullptr);
/// Points the assets at the found files, as one undo step. Only paths change.
void relink(Document& document, const FoundFiles& files);

}  // namespace grouser
