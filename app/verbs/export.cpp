// `grouser export`: writes a level, a run or a vehicle in a format for other programs.
#include <cmath>
#include <iostream>
#include <memory>

#include "app/verbs/run_arguments.h"
#include "app/verbs/verb.h"
#include "editor/export/export_file.h"
#include "editor/export/godot/godot_export.h"
#include "editor/export/level_export.h"
#include "editor/export/obj_text.h"
#include "editor/export/vehicle_export.h"
#include "importers/files/files.h"
#include "importers/project/recording_file.h"
#include "simcore/core/text.h"

namespace grouser {
namespace {

class ExportVerb : public Verb {
 public:
  ExportVerb() {
    name = "export";
    help = "Write a level, a run or a vehicle for another program";
    run_.addTo(*this);
    options.insert(options.end(),
                   {{"-o,--output", &output_,
                     "A .glb or an .obj; .json for the lane graph; .xodr for OpenDRIVE; .png or .r16 for the "
                     "heightmap, or .raw for Unity's; "
                     ".grouser-baked for all that a run needs; with --godot, a folder",
                     true},
                    {"--godot", &godot_, "Write a Godot 4 project, or update the one that is there"},
                    {"--one-way-roads", &oneWayRoads_,
                     "In a .xodr, make each direction a road of its own, for programs that ignore the left-hand rule"},
                    {"--vehicle", &vehicle_, "Write only this one, by its name or id, or \"player\""},
                    {"--seconds", &seconds_, "Simulate this long, and write it as an animation"}});
  }

  Result<> checkUsage() const override {
    if (godot_ && (isRun() || !vehicle_.empty() || !run_.inputs.empty()))
      return failure("--godot writes a whole level, and does not go with a run or with --vehicle.");
    if (godot_ && output_.empty()) return failure("-o must name a folder.");
    if (!godot_ && !isLevelExport(output_))
      return failure(
          "-o must end in .glb, .obj, .json, .xodr, .png, .r16, .raw or .grouser-baked, or go with --godot.");
    if (oneWayRoads_ && (godot_ || fileExtension(output_) != "xodr"))
      return failure("--one-way-roads goes with a .xodr.");
    if (realPath(output_) == realPath(source()))
      return failure("-o names the file that is to be exported. Choose another name.");
    if ((isRun() || !vehicle_.empty()) && fileExtension(output_) != "glb")
      return failure("A run or a vehicle goes into a .glb.");
    if (isRun() && !vehicle_.empty()) return failure("--vehicle does not go with a run.");
    if (!isRun() && !run_.inputs.empty()) return failure("--input needs --seconds.");
    return run_.checkUsage();
  }

  ExitStatus run() override {
    if (isRun()) return writeRun();
    if (!godot_ && isModelFile(source()) && fileExtension(output_) == "obj") {
      const auto model = readModel(source());
      if (!model) return refuse(model.error());
      run_.project.guard.protectSource(source());
      for (const std::string& file : (*model)->files) run_.project.guard.protectSource(file);
      return writeOutput(run_.project.guard, output_, objText(**model));
    }
    const Result<Project> project = run_.project.open();
    if (!project) return refuse(project.error());
    const OutputGuard& guard = run_.project.guard;
    const Level& level = project->level;
    for (const auto& [id, asset] : level.assets()) {
      if (!project->assets.model(asset->path)) warn(asset->path + " cannot be read, so boxes stand in for it.");
    }
    const auto printNote = [](const std::string& note) { print(note.empty() ? "" : note + '\n'); };
    if (godot_) return report(exportGodot(level, project->models(), guard, output_).map(printNote));
    if (oneWayRoads_) return report(exportOpenDrive(level, OpenDriveLayout::OneWay, guard, output_).map(printNote));
    if (vehicle_.empty() && !(isModelFile(source()) && fileExtension(output_) == "glb"))
      return report(exportLevel(level, project->models(), guard, output_).map(printNote));
    Id chosen = vehicle_.empty() || vehicle_ == "player" ? level.settings().player : Id();
    for (const auto& [id, entity] : level.entities()) {
      if (!chosen && (entity->name == vehicle_ || std::to_string(id.value) == vehicle_)) chosen = id;
    }
    if (!level.entity(chosen)) return refuse(source() + " has no " + inQuotes(vehicle_) + ".");
    return report(exportVehicle(level, project->models(), chosen, guard, output_));
  }

 private:
  const std::string& source() const { return run_.project.source; }
  bool isRun() const { return seconds_ >= 0 || run_.isSavedRun(); }
  ExitStatus report(const Result<>& done) const {
    return done ? Done : refuse("Cannot write " + output_ + ": " + done.error() + ".");
  }

  ExitStatus writeRun() {
    const auto started = run_.start(false);
    if (!started) return refuse(started.error());
    Run& played = **started;
    const std::int64_t last = seconds_ < 0 ? played.recordedSteps() : std::llround(seconds_ * stepsPerSecond);
    const Result<> done = exportRun(played, last, run_.project.guard, output_);
    warnOfDivergence(played);
    return report(done);
  }

  RunArguments run_;
  std::string output_;
  std::string vehicle_;
  bool godot_ = false;
  bool oneWayRoads_ = false;
  double seconds_ = -1;
};

}  // namespace

std::unique_ptr<Verb> exportVerb() { return std::make_unique<ExportVerb>(); }

}  // namespace grouser
