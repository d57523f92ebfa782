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

/// The folder in which a save puts a project's terrain.
std::string tileFolderOf(const std::string& path);
/// A hash of the file as it is now. Empty if it cannot be read.
std::string fingerprintOf(const std::string& path);
/// Whether the file can be read, and no longer has that fingerprint.
bool hasChangedSince(const std::string& path, const std::string& fingerprint);

/// Writes the terrain's tiles first, under names taken from their contents, and renames the JSON into place last. So
/// a failure at any point leaves the last project whole. A level that would not open again is refused. So is a file
/// whose fingerprint is no longer the one `expected`, if that is given. Returns the new fingerprint.
Result<std::string> saveProject(const Level& level, const std::string& path, const std::string& expected = {});

}  // namespace grouser
