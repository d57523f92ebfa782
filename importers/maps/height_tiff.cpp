// Decodes TIFF and GeoTIFF heightmaps, through libtiff and libgeotiff.
#include <QBuffer>
#include <QRegularExpression>
#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <memory>
#include <mutex>
#include <tuple>
#include <vector>

#include <geo_normalize.h>
#include <geotiffio.h>
#include <proj.h>
#include <xtiffio.h>

#include "importers/files/files.h"
#include "importers/maps/height_formats.h"
#include "simcore/core/text.h"

namespace grouser {
namespace {

using TiffFile = std::unique_ptr<TIFF, decltype(&XTIFFClose)>;

TiffFile openTiff(QBuffer& buffer) {
  // libtiff would print to standard error. Its failures also show in what its functions return.
  static std::once_flag silenced;
  std::call_once(silenced, [] {
    TIFFSetErrorHandler(nullptr);
    TIFFSetWarningHandler(nullptr);
  });
  const auto read = [](thandle_t file, void* bytes, tmsize_t count) -> tmsize_t {
    return static_cast<QBuffer*>(file)->read(static_cast<char*>(bytes), count);
  };
  const auto seek = [](thandle_t file, toff_t offset, int whence) -> toff_t {
    auto& device = *static_cast<QBuffer*>(file);
    const toff_t target = offset + (whence == SEEK_CUR ? device.pos() : whence == SEEK_END ? device.size() : 0);
    return target <= static_cast<toff_t>(device.size()) && device.seek(static_cast<qint64>(target)) ? target
                                                                                                    : ~toff_t{0};
  };
  const auto size = [](thandle_t file) -> toff_t { return static_cast<QBuffer*>(file)->size(); };
  return {XTIFFClientOpen(
              "heightmap", "rm", &buffer, read, read, seek, [](thandle_t) { return 0; }, size, nullptr, nullptr),
          XTIFFClose};
}

template <class Value>
Value tiffField(TIFF* tiff, ttag_t tag) {
  Value value = 0;
  TIFFGetFieldDefaulted(tiff, tag, &value);
  return value;
}

/// Reads a text tag, such as GDAL's private ones. libtiff returns an unknown tag with a count, and a known one without.
std::string tiffText(TIFF* tiff, ttag_t tag) {
  const TIFFField* field = TIFFFindField(tiff, tag, TIFF_ASCII);
  const char* text = nullptr;
  std::uint32_t count = 0;
  if (!field) return {};
  if (!TIFFFieldPassCount(field)) return TIFFGetField(tiff, tag, &text) && text ? text : "";
  return TIFFGetField(tiff, tag, &count, &text) && text ? std::string(text, std::find(text, text + count, '\0')) : "";
}

template <class Number>
float tiffSample(const std::uint8_t* bytes) {
  Number number;
  std::memcpy(&number, bytes, sizeof number);
  constexpr double largest = std::numeric_limits<float>::max();
  return static_cast<float>(std::clamp<double>(number, -largest, largest));
}

using SampleReader = float (*)(const std::uint8_t*);

SampleReader sampleReader(int format, int bits) {
  if (format == SAMPLEFORMAT_IEEEFP) return bits == 32 ? tiffSample<float> : bits == 64 ? tiffSample<double> : nullptr;
  const bool sign = format == SAMPLEFORMAT_INT;
  if (!sign && format != SAMPLEFORMAT_UINT) return nullptr;
  if (bits == 8) return sign ? tiffSample<std::int8_t> : tiffSample<std::uint8_t>;
  if (bits == 16) return sign ? tiffSample<std::int16_t> : tiffSample<std::uint16_t>;
  if (bits == 32) return sign ? tiffSample<std::int32_t> : tiffSample<std::uint32_t>;
  return nullptr;
}

const char* const undecodableTiff = "it is damaged, or compressed in a way that libtiff cannot read";

/// Reads the first band of a tiled or stripped image. A strip is treated as a tile as wide as the image.
Result<> readFirstBand(TIFF* tiff, Heightmap& map) {
  const int bits = tiffField<std::uint16_t>(tiff, TIFFTAG_BITSPERSAMPLE);
  const SampleReader sample = sampleReader(tiffField<std::uint16_t>(tiff, TIFFTAG_SAMPLEFORMAT), bits);
  if (!sample) return failure("its samples of " + std::to_string(bits) + " bits are no kind of height");
  const bool tiled = TIFFIsTiled(tiff) != 0;
  const bool interleaved = tiffField<std::uint16_t>(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG;
  const std::size_t stride =
      static_cast<std::size_t>(bits / 8) * (interleaved ? tiffField<std::uint16_t>(tiff, TIFFTAG_SAMPLESPERPIXEL) : 1);
  const std::uint32_t columns = map.columns, rows = map.rows;
  const std::uint32_t width = tiled ? tiffField<std::uint32_t>(tiff, TIFFTAG_TILEWIDTH) : columns;
  const std::uint32_t length =
      std::min(rows, tiffField<std::uint32_t>(tiff, tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP));
  const tmsize_t size = tiled ? TIFFTileSize(tiff) : TIFFStripSize(tiff);
  if (width == 0 || length == 0 || size <= 0 || static_cast<std::size_t>(size) > limits::fileMegabytes << 20)
    return failure(undecodableTiff);
  std::vector<std::uint8_t> block(size);
  map.values.assign(static_cast<std::size_t>(columns) * rows, noHeight);
  for (std::uint32_t top = 0; top < rows; top += length) {
    for (std::uint32_t left = 0; left < columns; left += width) {
      const std::uint32_t index = tiled ? TIFFComputeTile(tiff, left, top, 0, 0) : TIFFComputeStrip(tiff, top, 0);
      // A sparse file leaves out the blocks that hold no data.
      if (TIFFGetStrileByteCount(tiff, index) == 0) continue;
      const tmsize_t got = (tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(tiff, index, block.data(), size);
      const std::size_t across = std::min(width, columns - left), down = std::min(length, rows - top);
      if (got < 0 || static_cast<std::size_t>(got) < ((down - 1) * width + across) * stride)
        return failure(undecodableTiff);
      for (std::size_t y = 0; y < down; ++y) {
        for (std::size_t x = 0; x < across; ++x)
          map.values[(top + y) * columns + left + x] = sample(&block[(y * width + x) * stride]);
      }
    }
  }
  return {};
}

Result<Heightmap> readTiffColours(TIFF* tiff, int columns, int rows) {
  std::vector<std::uint32_t> packed(static_cast<std::size_t>(columns) * rows);
  if (!TIFFReadRGBAImageOriented(tiff, columns, rows, packed.data(), ORIENTATION_TOPLEFT, 1))
    return failure(undecodableTiff);
  std::vector<std::uint8_t> rgba;
  rgba.reserve(4 * packed.size());
  for (const std::uint32_t pixel : packed) {
    for (const std::uint32_t channel : {TIFFGetR(pixel), TIFFGetG(pixel), TIFFGetB(pixel), TIFFGetA(pixel)})
      rgba.push_back(static_cast<std::uint8_t>(channel));
  }
  return decodeColourHeights(columns, rows, rgba, HeightEncoding::Auto);
}

/// A no-op message handler. Without one, libgeotiff prints to standard error.
void ignoreGeoTiffMessage(GTIF*, int, const char*, ...) {}

/// A GeoKey's value, or zero if the file lacks the key.
int geoKey(GTIF* keys, geokey_t key) {
  unsigned short value = 0;
  GTIFKeyGetSHORT(keys, key, &value, 0, 1);
  return value;
}

/// The coordinate system as an EPSG code or a PROJ string. Empty if the file names none.
std::string systemDefinition(GTIF* keys) {
  const int model = geoKey(keys, GTModelTypeGeoKey);
  const int projected = geoKey(keys, ProjectedCSTypeGeoKey);
  const int code =
      model == ModelTypeProjected || (model == 0 && projected != 0) ? projected : geoKey(keys, GeographicTypeGeoKey);
  if (code != 0 && code != KvUserDefined) return "EPSG:" + std::to_string(code);
  if (model == ModelTypeGeographic) return "EPSG:4326";
  GTIFDefn definition;
  proj_log_level(static_cast<PJ_CONTEXT*>(GTIFGetPROJContext(keys, 1, nullptr)), PJ_LOG_NONE);
  if (model != ModelTypeProjected || !GTIFGetDefn(keys, &definition)) return {};
  const std::unique_ptr<char, decltype(&GTIFFreeMemory)> text(GTIFGetProj4Defn(&definition), GTIFFreeMemory);
  return text ? text.get() : "";
}

std::optional<Georeference> tiffGeoreference(GTIF* keys, const Heightmap& map) {
  // Raster space counts from the first pixel's corner, unless the file says that a pixel is a point.
  const double toCentre = geoKey(keys, GTRasterTypeGeoKey) == RasterPixelIsPoint ? 0 : 0.5;
  std::array corners{Vec2(0), Vec2(map.lastPixel().x, 0), Vec2(0, map.lastPixel().y)};
  for (Vec2& corner : corners) {
    corner += toCentre;
    if (!GTIFImageToPCS(keys, &corner.x, &corner.y)) return {};
  }
  Georeference place{corners[0], (corners[1] - corners[0]) / map.lastPixel().x,
                     (corners[2] - corners[0]) / map.lastPixel().y};
  if (const Result<CoordinateSystem> system = CoordinateSystem::named(systemDefinition(keys))) place.system = *system;
  return place;
}

double metresPerVerticalUnit(GTIF* keys) {
  // The EPSG codes of the NAVD88 vertical datum, in international feet and in US survey feet.
  constexpr int navd88Feet = 8228, navd88SurveyFeet = 6360;
  const int unit = geoKey(keys, VerticalUnitsGeoKey), system = geoKey(keys, VerticalCSTypeGeoKey);
  if (unit == Linear_Foot || system == navd88Feet) return 0.3048;
  return unit == Linear_Foot_US_Survey || system == navd88SurveyFeet ? 1200.0 / 3937 : 1;
}

/// An item of GDAL's metadata about the first band, such as its scale.
std::optional<double> bandItem(const std::string& metadata, const QString& role) {
  const QRegularExpression item("sample=\"0\" role=\"" + role + "\">([^<]*)<");
  return parseNumber(item.match(toQt(metadata)).captured(1).toStdString());
}

/// Turns the samples of the first band into metres, or into greys where the file is a plain picture.
void scaleSamples(TIFF* tiff, GTIF* keys, Heightmap& map) {
  constexpr ttag_t gdalMetadata = 42112, gdalNoData = 42113;
  constexpr double largest = std::numeric_limits<float>::max();
  const std::optional<double> noData = parseNumber(tiffText(tiff, gdalNoData));
  if (noData) std::ranges::replace(map.values, static_cast<float>(std::clamp(*noData, -largest, largest)), noHeight);
  const int format = tiffField<std::uint16_t>(tiff, TIFFTAG_SAMPLEFORMAT);
  const auto isBeyondGrey = [](float value) { return value < 0 || value > 1; };
  map.inMetres = map.georeference || format == SAMPLEFORMAT_INT ||
                 (format == SAMPLEFORMAT_IEEEFP && std::ranges::any_of(map.values, isBeyondGrey));
  const std::string metadata = tiffText(tiff, gdalMetadata);
  const double unit = metresPerVerticalUnit(keys);
  double scale = unit * bandItem(metadata, "scale").value_or(1),
         offset = unit * bandItem(metadata, "offset").value_or(0);
  if (!map.inMetres) {
    const double white =
        format == SAMPLEFORMAT_UINT ? std::exp2(tiffField<std::uint16_t>(tiff, TIFFTAG_BITSPERSAMPLE)) - 1 : 1;
    std::tie(scale, offset) = std::pair(1 / white, 0);
  }
  for (float& value : map.values) {
    value = map.inMetres && value < 0 && isNoDataMark(value)
                ? noHeight
                : static_cast<float>(std::clamp(value * scale + offset, -largest, largest));
  }
}

}  // namespace

Result<Heightmap> decodeTiffHeights(const std::string& bytes) {
  QByteArray shared = QByteArray::fromRawData(bytes.data(), std::ssize(bytes));
  QBuffer buffer(&shared);
  buffer.open(QIODevice::ReadOnly);
  const TiffFile tiff = openTiff(buffer);
  if (!tiff) return failure("it is no TIFF, or it is cut short");
  const auto columns = tiffField<std::uint32_t>(tiff.get(), TIFFTAG_IMAGEWIDTH);
  const auto rows = tiffField<std::uint32_t>(tiff.get(), TIFFTAG_IMAGELENGTH);
  if (const Result<> fits = checkHeightmapSize(columns, rows); !fits) return failure(fits.error());
  const std::unique_ptr<GTIF, decltype(&GTIFFree)> keys(GTIFNewEx(tiff.get(), ignoreGeoTiffMessage, nullptr), GTIFFree);
  if (!keys) return failure("its GeoTIFF keys are damaged");

  Result<Heightmap> map = Heightmap{static_cast<int>(columns), static_cast<int>(rows)};
  const bool colours = tiffField<std::uint16_t>(tiff.get(), TIFFTAG_SAMPLESPERPIXEL) >= 3 &&
                       tiffField<std::uint16_t>(tiff.get(), TIFFTAG_BITSPERSAMPLE) == 8;
  if (colours) {
    map = readTiffColours(tiff.get(), map->columns, map->rows);
  } else if (const Result<> read = readFirstBand(tiff.get(), *map); !read) {
    return failure(read.error());
  }
  if (!map) return map;
  map->georeference = tiffGeoreference(keys.get(), *map);
  if (!colours) scaleSamples(tiff.get(), keys.get(), *map);
  return map;
}

}  // namespace grouser
