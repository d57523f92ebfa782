// Writes into a Godot project that may also hold the user's own work, and loses none of that.
#pragma once

#include <string>
#include <vector>

#include "importers/project/output_guard.h"
#include "simcore/level/fields/json_text.h"

namespace grouser {

/// Paths are relative to the folder. After a failure it writes nothing more, and `finish` gives the cause.
class ProjectFolder {
 public:
  ProjectFolder(std::string folder, const OutputGuard& guard);

  /// Writes one of our files. If the one that is there is not what the last export wrote, it is backed up first.
  void update(const std::string& path, const ByteSource& source);
  void update(const std::string& path, std::string_view bytes) { update(path, sourceOf(bytes)); }
  /// Writes a file that belongs to the user from then on, unless it exists.
  void start(const std::string& path, std::string_view bytes);
  /// Writes a GLB, with the settings by which Godot imports it.
  void updateModel(const std::string& path, const ByteSource& source);
  /// Empty if there is no such file.
  std::string read(const std::string& path) const;

  /// Records what was written. Returns a sentence for each backup that was made.
  Result<std::vector<std::string>> finish();

 private:
  std::string fullPath(const std::string& path) const { return folder_ + '/' + path; }
  Result<> write(const std::string& path, const ByteSource& source) const;
  Result<> backUpIfEdited(const std::string& path);

  std::string folder_;
  const OutputGuard& guard_;
  Json hashes_;  ///< Of each file of ours, as it was last written.
  std::vector<std::string> notes_;
  Result<> outcome_;
};

}  // namespace grouser
