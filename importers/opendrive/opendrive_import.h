// Imports an OpenDRIVE file into a level as one edit: roads, junction rules, and the ground under them.
#pragma once

#include <string>

#include "importers/maps/map_import.h"
#include "importers/opendrive/xodr.h"

namespace grouser {

/// The roads keep the file's coordinates, unless they lie far from the origin. Flat terrain grows to hold them, and in
/// a level with no roads it takes their heights. A failure gives only the cause.
Result<ImportedMap> importOpenDrive(const Level& level, const xodr::Document& document, ReadWatch* watch = nullptr);
/// Reads the file too. A failure names it.
Result<ImportedMap> importOpenDriveFile(const Level& level, const std::string& path, ReadWatch* watch = nullptr);

}  // namespace grouser
