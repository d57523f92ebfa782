// Helpers shared by project files and saved runs: relative paths, content hashes, and records and edits as JSON.
// Records use the project file's own JSON form, so that the same code checks and migrates them.
#pragma once

#include <QDir>
#include <map>
#include <optional>
#include <string>

#include "simcore/level/level_json.h"

namespace grouser {

std::string hashOfBytes(std::string_view bytes);

/// The folder that holds a file, with symbolic links resolved, so that ".." from it can be resolved as text.
QDir folderOfFile(const std::string& path);
std::string storedPathIn(const QDir& folder, const std::string& full);
std::string fullPathIn(const QDir& folder, const std::string& stored);
/// Looks for a missing file below `folder`, trying ever shorter tails of its path: a/b/c.png, b/c.png, c.png.
std::optional<std::string> findBelow(const QDir& folder, const std::string& lost);

/// Resolves the paths stored in a project or a saved run. They are relative to the file's real folder, even if the file
/// was opened through a symbolic link.
class StoredPaths {
 public:
  /// If `file` is a pipe, paths are relative to the working folder.
  explicit StoredPaths(const std::string& file);

  std::string exact(const std::string& stored) const;
  /// Like `exact`, but also looks for a missing file with findBelow, and warns if it uses one found that way.
  std::string find(const std::string& stored, std::vector<std::string>& warnings) const;

 private:
  QDir folder_;
  /// The folder without links resolved. Tried second, since version 0.1 stored paths relative to it.
  QDir folderAsNamed_;
};

/// The JSON of a project that holds only these records.
Json recordsToJson(const std::map<Id, Value>& records, const LevelWriter& writer);

Json editToJson(const Edit& edit, const LevelWriter& writer);
/// Reads an edit and applies it to `level`. After a failure, `level` may be invalid and must be discarded.
Result<Edit> editFromJson(const Json& json, Level& level, const LevelReader& reader);

}  // namespace grouser
