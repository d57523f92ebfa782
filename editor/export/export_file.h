// Writes exports to disk, in the format that the file's extension implies.
#pragma once

#include <string>

#include "importers/opendrive/opendrive_export.h"
#include "importers/project/output_guard.h"
#include "simcore/level/model_library.h"
#include "simcore/sim/recording/run.h"

class QImage;

namespace grouser {

/// Writes a level by the path's extension: glb, obj, json for the lane graph, xodr, png, r16 or raw for the heightmap,
/// or grouser-baked. Returns a note for the user, which may be empty.
Result<std::string> exportLevel(const Level& level, const ModelLibrary& models, const OutputGuard& guard,
                                const std::string& path);
bool isLevelExport(const std::string& path);
/// Returns a note for the user, which may be empty.
Result<std::string> exportOpenDrive(const Level& level, OpenDriveLayout layout, const OutputGuard& guard,
                                    const std::string& path);
/// Writes an animated GLB of the run, from its current step to step `last`.
Result<> exportRun(Run& run, std::int64_t last, const OutputGuard& guard, const std::string& path,
                   ReadWatch* watch = nullptr);
/// Encodes the image as JPEG if `path` has a JPEG extension, and otherwise as PNG.
std::string pictureBytes(const QImage& image, const std::string& path);

}  // namespace grouser
