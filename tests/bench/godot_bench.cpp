#include "tests/bench/godot_bench.h"

#include <QCoreApplication>
#include <QRegularExpression>
#include <QTemporaryDir>

#include <benchmark/benchmark.h>

#include "importers/files/files.h"
#include "simcore/core/text.h"
#include "tests/bench/peers.h"

namespace grouser {
namespace {

void compareInGodot(benchmark::State& state, const QString& vehicle) {
  const QString programs = QCoreApplication::applicationDirPath();
  const QString script = SOURCE_FOLDER "/tests/bench/godot_vehicles.gd";
  const QTemporaryDir game;
  const auto godot = [&](const QStringList& arguments) {
    return outputOf(programs + "/../godot/godot", QStringList{"--headless", "--path", game.path()} + arguments);
  };
  if (!outputOf(programs + "/grouser", {"export", "builtin:" + vehicle + ".fbx", "--godot", "-o", game.path()}) ||
      !godot({"--import"}))
    return state.SkipWithError("Godot is skipped. To get it: ./dev godot");
  for ([[maybe_unused]] auto pass : state) {
    std::string label;
    for (const std::string engine : {"GodotPhysics3D", "Jolt Physics"}) {
      if (!writeFile(game.filePath("override.cfg").toStdString(), "[physics]\n3d/physics_engine=\"" + engine + "\"\n"))
        return state.SkipWithError("The game's settings cannot be written.");
      for (const QString maker : {"grouser", "grouser_without_model", "godot"}) {
        const QString output = godot({"--fixed-fps", "60", "--script", script, "--", maker, vehicle}).value_or("");
        const QRegularExpressionMatch result = QRegularExpression(R"(RESULT (\S+) (\S+))").match(output);
        if (!result.hasMatch()) return state.SkipWithError("Godot gave no result.");
        label += "\n  " + engine + ", " + maker.toStdString() + ": " + formatNumber(result.captured(1).toDouble(), 1) +
                 " µs a vehicle-tick, " + formatNumber(result.captured(2).toDouble(), 1) + " m/s";
      }
    }
    state.SetLabel(label);
  }
}

}  // namespace

void registerGodotBenchmarks() {
  benchmark::RegisterBenchmark("godot-car", compareInGodot, "car")->Iterations(1)->Unit(benchmark::kSecond);
  benchmark::RegisterBenchmark("godot-tank", compareInGodot, "tank")->Iterations(1)->Unit(benchmark::kSecond);
}

}  // namespace grouser
