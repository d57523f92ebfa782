#include <QImage>
#include <cmath>
#include <cstdint>
#include <string>

#include "editor/export/export_file.h"
#include "importers/project/place_import.h"
#include "simcore/level/driver_settings.h"
#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {

namespace {

/// A smooth hill that leans, so that no flip or turn of it is the same. From 0 to 1.
double leaningHill(int column, int row) {
  return 0.5 + 0.2 * std::sin(column / 9.0) * std::cos(row / 7.0) + row / 200.0;
}

TEST(Heightmaps, EveryFormatAndProportionLandsAtItsSizeAndHeight) {
  constexpr int columns = 61, rows = 25;
  const Scratch scratch;
  QImage deep(columns, rows, QImage::Format_Grayscale16), shallow(columns, rows, QImage::Format_Grayscale8);
  std::string little, big, bytes;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const auto value = static_cast<std::uint16_t>(std::lround(65535 * leaningHill(column, row)));
      reinterpret_cast<std::uint16_t*>(deep.scanLine(row))[column] = value;
      bytes += static_cast<char>(shallow.scanLine(row)[column] = std::lround(value / 257.0));
      little += {static_cast<char>(value), static_cast<char>(value >> 8)};
      big += {static_cast<char>(value >> 8), static_cast<char>(value)};
    }
  }
  deep.save(toQt(scratch / "16.png"));
  shallow.save(toQt(scratch / "8.png"));
  for (const auto& [path, steps] : {std::pair(scratch / "16.png", 65535),
                                    {scratch / "8.png", 255},
                                    {scratch.write("little.r16", little), 65535},
                                    {scratch.write("big.raw", big), 65535},
                                    {scratch.write("8.raw", bytes), 255}}) {
    const Project project =
        projectFromPlace({.heightmap = path, .rawColumns = columns, .scale = {{}, 600, {}, 100, 140}}).value();
    const Terrain& terrain = *project.level.terrain();
    EXPECT_NEAR(terrain.bounds().size().x, 600, 1e-6) << path;
    EXPECT_NEAR(terrain.bounds().size().z, 240, 1e-6) << path;
    for (int i = 0; i < columns * rows; ++i) {
      const int column = i % columns, row = i / columns;
      ASSERT_NEAR(terrain.groundAt(Vec3(10 * column - 300, 0, 10 * row - 120)).y, 100 + 40 * leaningHill(column, row),
                  20.0 / steps + 1e-3)
          << path;
    }
  }
  EXPECT_THAT(errorOf(readHeightmap(scratch / "little.r16")), HasSubstr("pixels in a row"));
  EXPECT_THAT(errorOf(readHeightmap(scratch.write("cut.png", scratch.read("16.png").substr(0, 90)))),
              HasSubstr("damaged"));
}

TEST(Heightmaps, AnExportComesBackAsItWas) {
  const Scratch scratch;
  Stage stage;
  stage.shapeGround(128, 2, [](double x, double z) { return 5 * std::sin(x / 20) + z / 30; });
  const Terrain& before = *stage.level.terrain();
  for (const char* name : {"h.png", "h.r16", "h.raw"}) {
    EXPECT_THAT(exportLevel(stage.level, stage.models(), {}, scratch / name).value(),
                HasSubstr("65 × 65 pixels over 128 × 128 m"));
    Level level;
    level.apply(
        importHeightmap(level, readHeightmap(scratch / name).value(),
                        {{}, 128, {}, std::floor(before.bounds().low.y), std::floor(before.bounds().high.y) + 1}));
    for (int i = 0; i < 65 * 65; ++i)
      ASSERT_LT(glm::distance(level.terrain()->vertex(i % 65, i / 65), before.vertex(i % 65, i / 65)), 2e-4);
  }
}

TEST(SteepPlaces, ADriverSetsOffDownhill) {
  Stage stage;
  stage.shapeGround(256, 2, [](double, double z) { return -0.25 * z; });
  stage.addRoad({{0, -100}, {0, 100}});
  const Id car = stage.addVehicle(stage.addAsset(standInCar()), Vec3(0, 0, -80), 0, true);
  const auto simulation = stage.play();
  drive(*simulation, 3);
  EXPECT_NEAR(simulation->actor(car)->state.forwardSpeed(), 3 * DriverSettings().acceleration, 0.5);
}

TEST(FarPlaces, TrafficTenKilometresOutMovesAsItDoesAtTheOrigin) {
  std::vector<std::vector<Vec3>> paths;
  for (const double out : {0.0, 10240.0}) {
    Stage stage;
    stage.shapeGround(21504, 16, [](double, double) { return 0; });
    const Vec2 middle(out);
    stage.addRoad({middle + Vec2(-60, -40), middle + Vec2(60, -40), middle + Vec2(60, 40), middle + Vec2(-60, 40)},
                  loopOf(oneWay()));
    stage.addVehicle(stage.addAsset(standInCar()), Vec3(out - 60, 0, out - 40), 135, true);
    const auto simulation = stage.play();
    std::vector<Vec3>& path = paths.emplace_back();
    drive(*simulation, 40, {},
          [&] { path.push_back(simulation->actors().back()->state.pose.position - Vec3(out, 0, out)); });
  }
  double apart = 0, driven = 0;
  for (std::size_t i = 1; i < paths[0].size(); ++i) {
    apart = std::max(apart, glm::distance(paths[0][i], paths[1][i]));
    driven += glm::distance(paths[1][i], paths[1][i - 1]);
  }
  measured("apart", apart);
  EXPECT_GT(driven, 250);
  EXPECT_LT(apart, 1e-3);
}

}  // namespace

}  // namespace grouser
