// Decodes heightmaps that are bare arrays of numbers. A RAW file states neither its sample type nor its byte order, so
// each combination is tried and the smoothest result wins: misread bytes look like noise.
#include <QtEndian>
#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>
#include <utility>
#include <vector>

#include "importers/maps/height_formats.h"

namespace grouser {
namespace {

constexpr float int16Void = -32768;
constexpr float wordRange = 65535;

template <class Number>
std::vector<float> numbersOf(const std::string& bytes, std::endian order) {
  std::vector<float> numbers(bytes.size() / sizeof(Number));
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const char* at = bytes.data() + i * sizeof(Number);
    numbers[i] = order == std::endian::big ? qFromBigEndian<Number>(at) : qFromLittleEndian<Number>(at);
  }
  return numbers;
}

/// The mean absolute difference between a pixel and its western and northern neighbours.
double meanStep(const std::vector<float>& values, std::size_t columns) {
  double sum = 0, count = 0;
  for (std::size_t i = 1; i < values.size(); ++i) {
    for (const std::size_t back : {i % columns > 0 ? 1 : columns, i >= columns ? columns : 1}) {
      const double step = std::abs(values[i] - values[i - back]);
      if (!std::isnan(step)) sum += step, ++count;
    }
  }
  return count > 0 ? sum / count : infinity;
}

/// meanStep divided by the heights' mean absolute deviation: about 1.3 for noise, and far less for land.
double roughnessOf(const Heightmap& map) {
  double sum = 0, deviation = 0, count = 0;
  for (const float value : map.values) {
    if (!std::isnan(value)) sum += value, ++count;
  }
  for (const float value : map.values) deviation += std::isnan(value) ? 0 : std::abs(value - sum / count);
  return count == 0 ? infinity : deviation == 0 ? 0 : meanStep(map.values, map.columns) * count / deviation;
}

bool isOnEarth(float metres) {
  constexpr float deepestTrench = -11000, highestPeak = 9000;
  return metres >= deepestTrench && metres <= highestPeak;
}

/// Whether 16-bit samples are signed. Misread as unsigned, heights jump by 65,535 at each coast, and SRTM's voids stand
/// out as spikes.
bool looksSigned(const std::vector<float>& withSign, const std::vector<float>& without, std::size_t columns) {
  const auto [lowest, highest] = std::ranges::minmax(withSign);
  // An unsigned black-and-white mask (0 and 65,535) would read as the very smooth 0 and -1.
  if (highest - lowest <= 1) return false;
  const auto isHeightOrVoid = [](float value) { return value == int16Void || isOnEarth(value); };
  const auto isLand = [](float value) { return value > 0; };
  if (lowest == int16Void && std::ranges::all_of(withSign, isHeightOrVoid) && std::ranges::any_of(withSign, isLand))
    return true;
  return meanStep(withSign, columns) < meanStep(without, columns);
}

void readWords(Heightmap& map, const std::string& bytes, std::endian order) {
  map.values = numbersOf<quint16>(bytes, order);
  if (map.encoding != HeightEncoding::Uint16) {
    std::vector<float> withSign = numbersOf<qint16>(bytes, order);
    const bool told = map.encoding == HeightEncoding::Int16;
    const bool isSigned = told || looksSigned(withSign, map.values, map.columns);
    map.encoding = isSigned ? HeightEncoding::Int16 : HeightEncoding::Uint16;
    map.inMetres =
        isSigned && std::ranges::all_of(withSign, [](float value) { return isNoDataMark(value) || isOnEarth(value); });
    if (isSigned) map.values = std::move(withSign);
  }
  const float black = map.encoding == HeightEncoding::Int16 ? int16Void : 0;
  for (float& value : map.values)
    value = !map.inMetres ? (value - black) / wordRange : isNoDataMark(value) ? noHeight : value;
}

/// Returns false if the values are not plausible heights. Integers misread as floats come out tiny or huge.
bool readFloats(Heightmap& map, const std::string& bytes, std::endian order) {
  constexpr float leastRelief = 1e-4F, hugest = 1e7F;
  map.values = numbersOf<float>(bytes, order);
  map.encoding = HeightEncoding::Float32;
  float lowest = hugest, highest = -hugest;
  for (float& value : map.values) {
    if (isNoDataMark(value)) value = noHeight;
    if (!std::isnan(value)) lowest = std::min(lowest, value), highest = std::max(highest, value);
  }
  // Values that all lie from 0 to 1 are normalised heights, as terrain generators write them.
  map.inMetres = lowest < 0 || highest > 1;
  return highest < hugest && std::max(-lowest, highest) > leastRelief;
}

}  // namespace

