#include "app/window/dialogs.h"

#include <QApplication>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <utility>

#include "app/window/action_bar.h"
#include "app/window/preferences.h"
#include "app/window/prompts.h"
#include "app/window/start_page.h"
#include "editor/document/catalogue.h"
#include "editor/document/commands.h"
#include "editor/export/telemetry_table.h"
#include "editor/panels/command_palette.h"
#include "editor/panels/controls_dialog.h"
#include "editor/panels/layers_dialog.h"
#include "editor/panels/shortcuts_dialog.h"
#include "editor/panels/style.h"
#include "editor/panels/trial_dialog.h"
#include "editor/tools/picking.h"
#include "importers/files/files.h"
#include "importers/maps/heightmap.h"
#include "importers/maps/osm_file.h"
#include "importers/model/model_file.h"
#include "importers/project/project_file.h"
#include "importers/project/recording_file.h"
#include "importers/project/rig_file.h"
#include "simcore/core/text.h"

namespace grouser {
namespace {

const QString rigFilter = "Grouser rigs (*.grouser-rig)";

}  // namespace

void Dialogs::complain(const std::string& message) { tell(window_, QMessageBox::Warning, toQt(message)); }

std::optional<std::string> Dialogs::choose(const QString& title, const QString& filter, bool saving,
                                           const std::string& proposed) {
  const std::string& current = workspace_.document().path();
  QFileDialog dialog(&window_, title, folder_.isEmpty() && !current.empty() ? QFileInfo(toQt(current)).path() : folder_,
                     filter + ";;All files (*)");
  dialog.setAcceptMode(saving ? QFileDialog::AcceptSave : QFileDialog::AcceptOpen);
  dialog.setFileMode(saving ? QFileDialog::AnyFile : QFileDialog::ExistingFile);
  const std::string ending = proposed.empty() ? "grouser" : fileExtension(proposed);
  if (saving) dialog.setDefaultSuffix(toQt(ending));
  if (!proposed.empty()) dialog.selectFile(toQt(proposed));
  if (dialog.exec() != QDialog::Accepted) return {};
  folder_ = QFileInfo(dialog.selectedFiles()[0]).path();
  std::string path = dialog.selectedFiles()[0].toStdString();
  if (!saving || !ending.starts_with("grouser") || fileExtension(path) == ending) return path;
  // Qt takes the ".v1" of "town.v1" for an extension and adds no default suffix, so Open would not list the file.
  path += '.' + ending;
  if (QFileInfo::exists(toQt(path)) &&
      ask(window_, toQt(fileName(path)) + " already exists.", {"Replace", "Cancel"}) == "Cancel")
    return {};
  return path;
}

void Dialogs::finishTyping() {
  auto* line = qobject_cast<QLineEdit*>(window_.focusWidget());
  if (line && line->property("id").isValid()) return line->clearFocus();  // An outliner row is being renamed.
  if (line) Q_EMIT line->editingFinished();
}

void Dialogs::startNew() {
  if (mayDiscard()) workspace_.document().reset(emptyProject());
}

void Dialogs::chooseAndOpen() {
  if (const auto path = choose("Open", "Grouser projects and runs (*.grouser *.grouser-run)", false)) open(*path);
}

bool Dialogs::open(const std::string& source) {
  Document& document = workspace_.document();
  if (!mayDiscard()) return false;
  if (isRecordingFile(source)) return openRun(source);
  std::optional<Result<Project>> project = readWithProgress(window_, source, openProject);
  if (!project) return false;
  if (!*project && isInConflict(source)) return offerMerge(source);
  std::optional<Project> opened = *project ? std::move(**project) : offerSalvage(source, project->error());
  if (!opened) return false;
  const std::vector<std::string> warnings = opened->warnings;
  document.open(std::move(*opened), source);
  if (!document.path().empty()) Preferences().noteRecent(toQt(document.path()));
  if (document.level().entity(document.level().settings().player))
    document.select({document.level().settings().player});
  if (!warnings.empty()) tell(window_, QMessageBox::Information, toQt(joined(warnings, "\n")));
  offerToLocate();
  return true;
}

QString Dialogs::modelFilter() { return "Models (*." + toQt(joined(modelExtensions(), " *.")) + ")"; }

void Dialogs::chooseAndImport() {
  if (const auto path = choose("Import a model", modelFilter(), false)) import(*path, workspace_.placeInView());
}

void Dialogs::import(const std::string& path, const Vec3& position) {
  workspace_.setTool(ToolKind::Select);
  const std::optional<Result<LoadedModel>> loaded = readWithProgress(window_, path, loadModel);
  if (loaded &&
      succeeded(loaded->map([&](const LoadedModel& model) { importModel(workspace_.document(), model, position); })))
    workspace_.focus();
}

void Dialogs::place(const std::string& key, const std::optional<Vec3>& position) {
  if (!workspace_.isPlaying()) workspace_.setTool(ToolKind::Select);
  if (succeeded(placeItem(workspace_.document(), key, position.value_or(workspace_.placeInView()))) && !position)
    workspace_.reveal();
  workspace_.viewport()->takeFocus();
}

void Dialogs::showStartPage() {
  StartPage page(window_, Preferences().recentFiles());
  if (page.exec() != QDialog::Accepted) return;
  page.chosen == StartPage::flatGround ? startNew()
  : page.chosen == StartPage::browse   ? chooseAndOpen()
                                       : void(open(page.chosen));
}

bool Dialogs::openRun(const std::string& path) {
  std::optional<Result<OpenedRecording>> run = readWithProgress(window_, path, openRecording);
  if (!run || !succeeded(*run)) return false;
  if (!(*run)->warnings.empty()) tell(window_, QMessageBox::Information, toQt(joined((*run)->warnings, "\n")));
  workspace_.document().open({(*run)->recording.lastLevel(), (*run)->assets}, path);
  workspace_.replay(std::move((*run)->recording));
  return true;
}

Recording Dialogs::pausedRun() {
  if (workspace_.isPlaying() && !workspace_.isPaused()) workspace_.togglePause();
  return *workspace_.lastRun();
}

void Dialogs::saveRun() {
  const Recording run = pausedRun();
  if (const auto path = choose("Save the run", "Grouser runs (*.grouser-run)", true, "run.grouser-run"))
    succeeded(saveRecording(run, *path, workspace_.document().outputGuard()));
}

void Dialogs::exportPlots() {
  const std::string table = telemetryTable(workspace_.telemetry());
  const auto path = choose("Export the plots", "Tables (*.csv)", true, "plots.csv");
  if (!path) return;
  const Result<> done = fileExtension(*path) == "csv" ? workspace_.document().outputGuard().write(*path, table)
                                                      : failure("its name must end in .csv");
  succeeded(done.map_error([&](const std::string& cause) { return "Cannot write " + *path + ": " + cause + "."; }));
}

void Dialogs::editShortcuts() {
  ShortcutsDialog(window_, commandsOf(window_)).exec();
  rememberShortcuts(window_);
}

void Dialogs::showPalette() {
  CommandPalette palette(window_, commandsOf(window_));
  if (palette.exec() == QDialog::Accepted && palette.chosen()) palette.chosen()->trigger();
}

void Dialogs::saveRig() {
  const AssetEntry asset = *workspace_.document().level().asset(workspace_.document().selectedAsset());
  const std::string beside = rigFileFor(asset.path.starts_with(builtInPrefix) ? asset.name : asset.path);
  if (const auto path = choose("Save the rig", rigFilter, true, beside)) reportSave(writeRigFile(asset.rig, *path));
}

void Dialogs::loadRig() {
  Document& document = workspace_.document();
  if (const auto path = choose("Load a rig", rigFilter, false))
    succeeded(readRigFile(*path).map(
        [&](const Rig& rig) { replaceRig(document, document.selectedAsset(), rig, "Load rig"); }));
}

void Dialogs::drop(const QStringList& paths, const Pointer& pointer) {
  const bool showsLevel = workspace_.toolKind() != ToolKind::Bind;
  std::optional<Vec3> point =
      showsLevel ? pickGround(workspace_.document().scene().frame(workspace_.document().level()), pointer.ray())
                 : std::nullopt;
  for (const QString& dropped : paths) {
    const std::string path = dropped.toStdString();
    if (path.starts_with("grouser:")) {
      place(path.substr(path.find(':') + 1), point);
    } else if (fileExtension(path) == "grouser" || isRecordingFile(path)) {
      open(path);
    } else if (isMapFile(path)) {
      importMap(path);
    } else if (isHeightmapFile(path) && paths.size() == 1) {
      importHeightmap(path);
    } else {
      import(path, std::exchange(point, {}).value_or(workspace_.placeInView()));
    }
  }
}

void Dialogs::runTrial() {
  finishTyping();
  const Document& document = workspace_.document();
  const Id vehicle = document.selectedVehicle() ? document.selectedVehicle() : document.level().settings().player;
  succeeded(TrialSubject::from(document.level(), document.models(), vehicle).map([this](TrialSubject subject) {
    auto* dialog = window_.findChild<TrialDialog*>();
    (dialog ? dialog : new TrialDialog(window_))->start(std::move(subject), workspace_.document().outputGuard());
  }));
}

void Dialogs::editControls() {
  ControlsDialog dialog(window_, workspace_.bindings());
  if (dialog.exec() != QDialog::Accepted) return;
  workspace_.setBindings(dialog.bindings());
  if (!dialog.bindings().save())
    succeeded(Result<>(
        failure("The controls cannot be written to your settings folder, so they last only until Grouser closes.")));
}

void Dialogs::editLayers() {
  auto* dialog = window_.findChild<LayersDialog*>();
  if (!dialog) dialog = new LayersDialog(window_, workspace_.document());
  dialog->show();
  dialog->raise();
}

}  // namespace grouser
