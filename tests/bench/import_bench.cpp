#include "tests/bench/import_bench.h"

#include <QDirIterator>
#include <QElapsedTimer>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <assimp/Importer.hpp>
#include <benchmark/benchmark.h>

#include "importers/files/files.h"
#include "importers/model/model_file.h"
#include "importers/project/project.h"

namespace grouser {

namespace {

// Ours is all that a drop costs: starting the child, reading, finding textures, guessing, splitting and measuring. A
// file that Assimp alone refuses has no time to compare with, and is left out.
void timeImports(benchmark::State& state, const std::string& folder) {
  double bare = 0;
  double ours = 0;
  double reading = 0;
  double files = 0;
  // Assimp 5.2.5 aborts on releasing some sound scenes.
  static auto& importers = *new std::vector<std::unique_ptr<Assimp::Importer>>;
  std::vector<std::string> paths;
  for (QDirIterator file(toQt(folder), QDir::Files, QDirIterator::Subdirectories); file.hasNext();) {
    if (const std::string path = file.next().toStdString();
        isModelFile(path) && importers.emplace_back(std::make_unique<Assimp::Importer>())->ReadFile(path, 0))
      paths.push_back(path);
  }
  QElapsedTimer timer;
  for ([[maybe_unused]] auto pass : state) {
    timer.start();
    for (const std::string& path : paths)
      importers.emplace_back(std::make_unique<Assimp::Importer>())->ReadFile(path, 0);
    bare += static_cast<double>(timer.nsecsElapsed()) / 1e9;
    timer.start();
    for (const std::string& path : paths) {
      const Result<LoadedModel> loaded = loadModel(path);
      if (!loaded) return state.SkipWithError(loaded.error().c_str());
      benchmark::DoNotOptimize(applyRig(loaded->model, loaded->rig));
      ++files;
    }
    ours += static_cast<double>(timer.nsecsElapsed()) / 1e9;
    timer.start();
    for (const std::string& path : paths) benchmark::DoNotOptimize(readModel(path));
    reading += static_cast<double>(timer.nsecsElapsed()) / 1e9;
  }
  for (const auto& [name, sum] :
       {std::pair("files", files), {"assimp_s", bare}, {"grouser_s", ours}, {"of_which_reading_s", reading}})
    state.counters[name] = {sum, benchmark::Counter::kAvgIterations};
  state.counters["ratio"] = ours / bare;
}

}  // namespace

void registerImportBenchmark(const std::string& folder) {
  benchmark::RegisterBenchmark("import", timeImports, folder)->Iterations(3)->Unit(benchmark::kMillisecond);
}

}  // namespace grouser
