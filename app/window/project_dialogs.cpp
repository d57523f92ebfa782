#include "app/window/project_dialogs.h"

#include <QApplication>
#include <QLocale>

#include "app/window/manual.h"
#include "app/window/preferences.h"
#include "app/window/prompts.h"
#include "app/window/start_page.h"
#include "editor/document/lost_files.h"
#include "importers/files/files.h"
#include "importers/project/git_merge.h"
#include "importers/project/level_parts.h"
#include "importers/project/project_file.h"
#include "importers/project/recording_file.h"
#include "simcore/core/text.h"

namespace grouser {

ProjectDialogs::ProjectDialogs(QMainWindow& window, Workspace& workspace, QString& folder)
    : DialogBase(window, workspace, folder),
      recovery_(workspace.document()),
      watcher_(workspace.document(), [&document = workspace.document()] {
        return QApplication::activeModalWidget() || QApplication::activePopupWidget() || document.isInGesture();
      }) {
  const auto notify = [this](const QString& message) { notice(window_, message); };
  QObject::connect(&workspace.document(), &Document::refused, &window, notify);
  QObject::connect(&recovery_, &Recovery::failed, &window, notify);
  QObject::connect(&watcher_, &ProjectWatcher::unreadable, &window, notify);
  QObject::connect(&watcher_, &ProjectWatcher::conflicted, &window,
                   [this] { offerMerge(realPath(workspace_.document().path())); });
  QObject::connect(&watcher_, &ProjectWatcher::changed, &window, [this](const Project& fresh) { offerReload(fresh); });
}

void ProjectDialogs::startNew() {
  if (mayDiscard()) workspace_.document().reset(emptyProject());
}

void ProjectDialogs::chooseAndOpen() {
  if (const auto path = choose("Open", "Grouser projects and runs (*.grouser *.grouser-run)", false)) open(*path);
}

void ProjectDialogs::showStartPage() {
  StartPage page(window_, Preferences().recentFiles());
  if (page.exec() != QDialog::Accepted) return;
  if (page.chosen == StartPage::tutorial) return startNew(), showManual(window_, "docs/tutorial.md");
  page.chosen == StartPage::flatGround ? startNew()
  : page.chosen == StartPage::browse   ? chooseAndOpen()
                                       : void(open(page.chosen));
}

bool ProjectDialogs::open(const std::string& source) {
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

bool ProjectDialogs::openRun(const std::string& path) {
  std::optional<Result<OpenedRecording>> run = readWithProgress(window_, path, openRecording);
  if (!run || !succeeded(*run)) return false;
  if (!(*run)->warnings.empty()) tell(window_, QMessageBox::Information, toQt(joined((*run)->warnings, "\n")));
  workspace_.document().open({(*run)->recording.lastLevel(), (*run)->assets}, path);
  workspace_.playMode().replay(std::move((*run)->recording));
  return true;
}

std::optional<Project> ProjectDialogs::offerSalvage(const std::string& path, const std::string& refusal) {
  auto project = readWithProgress(window_, path, salvageProject);
  if (project && !*project) complain(refusal);
  if (!project || !*project) return {};
  const QString text = toQt(refusal) + "\n\nA copy can be opened, with flat ground where the terrain is lost.";
  if (ask(window_, text, {"Open a Copy", "Cancel"}) == "Cancel") return {};
  return std::move(**project);
}

bool ProjectDialogs::offerMerge(const std::string& path) {
  if (ask(window_,
          toQt(fileName(path)) +
              " holds git's conflict markers, from a merge that is not finished. Grouser can ask git "
              "for both branches and join their work, terrain included.",
          {"Merge", "Cancel"}, "Merge") == "Cancel")
    return false;
  const auto mergeFor = [&](MergeSide side) {
    return withProgress(window_, "Merging", [&](ReadWatch*) { return mergeFromGit(path, side); });
  };
  auto merged = mergeFor(MergeSide::Ours);
  if (merged && *merged && !(*merged)->conflicts.empty()) {
    const QString answer = ask(window_, toQt(describeConflicts(**merged)) + " Whose values are to stay there?",
                               {"Ours", "Theirs", "Cancel"});
    if (answer == "Cancel") return false;
    if (answer == "Theirs") merged = mergeFor(MergeSide::Theirs);
  }
  if (!merged || !succeeded(*merged)) return false;
  Project project{.level = std::move((*merged)->level), .fingerprint = fingerprintOf(path)};
  if (!workWithProgress(window_, "Reading the models",
                        [&](ReadWatch* watch) { loadAssets(project.level, project.assets, watch); }))
    return false;
  workspace_.document().reset(std::move(project), realPath(path), false);
  notice(window_, "Merged. Save the level, and then commit it with git.");
  return true;
}

bool ProjectDialogs::mayDiscard() {
  finishTyping();
  if (!workspace_.document().isModified()) return true;
  const int answer = tell(window_, QMessageBox::Question, "The level has changes that are not saved. Save them?",
                          QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
  return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool ProjectDialogs::save() {
  finishTyping();
  Document& document = workspace_.document();
  if (document.path().empty() || !folderOfFile(document.path()).exists()) return saveAs();
  if (!document.wouldOverwrite()) return reportSave(document.saveAs(document.path()));
  const QString answer = ask(window_,
                             toQt(fileName(document.path())) +
                                 " has been changed by another window or program since it was opened here. "
                                 "Saving over it loses those changes.",
                             {"Save As…", "Overwrite", "Cancel"});
  return answer == "Overwrite" ? reportSave(document.saveAs(document.path(), true)) : answer == "Save As…" && saveAs();
}

bool ProjectDialogs::saveAs() {
  finishTyping();
  const std::string current = workspace_.document().path();
  const bool folderIsGone = !current.empty() && !folderOfFile(current).exists();
  const auto path = choose(folderIsGone ? "The project's folder has moved or is gone. Save as" : "Save as",
                           "Grouser projects (*.grouser)", true, folderIsGone ? fileStem(current) + ".grouser" : "");
  if (!path || !reportSave(workspace_.document().saveAs(*path, true))) return false;
  Preferences().noteRecent(toQt(*path));
  return true;
}

void ProjectDialogs::offerReload(const Project& fresh) {
  finishTyping();
  Document& document = workspace_.document();
  const std::string name = fileName(document.path());
  if (document.hasEdits() &&
      ask(window_,
          toQt(name) + " has been changed by another window or program, and the level here has changes that are not "
                       "saved. If you reload it, Undo brings yours back.",
          {"Reload", "Keep Mine"}) != "Reload")
    return;
  document.reload(fresh);
  notice(window_, toQt(name + " has changed, and was read again. " + joined(fresh.warnings, " ")));
}

bool ProjectDialogs::offerRecovery() {
  for (const UnsavedWork& work : findUnsavedWork()) {
    const bool overtaken = hasChangedSince(work.path, work.fingerprint);
    const QString answer =
        ask(window_,
            "Grouser ended without saving " + (work.path.empty() ? "an untitled level" : toQt(work.path)) +
                ". There is a copy from " + QLocale().toString(work.time, "d MMM yyyy, HH:mm:ss") +
                (overtaken ? ". The project has been changed elsewhere as well." : "."),
            {"Recover", "Discard", "Later"}, "Recover");
    if (answer == "Discard") discard(work);
    if (answer != "Recover") continue;
    if (!mayDiscard()) return false;
    auto project =
        withProgress(window_, "Recovering", [&](ReadWatch* watch) { return openProject(work.file(), watch); });
    if (!project || !succeeded(*project) || !succeeded(recovery_.resume(work, std::move(**project)))) continue;
    offerToLocate();
    return true;
  }
  return false;
}

void ProjectDialogs::recover() {
  findUnsavedWork().empty() ? void(tell(window_, QMessageBox::Information, "There is no unsaved work to recover."))
                            : void(offerRecovery());
}

void ProjectDialogs::offerToLocate() {
  constexpr std::size_t listed = 5;
  const Document& document = workspace_.document();
  const Assets& assets = document.models().assets();
  for (std::vector<std::string> lost; !(lost = lostFiles(document.level(), assets)).empty();) {
    std::string text;
    for (std::size_t i = 0; i < std::min(lost.size(), listed); ++i) text += whyLost(lost[i], assets) + '\n';
    if (lost.size() > listed) text += "And " + std::to_string(lost.size() - listed) + " more.\n";
    text += "\nA missing model shows as a magenta box, and keeps its rig and tuning.";
    if (ask(window_, toQt(text), {"Locate…", "Later"}, "Locate…") == "Later" || !locate(lost[0])) return;
  }
}

void ProjectDialogs::locateAll() {
  const Document& document = workspace_.document();
  lostFiles(document.level(), document.models().assets()).empty()
      ? void(tell(window_, QMessageBox::Information, "No model or image is missing."))
      : offerToLocate();
}

bool ProjectDialogs::locate(const std::string& lost) {
  Document& document = workspace_.document();
  const Assets assets = document.models().assets();
  const QString filter = assets.images.contains(lost) ? "Images (*.png *.jpg *.jpeg *.tga *.bmp *.psd)" : modelFilter();
  const auto path = choose("Locate " + toQt(fileName(lost)), filter, false);
  if (!path) return false;
  const auto files = withProgress(
      window_, "Reading " + toQt(fileName(*path)),
      [&, level = document.level()](ReadWatch* watch) { return findAgain(level, assets, lost, *path, watch); });
  if (!files || !succeeded(*files)) return false;
  relink(document, **files);
  if (const std::size_t count = (*files)->paths.size(); count > 1)
    notice(window_, QString("Found %1 files.").arg(count));
  return true;
}

}  // namespace grouser
