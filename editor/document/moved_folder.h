// Follows a project's folder when it is renamed or moved while the project is open.
#pragma once

#include <QDir>
#include <map>
#include <string>

#include "simcore/level/level.h"

namespace grouser {

/// Holds a project's folder open, so that the models in it are still found after it has been renamed or moved.
class FolderTracker {
 public:
  FolderTracker() = default;
  FolderTracker(const FolderTracker&) = delete;
  FolderTracker& operator=(const FolderTracker&) = delete;
  ~FolderTracker() { track({}); }

  /// Tracks the folder of a project file. With an empty path it tracks none.
  void track(const std::string& project);
  /// Maps the old path to the new path for each asset file that has moved with the folder. A move to another disk
  /// cannot be tracked, so the folder of `target`, where the level is about to be saved, is tried instead.
  std::map<std::string, std::string> movedFiles(const Level& level, const std::string& target) const;

 private:
  QDir folder_;  ///< The folder's path when tracking began.
  int descriptor_ = -1;
};

}  // namespace grouser
