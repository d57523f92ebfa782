#include "importers/project/project_file.h"

#include <QDir>
#include <QFileInfo>

#include "importers/files/backup.h"
#include "importers/files/files.h"
#include "importers/model/model_file.h"
#include "importers/project/level_parts.h"
#include "importers/project/place_import.h"
#include "importers/project/samples.h"
#include "importers/project/tile_folder.h"
#include "simcore/core/text.h"
#include "simcore/level/baked_level.h"
#include "simcore/level/level_json.h"
#include "simcore/level/project_text.h"

namespace grouser {
namespace {

/// Checks that the text about to be saved would load again. Blank tiles stand in for those just written.
Result<> checkOpensAgain(const std::string& text) {
  if (text.size() > limits::textMegabytes << 20) return failure(limits::exceededMessage(limits::textMegabytes, "MB"));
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

/// Reads a terrain tile. If it is not at `path`, looks in `tileFolder`, in case the project and its folder were
/// renamed.
Result<std::string> readTile(std::string path, const std::string& tileFolder, std::vector<std::string>& warnings) {
  const std::string renamed = tileFolder + '/' + fileName(path);
  if (!checkReadable(path) && checkReadable(renamed)) path = renamed;
  return readFile(path, 1).map([&](std::string bytes) {
    if (lowered(fileStem(path)) != hashOfBytes(bytes) && decodeTile(bytes))
      warnings.push_back("The terrain tile " + path + " is not as Grouser wrote it. It has been edited or damaged.");
    return bytes;
  });
}

enum class LostTiles { Refused, Flat };

Result<Project> parseProject(const std::string& path, const Result<std::string>& contents, LostTiles lostTiles) {
  Project project;
  const StoredPaths paths(path);
  const std::string tileFolder = tileFolderOf(path);
  const auto fullPath = [&](const std::string& stored) { return paths.find(stored, project.warnings); };
  const auto tileBytes = [&](const std::string& stored) -> Result<std::string> {
    Result<std::string> bytes = readTile(paths.exact(stored), tileFolder, project.warnings);
    if (lostTiles == LostTiles::Refused || bytes.and_then(decodeTile)) return bytes;
    return encodeTile({});
  };
  const LevelReader reader{fullPath, tileBytes};
  const auto decode = [](const std::string& bytes) -> Result<std::string> {
    if (!bytes.starts_with(bakedMagic)) return decodeExactText(bytes);
    return failure("it is a baked level, which is for games to run; open the project that it was exported from");
  };
  Result<Level> level = contents.and_then(decode).and_then(parseJson).and_then(
      [&](Json json) { return levelFromJson(std::move(json), reader, project.warnings); });
  if (!level) {
    const bool inConflict = contents && hasConflictMarkers(*contents);
    return failure("Cannot open " + path + ": " + level.error() + "." +
                   (inConflict ? " `grouser merge " + path + "` joins both branches' work, terrain included." : ""));
  }
  project.fingerprint = hashOfBytes(*contents);
  project.level = std::move(*level);
  return project;
}

}  // namespace

Result<Project> readProjectFile(const std::string& path) {
  return parseProject(path, readFile(path, limits::textMegabytes), LostTiles::Refused);
}

Result<Project> openPipedProject(const std::string& pipe, const Result<std::string>& contents) {
  Result<Project> project = parseProject(pipe, contents, LostTiles::Refused);
  if (project) loadAssets(project->level, project->assets);
  return project;
}

bool isInConflict(const std::string& path) { return hasConflictMarkers(readTextFile(path).value_or("")); }

Result<Project> salvageProject(const std::string& path, ReadWatch* watch) {
  return parseProject(path, readFile(path, limits::textMegabytes), LostTiles::Flat).map([&](Project project) {
    project.fingerprint.clear();
    loadAssets(project.level, project.assets, watch);
    return project;
  });
}

Result<Project> openProject(const std::string& source, ReadWatch* watch) {
  if (source.starts_with(samplePrefix)) return makeSample(source.substr(samplePrefix.size()));
  if (isRoadsFile(source)) return projectFromPlace({source}, watch);
  if (isModelFile(source)) return projectFromModel(source, watch);
  Result<Project> project = readProjectFile(source);
  if (project) loadAssets(project->level, project->assets, watch);
  return project;
}

std::string fingerprintOf(const std::string& path) { return readFile(path).map(hashOfBytes).value_or(""); }

bool hasChangedSince(const std::string& path, const std::string& fingerprint) {
  const std::string now = fingerprintOf(path);
  return !now.empty() && now != fingerprint;
}

Result<SavedProject> saveProject(const Level& level, const std::string& path, const std::string& expected) {
  const auto refusal = [&](const std::string& cause) { return failure("Cannot save " + path + ": " + cause + "."); };
  for (const std::string& name : {path, realPath(path)}) {
    if (isModelFile(name) || isRoadsFile(name) || isHeightmapFile(name))
      return refusal("that is a model's or a map's name. End it in .grouser");
    if (fileExtension(name).starts_with("grouser-"))
      return refusal("that is a rig's or a run's name. End it in .grouser");
  }
  const QDir folder = folderOfFile(realPath(path));
  if (!folder.exists()) return refusal("its folder does not exist");
  TileWriter tiles(path);
  const std::string text =
      formatProject(levelToJson(level, {[&](const std::string& full) { return storedPathIn(folder, full); },
                                        [&](const TerrainTile& tile) { return tiles.store(tile); }}));
  if (!tiles.status()) return refusal(tiles.status().error());
  const Result<> opens = checkOpensAgain(text);
  if (!expected.empty() && hasChangedSince(path, expected))
    return refusal("another program or window has just changed it");
  // Edits keep a level within the limits. A terse hand-written file can still outgrow one when it is written in full.
  const auto explain = [&](const std::string& backup) {
    return fileName(path) + " is saved, but will not open again, because " + opens.error() +
           ". Mend that, and save again." +
           (backup.empty() ? "" : " The last version is kept as " + fileName(backup) + '.');
  };
  const Result<std::string> note = opens ? backUpComments(path) : makeBackup(path).map(explain);
  if (!note) return refusal(note.error());
  if (const Result<> done = writeFile(path, text); !done) return refusal(done.error());
  tiles.removeUnused();
  return SavedProject{hashOfBytes(text), *note};
}

}  // namespace grouser
