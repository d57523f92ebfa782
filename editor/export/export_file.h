#pragma once

#include <string>

#include "simcore/level/model_library.h"

class QImage;

namespace grouser {

/// Writes a level as what the path's ending asks for: glb, obj, json for the lane graph, and png, r16 or raw for the
/// heightmap. Returns what the user must know besides, if anything.
Result<std::string> exportLevel(const Level& level, const ModelLibrary& models, const std::string& path);
bool isLevelExport(const std::string& path);
/// A JPEG if the path ends so, and else a PNG.
std::string pictureBytes(const QImage& image, const std::string& path);

}  // namespace grouser
