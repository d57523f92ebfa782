#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "simcore/level/fields/json.h"
#include "simcore/level/level.h"
#include "simcore/level/tile_file.h"

// A level as the JSON of a project file. docs/project-format.md describes it.
namespace grouser {

/// How a level's files are named from the place where it is stored.
struct LevelWriter {
  std::function<std::string(const std::string& path)> storedPath;
  std::function<std::string(const TerrainTile&)> storeTile;
};
Json levelToJson(const Level& level, const LevelWriter& writer);

struct LevelReader {
  std::function<std::string(const std::string& stored)> fullPath;
  std::function<Result<std::string>(const std::string& stored)> tileBytes;
  /// By their stored names, since each edit of the terrain in a saved run names them all again.
  mutable std::map<std::string, std::shared_ptr<const TerrainTile>> tiles;
};
Result<Level> levelFromJson(Json json, const LevelReader& source, std::vector<std::string>& warnings);

}  // namespace grouser
