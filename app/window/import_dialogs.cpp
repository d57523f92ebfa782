#include "app/window/import_dialogs.h"

#include <QInputDialog>
#include <utility>

#include "app/window/prompts.h"
#include "editor/document/catalogue.h"
#include "editor/document/commands.h"
#include "editor/document/landscape_commands.h"
#include "editor/panels/place_dialogs.h"
#include "editor/tools/picking.h"
#include "importers/files/files.h"
#include "importers/maps/heightmap.h"
#include "importers/maps/osm_file.h"
#include "importers/model/image.h"
#include "importers/opendrive/opendrive_import.h"
#include "importers/opendrive/xodr_file.h"
#include "importers/project/recording_file.h"
#include "importers/project/rig_file.h"
#include "simcore/core/text.h"
#include "simcore/level/roads/segment.h"

namespace grouser {
namespace {

/// Whether an image is a picture and not heights, which are grey. Heights that are coded in colour have a blue or a
/// green that jumps about, since it is their lowest byte, beside a red that hardly changes.
bool isColourPicture(const std::string& path) {
  const Result<Pixels> pixels = readImage(path).and_then([](const auto& image) { return decodeImage(*image); });
  if (!pixels) return false;
  std::set<int> reds;
  bool isGrey = true;
  for (std::size_t i = 0; i < pixels->bytes.size(); i += 4) {
    isGrey = isGrey && pixels->bytes[i] == pixels->bytes[i + 1] && pixels->bytes[i] == pixels->bytes[i + 2];
    reds.insert(pixels->bytes[i]);
  }
  // A step of red is 256 m in Terrarium and 6,554 m in Terrain-RGB.
  constexpr std::size_t mostRedsInHeights = 24;
  return !isGrey && reds.size() > mostRedsInHeights;
}

}  // namespace

/// The direction in which the camera looks at a place that has just been imported.
const Vec3 northward{0, -0.75, -1};

void ImportDialogs::chooseAndImport() {
  if (const auto path = choose("Import a model", modelFilter(), false)) import(*path, workspace_.placeInView());
}

void ImportDialogs::import(const std::string& path, const Vec3& position) {
  workspace_.setTool(ToolKind::Select);
  const std::optional<Result<LoadedModel>> loaded = readWithProgress(window_, path, loadModel);
  if (loaded &&
      succeeded(loaded->map([&](const LoadedModel& model) { importModel(workspace_.document(), model, position); })))
    workspace_.focus();
}

void ImportDialogs::place(const std::string& key, const std::optional<Vec3>& position) {
  if (!workspace_.playMode().isPlaying()) workspace_.setTool(ToolKind::Select);
  if (succeeded(placeItem(workspace_.document(), key, position.value_or(workspace_.placeInView()))) && !position)
    workspace_.reveal();
  workspace_.viewport()->takeFocus();
}

void ImportDialogs::drop(const QStringList& paths, const Pointer& pointer) {
  const bool showsLevel = workspace_.toolKind() != ToolKind::Bind;
  std::optional<Vec3> point =
      showsLevel ? pickGround(workspace_.document().scene().frame(workspace_.document().level()), pointer.ray())
                 : std::nullopt;
  for (const QString& dropped : paths) {
    const std::string path = dropped.toStdString();
    if (path.starts_with("grouser:")) {
      place(path.substr(path.find(':') + 1), point);
    } else if (fileExtension(path) == "grouser" || isRecordingFile(path)) {
      project_.open(path);
    } else if (isMapFile(path)) {
      importMap(path);
    } else if (isOpenDriveFile(path)) {
      importOpenDrive(path);
    } else if (isImageFile(path) && paths.size() == 1 && (!isHeightmapFile(path) || isColourPicture(path))) {
      paintWith(path);
    } else if (isHeightmapFile(path) && paths.size() == 1) {
      importHeightmap(path);
    } else {
      import(path, std::exchange(point, {}).value_or(workspace_.placeInView()));
    }
  }
}

void ImportDialogs::chooseGroundTexture() {
  if (const auto path = choose("Add a ground texture", "Images (*.png *.jpg *.jpeg *.webp *.tga *.bmp)", false))
    paintWith(*path);
}

void ImportDialogs::paintWith(const std::string& path) {
  if (!succeeded(readImage(path))) return;
  TerrainBrush& brush = workspace_.terrainTool().settings;
  brush.material = addGroundTexture(workspace_.document(), path);
  brush.brush = Brush::Paint;
  workspace_.setTool(ToolKind::Terrain);
  Q_EMIT workspace_.optionsChanged();
}

void ImportDialogs::chooseAndImportPlace(bool map) {
  const auto path = map ? choose("Import a map", "OpenStreetMap (*.osm *.pbf *.osm.gz *.osm.bz2 *.osm.zip)", false)
                        : choose("Import a heightmap",
                                 "Heightmaps (*.png *.tif *.tiff *.hgt *.asc *.raw *.r16 *.r32 *.hgt.zip *.hgt.gz "
                                 "*.asc.zip *.asc.gz *.tif.zip)",
                                 false);
  if (path) map ? importMap(*path) : importHeightmap(*path);
}

void ImportDialogs::importMap(const std::string& path) {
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
  if (imported && succeeded(*imported)) applyImport(**imported);
}

void ImportDialogs::chooseAndImportOpenDrive() {
  if (const auto path = choose("Import OpenDRIVE", "OpenDRIVE (*.xodr *.xodr.gz *.xodr.bz2 *.xodr.zip)", false))
    importOpenDrive(*path);
}

void ImportDialogs::importOpenDrive(const std::string& path) {
  workspace_.setTool(ToolKind::Select);
  const auto imported = withProgress(
      window_, "Reading " + toQt(fileName(path)),
      [&, level = workspace_.document().level()](ReadWatch* watch) { return importOpenDriveFile(level, path, watch); });
  if (imported && succeeded(*imported)) applyImport(**imported);
}

void ImportDialogs::applyImport(const ImportedMap& imported) {
  Document& document = workspace_.document();
  document.apply(imported.edit);
  document.select({});
  workspace_.viewport()->setCamera(Camera::framing(imported.bounds, northward));
  std::vector<std::string> lines = imported.warnings;
  lines.insert(lines.end(), imported.notes.begin(), imported.notes.end());
  tell(window_, QMessageBox::Information, toQt(imported.summary + "\n\n" + joined(lines, "\n")));
}

void ImportDialogs::importHeightmap(const std::string& path) {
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

void ImportDialogs::loadRig() {
  Document& document = workspace_.document();
  if (const auto path = choose("Load a rig", rigFilter, false))
    succeeded(readRigFile(*path).map(
        [&](const Rig& rig) { replaceRig(document, document.selectedAsset(), rig, "Load rig"); }));
}

}  // namespace grouser
