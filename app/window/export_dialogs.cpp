#include "app/window/export_dialogs.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QProcess>
#include <QTemporaryDir>

#include "app/window/prompts.h"
#include "editor/export/export_file.h"
#include "editor/export/godot/godot_export.h"
#include "editor/export/telemetry_table.h"
#include "editor/export/vehicle_export.h"
#include "importers/files/files.h"
#include "importers/project/pack.h"
#include "importers/project/recording_file.h"
#include "importers/project/rig_file.h"
#include "simcore/core/text.h"

namespace grouser {

void ExportDialogs::write(const QString& filter, const std::string& proposed, const Writer& writer) {
  finishTyping();
  const auto path = choose("Export", filter, true, proposed);
  if (!path) return;
  writeTo(*path,
          [&](const Level& level, const ModelLibrary& models, const OutputGuard& guard, const std::string& chosen,
              ReadWatch* watch) -> Result<std::string> {
            if (!filter.contains("*." + toQt(fileExtension(chosen))))
              return failure("its name must end in ." + fileExtension(proposed));
            return writer(level, models, guard, chosen, watch);
          });
}

void ExportDialogs::writeTo(const std::string& path, const Writer& writer) {
  const Document& document = workspace_.document();
  const auto done =
      withProgress(window_, "Writing " + toQt(fileName(path)),
                   [&, level = document.level(), models = document.models(), guard = document.outputGuard()](
                       ReadWatch* watch) { return writer(level, models, guard, path, watch); });
  if (!done || !succeeded(done->map_error(
                   [&](const std::string& cause) { return "Cannot write " + path + ": " + cause + "."; })))
    return;
  (*done)->empty() ? notice(window_, "Wrote " + toQt(path))
                   : void(tell(window_, QMessageBox::Information, toQt(**done)));
}

void ExportDialogs::exportGodot() {
  finishTyping();
  const auto folder = chooseFolder("Export into a new or an existing Godot project");
  if (!folder) return;
  writeTo(*folder, [](const Level& level, const ModelLibrary& models, const OutputGuard& guard, const std::string& path,
                      ReadWatch*) { return grouser::exportGodot(level, models, guard, path); });
}

void ExportDialogs::exportLevel(const QString& filter, const std::string& proposed) {
  write(filter, proposed,
        [](const Level& level, const ModelLibrary& models, const OutputGuard& guard, const std::string& path,
           ReadWatch*) { return grouser::exportLevel(level, models, guard, path); });
}

void ExportDialogs::exportVehicle(Id vehicle) {
  write("glTF (*.glb)", "vehicle.glb",
        [vehicle](const Level& level, const ModelLibrary& models, const OutputGuard& guard, const std::string& path,
                  ReadWatch*) {
          return grouser::exportVehicle(level, models, vehicle, guard, path).map([] { return std::string(); });
        });
}

Recording ExportDialogs::pausedRun() {
  if (workspace_.playMode().isPlaying() && !workspace_.playMode().isPaused()) workspace_.playMode().togglePause();
  return *workspace_.playMode().lastRun();
}

void ExportDialogs::saveRun() {
  const Recording run = pausedRun();
  if (const auto path = choose("Save the run", "Grouser runs (*.grouser-run)", true, "run.grouser-run"))
    succeeded(saveRecording(run, *path, workspace_.document().outputGuard()));
}

void ExportDialogs::exportPlots() {
  const std::string table = telemetryTable(workspace_.playMode().telemetry());
  const auto path = choose("Export the plots", "Tables (*.csv)", true, "plots.csv");
  if (!path) return;
  const Result<> done = fileExtension(*path) == "csv" ? workspace_.document().outputGuard().write(*path, table)
                                                      : failure("its name must end in .csv");
  succeeded(done.map_error([&](const std::string& cause) { return "Cannot write " + *path + ": " + cause + "."; }));
}

void ExportDialogs::exportAnimation() {
  write("glTF (*.glb)", "run.glb",
        [recording = pausedRun()](const Level&, const ModelLibrary& models, const OutputGuard& guard,
                                  const std::string& path, ReadWatch* watch) {
          Run run(recording, models, {.threads = 0, .records = false});
          return exportRun(run, recording.steps, guard, path, watch).map([] { return std::string(); });
        });
}

// A child `grouser render` process draws the frames, so that the editor's viewport is not disturbed.
void ExportDialogs::exportFrames() {
  write("Pictures (*.png *.jpg)", "frame.png",
        [recording = pausedRun()](const Level&, const ModelLibrary&, const OutputGuard& guard, const std::string& path,
                                  ReadWatch* watch) -> Result<std::string> {
          const std::size_t dot = path.rfind('.');
          if (const std::string first = std::string(path).insert(dot, "-00001"); QFileInfo::exists(toQt(first)))
            return failure(fileName(first) + " is there already. Choose another name or folder");
          const QTemporaryDir folder;
          const QString saved = folder.filePath("frames.grouser-run");
          if (const Result<> done = saveRecording(recording, saved.toStdString(), guard); !done)
            return failure(done.error());
          QProcess child;
          child.start(QCoreApplication::applicationDirPath() + "/grouser",
                      {"render", saved, "--fps", "30", "-o", toQt(path)});
          for (double count = 0; !child.waitForFinished(100) && child.state() != QProcess::NotRunning;) {
            count += static_cast<double>(child.readAllStandardOutput().count('\n'));
            watch->progress = 2 * count / static_cast<double>(recording.steps + 2);
            if (watch->cancelled) child.kill();
          }
          if (child.error() != QProcess::FailedToStart && child.exitStatus() == QProcess::NormalExit &&
              child.exitCode() == 0)
            return "";
          return failure(child.readAllStandardError().trimmed().toStdString());
        });
}

void ExportDialogs::saveScreenshot() {
  write("Pictures (*.png *.jpg)", "screenshot.png",
        [image = workspace_.viewport()->capture()](const Level&, const ModelLibrary&, const OutputGuard& guard,
                                                   const std::string& path, ReadWatch*) {
          return guard.write(path, pictureBytes(image, path)).map([] { return std::string(); });
        });
}

void ExportDialogs::saveRig() {
  const AssetEntry asset = *workspace_.document().level().asset(workspace_.document().selectedAsset());
  const std::string beside = rigFileFor(asset.path.starts_with(builtInPrefix) ? asset.name : asset.path);
  if (const auto path = choose("Save the rig", rigFilter, true, beside)) reportSave(writeRigFile(asset.rig, *path));
}

void ExportDialogs::pack() {
  finishTyping();
  const Document& document = workspace_.document();
  const std::string name = document.path().empty() ? "level" : fileStem(document.path());
  const auto folder = choose("Pack into a new folder", "Folders (*)", true, name + "-packed");
  if (!folder) return;
  const auto left =
      withProgress(window_, "Packing", [&, level = document.level(), assets = document.models().assets()](ReadWatch*) {
        return packProject(level, assets, *folder, name);
      });
  if (left && succeeded(*left))
    tell(window_, QMessageBox::Information,
         toQt("Packed into " + *folder + ((*left)->empty() ? "." : ", without these:\n" + joined(**left, "\n"))));
}

}  // namespace grouser
