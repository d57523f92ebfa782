// Elevation data comes in at its true heights and place, and roads lie on it or span it.
#include <QImage>
#include <QtEndian>
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <geotiffio.h>
#include <xtiffio.h>

#include "editor/export/export_file.h"
#include "importers/project/place_import.h"
#include "simcore/level/roads/segment.h"
#include "tests/support/checks.h"
#include "tests/support/map_maker.h"
#include "tests/support/place_files.h"
#include "tests/support/stage.h"

namespace grouser {

namespace {

using PixelHeight = std::function<double(int column, int row)>;

/// In metres, from 90 below the sea to 400 above it. No flip or turn of it is the same.
double coast(int column, int row) {
  return 120 * std::sin(column / 9.0) * std::cos(row / 7.0) + 6 * row + column / 2.0;
}

template <class Number>
std::string rawHeights(int columns, int rows, bool bigEndian, const PixelHeight& height) {
  std::string bytes(sizeof(Number) * columns * rows, '\0');
  for (int i = 0; i < columns * rows; ++i) {
    const double value = height(i % columns, i / columns);
    const auto number = static_cast<Number>(std::is_integral_v<Number> ? std::round(value) : value);
    bigEndian ? qToBigEndian(number, &bytes[i * sizeof number]) : qToLittleEndian(number, &bytes[i * sizeof number]);
  }
  return bytes;
}

void expectMetres(const Result<Heightmap>& map, int columns, int rows, const PixelHeight& height, double tolerance) {
  ASSERT_EQ(errorOf(map), "");
  ASSERT_EQ(std::pair(map->columns, map->rows), std::pair(columns, rows));
  EXPECT_TRUE(map->inMetres);
  for (int i = 0; i < columns * rows; ++i)
    ASSERT_NEAR(map->values[i], height(i % columns, i / columns), tolerance) << i;
}

struct GeoTiff {
  int side = 101;
  Vec2 corner{0};  ///< The north-west corner of the first pixel, in UTM zone 32.
  double cell = 20;
  bool tiled = false;
  bool feet = false;

