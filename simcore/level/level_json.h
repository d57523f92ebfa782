// Converts a level to and from the JSON of a project file. docs/project-format.md describes the format.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "simcore/level/fields/json.h"
#include "simcore/level/level.h"
#include "simcore/level/tile_file.h"

namespace grouser {

/// Callbacks that give the names under which a project refers to its asset files and terrain tiles.
struct LevelWriter {
  std::function<std::string(const std::string& path)> storedPath;
  std::function<std::string(const TerrainTile&)> storeTile;
};
Json levelToJson(const Level& level, const LevelWriter& writer);

struct LevelReader {
  std::function<std::string(const std::string& stored)> fullPath;
  std::function<Result<std::string>(const std::string& stored)> tileBytes;
  /// Decoded tiles by stored name. Each terrain edit in a saved run names every tile again, so they are cached.
  mutable std::map<std::string, std::shared_ptr<const TerrainTile>> tiles;
};
Result<Level> levelFromJson(Json json, const LevelReader& source, std::vector<std::string>& warnings);

}  // namespace grouser
