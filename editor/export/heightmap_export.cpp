#include "editor/export/heightmap_export.h"

#include <QBuffer>
#include <QImage>
#include <QtEndian>
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

#include "importers/files/files.h"
#include "simcore/core/text.h"

namespace grouser {
namespace {

/// Unity's terrains have from 33 to 4,097 points a side, and one more than a power of two.
int unityResolution(const TerrainLayout& layout) {
  return 1 + static_cast<int>(std::bit_ceil<unsigned>(std::clamp(std::max(layout.cellsX, layout.cellsZ), 32, 4096)));
}

std::string greyPng(const std::vector<std::uint16_t>& pixels, int columns, int rows, const std::string& credits) {
  QImage image(reinterpret_cast<const uchar*>(pixels.data()), columns, rows, 2 * columns, QImage::Format_Grayscale16);
  if (!credits.empty()) image.setText("Copyright", toQt(credits));
  QBuffer buffer;
  image.save(&buffer, "PNG");
  return buffer.data().toStdString();
}

}  // namespace

HeightmapFile heightmapFile(const Terrain& terrain, const std::string& extension, const std::string& credits) {
  const bool forUnity = extension == "raw";
  const Box& bounds = terrain.bounds();
  const int columns = forUnity ? unityResolution(terrain.layout()) : terrain.layout().cellsX + 1;
  const int rows = forUnity ? columns : terrain.layout().cellsZ + 1;
  const Vec3 pitch = bounds.size() / Vec3(columns - 1, 1, rows - 1);
  const double black = std::floor(bounds.low.y), white = std::floor(bounds.high.y) + 1;
  std::vector<std::uint16_t> pixels;
  pixels.reserve(static_cast<std::size_t>(columns) * rows);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      // Unity's axes are left-handed: with east along +X, its +Z is north, and its rows count along that.
      const Vec3 point = forUnity ? terrain.groundAt(bounds.low + pitch * Vec3(column, 0, rows - 1 - row))
                                  : terrain.vertex(column, row);
      pixels.push_back(static_cast<std::uint16_t>(std::lround(65535 * (point.y - black) / (white - black))));
    }
  }

  HeightmapFile file;
  file.note = "It has " + std::to_string(columns) + " × " + std::to_string(rows) + " pixels over " +
              formatNumber(bounds.size().x) + " × " + formatNumber(bounds.size().z) + " m. Black is " +
              formatNumber(black) + " m high, and white " + formatNumber(white) + " m.";
  if (extension == "png") {
    file.bytes = greyPng(pixels, columns, rows, credits);
    return file;
  }
  file.bytes.resize(2 * pixels.size());
  qToLittleEndian<std::uint16_t>(pixels.data(), std::ssize(pixels), file.bytes.data());
  if (!forUnity) {
    file.note += " To import it, give --columns " + std::to_string(columns) + ". For Unity, export a .raw.";
    return file;
  }
  file.note += " Its first row is the southern one, as Unity expects. Keep the .rww file with it to import it here.";
  for (const double number : {pitch.x, 0.0, 0.0, pitch.z, bounds.low.x, -bounds.high.z})
    file.worldFile += formatNumber(number, 12) + '\n';
  return file;
}

}  // namespace grouser