  std::string write(const std::string& path, const PixelHeight& height) const {
    constexpr int tileSide = 32;
    TIFF* tiff = XTIFFOpen(path.c_str(), tiled ? "w" : "wb");
    for (const auto& [tag, value] : {std::pair(TIFFTAG_IMAGEWIDTH, side),
                                     {TIFFTAG_IMAGELENGTH, side},
                                     {TIFFTAG_BITSPERSAMPLE, 32},
                                     {TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP},
                                     {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK},
                                     {TIFFTAG_COMPRESSION, COMPRESSION_LZW}})
      TIFFSetField(tiff, tag, value);
    const std::array<double, 6> tiePoint{0, 0, 0, corner.x, corner.y, 0};
    const std::array<double, 3> scale{cell, cell, 0};
    TIFFSetField(tiff, TIFFTAG_GEOTIEPOINTS, 6, tiePoint.data());
    TIFFSetField(tiff, TIFFTAG_GEOPIXELSCALE, 3, scale.data());
    std::string name = "NoData";
    const TIFFFieldInfo noData{42113, -1, -1, TIFF_ASCII, FIELD_CUSTOM, 1, 0, name.data()};
    TIFFMergeFieldInfo(tiff, &noData, 1);
    TIFFSetField(tiff, 42113, "-500");
    GTIF* keys = GTIFNew(tiff);
    GTIFKeySet(keys, GTModelTypeGeoKey, TYPE_SHORT, 1, ModelTypeProjected);
    GTIFKeySet(keys, ProjectedCSTypeGeoKey, TYPE_SHORT, 1, PCS_WGS84_UTM_zone_32N);
    if (feet) GTIFKeySet(keys, VerticalUnitsGeoKey, TYPE_SHORT, 1, Linear_Foot);
    GTIFWriteKeys(keys);
    GTIFFree(keys);
    if (tiled) TIFFSetField(tiff, TIFFTAG_TILEWIDTH, tileSide), TIFFSetField(tiff, TIFFTAG_TILELENGTH, tileSide);
    if (!tiled) TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, 8);
    const int width = tiled ? tileSide : side, length = tiled ? tileSide : 1;
    std::vector<float> block(static_cast<std::size_t>(width) * length);
    for (int top = 0; top < side; top += length) {
      for (int left = 0; left < side; left += width) {
        for (int i = 0; i < width * length; ++i)
          block[i] = static_cast<float>(height(left + i % width, top + i / width));
        tiled ? TIFFWriteTile(tiff, block.data(), left, top, 0, 0) : TIFFWriteScanline(tiff, block.data(), top);
      }
    }
    XTIFFClose(tiff);
    return path;
  }
};

Level placeOf(const PlaceSource& source) { return projectFromPlace(source).value().level; }

void addMap(Level& level, const std::string& path) {
  level.apply(importMap(level, readMap(path).value(), {}).value().edit);
}

void addHeights(Level& level, const std::string& path, const HeightmapScale& scale = {}) {
  level.apply(importHeightmap(level, readHeightmap(path).value(), scale));
}

/// The level that each order of importing gives, and that of the command line.
std::vector<Level> inEveryOrder(const std::string& map, const std::string& heights, const HeightmapScale& scale = {}) {
  std::vector<Level> levels{Level(), Level(), placeOf({.map = map, .heightmap = heights, .scale = scale})};
  addMap(levels[0], map);
  for (const int index : {0, 1}) addHeights(levels[index], heights, scale);
  addMap(levels[1], map);
  return levels;
}

Path lineOf(const Level& level, const std::string& name) {
  for (const auto& [id, entity] : level.entities()) {
    if (entity->name == name) return centreLine(level, id);
  }
  ADD_FAILURE() << "no road is named " << name;
  return Path({Vec3(0), Vec3(1)});
}

TEST(Elevation, FloatAndSignedRawFilesAreMetresInEitherByteOrder) {
  for (const bool big : {false, true}) {
    // The floats of a square also make a square of bytes, and rows of 16-bit words.
    expectMetres(parseHeightmap(rawHeights<float>(40, 40, big, coast), "raw"), 40, 40, coast, 1e-4);
    expectMetres(parseHeightmap(rawHeights<float>(50, 30, big, coast), "raw", 50), 50, 30, coast, 1e-4);
    expectMetres(parseHeightmap(rawHeights<qint16>(40, 40, big, coast), "raw"), 40, 40, coast, 0.5);
    expectMetres(parseHeightmap(rawHeights<qint16>(50, 30, big, coast), "r16", 50), 50, 30, coast, 0.5);
  }
  const auto inland = [](int column, int row) { return 500 + coast(column, row); };
  expectMetres(parseHeightmap(rawHeights<qint16>(40, 40, false, inland), "raw", 0, HeightEncoding::Int16), 40, 40,
               inland, 0.5);
}

TEST(Elevation, UnsignedAndFractionalRawFilesStayGreys) {
  // Engines put sea level at the middle of the range, where a signed reading wraps round.
  const auto aboutMiddle = [](int column, int row) { return 32768 + 20 * coast(column, row); };
  const Heightmap words = parseHeightmap(rawHeights<quint16>(40, 40, false, aboutMiddle), "raw").value();
  EXPECT_FALSE(words.inMetres);
  EXPECT_NEAR(words.values[85], aboutMiddle(5, 2) / 65535, 1e-5);
  const auto fraction = [](int column, int row) { return (coast(column, row) + 200) / 1000; };
  const Heightmap floats = parseHeightmap(rawHeights<float>(40, 40, false, fraction), "r32").value();
  EXPECT_FALSE(floats.inMetres);
  EXPECT_NEAR(floats.values[85], fraction(5, 2), 1e-6);
}

TEST(Elevation, TerrainRgbAndTerrariumTilesAreMetres) {
  const Scratch scratch;
  for (const auto& [zero, stepsPerMetre] : {std::pair(10000, 10), {32768, 256}}) {
    QImage tile(48, 48, QImage::Format_RGB32);
    for (int i = 0; i < 48 * 48; ++i)
      tile.setPixel(i % 48, i / 48, 0xff000000 | std::lround((coast(i % 48, i / 48) + zero) * stepsPerMetre));
    tile.save(toQt(scratch / "tile.png"));
    expectMetres(readHeightmap(scratch / "tile.png"), 48, 48, coast, 0.51 / stepsPerMetre);
  }
  // A grey of 128 would be sea level in Terrarium, and so would this tint.
  for (const int tint : {0, 9}) {
    QImage picture(20, 20, QImage::Format_RGB32);
    for (int i = 0; i < 400; ++i)
      picture.setPixel(i % 20, i / 20, qRgb(120 + i % 20, 120 + i % 20, 120 + i % 20 + tint));
    picture.save(toQt(scratch / "grey.png"));
    const Heightmap grey = readHeightmap(scratch / "grey.png").value();
    EXPECT_FALSE(grey.inMetres);
    EXPECT_NEAR(grey.values[10], (130 + 0.114 * tint) / 255, 1e-6);
  }
}

TEST(Elevation, AGeoTiffGivesItsSizeHeightsAndUnit) {
  const Scratch scratch;
  for (const bool tiled : {false, true}) {
    const GeoTiff file{.side = 45, .corner = {700000, 6600000}, .tiled = tiled, .feet = tiled};
    const std::string path = file.write(scratch / "land.tif", coast);
    const auto metres = [&](int column, int row) { return coast(column, row) * (file.feet ? 0.3048 : 1); };
    expectMetres(readHeightmap(path), 45, 45, metres, 1e-4);
    // The grid is 3° off true north there, and keeps its own axes.
    const Level level = placeOf({.heightmap = path});
    EXPECT_NEAR(level.terrain()->bounds().size().x, 880, 1);
    EXPECT_NEAR(level.terrain()->groundAt({-440 + 20 * 3, 0, -440 + 20 * 40}).y, metres(3, 40), 0.1);
    EXPECT_THAT(errorOf(parseHeightmap(scratch.read("land.tif").substr(0, 900), "tif")), HasSubstr("cut short"));
  }
}

TEST(Elevation, CellsWithNoDataTakeTheHeightOfTheirShore) {
  const Scratch scratch;
  const auto lake = [](double mark) {
    return [=](int column, int row) { return std::hypot(column - 10, row - 10) < 6 ? mark : column > 18 ? 90 : 30; };
  };
  const std::string corner = "xllcorner 500000\nyllcorner 5000000\ncellsize 10";
  for (const std::string& path : {scratch.write("said.asc", asciiGrid(25, 25, corner + "\nNODATA_value -1", lake(-1))),
                                  scratch.write("unsaid.asc", asciiGrid(25, 25, corner, lake(-9999))),
                                  scratch.write("N45E010.hgt", rawHeights<qint16>(25, 25, true, lake(-32768))),
                                  scratch.write("void.raw", rawHeights<qint16>(25, 25, false, lake(-32768))),
                                  scratch.write("nan.raw", rawHeights<float>(25, 25, false, lake(std::nan("")))),
                                  GeoTiff{25, {500000, 5000000}}.write(scratch / "lake.tif", lake(-500))}) {
    SCOPED_TRACE(path);
    expectMetres(readHeightmap(path), 25, 25, lake(30), 1e-4);
  }
}

TEST(Elevation, AnAsciiGridIsReadOrRefusedWithItsLine) {
  const std::string grid = asciiGrid(30, 20, "xllcenter 1000\nyllcenter 2000\ndx 10\ndy 5", coast);
  expectMetres(parseHeightmap(grid, "asc"), 30, 20, coast, 1e-3);
  EXPECT_EQ(groundSizeOf(parseHeightmap(grid, "asc").value()), Vec2(290, 95));
  EXPECT_THAT(errorOf(parseHeightmap(grid.substr(0, 900), "asc")), HasSubstr("of the 600 heights"));
  EXPECT_THAT(errorOf(parseHeightmap("ncols 2\nnrows 2\ncellsize 1\n1 2\n3 x\n", "asc")),
              HasSubstr("line 5 has \"x\""));
  EXPECT_THAT(errorOf(parseHeightmap("ncols 2\nnrows 2\n1 2\n3 4\n", "asc")), HasSubstr("cellsize"));
}

TEST(Elevation, AnSrtmTileCoversTheDegreeThatItsNameGives) {
  const Scratch scratch;
  const auto plane = [](int column, int row) { return 10 * column + 3 * row; };
  // Its east edge is the date line.
  const std::string path = scratch.write("S17E179.SRTMGL3.hgt.zip",
                                         compressed(rawHeights<qint16>(121, 121, true, plane), "zip", "S17E179.hgt"));
  const Level level = placeOf({.heightmap = path});
  EXPECT_NEAR(level.settings().location.latitude.value(), -16.5, 1e-6);
  EXPECT_NEAR(level.settings().location.longitude.value(), 179.5, 1e-6);
  // The lengths of a degree at that latitude.
  const Box& bounds = level.terrain()->bounds();
  EXPECT_NEAR(bounds.size().x, 106764, 120);
  EXPECT_NEAR(bounds.size().z, 110664, 120);
  EXPECT_NEAR(level.terrain()->groundAt({bounds.high.x, 0, 0}).y, plane(120, 60), 1);
  EXPECT_NEAR(level.terrain()->groundAt({bounds.high.x, 0, bounds.high.z}).y, plane(120, 120), 1);
}

TEST(Elevation, AMapLandsAtItsPlaceOnAGeoreferencedHeightmapInEitherOrder) {
  const Scratch scratch;
  MapMaker maker;
  maker.way({{-200, 0}, {200, 0}}, "highway=residential|name=Across");
  maker.way({{50, 40}, {50, 300}}, "highway=residential|name=Up");
  const std::string map = scratch.write("town.osm", maker.xml());
  const auto slope = [](double east, double north) { return 300 + 0.08 * east + 0.05 * north; };
  // The map's origin is off the heightmap's middle, at pixel (25, 30). In UTM zone 32 it is at 578815.3, 4983436.8,
  // and the grid's north lies 0.707° east of true north.
  const auto inUtm = [&](int column, int row) {
    const double x = 20 * (column - 25), y = 20 * (30 - row), turn = glm::radians(0.707);
    return slope(x * std::cos(turn) + y * std::sin(turn), y * std::cos(turn) - x * std::sin(turn));
  };
  const auto inDegrees = [&](int column, int row) {
    return slope(78847 * 2e-4 * (column - 25), 111132 * 2e-4 * (30 - row));
  };
  scratch.write(
      "utm.PRJ",
      R"(PROJCS["WGS_1984_UTM_Zone_32N",GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,)"
      R"(298.257223563]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],PROJECTION[)"
      R"("Transverse_Mercator"],PARAMETER["False_Easting",500000.0],PARAMETER["False_Northing",0.0],)"
      R"(PARAMETER["Central_Meridian",9.0],PARAMETER["Scale_Factor",0.9996],UNIT["Meter",1.0]])");
  scratch.write("world.rww", "0.0002\n0\n0\n-0.0002\n9.995\n45.006\n");
  for (const std::string& heights :
       {GeoTiff{.corner = {578815.3 - 510, 4983436.8 + 610}}.write(scratch / "land.tif", inUtm),
        scratch.write("utm.asc", asciiGrid(101, 101, "xllcorner 578305.3\nyllcorner 4982026.8\ncellsize 20", inUtm)),
        scratch.write("world.raw", rawHeights<float>(101, 101, false, inDegrees))}) {
    for (const Level& level : inEveryOrder(map, heights)) {
      SCOPED_TRACE(heights);
      const Path across = lineOf(level, "Across"), up = lineOf(level, "Up");
      // 10 cm of height is little over a metre of place.
      EXPECT_NEAR(std::max(across.at(0).y, across.at(400).y), slope(200, 0) + roadLift, 0.1);
      EXPECT_NEAR(std::max(up.at(0).y, up.at(260).y), slope(50, 300) + roadLift, 0.1);
    }
  }
}

TEST(Elevation, APlainHeightmapCoversTheBoundsThatTheMapDeclares) {
  const Scratch scratch;
  MapMaker maker;
  maker.way({{-200, 0}, {200, 0}}, "highway=residential|name=Across");
  maker.way({{300, 100}, {1500, 100}}, "highway=residential|name=Runs on");
  maker.rest += "<bounds minlat='44.995' minlon='9.993' maxlat='45.005' maxlon='10.007'/>";
  const std::string heights =
      scratch.write("land.raw", rawHeights<float>(12, 12, false, [](int column, int) { return 10 * column; }));
  for (const Level& level : inEveryOrder(scratch.write("town.osm", maker.xml()), heights, {{}, 1100}))
    EXPECT_LT(glm::distance(lineOf(level, "Across").at(200), Vec3(0, 55, 0)), 0.2);
}

TEST(Elevation, BridgesAndTunnelsSpanTheLandAndClearWhatTheyCross) {
  for (const double sign : {1, -1}) {
    const Scratch scratch;
    MapMaker maker;
    maker.way({{-500, 0}, {-200, 0}}, "highway=residential|name=Main");
    maker.way({{-200, 0}, {200, 0}},
              std::string("highway=residential|name=Main|") + (sign > 0 ? "bridge" : "tunnel") + "=yes");
    maker.way({{200, 0}, {500, 0}}, "highway=residential|name=Main");
    maker.way({{0, -200}, {0, 200}}, "highway=residential|name=Cross");
    // A slope of 2%, with a valley or a ridge of 60 m along the cross road.
    const auto land = [&](int column, int) {
      return 200 + 0.2 * (column - 60) - sign * std::max(60.0 - 4 * std::abs(column - 60), 0.0);
    };
    const std::string heights = scratch.write("land.raw", rawHeights<float>(121, 121, false, land));
    std::vector<Level> levels = inEveryOrder(scratch.write("town.osm", maker.xml()), heights, {{}, 1200});
    // A second heightmap leaves no trace of the first.
    addHeights(levels.emplace_back(levels[0]), heights, {{}, 1200, {}, 0, 500});
    addHeights(levels.back(), heights, {{}, 1200});
    for (const Level& level : levels) {
      const Path main = lineOf(level, "Main");
      for (int x = -150; x <= 150; x += 10)
        ASSERT_NEAR(main.at(main.nearest(Vec3(x, 200, 0))).y, 200 + 0.02 * x + sign * 5.5, 0.3) << x;
      EXPECT_NEAR(lineOf(level, "Cross").at(200).y, 200 - sign * 60, 0.3);
    }
  }
}

TEST(Elevation, TheRawExportForUnityBeginsInTheSouthAndComesBackTheRightWayRound) {
  const Scratch scratch;
  Stage stage;
  const auto slope = [](double x, double z) { return 20 + x / 10 - z / 5; };
  stage.shapeGround(100, 2, slope);
  EXPECT_THAT(exportLevel(stage.level, stage.models(), {}, scratch / "h.raw").value(),
              HasSubstr("65 × 65 pixels over 100 × 100 m. Black is 5 m high, and white 36 m."));
  ASSERT_TRUE(exportLevel(stage.level, stage.models(), {}, scratch / "h.r16"));
  const auto firstPixel = [&](const char* name) {
    return 5 + 31.0 * qFromLittleEndian<quint16>(scratch.read(name).data()) / 65535;
  };
  EXPECT_NEAR(firstPixel("h.raw"), slope(-50, 50), 1e-3);
  EXPECT_NEAR(firstPixel("h.r16"), slope(-50, -50), 1e-3);
  const Level again = placeOf({.heightmap = scratch / "h.raw", .scale = {{}, {}, {}, 5, 36}});
  EXPECT_NEAR(again.terrain()->groundAt({30, 0, -40}).y, slope(30, -40), 1e-3);
}

}  // namespace

}  // namespace grouser
