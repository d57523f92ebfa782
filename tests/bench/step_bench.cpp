#include "tests/bench/step_bench.h"

#include <chrono>
#include <ctime>

#include <benchmark/benchmark.h>
#include <malloc.h>

#include "importers/project/project_file.h"
#include "simcore/core/text.h"
#include "simcore/sim/recording/run.h"
#include "simcore/view/level_scene.h"
#include "tests/bench/peers.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

Stage fieldStage(const FieldPlan& plan) {
  Stage stage;
  stage.shapeGround(FieldPlan::cells * FieldPlan::cellSize, FieldPlan::cellSize, FieldPlan::heightAt);
  Id asset;
  stage.change([&](EditBuilder& edit) {
    asset = addAsset(edit, stage.assets, plan.tracked ? sampleTankPath : sampleCarPath).value();
  });
  for (int i = 0; i < plan.vehicles; ++i) {
    std::vector<Vec2> circle(8);
    for (int k = 0; k < 8; ++k)
      circle[k] = {plan.placeOf(i, k / 8.0, plan.radius).x, plan.placeOf(i, k / 8.0, plan.radius).z};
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

double allocated() { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); }

/// A simulation that is timed a second at a time, so that two can take turns on a machine whose speed wanders.
class StepRun : public StepFigures {
 public:
  StepRun(const Stage& stage, int settlingSteps, int threads = 1) {
    const double before = allocated();
    simulation = stage.play({.threads = threads});
    for (int i = 0; i < settlingSteps; ++i) simulation->step();
    bytes = allocated() - before;
    for (const auto& actor : simulation->actors()) vehicles += actor->body->gear() != nullptr;
  }

  void timeSecond(int ofSeconds) {
    const auto wallStart = std::chrono::steady_clock::now();
    const std::clock_t start = std::clock();
    for (int i = 0; i < stepsPerSecond; ++i) simulation->step();
    const double steps = ofSeconds * stepsPerSecond;
    cpuSeconds += static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / steps;
    wallSeconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - wallStart).count() / steps;
    for (const auto& actor : simulation->actors()) {
      const RunningGear* gear = actor->body->gear();
      if (!gear) {
        movingProps += actor->state.velocity == Vec3(0) ? 0 : 1.0 / ofSeconds;
        continue;
      }
      asleep += actor->body->isAsleep() ? 1.0 / (ofSeconds * vehicles) : 0;
      meanSpeed += glm::length(actor->state.velocity) / (ofSeconds * vehicles);
      contacts +=
          static_cast<double>(std::ranges::count(gear->wheels, true, &WheelState::grounded)) / (ofSeconds * vehicles);
    }
  }

  std::unique_ptr<Simulation> simulation;
  int vehicles = 0;
  double bytes = 0;
};

void timeInTurn(StepRun& first, StepRun& second, int steps) {
  for (int i = 0; i < steps / stepsPerSecond; ++i) {
    for (StepRun* run : {&first, &second}) run->timeSecond(steps / stepsPerSecond);
  }
}

std::string describe(const std::string& who, const StepFigures& figures, int vehicles) {
  return "\n  " + who + ": " + formatNumber(figures.cpuSeconds / vehicles * 1e6, 2) + " µs a vehicle-step, " +
         formatNumber(figures.meanSpeed, 1) + " m/s" +
         (figures.contacts > 0 ? ", " + formatNumber(figures.contacts, 1) + " wheels on the ground" : "") +
         (figures.movingProps > 0 ? ", " + formatNumber(figures.movingProps, 0) + " boxes awake" : "") +
         (figures.asleep > 0 ? ", " + formatNumber(100 * figures.asleep, 0) + "% asleep" : "");
}

template <class Plan>
void compareSteps(benchmark::State& state, const std::string& name, const Plan& plan, Stage (*build)(const Plan&),
                  const std::string& peer, Result<StepFigures> (*runPeer)(const Plan&, int)) {
  const Stage stage = build(plan);
  if (const auto saved = saveProject(stage.level, name + ".grouser"); !saved)
    return state.SkipWithError(saved.error().c_str());
  for ([[maybe_unused]] auto pass : state) {
    StepRun ours(stage, Plan::settlingSteps);
    StepRun shared(stage, Plan::settlingSteps, 2);
    timeInTurn(ours, shared, Plan::timedSteps);
    state.SetIterationTime(ours.cpuSeconds);
    std::string label = describe("Grouser", ours, ours.vehicles) + ", " + std::to_string(ours.vehicles) + " vehicles";
    const Result<StepFigures> theirs = runPeer(plan, 1);
    label += theirs ? describe(peer, *theirs, ours.vehicles) + "\n  Grouser is " +
                          formatNumber(theirs->cpuSeconds / ours.cpuSeconds, 2) + " times as fast"
                    : "\n  " + theirs.error();
    if (const Result<StepFigures> both = runPeer(plan, 2); both && theirs) {
      // A peer that a second thread slows down would be run on one.
      const double best = std::min(both->wallSeconds, theirs->wallSeconds);
      label += "\n  On two threads, Grouser is " + formatNumber(best / shared.wallSeconds, 2) + " times as fast, and " +
               peer + " gains " + formatNumber(theirs->wallSeconds / both->wallSeconds, 2) + " times";
    }
    const bool same = shared.simulation->stateHash() == ours.simulation->stateHash();
    state.SetLabel(label + "\n  Two threads are " + formatNumber(ours.wallSeconds / shared.wallSeconds, 2) +
                   " times as fast as one by the clock, with " + (same ? "the same" : "ANOTHER") + " state_hash");
  }
}

