#pragma once

#include <map>
#include <string>
#include <string_view>

#include "importers/files/files.h"
#include "importers/project/project.h"
#include "simcore/sim/recording/recording.h"

namespace grouser {

/// Stands between every export and the disk, so that none can replace a file that the level is made from. It follows
/// links, so another name for such a file is refused too. A failure gives only the cause.
class OutputGuard {
 public:
  /// Protects the level's models and images, the files that those need, and the rigs that are saved beside them.
  void protect(const Level& level, const Assets& assets);
  /// The same for the level of a run, with all that its edits brought in.
  void protect(const Recording& recording, const Assets& assets);
  /// Protects what the level or the run was read from, such as a project with its terrain, a map, or a table of inputs.
  void protectSource(const std::string& path);

  Result<> check(const std::string& path) const;
  /// All or nothing for a file. A pipe or a terminal is written as it is.
  Result<> write(const std::string& path, const ByteSource& source) const;
  Result<> write(const std::string& path, std::string_view bytes) const { return write(path, sourceOf(bytes)); }

 private:
  void protect(const AssetEntry& asset, const Assets& assets);
  void add(const std::string& path, const std::string& role);

  std::map<std::string, std::string> roles_;  ///< What each real path is to the level.
};

}  // namespace grouser
