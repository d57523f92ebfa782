#pragma once

#include <string>

#include "importers/project/project.h"

namespace grouser {

/// Opens a project file, "sample:NAME", or a model as projectFromModel does.
Result<Project> openProject(const std::string& source, ReadWatch* watch = nullptr);

/// Writes the terrain's tiles first, under names taken from their contents, and renames the JSON into place last. So
/// a failure at any point leaves the last project whole.
Result<> saveProject(const Level& level, const std::string& path);

}  // namespace grouser
