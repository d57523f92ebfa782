// The part of Dialogs that imports maps and heightmaps, and that exports levels, vehicles, runs and pictures.
#include <QCoreApplication>
#include <QFileInfo>
#include <QInputDialog>
#include <QMainWindow>
#include <QProcess>
#include <QTemporaryDir>
#include <utility>
#include <vector>

#include "app/window/dialogs.h"
#include "app/window/prompts.h"
#include "app/window/workspace.h"
#include "editor/export/export_file.h"
#include "editor/export/vehicle_export.h"
#include "editor/panels/place_dialogs.h"
#include "importers/files/files.h"
#include "importers/project/pack.h"
#include "importers/project/recording_file.h"
#include "simcore/core/text.h"
#include "simcore/level/roads/segment.h"

namespace grouser {

const Vec3 northward{0, -0.75, -1};

void Dialogs::chooseAndImportPlace(bool map) {
  const auto path = map ? choose("Import a map", "OpenStreetMap (*.osm *.pbf *.osm.gz *.osm.bz2 *.osm.zip)", false)
                        : choose("Import a heightmap",
                                 "Heightmaps (*.png *.tif *.tiff *.hgt *.asc *.raw *.r16 *.r32 *.hgt.zip *.hgt.gz "
                                 "*.asc.zip *.asc.gz *.tif.zip)",
                                 false);
  if (path) map ? importMap(*path) : importHeightmap(*path);
}

void Dialogs::importMap(const std::string& path) {
  workspace_.setTool(ToolKind::Select);
  auto map =
      withProgress(window_, "Reading " + toQt(fileName(path)), [&](ReadWatch* watch) { return readMap(path, watch); });
  if (!map || !succeeded(*map)) return;
  MapDialog dialog(window_, **map);
  if (dialog.exec() != QDialog::Accepted) return;
  Document& document = workspace_.document();
  const auto imported = withProgress(window_, "Laying out the roads", [&, level = document.level()](ReadWatch* watch) {
    return grouser::importMap(level, std::move(**map), dialog.options, watch).map_error([&](const std::string& cause) {
      return "Cannot import " + path + ": " + cause + ".";
    });
  });
  if (!imported || !succeeded(*imported)) return;
  document.apply((*imported)->edit);
  document.select({});
  workspace_.viewport()->setCamera(Camera::framing((*imported)->bounds, northward));
  std::vector<std::string> lines = (*imported)->warnings;
  lines.insert(lines.end(), (*imported)->notes.begin(), (*imported)->notes.end());
  tell(window_, QMessageBox::Information, toQt((*imported)->summary + "\n\n" + joined(lines, "\n")));
}

void Dialogs::importHeightmap(const std::string& path) {
  workspace_.setTool(ToolKind::Select);
  auto read = withProgress(window_, "Reading " + toQt(fileName(path)), [&](ReadWatch*) { return readHeightmap(path); });
  if (!read) return;
  Result<Heightmap>& map = *read;
  int columns = 0;
  for (bool given = true; !map && isRawHeightmapFile(path) && checkReadable(path);) {
    columns =
        QInputDialog::getInt(&window_, "Import a heightmap",
                             toQt(map.error()).toHtmlEscaped() + "<br>Pixels in a row:", 1025, 2, 8193, 1, &given);
    if (!given) return;
    map = readHeightmap(path, columns);
  }
  if (!succeeded(map)) return;
  Document& document = workspace_.document();
  HeightmapDialog dialog(window_, path, columns, *map, document.level());
  if (dialog.exec() != QDialog::Accepted) return;
  const auto shaped = withProgress(window_, "Shaping the terrain", [&, level = document.level()](ReadWatch*) {
    std::vector<std::string> warnings;
    Edit edit = grouser::importHeightmap(level, *map, dialog.scale, {}, &warnings);
    return std::pair(std::move(edit), warnings);
  });
  if (!shaped) return;
  document.apply(shaped->first);
  const Level& level = document.level();
  workspace_.viewport()->setCamera(Camera::framing(level.terrain()->bounds(), northward));
  std::vector<std::string> warnings = shaped->second;
  const auto overhangs = [&](const auto& road) {
    return !std::ranges::all_of(waypointsOf(level, road.first),
                                [&](const Vec3& point) { return level.terrain()->covers(point); });
  };
  if (std::ranges::any_of(level.candidates(Target::Road), overhangs))
    warnings.emplace_back(
        "Roads reach beyond the new terrain, and hang in the air there. To hold them, undo, and use a wider "
        "heightmap.");
  if (!warnings.empty()) tell(window_, QMessageBox::Warning, toQt(joined(warnings, "\n")));
}

void Dialogs::write(const QString& filter, const std::string& proposed, const Writer& writer) {
  finishTyping();
  const auto path = choose("Export", filter, true, proposed);
  if (!path) return;
  const Document& document = workspace_.document();
  const auto done = withProgress(window_, "Writing " + toQt(fileName(*path)),
                                 [&, level = document.level(), models = document.models(),
                                  guard = document.outputGuard()](ReadWatch* watch) -> Result<std::string> {
                                   if (!filter.contains("*." + toQt(fileExtension(*path))))
                                     return failure("its name must end in ." + fileExtension(proposed));
                                   return writer(level, models, guard, *path, watch);
                                 });
  if (!done || !succeeded(done->map_error(
                   [&](const std::string& cause) { return "Cannot write " + *path + ": " + cause + "."; })))
    return;
  (*done)->empty() ? notice(window_, "Wrote " + toQt(*path))
                   : void(tell(window_, QMessageBox::Information, toQt(**done)));
}

void Dialogs::exportLevel(const QString& filter, const std::string& proposed) {
  write(filter, proposed,
        [](const Level& level, const ModelLibrary& models, const OutputGuard& guard, const std::string& path,
           ReadWatch*) { return grouser::exportLevel(level, models, guard, path); });
}

void Dialogs::exportVehicle(Id vehicle) {
  write("glTF (*.glb)", "vehicle.glb",
        [vehicle](const Level& level, const ModelLibrary& models, const OutputGuard& guard, const std::string& path,
                  ReadWatch*) {
          return grouser::exportVehicle(level, models, vehicle, guard, path).map([] { return std::string(); });
        });
}

void Dialogs::exportAnimation() {
  write("glTF (*.glb)", "run.glb",
        [recording = pausedRun()](const Level&, const ModelLibrary& models, const OutputGuard& guard,
                                  const std::string& path, ReadWatch* watch) {
          Run run(recording, models, {.threads = 0, .records = false});
          return exportRun(run, recording.steps, guard, path, watch).map([] { return std::string(); });
        });
}

// A child `grouser render` process draws the frames, so that the editor's viewport is not disturbed.
void Dialogs::exportFrames() {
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

void Dialogs::saveScreenshot() {
  write("Pictures (*.png *.jpg)", "screenshot.png",
        [image = workspace_.viewport()->capture()](const Level&, const ModelLibrary&, const OutputGuard& guard,
                                                   const std::string& path, ReadWatch*) {
          return guard.write(path, pictureBytes(image, path)).map([] { return std::string(); });
        });
}

void Dialogs::pack() {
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
