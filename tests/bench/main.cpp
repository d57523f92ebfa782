#include <QCoreApplication>

#include <benchmark/benchmark.h>

#include "tests/bench/import_bench.h"
#include "tests/bench/map_bench.h"
#include "tests/bench/step_bench.h"

int main(int argc, char** argv) {
  using namespace grouser;
  const QCoreApplication application(argc, argv);
  benchmark::Initialize(&argc, argv);
  registerMapBenchmarks(argc > 1 ? argv[1] : "");
  registerStepBenchmarks();
  registerImportBenchmark(argc > 1 ? argv[1] : SOURCE_FOLDER "/resources/models");
  return benchmark::RunSpecifiedBenchmarks() > 0 ? 0 : 1;
}