Result<Heightmap> decodeRawHeights(const std::string& bytes, const std::string& extension, int columns,
                                   HeightEncoding encoding) {
  using enum HeightEncoding;
  // A later interpretation wins only below this fraction of the best roughness so far, since two interpretations of
  // flat or stepped land can be equally smooth.
  constexpr double clearlySmoother = 0.9;
  Result<Heightmap> best = failure("its " + std::to_string(bytes.size()) + " bytes make no " +
                                   (columns > 0 ? "rows of " + std::to_string(columns) + " pixels"
                                                : "square. Give the pixels in a row (--columns)"));
  const std::size_t knownDepth = encoding == Uint8     ? 1
                                 : encoding == Float32 ? 4
                                 : encoding != Auto    ? 2
                                 : extension == "r16"  ? 2
                                 : extension == "r32"  ? 4
                                                       : 0;
  double least = infinity;
  for (const auto& [depth, order] : {std::pair(2U, std::endian::little),
                                     {2U, std::endian::big},
                                     {4U, std::endian::little},
                                     {4U, std::endian::big},
                                     {1U, std::endian::little}}) {
    const std::size_t count = bytes.size() / depth;
    const std::size_t across = columns > 0 ? columns : std::llround(std::sqrt(count));
    if ((knownDepth != 0 && depth != knownDepth) || count == 0 || bytes.size() % (depth * across) != 0 ||
        (columns == 0 && across * across != count))
      continue;
    if (const Result<> fits = checkHeightmapSize(across, count / across); !fits) {
      if (!best) best = failure(fits.error());
      continue;
    }
    Heightmap map{.columns = static_cast<int>(across), .rows = static_cast<int>(count / across), .encoding = encoding};
    if (depth == 4 && !readFloats(map, bytes, order)) {
      if (!best && knownDepth == 4) best = failure("its 32-bit floats are no heights");
      continue;
    }
    if (depth == 2) readWords(map, bytes, order);
    if (depth == 1) {
      map.encoding = Uint8;
      for (const char byte : bytes) map.values.push_back(static_cast<float>(static_cast<unsigned char>(byte)) / 255);
    }
    const double roughness = roughnessOf(map);
    if (roughness < clearlySmoother * least) std::tie(least, best) = std::pair(roughness, std::move(map));
  }
  return best;
}

Result<Heightmap> decodeHgtHeights(const std::string& bytes) {
  const std::size_t count = bytes.size() / 2;
  // Beyond 50° of latitude, some tiles of one arc second have half as many columns.
  constexpr std::size_t fineRows = 3601, halvedColumns = 1801;
  const std::size_t rows = count == fineRows * halvedColumns ? fineRows : std::llround(std::sqrt(count));
  const std::size_t columns = count == fineRows * halvedColumns ? halvedColumns : rows;
  if (2 * columns * rows != bytes.size())
    return failure("its " + std::to_string(bytes.size()) +
                   " bytes make no square of 16-bit heights, so it is cut short");
  return checkHeightmapSize(columns, rows).map([&] {
    return Heightmap{static_cast<int>(columns), static_cast<int>(rows), numbersOf<qint16>(bytes, std::endian::big),
                     true};
  });
}

}  // namespace grouser
