#pragma once

#include <string>

#include "importers/project/output_guard.h"
#include "simcore/level/model_library.h"
#include "simcore/sim/recording/run.h"

class QImage;

namespace grouser {

/// Writes a level as what the path's ending asks for: glb, obj, json for the lane graph, and png, r16 or raw for the
/// heightmap. Returns what the user must know besides, if anything.
Result<std::string> exportLevel(const Level& level, const ModelLibrary& models, const OutputGuard& guard,
                                const std::string& path);
bool isLevelExport(const std::string& path);
/// Writes a GLB with an animation, from where the run stands to step `last`.
Result<> exportRun(Run& run, std::int64_t last, const OutputGuard& guard, const std::string& path,
                   ReadWatch* watch = nullptr);
/// A JPEG if the path ends so, and else a PNG.
std::string pictureBytes(const QImage& image, const std::string& path);

}  // namespace grouser
