#pragma once

#include <string>

#include "importers/project/project.h"

namespace grouser {

/// Opens a project file, "sample:NAME", a map, or a model as projectFromModel does.
Result<Project> openProject(const std::string& source, ReadWatch* watch = nullptr);
/// The same for a project file, without reading the models and the images that it names.
Result<Project> readProjectFile(const std::string& path);
/// Opens a project whose terrain's tiles are missing or damaged, with flat ground in their place. It has no
/// fingerprint, and so is untitled: a save must not drop tiles that may yet be found.
Result<Project> salvageProject(const std::string& path, ReadWatch* watch = nullptr);

/// For a project that has been read from a pipe.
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

/// Writes the terrain's tiles first, under names taken from their contents, and renames the JSON into place last. So
/// a failure at any point leaves the last project whole. If `expected` is given, a file that no longer has that
/// fingerprint is not written over.
Result<SavedProject> saveProject(const Level& level, const std::string& path, const std::string& expected = {});

}  // namespace grouser
