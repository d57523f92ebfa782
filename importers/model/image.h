// Identifies, decodes and encodes texture images.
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

/// Whether the path has the extension of a readable image format.
bool isImageFile(const std::string& path);

/// The width and height from an image's header, or zeros if the format is not recognised.
std::pair<int, int> imageSize(const std::string& bytes);

/// Wraps encoded bytes as an Image. The header must be PNG, JPEG, WebP, TGA, BMP, PSD or GIF, and give at most 16,384
/// pixels a side.
Result<std::shared_ptr<const Image>> imageFromBytes(std::string name, std::string bytes);
Result<std::shared_ptr<const Image>> readImage(const std::string& path);
Result<Pixels> decodeImage(const Image& image);
std::string encodePng(const Pixels& pixels);

/// Decodes a material's texture, with its opacity mask in the alpha channel. The material must have at least one.
Result<Pixels> decodeMaterial(const Material& material);

/// Whether the alpha channel is a cut-out mask: nearly all clear or solid, with some of each. The test is needed
/// because game engines also store smoothness in alpha.
bool hasHoles(const Pixels& pixels);

}  // namespace grouser