/// The grids have 84 and 840 blocks' lengths of street.
void timeGrowth(benchmark::State& state, CityPlan small, CityPlan large) {
  for ([[maybe_unused]] auto pass : state) {
    StepRun before(cityOf(small), 600);
    StepRun after(cityOf(large), 600);
    timeInTurn(before, after, 1200);
    state.SetIterationTime(after.cpuSeconds);
    state.counters["cars_ratio"] = static_cast<double>(after.vehicles) / before.vehicles;
    state.counters["time_ratio"] = after.cpuSeconds / before.cpuSeconds;
    state.counters["memory_ratio"] = after.bytes / before.bytes;
  }
}

/// The heap that a second's play of `count` parked vehicles adds, for each.
double bytesOfParked(const std::string& path, int count) {
  Stage stage;
  Id asset;
  stage.change([&](EditBuilder& edit) { asset = addAsset(edit, stage.assets, path).value(); });
  stage.addVehicle(asset, {0, 0, -480});
  const double first = StepRun(stage, stepsPerSecond).bytes;
  for (int i = 0; i < count; ++i) stage.addVehicle(asset, Vec3(i % 50 - 25, 0, (i - i % 50) / 50.0 - 20) * 15.0);
  return (StepRun(stage, stepsPerSecond).bytes - first) / count;
}

/// The heap that a recording grows by, for each of its minutes.
double bytesOfRecording(const Stage& stage, int minutes) {
  Run run({stage.level}, stage.models());
  run.step();
  const double before = allocated();
  for (int i = 0; i < minutes * 60 * stepsPerSecond; ++i) run.step();
  run.recordedSnapshot(run.recordedSteps());  // This compresses the last block, whose size is bounded.
  return (allocated() - before) / minutes;
}

/// Each figure is a difference of the heap, with and without the things that are counted.
void weighMemory(benchmark::State& state, CityPlan plan, int minutes) {
  for ([[maybe_unused]] auto pass : state) {
    const Stage empty = cityOf({plan.streets, 0});
    const double bare = StepRun(Stage(), 1).bytes;
    const double roads = StepRun(empty, 1).bytes;
    const double kilometres = 2 * plan.streets * (plan.streets - 1) * CityPlan::block / 1000;
    const double before = allocated();
    const LevelScene scene(empty.level, empty.models());
    const double shown = allocated() - before;
    const auto line = [](const std::string& what, double bytes) {
      return "\n  " + what + ": " + formatNumber(bytes / 1000, 1) + " kB";
    };
    state.SetLabel(line("a parked tank", bytesOfParked(sampleTankPath, plan.cars)) +
                   line("a parked car", bytesOfParked(sampleCarPath, plan.cars)) +
                   line("a car in traffic", (StepRun(cityOf(plan), 600).bytes - roads) / plan.cars) +
                   line("a kilometre of road in play", (roads - bare) / kilometres) +
                   line("a kilometre of road in the editor's scene", shown / kilometres) +
                   line("a minute of recording, for each car", bytesOfRecording(cityOf(plan), minutes) / plan.cars));
  }
}

}  // namespace

void registerStepBenchmarks() {
  std::vector<benchmark::internal::Benchmark*> all;
  all.reserve(fieldPlans.size());
  for (const FieldPlan& plan : fieldPlans) {
    all.push_back(
        benchmark::RegisterBenchmark(plan.name, compareSteps<FieldPlan>, plan.name, plan, fieldStage, "Jolt", runJolt));
  }
  all.push_back(benchmark::RegisterBenchmark("city-2000", compareSteps<CityPlan>, "city-2000", CityPlan(), cityOf,
                                             "SUMO", runSumo));
  all.push_back(benchmark::RegisterBenchmark("growth-cars", timeGrowth, CityPlan{10, 200}, CityPlan{10, 2000}));
  all.push_back(benchmark::RegisterBenchmark("growth-roads", timeGrowth, CityPlan{7, 200}, CityPlan{21, 200}));
  all.push_back(benchmark::RegisterBenchmark("growth-both", timeGrowth, CityPlan{7, 200}, CityPlan{21, 2000}));
  for (auto* timed : all) timed->Iterations(1)->UseManualTime()->Unit(benchmark::kMillisecond);
  for (auto* weighed : {benchmark::RegisterBenchmark("memory-usual", weighMemory, CityPlan{7, 200}, 1),
                        benchmark::RegisterBenchmark("memory-tenfold", weighMemory, CityPlan{21, 2000}, 1),
                        benchmark::RegisterBenchmark("memory-ten-minutes", weighMemory, CityPlan{7, 200}, 10)})
    weighed->Iterations(1)->Unit(benchmark::kSecond);
}

}  // namespace grouser
