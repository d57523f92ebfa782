// Reads a heightmap in any of its formats, with the files beside it that say where it lies.
#include "importers/maps/heightmap_file.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>
#include <algorithm>
#include <cmath>
#include <utility>

#include "importers/files/files.h"
#include "importers/maps/compressed_file.h"
#include "importers/maps/height_formats.h"
#include "simcore/core/text.h"

namespace grouser {
namespace {

bool isRawExtension(const std::string& extension) {
  return extension == "raw" || extension == "r16" || extension == "r32";
}

Result<Heightmap> completed(Heightmap map) {
  if (map.inMetres) std::ranges::replace_if(map.values, isNoDataMark, noHeight);
  fillVoids(map);
  if (std::isnan(map.values[0])) return failure("none of its cells has a height");
  const auto [lowest, highest] = std::ranges::minmax(map.values);
  if (map.inMetres && highest > furthestFromSeaLevel) {
    map.inMetres = false;
    map.warnings.push_back("The heightmap's values run from " + formatNumber(lowest) + " to " + formatNumber(highest) +
                           ", which cannot be metres, so they are taken as black and white.");
    for (float& value : map.values) value = (value - lowest) / std::max(highest - lowest, 1.F);
  }
  return map;
}

/// The first existing file that has the heightmap's name with one of these extensions, or nothing.
std::optional<std::string> sidecarOf(const std::string& path, const std::vector<std::string>& extensions) {
  const std::string stem = fileStem(contentExtension(path) == fileExtension(path) ? path : fileStem(path));
  for (const std::string& extension : extensions) {
    const std::string sidecar =
        spelledAsOnDisk(QFileInfo(toQt(path)).absoluteDir().filePath(toQt(stem) + '.' + toQt(extension)).toStdString());
    if (QFileInfo::exists(toQt(sidecar))) return sidecar;
  }
  return {};
}

/// A world file's six numbers are three (x, y) pairs: the step along a row, the step down a column, and the centre of
/// the first pixel.
Result<Georeference> parseWorldFile(const std::string& text) {
  std::vector<double> numbers;
  for (const QString& word : toQt(text).simplified().split(' ')) {
    const std::optional<double> number = parseNumber(word.toStdString());
    if (!number) return failure(inQuotes(word.left(30).toStdString()) + " is no number");
    numbers.push_back(*number);
  }
  if (numbers.size() != 6) return failure("it has " + std::to_string(numbers.size()) + " numbers, and must have six");
  return Georeference{{numbers[4], numbers[5]}, {numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
}

/// An SRTM tile is named after its south-west corner, as N45E006 is, and its outer pixels lie on its edges.
std::optional<Georeference> hgtGeoreference(const std::string& path, const Heightmap& map) {
  const QRegularExpressionMatch name =
      QRegularExpression("([ns])(\\d\\d)([ew])(\\d\\d\\d)").match(toQt(lowered(fileName(path))));
  if (!name.hasMatch()) return {};
  const Vec2 corner(name.captured(4).toInt() * (name.captured(3) == "w" ? -1 : 1),
                    name.captured(2).toInt() * (name.captured(1) == "s" ? -1 : 1));
  return Georeference{corner + Vec2(0, 1), {1 / map.lastPixel().x, 0}, {0, -1 / map.lastPixel().y}};
}

/// Whether coordinates of unknown unit are degrees. Read as metres, they would mean cells under 2 cm within a few
/// hundred metres of the system's origin, which no survey has.
bool looksLikeDegrees(const Georeference& place) {
  constexpr double largestCell = 0.02;
  return glm::length(place.perColumn) < largestCell && std::abs(place.first.x) <= 360 && std::abs(place.first.y) <= 90;
}

Result<> addSidecars(Heightmap& map, const std::string& path) {
  const std::string extension = contentExtension(path);
  if (extension == "hgt") map.georeference = hgtGeoreference(path, map);
  if (extension.empty()) return {};
  const auto worldFile = sidecarOf(path, {{extension.front(), extension.back(), 'w'}, extension + 'w', "wld"});
  if (worldFile && !map.georeference) {
    const Result<Georeference> place = readTextFile(*worldFile).and_then(parseWorldFile);
    if (!place) return failure("its world file " + fileName(*worldFile) + " cannot be read: " + place.error());
    map.georeference = *place;
  }
  if (!map.georeference || map.georeference->system) return {};
  if (const auto projection = sidecarOf(path, {"prj"}); projection && extension != "hgt") {
    const Result<CoordinateSystem> system = readTextFile(*projection).and_then(CoordinateSystem::named);
    if (system) map.georeference->system = *system;
    if (!system) map.warnings.push_back(fileName(*projection) + " is not used: " + system.error() + '.');
  }
  if (map.georeference->system || !looksLikeDegrees(*map.georeference)) return {};
  return CoordinateSystem::named("EPSG:4326").map([&](const CoordinateSystem& system) {
    map.georeference->system = system;
  });
}

Result<> checkGeoreference(const Heightmap& map) {
  const Georeference& place = *map.georeference;
  const double cellArea = place.perColumn.x * place.perRow.y - place.perColumn.y * place.perRow.x;
  if (!std::isnormal(cellArea) || !std::isfinite(place.first.x + place.first.y))
    return failure("its cells have no size");
  for (const Vec2& pixel : {Vec2(0), map.lastPixel()}) {
    // A pixel's centre may lie on a pole, and rounding may put it a little beyond.
    if (place.system && !(std::abs(place.system->toLatLon(place.at(pixel)).latitude) < 90.001))
      return failure("its coordinates lie outside its coordinate system. Check its .prj file");
  }
  return {};
}

/// Reorders a file whose rows begin in the south or whose columns begin in the east.
void turnNorthUp(Heightmap& map) {
  Georeference& place = *map.georeference;
  const auto row = [&](int index) { return map.values.begin() + static_cast<std::ptrdiff_t>(index) * map.columns; };
  if (place.perRow.y > 0) {
    for (int top = 0; top < map.rows / 2; ++top) std::swap_ranges(row(top), row(top + 1), row(map.rows - 1 - top));
    place.first = place.at({0, map.lastPixel().y});
    place.perRow *= -1;
  }
  if (place.perColumn.x < 0) {
    for (int index = 0; index < map.rows; ++index) std::reverse(row(index), row(index + 1));
    place.first = place.at({map.lastPixel().x, 0});
    place.perColumn *= -1;
  }
}

}  // namespace

void fillVoids(Heightmap& map) {
  const auto visitAround = [&](int cell, auto&& visit) {
    const int column = cell % map.columns, row = cell / map.columns;
    for (int y = std::max(row - 1, 0); y <= std::min(row + 1, map.rows - 1); ++y) {
      for (int x = std::max(column - 1, 0); x <= std::min(column + 1, map.columns - 1); ++x) visit(y * map.columns + x);
    }
  };
  const auto meanAround = [&](int cell) {
    float sum = 0, count = 0;
    visitAround(cell, [&](int other) {
      if (!std::isnan(map.values[other])) sum += map.values[other], ++count;
    });
    return count > 0 ? sum / count : noHeight;
  };
  std::vector<bool> queued(map.values.size());
  std::vector<int> ring;
  for (int cell = 0; cell < std::ssize(map.values); ++cell) {
    if (std::isnan(map.values[cell]) && !std::isnan(meanAround(cell))) queued[ring.emplace_back(cell)] = true;
  }
  while (!ring.empty()) {
    std::vector<float> means(ring.size());
    std::ranges::transform(ring, means.begin(), meanAround);
    for (std::size_t i = 0; i < ring.size(); ++i) map.values[ring[i]] = means[i];
    for (const int cell : std::exchange(ring, {})) {
      visitAround(cell, [&](int other) {
        if (std::isnan(map.values[other]) && !queued[other]) queued[ring.emplace_back(other)] = true;
      });
    }
  }
}

Result<> checkHeightmapSize(std::size_t columns, std::size_t rows) {
  if (std::min(columns, rows) >= 2 && std::max(columns, rows) <= mostHeightmapPixels) return {};
  return failure("it is " + std::to_string(columns) + " × " + std::to_string(rows) +
                 " pixels, and each side must be from 2 to 8,193");
}

bool isNoDataMark(float height) {
  constexpr float nearLargestFloat = 1e30F;
  return !(height > -furthestFromSeaLevel && height < nearLargestFloat) || height == -9999 || height == 32767 ||
         height == 65535;
}

bool isHeightmapFile(const std::string& path) {
  const std::string extension = contentExtension(path);
  return isRawExtension(extension) || extension == "png" || extension == "tif" || extension == "tiff" ||
         extension == "hgt" || extension == "asc";
}

bool isRawHeightmapFile(const std::string& path) { return isRawExtension(contentExtension(path)); }

std::vector<HeightEncoding> encodingsFor(const std::string& path) {
  using enum HeightEncoding;
  if (isRawHeightmapFile(path)) return {Uint8, Uint16, Int16, Float32};
  if (contentExtension(path) == "png") return {Grey, TerrainRgb, Terrarium};
  return {};
}

Result<Heightmap> parseHeightmap(const std::string& bytes, const std::string& extension, int columns,
                                 HeightEncoding encoding) {
  return (extension == "png"                          ? decodePngHeights(bytes, encoding)
          : extension == "tif" || extension == "tiff" ? decodeTiffHeights(bytes)
          : extension == "hgt"                        ? decodeHgtHeights(bytes)
          : extension == "asc"                        ? decodeAsciiGrid(bytes)
                                                      : decodeRawHeights(bytes, extension, columns, encoding))
      .and_then(completed);
}

Result<Heightmap> readHeightmap(const std::string& path, int columns, HeightEncoding encoding) {
  const auto parse = [&](const std::string& bytes) -> Result<Heightmap> {
    Result<Heightmap> map = parseHeightmap(bytes, contentExtension(path), columns, encoding);
    if (!map) return map;
    if (const Result<> added = addSidecars(*map, path); !added) return failure(added.error());
    if (!map->georeference) return map;
    if (const Result<> sound = checkGeoreference(*map); !sound) return failure(sound.error());
    turnNorthUp(*map);
    return map;
  };
  return readUnpacked(path).and_then(parse).map_error(
      [&](const std::string& cause) { return "Cannot import " + path + ": " + cause + "."; });
}

}  // namespace grouser
