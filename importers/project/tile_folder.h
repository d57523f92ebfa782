// Stores a project's terrain tiles in a folder beside it, and deletes those that are no longer used.
#pragma once

#include <set>
#include <string>

#include "simcore/core/result.h"
#include "simcore/level/geometry/terrain.h"

namespace grouser {

/// The folder NAME.terrain, beside the project's real file.
std::string tileFolderOf(const std::string& project);

/// Writes the terrain tiles of one save. A tile's file is named by a hash of its contents, so none is ever changed.
class TileWriter {
 public:
  explicit TileWriter(const std::string& project) : folder_(tileFolderOf(project)) {}

  /// Returns the path by which the project names the tile.
  std::string store(const TerrainTile& tile);
  /// The cause of the first failure of `store`.
  const Result<>& status() const { return status_; }
  /// Deletes the tiles that neither the project nor any copy or backup beside it refers to. Call after saving.
  void removeUnused() const;

 private:
  std::string folder_;
  std::set<std::string> stored_;  ///< File names.
  Result<> status_;
};

}  // namespace grouser
