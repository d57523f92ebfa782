// Times the real Simulation on ordinary projects, which it also saves into the working folder.

#include <QCoreApplication>

#include <benchmark/benchmark.h>

#include "importers/project/project_file.h"
#include "simcore/level/road_settings.h"
#include "tests/bench/import_bench.h"
#include "tests/bench/map_bench.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

/// Vehicles that each circle on a small road of their own, on a bumpy 512 × 512 heightfield of 2 m cells.
Stage circlingScene(const std::string& model, int count, double radius) {
  Stage stage;
  stage.shapeGround(1024, 2, [](double x, double z) {
    return 0.25 * std::sin(x / 2.3) * std::cos(z / 2.9) + std::sin(x / 31 + z / 43);
  });
  Id asset;
  stage.change([&](EditBuilder& edit) { asset = addAsset(edit, stage.assets, model).value(); });
  const int columns = static_cast<int>(std::ceil(std::sqrt(count)));
  for (int i = 0; i < count; ++i) {
    const Vec2 centre = (Vec2(i % columns, i / columns) + 0.5) * (1000.0 / columns) - 500.0;
    std::vector<Vec2> circle(8);
    for (int k = 0; k < 8; ++k) circle[k] = centre + Vec2(-std::cos(k * pi / 4), std::sin(k * pi / 4)) * radius;
    RoadSettings path = loopOf(oneWay());
    path.surface = false;
    path.speedLimit = 5;
    stage.addRoad(circle, path);
    const Id vehicle = stage.addVehicle(asset, {circle[0].x, 0.3, circle[0].y}, 0, true);
    stage.set(std::to_string(vehicle.value) + ".driver.cornering=4");
  }
  return stage;
}

void timeSteps(benchmark::State& state, const std::string& name, const std::string& model, int count, double radius) {
  const Stage stage = circlingScene(model, count, radius);
  if (const Result<> saved = saveProject(stage.level, name + ".grouser"); !saved)
    return state.SkipWithError(saved.error().c_str());
  const std::unique_ptr<Simulation> simulation = stage.play({.threads = 1});
  drive(*simulation, 8);
  for ([[maybe_unused]] auto pass : state) simulation->step();

  // The speed and the contacts show that the work was really done.
  double speed = 0;
  double contacts = 0;
  for (const auto& actor : simulation->actors()) {
    speed += glm::length(actor->state.velocity) / count;
    contacts +=
        static_cast<double>(std::ranges::count(actor->body->gear()->wheels(), true, &WheelState::grounded)) / count;
  }
  state.counters["per_vehicle"] = {static_cast<double>(count),
                                   benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
  state.counters["mean_speed"] = speed;
  state.counters["contacts"] = contacts;
}

}  // namespace
}  // namespace grouser

int main(int argc, char** argv) {
  using namespace grouser;
  const QCoreApplication application(argc, argv);
  benchmark::Initialize(&argc, argv);
  for (const auto& [name, model, count, radius] :
       {std::tuple("tanks-500", sampleTankPath, 500, 15.0), std::tuple("cars-1000", sampleCarPath, 1000, 11.0)}) {
    benchmark::RegisterBenchmark(name, timeSteps, name, model, count, radius)
        ->Iterations(600)
        ->Unit(benchmark::kMillisecond);
  }
  registerMapBenchmarks(argc > 1 ? argv[1] : "");
  registerImportBenchmark(argc > 1 ? argv[1] : SOURCE_FOLDER "/resources/models");
  return benchmark::RunSpecifiedBenchmarks() > 0 ? 0 : 1;
}
