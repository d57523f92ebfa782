#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "simcore/core/result.h"
#include "simcore/level/geometry/model.h"

namespace grouser {

/// RGBA, row by row from the top.
struct Pixels {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> bytes;
};

/// Whether its name ends as an image's that can be read.
bool isImageFile(const std::string& path);

/// Width and height by the header, or zeros.
std::pair<int, int> imageSize(const std::string& bytes);

/// Checks the header: PNG, JPEG, WebP, TGA, BMP, PSD or GIF, and not beyond 16,384 pixels a side.
Result<std::shared_ptr<const Image>> imageFromBytes(std::string name, std::string bytes);
Result<std::shared_ptr<const Image>> readImage(const std::string& path);
Result<Pixels> decodeImage(const Image& image);
std::string encodePng(const Pixels& pixels);

/// A material's texture with its mask for opacity. It must have one of the two.
Result<Pixels> decodeMaterial(const Material& material);

/// Whether the opacity is made for cutting out: nearly all of it clear or solid, and some of each. Engines also keep
/// smoothness there.
bool hasHoles(const Pixels& pixels);

}  // namespace grouser
