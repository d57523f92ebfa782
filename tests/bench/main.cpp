#include <QApplication>

#include <benchmark/benchmark.h>

#include "editor/panels/style.h"
#include "editor/viewport/renderer.h"
#include "tests/bench/editor_bench.h"
#include "tests/bench/godot_bench.h"
#include "tests/bench/import_bench.h"
#include "tests/bench/map_bench.h"
#include "tests/bench/step_bench.h"

int main(int argc, char** argv) {
  using namespace grouser;
  prepareGraphics();
  const QApplication application(argc, argv);
  applyTheme();
  benchmark::Initialize(&argc, argv);
  registerMapBenchmarks(argc > 1 ? argv[1] : "");
  registerStepBenchmarks();
  registerGodotBenchmarks();
  registerEditorBenchmarks(argc > 1 ? argv[1] : "");
  registerImportBenchmark(argc > 1 ? argv[1] : SOURCE_FOLDER "/resources/models");
  return benchmark::RunSpecifiedBenchmarks() > 0 ? 0 : 1;
}
