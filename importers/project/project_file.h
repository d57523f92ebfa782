// Opens and saves project files (.grouser), and detects that another program has changed one.
#pragma once

#include <string>

#include "importers/project/project.h"

namespace grouser {

/// Opens a project file, "sample:NAME", a map, or a model as projectFromModel does.
Result<Project> openProject(const std::string& source, ReadWatch* watch = nullptr);
/// Reads a project file without loading the models and the images that it names.
Result<Project> readProjectFile(const std::string& path);
/// Opens a project whose terrain tiles are missing or damaged, with flat ground in their place. The result has no
/// fingerprint and so counts as untitled: saving over the original would drop tiles that may yet be recovered.
Result<Project> salvageProject(const std::string& path, ReadWatch* watch = nullptr);

/// Opens a project whose `contents` have already been read from a pipe.
Result<Project> openPipedProject(const std::string& pipe, const Result<std::string>& contents);
/// Whether git has left conflict markers in the file.
bool isInConflict(const std::string& path);

/// A hash of the file as it is now. Empty if it cannot be read.
std::string fingerprintOf(const std::string& path);
/// Whether the file can be read, and no longer has that fingerprint.
bool hasChangedSince(const std::string& path, const std::string& fingerprint);

struct SavedProject {
  std::string fingerprint;
  std::string note;  ///< What to tell the user, such as where a backup was put. Usually empty.
};

/// Writes the terrain tiles first, under names that are hashes of their contents, and renames the JSON into place last,
/// so a failure at any point leaves the previous save intact. If `expected` is given, refuses to overwrite a file that
/// no longer has that fingerprint.
Result<SavedProject> saveProject(const Level& level, const std::string& path, const std::string& expected = {});

}  // namespace grouser
