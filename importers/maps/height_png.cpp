// Decodes heightmaps that are pictures: grey ones, and web tiles that pack metres into their colours.
#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include <stb_image.h>

#include "importers/maps/height_formats.h"
#include "importers/model/image.h"

namespace grouser {
namespace {

/// A pixel's height in metres, in Mapbox's Terrain-RGB encoding or Mapzen's Terrarium.
double packedHeight(const std::uint8_t* rgb, HeightEncoding encoding) {
  const double packed = 65536 * rgb[0] + 256 * rgb[1] + rgb[2];
  return encoding == HeightEncoding::TerrainRgb ? packed / 10 - 10000 : packed / 256 - 32768;
}

/// Detects the encoding, or returns Auto if the colours are neither grey nor packed heights. The two packings cannot be
/// confused: for heights on the Earth, red is under 3 in Terrain-RGB and near 128 in Terrarium.
HeightEncoding findColourEncoding(std::span<const std::uint8_t> rgba) {
  constexpr double deepestTrench = -11000, highestPeak = 9000;
  // Red is the highest digit of a packed height, so it changes far less from pixel to pixel than the others do.
  constexpr double mostRedShare = 0.1;
  std::array<double, 3> steps{};
  std::array<std::uint8_t, 3> lowest{255, 255, 255}, highest{};
  const std::uint8_t* before = nullptr;
  bool grey = true;
  for (std::size_t i = 0; i < rgba.size(); i += 4) {
    const std::uint8_t* pixel = &rgba[i];
    if (pixel[3] == 0) continue;
    const std::array colour{pixel[0], pixel[1], pixel[2]};
    grey = grey && pixel[0] == pixel[1] && pixel[1] == pixel[2];
    lowest = std::min(lowest, colour);
    highest = std::max(highest, colour);
    for (int channel = 0; before && channel < 3; ++channel)
      steps[channel] += std::abs(pixel[channel] - before[channel]);
    before = pixel;
  }
  if (grey) return HeightEncoding::Grey;
  if (steps[0] > mostRedShare * (steps[1] + steps[2])) return HeightEncoding::Auto;
  for (const HeightEncoding encoding : {HeightEncoding::TerrainRgb, HeightEncoding::Terrarium}) {
    if (packedHeight(lowest.data(), encoding) >= deepestTrench && packedHeight(highest.data(), encoding) <= highestPeak)
      return encoding;
  }
  return HeightEncoding::Auto;
}

}  // namespace

Heightmap decodeColourHeights(int columns, int rows, std::span<const std::uint8_t> rgba, HeightEncoding encoding) {
  Heightmap map{.columns = columns, .rows = rows};
  map.encoding = encoding == HeightEncoding::Auto ? findColourEncoding(rgba) : encoding;
  if (map.encoding == HeightEncoding::Auto) {
    map.encoding = HeightEncoding::Grey;
    map.warnings.emplace_back(
        "The heightmap's colours are not grey, Terrain-RGB or Terrarium, so their brightness is taken as the height.");
  }
  map.inMetres = map.encoding != HeightEncoding::Grey;
  map.values.reserve(rgba.size() / 4);
  for (std::size_t i = 0; i < rgba.size(); i += 4) {
    const std::uint8_t* pixel = &rgba[i];
    const double luma = (0.299 * pixel[0] + 0.587 * pixel[1] + 0.114 * pixel[2]) / 255;  // By ITU-R BT.601.
    map.values.push_back(map.inMetres && pixel[3] == 0
                             ? noHeight
                             : static_cast<float>(map.inMetres ? packedHeight(pixel, map.encoding) : luma));
  }
  return map;
}

Result<Heightmap> decodePngHeights(const std::string& bytes, HeightEncoding encoding) {
  auto [columns, rows] = imageSize(bytes);
  if (columns == 0 || !bytes.starts_with("\x89PNG")) return failure("it is no PNG");
  if (const Result<> fits = checkHeightmapSize(columns, rows); !fits) return failure(fits.error());
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto size = static_cast<int>(bytes.size());
  const bool deep = stbi_is_16_bit_from_memory(data, size) != 0;
  int channels = 0;
  const std::unique_ptr<void, void (*)(void*)> pixels(
      deep ? static_cast<void*>(stbi_load_16_from_memory(data, size, &columns, &rows, &channels, 1))
           : stbi_load_from_memory(data, size, &columns, &rows, &channels, 4),
      stbi_image_free);
  if (!pixels) return failure("it is damaged");
  const std::size_t count = static_cast<std::size_t>(columns) * rows;
  if (!deep)
    return decodeColourHeights(columns, rows, {static_cast<const stbi_uc*>(pixels.get()), 4 * count}, encoding);
  if (encoding != HeightEncoding::Auto && encoding != HeightEncoding::Grey)
    return failure("it has 16 bits a channel, and " + choiceName(encoding) + " has 8");
  Heightmap map{
      .columns = columns, .rows = rows, .values = std::vector<float>(count), .encoding = HeightEncoding::Grey};
  std::ranges::transform(std::span(static_cast<const stbi_us*>(pixels.get()), count), map.values.begin(),
                         [](stbi_us value) { return static_cast<float>(value) / 65535; });
  return map;
}

}  // namespace grouser
