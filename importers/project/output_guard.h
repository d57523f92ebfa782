// Keeps an export from overwriting any file that the level is made from.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "importers/files/files.h"
#include "importers/project/project.h"
#include "simcore/sim/recording/recording.h"

namespace grouser {

/// Every export is written through this class. It resolves links, so another name for a protected file is refused too.
/// An error message gives only the cause.
class OutputGuard {
 public:
  /// Protects the level's models and images, the files that those need, and the rigs that are saved beside them.
  void protect(const Level& level, const Assets& assets);
  /// The same for a recorded run's level, including the assets that its edits added.
  void protect(const Recording& recording, const Assets& assets);
  /// Protects what the level or the run was read from, such as a project with its terrain, a map, or a table of inputs.
  void protectSource(const std::string& path);

  Result<> check(const std::string& path) const;
  /// Writes a file atomically, unless it is protected. A pipe or a terminal is written directly.
  Result<> write(const std::string& path, const ByteSource& source) const;
  Result<> write(const std::string& path, std::string_view bytes) const { return write(path, sourceOf(bytes)); }

 private:
  void protect(const AssetEntry& asset, const Assets& assets);
  void add(const std::string& path, const std::string& role);

  std::map<std::string, std::string> roles_;  ///< For each protected real path, the reason to tell the user.
};

}  // namespace grouser
