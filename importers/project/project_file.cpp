#include "importers/project/project_file.h"

#include <QDir>

#include "importers/files/files.h"
#include "importers/model/model_file.h"
#include "importers/project/level_parts.h"
#include "importers/project/place_import.h"
#include "importers/project/samples.h"
#include "simcore/base/hash.h"
#include "simcore/level/level_json.h"

namespace grouser {
namespace {

Result<Project> readProjectFile(const std::string& path, ReadWatch* watch) {
  const QDir folder = folderOfFile(path);
  const auto fullPath = [&](const std::string& stored) { return fullPathIn(folder, stored); };
  const LevelReader reader{fullPath, [&](const std::string& stored) { return readFile(fullPath(stored), 1 << 20); }};
  Project project;
  Result<Level> level = readTextFile(path).and_then(parseJson).and_then(
      [&](Json json) { return levelFromJson(std::move(json), reader, project.warnings); });
  if (!level) return failure("Cannot open " + path + ": " + level.error() + ".");
  project.level = std::move(*level);
  loadAssets(project.level, project.assets, watch);
  return project;
}

}  // namespace

Result<Project> openProject(const std::string& source, ReadWatch* watch) {
  if (source.starts_with(samplePrefix)) return makeSample(source.substr(samplePrefix.size()));
  if (isMapFile(source)) return projectFromPlace({source}, watch);
  return isModelFile(source) ? projectFromModel(source, watch) : readProjectFile(source, watch);
}

Result<> saveProject(const Level& level, const std::string& path) {
  if (isModelFile(path) || isMapFile(path) || isHeightmapFile(path))
    return failure("Cannot save " + path + ": that is a model's or a map's name. End it in .grouser.");
  if (fileExtension(path).starts_with("grouser-"))
    return failure("Cannot save " + path + ": that is a rig's or a run's name. End it in .grouser.");
  const QDir folder = folderOfFile(path);
  const std::string tileFolder = fileStem(path) + ".terrain";
  Result<> done;
  const auto storedPath = [&](const std::string& full) { return storedPathIn(folder, full); };
  const auto storeTile = [&](const TerrainTile& tile) {
    const std::string bytes = encodeTile(tile);
    Hash hash;
    hash.addBytes(bytes);
    std::string name = tileFolder + '/' + hash.hex() + ".tile";
    const std::string target = folder.filePath(toQt(name)).toStdString();
    if (done && readFile(target).value_or("") != bytes) {
      folder.mkdir(toQt(tileFolder));
      done = writeFile(target, bytes);
    }
    return name;
  };
  const std::string text = formatJson(levelToJson(level, {storedPath, storeTile}));
  if (done) done = writeFile(path, text);
  return done.map_error([&](const std::string& cause) { return "Cannot save " + path + ": " + cause + "."; });
}

}  // namespace grouser
