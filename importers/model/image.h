#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "simcore/base/result.h"
#include "simcore/geometry/model.h"

namespace grouser {

/// RGBA, row by row from the top.
struct Pixels {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> bytes;
};

/// Checks the header: PNG, JPEG, TGA, BMP, PSD or GIF, and not beyond 16,384 pixels a side.
Result<std::shared_ptr<const Image>> imageFromBytes(std::string name, std::string bytes);
Result<std::shared_ptr<const Image>> readImage(const std::string& path);
Result<Pixels> decodeImage(const Image& image);

}  // namespace grouser
