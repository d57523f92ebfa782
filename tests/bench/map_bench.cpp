#include "tests/bench/map_bench.h"

#include <QCoreApplication>
#include <QProcess>
#include <QTemporaryDir>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>
#include <sys/resource.h>

#include "importers/files/files.h"
#include "tests/support/map_maker.h"

namespace grouser {

namespace {

void timeCommand(benchmark::State& state, const QString& program, const QStringList& arguments) {
  for ([[maybe_unused]] auto pass : state) {
    QProcess process;
    process.start(program, arguments);
    if (!process.waitForFinished(-1) || process.exitCode() != 0) return state.SkipWithError("The command failed.");
  }
}

void timeMap(benchmark::State& state, const QString& map) {
  const QTemporaryDir folder;
  timeCommand(state, QCoreApplication::applicationDirPath() + "/grouser",
              {"import", map, "-o", folder.filePath("map.grouser")});
}

/// With the same roads, and no buildings, which it does not read.
void timeNetconvert(benchmark::State& state, const QString& map) {
  const QTemporaryDir folder;
  timeCommand(
      state, "netconvert",
      {"--osm-files", map, "-o", folder.filePath("map.net.xml"), "--keep-edges.by-vclass", "passenger",
       "--geometry.remove", "--junctions.join", "--tls.guess-signals", "--xml-validation", "never", "--no-warnings"});
}

/// Blocks of 100 m, each with four houses, a stop sign and a dead end.
void timeTown(benchmark::State& state) {
  const auto blocks = static_cast<int>(state.range(0));
  MapMaker map;
  for (int row = 0; row < blocks; ++row) {
    for (int column = 0; column < blocks; ++column) {
      const Vec2 at = 100.0 * Vec2(column, row);
      map.way({at + Vec2(100, 0), at + Vec2(50, 0), at, at + Vec2(0, 10), at + Vec2(0, 100)}, "highway=residential");
      map.way({at + Vec2(50, 0), at + Vec2(50, 60)}, "highway=residential");
      map.node(at + Vec2(0, 10), "highway=stop");
      for (const Vec2& house : {Vec2(15, 15), Vec2(70, 15), Vec2(15, 70), Vec2(70, 70)})
        map.box(at + house, at + house + 12.0, "building=yes");
    }
  }
  const QTemporaryDir folder;
  if (!writeFile(folder.filePath("town.osm").toStdString(), map.xml()))
    return state.SkipWithError("No room for the map.");
  timeMap(state, folder.filePath("town.osm"));
  // The most that any child has had, so the towns go first and from the smallest up.
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  state.counters["peak_MB"] = static_cast<double>(usage.ru_maxrss) / 1024;
  state.counters["road_km"] = 0.26 * blocks * blocks;
}

}  // namespace

void registerMapBenchmarks(const std::string& map) {
  std::vector all{benchmark::RegisterBenchmark("map-town", timeTown)->Arg(20)->Arg(40)->Arg(80)};
  if (fileExtension(map) == "osm") {
    all.push_back(benchmark::RegisterBenchmark("map-grouser", timeMap, toQt(map)));
    all.push_back(benchmark::RegisterBenchmark("map-netconvert", timeNetconvert, toQt(map)));
  }
  for (auto* timed : all) timed->Iterations(3)->Unit(benchmark::kMillisecond)->UseRealTime();
}

}  // namespace grouser
