#include "tests/bench/step_bench.h"

#include <chrono>
#include <ctime>

#include <benchmark/benchmark.h>
#include <malloc.h>

#include "importers/project/project_file.h"
#include "simcore/base/text.h"
#include "tests/bench/peers.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

Stage fieldOf(const FieldPlan& plan) {
  Stage stage;
  stage.shapeGround(FieldPlan::cells * FieldPlan::cellSize, FieldPlan::cellSize, FieldPlan::heightAt);
  Id asset;
  stage.change([&](EditBuilder& edit) {
    asset = addAsset(edit, stage.assets, plan.tracked ? sampleTankPath : sampleCarPath).value();
  });
  for (int i = 0; i < plan.vehicles; ++i) {
    std::vector<Vec2> circle;
    for (int k = 0; k < 8; ++k)
      circle.emplace_back(plan.placeOf(i, k / 8.0, plan.radius).x, plan.placeOf(i, k / 8.0, plan.radius).z);
    RoadSettings path = loopOf(oneWay());
    path.surface = false;
    path.speedLimit = FieldPlan::speed;
    stage.addRoad(circle, path);
    const std::string vehicle = std::to_string(stage.addVehicle(asset, {circle[0].x, 0.3, circle[0].y}, 0, true).value);
    stage.set(vehicle + ".driver.cornering=4");
    if (plan.withProps) stage.set(vehicle + ".driver.sensor.count=0");  // Or it would stop for them.
  }
  for (const auto& [place, width, height, mass] : plan.blocks())
    stage.addBlock({place.x, FieldPlan::heightAt(place.x, place.z), place.z}, {width, height, width}, mass);
  return stage;
}

Stage cityOf(const CityPlan& plan) {
  Stage stage;
  stage.addGrid(plan.streets, CityPlan::block, JunctionKind::Lights, CityPlan::lanes);
  stage.change([&](EditBuilder& edit) {
    const Id car = addAsset(edit, stage.assets, sampleCarPath).value();
    edit.editSettings([&](LevelSettings& settings) {
      settings.traffic.cars = plan.cars;
      settings.traffic.models = {{{}, car}};
    });
  });
  return stage;
}

struct StepRun : StepFigures {
  int vehicles = 0;
  double megabytes = 0;
  std::string hash;
};

StepRun runSteps(const Stage& stage, int settlingSteps, int timedSteps, int threads = 1) {
  const auto allocated = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd) / 1e6; };
  const double before = allocated();
  const std::unique_ptr<Simulation> simulation = stage.play({.threads = threads});
  for (int i = 0; i < settlingSteps; ++i) simulation->step();
  StepRun run;
  const int seconds = timedSteps / stepsPerSecond;
  for (int second = 0; second < seconds; ++second) {
    const auto wallStart = std::chrono::steady_clock::now();
    const std::clock_t start = std::clock();
    for (int i = 0; i < stepsPerSecond; ++i) simulation->step();
    run.cpuSeconds += static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / timedSteps;
    run.wallSeconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - wallStart).count() / timedSteps;
    run.vehicles = 0;
    for (const auto& actor : simulation->actors()) {
      if (!actor->body->gear()) {
        run.movingProps += actor->state.velocity == Vec3(0) ? 0 : 1.0 / seconds;
        continue;
      }
      ++run.vehicles;
      run.meanSpeed += glm::length(actor->state.velocity);
      run.contacts +=
          static_cast<double>(std::ranges::count(actor->body->gear()->wheels(), true, &WheelState::grounded));
    }
  }
  run.meanSpeed /= seconds * run.vehicles;
  run.contacts /= seconds * run.vehicles;
  run.megabytes = allocated() - before;
  run.hash = simulation->stateHash();
  return run;
}

std::string describe(const std::string& who, const StepFigures& figures, int vehicles) {
  return "\n  " + who + ": " + formatNumber(figures.cpuSeconds / vehicles * 1e6, 2) + " µs a vehicle-step, " +
         formatNumber(figures.meanSpeed, 1) + " m/s" +
         (figures.contacts > 0 ? ", " + formatNumber(figures.contacts, 1) + " wheels on the ground" : "") +
         (figures.movingProps > 0 ? ", " + formatNumber(figures.movingProps, 0) + " boxes awake" : "");
}

template <class Plan>
void compareSteps(benchmark::State& state, const std::string& name, const Plan& plan, Stage (*build)(const Plan&),
                  const std::string& peer, Result<StepFigures> (*runPeer)(const Plan&)) {
  const Stage stage = build(plan);
  if (const Result<> saved = saveProject(stage.level, name + ".grouser"); !saved)
    return state.SkipWithError(saved.error().c_str());
  for ([[maybe_unused]] auto pass : state) {
    const StepRun ours = runSteps(stage, Plan::settlingSteps, Plan::timedSteps);
    state.SetIterationTime(ours.cpuSeconds);
    std::string label = describe("Grouser", ours, ours.vehicles) + ", " + std::to_string(ours.vehicles) + " vehicles";
    const Result<StepFigures> theirs = runPeer(plan);
    label += theirs ? describe(peer, *theirs, ours.vehicles) + "\n  Grouser is " +
                          formatNumber(theirs->cpuSeconds / ours.cpuSeconds, 2) + " times as fast"
                    : "\n  " + theirs.error();
    const StepRun shared = runSteps(stage, Plan::settlingSteps, Plan::timedSteps, 2);
    state.SetLabel(label + "\n  Two threads are " + formatNumber(ours.wallSeconds / shared.wallSeconds, 2) +
                   " times as fast as one by the clock, with " + (shared.hash == ours.hash ? "the same" : "ANOTHER") +
                   " state_hash");
  }
}

/// The grids have 84 and 840 blocks' lengths of street.
void timeGrowth(benchmark::State& state, CityPlan small, CityPlan large) {
  for ([[maybe_unused]] auto pass : state) {
    const StepRun before = runSteps(cityOf(small), 600, 600);
    const StepRun after = runSteps(cityOf(large), 600, 600);
    state.SetIterationTime(after.cpuSeconds);
    state.counters["cars_ratio"] = static_cast<double>(after.vehicles) / before.vehicles;
    state.counters["time_ratio"] = after.cpuSeconds / before.cpuSeconds;
    state.counters["memory_ratio"] = after.megabytes / before.megabytes;
  }
}

}  // namespace

void registerStepBenchmarks() {
  std::vector<benchmark::internal::Benchmark*> all;
  all.reserve(fieldPlans.size());
  for (const FieldPlan& plan : fieldPlans) {
    all.push_back(
        benchmark::RegisterBenchmark(plan.name, compareSteps<FieldPlan>, plan.name, plan, fieldOf, "Jolt", runJolt));
  }
  all.push_back(benchmark::RegisterBenchmark("city-2000", compareSteps<CityPlan>, "city-2000", CityPlan(), cityOf,
                                             "SUMO", runSumo));
  all.push_back(benchmark::RegisterBenchmark("growth-cars", timeGrowth, CityPlan{10, 200}, CityPlan{10, 2000}));
  all.push_back(benchmark::RegisterBenchmark("growth-roads", timeGrowth, CityPlan{7, 200}, CityPlan{21, 200}));
  all.push_back(benchmark::RegisterBenchmark("growth-both", timeGrowth, CityPlan{7, 200}, CityPlan{21, 2000}));
  for (auto* timed : all) timed->Iterations(1)->UseManualTime()->Unit(benchmark::kMillisecond);
}

}  // namespace grouser
