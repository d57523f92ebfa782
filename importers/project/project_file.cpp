#include "importers/project/project_file.h"

#include <QDir>
#include <QFileInfo>

#include "importers/files/files.h"
#include "importers/model/model_file.h"
#include "importers/project/level_parts.h"
#include "importers/project/place_import.h"
#include "importers/project/samples.h"
#include "simcore/base/text.h"
#include "simcore/level/level_json.h"

namespace grouser {
namespace {

/// The tiles have just been written, and are not read back.
Result<> checkOpensAgain(const std::string& text) {
  if (text.size() > limits::textMegabytes << 20) return failure(limits::passed(limits::textMegabytes, "MB"));
  const LevelReader reader{[](const std::string& path) { return path; },
                           [](const std::string&) { return failure("its name is garbled"); }};
  std::vector<std::string> warnings;
  return parseJson(text)
      .and_then([&](Json json) {
        for (const Json& tile : json["terrain"]["tiles"]) reader.tiles[tile["file"]] = TerrainTile::blank();
        return levelFromJson(std::move(json), reader, warnings);
      })
      .map([](const Level&) {});
}

/// Since a tile is named by its contents, it is also found when the project and its folder have been renamed.
Result<std::string> readTile(const std::string& project, const std::string& stored,
                             std::vector<std::string>& warnings) {
  std::string path = fullPathIn(folderOfFile(project), stored);
  const std::string renamed = tileFolderOf(project) + '/' + fileName(path);
  if (!checkReadable(path) && checkReadable(renamed)) path = renamed;
  return readFile(path, 1).map([&](std::string bytes) {
    if (lowered(fileStem(path)) != hashOfBytes(bytes) && decodeTile(bytes))
      warnings.push_back("The terrain tile " + path + " is not as Grouser wrote it. It has been edited or damaged.");
    return bytes;
  });
}

enum class LostTiles { Refused, Flat };

Result<Project> readLevelFile(const std::string& path, LostTiles lostTiles) {
  Project project;
  const QDir folder = folderOfFile(path);
  const auto fullPath = [&](const std::string& stored) {
    std::string full = fullPathIn(folder, stored);
    if (stored.starts_with(builtInPrefix) || QFileInfo::exists(toQt(full))) return full;
    const std::optional<std::string> found = findBelow(folder, stored);
    if (found) project.warnings.push_back(stored + " is not there, so " + *found + " is used.");
    return found.value_or(full);
  };
  const auto tileBytes = [&](const std::string& stored) -> Result<std::string> {
    Result<std::string> bytes = readTile(path, stored, project.warnings);
    if (lostTiles == LostTiles::Refused || bytes.and_then(decodeTile)) return bytes;
    return encodeTile({});
  };
  const LevelReader reader{fullPath, tileBytes};
  Result<Level> level =
      readFile(path, limits::textMegabytes)
          .and_then([&](const std::string& bytes) {
            project.fingerprint = hashOfBytes(bytes);
            return parseJson(decodeText(bytes, &project.warnings));
          })
          .and_then([&](Json json) { return levelFromJson(std::move(json), reader, project.warnings); });
  if (!level) return failure("Cannot open " + path + ": " + level.error() + ".");
  project.level = std::move(*level);
  return project;
}

}  // namespace

Result<Project> readProjectFile(const std::string& path) { return readLevelFile(path, LostTiles::Refused); }

Result<Project> salvageProject(const std::string& path, ReadWatch* watch) {
  return readLevelFile(path, LostTiles::Flat).map([&](Project project) {
    project.fingerprint.clear();
    loadAssets(project.level, project.assets, watch);
    return project;
  });
}

Result<Project> openProject(const std::string& source, ReadWatch* watch) {
  if (source.starts_with(samplePrefix)) return makeSample(source.substr(samplePrefix.size()));
  if (isMapFile(source)) return projectFromPlace({source}, watch);
  if (isModelFile(source)) return projectFromModel(source, watch);
  Result<Project> project = readProjectFile(source);
  if (project) loadAssets(project->level, project->assets, watch);
  return project;
}

std::string tileFolderOf(const std::string& path) {
  return folderOfFile(path).filePath(toQt(fileStem(path) + ".terrain")).toStdString();
}

std::string fingerprintOf(const std::string& path) { return readFile(path).map(hashOfBytes).value_or(""); }

bool hasChangedSince(const std::string& path, const std::string& fingerprint) {
  const std::string now = fingerprintOf(path);
  return !now.empty() && now != fingerprint;
}

Result<std::string> saveProject(const Level& level, const std::string& path, const std::string& expected) {
  const auto refusal = [&](const std::string& cause) { return failure("Cannot save " + path + ": " + cause + "."); };
  if (isModelFile(path) || isMapFile(path) || isHeightmapFile(path))
    return refusal("that is a model's or a map's name. End it in .grouser");
  if (fileExtension(path).starts_with("grouser-"))
    return refusal("that is a rig's or a run's name. End it in .grouser");
  const QDir folder = folderOfFile(path);
  if (!folder.exists()) return refusal("its folder does not exist");
  const std::string tileFolder = fileName(tileFolderOf(path));
  Result<> done;
  const auto storedPath = [&](const std::string& full) { return storedPathIn(folder, full); };
  const auto storeTile = [&](const TerrainTile& tile) {
    const std::string bytes = encodeTile(tile);
    std::string name = tileFolder + '/' + hashOfBytes(bytes) + ".tile";
    const std::string target = folder.filePath(toQt(name)).toStdString();
    if (done && readFile(target, 1).value_or("") != bytes) {
      folder.mkdir(toQt(tileFolder));
      done = folder.exists(toQt(tileFolder)) ? writeFile(target, bytes)
                                             : failure("the folder " + tileFolder + " cannot be made beside it");
    }
    return name;
  };
  const std::string text = formatJson(levelToJson(level, {storedPath, storeTile}));
  if (!done) return refusal(done.error());
  if (done = checkOpensAgain(text); !done) return refusal("it would not open again, because " + done.error());
  if (!expected.empty() && hasChangedSince(path, expected))
    return refusal("another program or window has just changed it");
  if (done = writeFile(path, text); !done) return refusal(done.error());
  return hashOfBytes(text);
}

}  // namespace grouser
