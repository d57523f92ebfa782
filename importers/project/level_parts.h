#pragma once

#include <QDir>
#include <map>
#include <optional>
#include <string>

#include "simcore/level/level_json.h"

namespace grouser {

// Parts of a level as JSON, in the form that a project gives them, so that they are checked and migrated alike.

std::string hashOfBytes(std::string_view bytes);

/// With its links followed, so that ".." from it means what its text says.
QDir folderOfFile(const std::string& path);
std::string storedPathIn(const QDir& folder, const std::string& full);
std::string fullPathIn(const QDir& folder, const std::string& stored);
/// The file below a folder whose path ends most as that of a lost one does.
std::optional<std::string> findBelow(const QDir& folder, const std::string& lost);

/// Finds the files that a project or a saved run names. Its paths count from its real folder, however it was reached.
class StoredPaths {
 public:
  /// For a pipe, they count from the working folder.
  explicit StoredPaths(const std::string& file);

  std::string exact(const std::string& stored) const;
  /// Also looks below the folder for a file that is not where it should be, and warns if it finds one.
  std::string find(const std::string& stored, std::vector<std::string>& warnings) const;

 private:
  QDir folder_;
  QDir folderAsNamed_;  ///< Version 0.1 counted from here when it saved through a link, so this is tried second.
};

/// A project of just these records.
Json recordsToJson(const std::map<Id, Value>& records, const LevelWriter& writer);

Json editToJson(const Edit& edit, const LevelWriter& writer);
/// It is also applied to `level`, which after a failure is of no more use.
Result<Edit> editFromJson(const Json& json, Level& level, const LevelReader& reader);

}  // namespace grouser
