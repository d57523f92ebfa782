#include "editor/document/lost_files.h"

#include <algorithm>

#include "importers/files/files.h"
#include "importers/files/sound_file.h"
#include "importers/model/image.h"
#include "importers/project/level_parts.h"
#include "simcore/level/asset_paths.h"

namespace grouser {

std::string whyLost(const std::string& path, const Assets& assets) {
  if (const auto held = assets.models.find(path); held != assets.models.end() && !held->second)
    return held->second.error();
  if (const auto held = assets.images.find(path); held != assets.images.end() && !held->second)
    return held->second.error();
  if (const auto held = assets.sounds.find(path); held != assets.sounds.end() && !held->second)
    return held->second.error();
  if (path.starts_with(builtInPrefix)) return {};
  const Result<> readable = checkReadable(path);
  return readable ? "" : "Cannot read " + path + " any more: " + readable.error() + '.';
}

std::vector<std::string> lostFiles(const Level& level, const Assets& assets) {
  std::vector<std::string> lost;
  const auto note = [&](const std::string& path) {
    if (!path.empty() && std::ranges::count(lost, path) == 0 && !whyLost(path, assets).empty()) lost.push_back(path);
  };
  for (const auto& [id, asset] : level.assets()) note(asset->path);
  for (const auto& [id, asset] : level.assets()) {
    for (const MaterialOverride& change : asset->materials) {
      for (const std::string& path : change.files()) note(path);
    }
  }
  std::ranges::for_each(soundPathsOf(level), note);
  return lost;
}

Result<FoundFiles> findAgain(const Level& level, const Assets& assets, const std::string& lost,
                             const std::string& found, ReadWatch* watch) {
  FoundFiles files;
  const auto take = [&](const std::string& old, const std::string& path) -> Result<> {
    const auto keep = [&](auto& table) {
      return [&](const auto& contents) { table[path] = contents, files.paths[old] = path; };
    };
    if (assets.sounds.contains(old)) return readSound(path).map(keep(files.assets.sounds));
    return assets.images.contains(old) ? readImage(path).map(keep(files.assets.images))
                                       : readModel(path, watch).map(keep(files.assets.models));
  };
  if (const Result<> done = take(lost, absolutePath(found)); !done) return failure(done.error());
  const QDir folder = folderOfFile(found);
  for (const std::string& other : lostFiles(level, assets)) {
    if (other == lost) continue;
    const std::string alike = fullPathIn(folder, storedPathIn(folderOfFile(lost), other));
    const std::optional<std::string> path = checkReadable(alike) ? alike : findBelow(folder, other);
    if (path) take(other, *path);
  }
  return files;
}

void relink(Document& document, const FoundFiles& files) {
  document.refreshAssets(files.assets);
  EditBuilder edit(document.level(), "Locate files");
  const auto found = [&](const std::string& path) { return files.paths.contains(path) ? files.paths.at(path) : path; };
  for (const auto& [id, asset] : document.level().assets()) edit.put(withPaths(*asset, found));
  edit.put(withPaths(document.level().settings(), found));
  document.apply(edit.finish());
}

}  // namespace grouser
