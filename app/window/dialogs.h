// The editor's commands that need a dialog or a message box: open, save, import, export and the like.
#pragma once

#include <QMainWindow>
#include <functional>
#include <optional>
#include <string>

#include "app/window/workspace.h"
#include "editor/document/project_watcher.h"
#include "editor/document/recovery.h"
#include "importers/model/model_file.h"
#include "simcore/sim/recording/recording.h"

namespace grouser {

/// Implemented in dialogs.cpp, dialogs_keeping.cpp (saving, recovery) and dialogs_transfer.cpp (import, export).
class Dialogs {
 public:
  Dialogs(QMainWindow& window, Workspace& workspace);

  void startNew();
  void chooseAndOpen();
  void showStartPage();
  /// Opens a project, a sample, a run to replay, or a model as the player of a new level. Returns whether it did.
  bool open(const std::string& source);
  void chooseAndImport();
  void import(const std::string& path, const Vec3& position);
  void drop(const QStringList& paths, const Pointer& pointer);
  /// Places the catalogue item `key` at `position`, or by default in the middle of the view.
  void place(const std::string& key, const std::optional<Vec3>& position = {});
  /// Asks for a file and imports it: an OpenStreetMap file if `map`, otherwise a heightmap.
  void chooseAndImportPlace(bool map);
  void importMap(const std::string& path);
  void importHeightmap(const std::string& path);
  /// Asks for a file name, and exports the level in the format that the name's extension implies.
  void exportLevel(const QString& filter, const std::string& proposed);
  void exportVehicle(Id vehicle);
  void exportAnimation();
  void exportFrames();
  void saveScreenshot();
  void pack();

  // These return whether the level was saved.
  bool save();
  bool saveAs();
  /// Asks about each level that a crash has left, until one is recovered. Returns whether one was.
  bool offerRecovery();
  void recover();
  /// Writes the recovery copy at once, without any prompt.
  Result<> keepUnsavedWork() { return recovery_.writeNow(); }
  /// Asks the user for the new path of a missing model or image. Returns whether the file was found.
  bool locate(const std::string& lost);
  void locateAll();

  /// Runs the trials on the selected vehicle, or on the player if none is selected.
  void runTrial();
  void editControls();
  void editLayers();
  // These save and load the rig of the selected model.
  void saveRig();
  void loadRig();
  void saveRun();
  void exportPlots();
  void editShortcuts();
  void showPalette();

  /// Offers to save any unsaved changes. Returns false if the level must stay open.
  bool mayDiscard();
  /// Commits the text that is being typed into a field, as if the field had lost the focus.
  void finishTyping();

 private:
  /// Says why a project failed to open. If only its terrain is damaged, offers a copy with flat ground in the gaps.
  std::optional<Project> offerSalvage(const std::string& path, const std::string& refusal);
  /// Offers to merge a project that has git conflict markers. Returns whether it was merged and opened.
  bool offerMerge(const std::string& path);
  /// Shows the note or the error from a save. Returns whether the file was written.
  bool reportSave(const Result<std::string>& note);
  void offerReload(const Project& fresh);
  void offerToLocate();
  static QString modelFilter();
  bool openRun(const std::string& path);
  using Writer = std::function<Result<std::string>(const Level&, const ModelLibrary&, const OutputGuard&,
                                                   const std::string& path, ReadWatch*)>;
  /// Asks for a file name, runs `writer` on another thread, and shows the note or the error that `writer` returns.
  void write(const QString& filter, const std::string& proposed, const Writer& writer);
  Recording pausedRun();
  void complain(const std::string& message);
  template <class T>
  bool succeeded(const Result<T>& result) {
    if (!result) complain(result.error());
    return result.has_value();
  }
  std::optional<std::string> choose(const QString& title, const QString& filter, bool saving,
                                    const std::string& proposed = {});

  QMainWindow& window_;
  Workspace& workspace_;
  Recovery recovery_;
  ProjectWatcher watcher_;
  QString folder_;
};

}  // namespace grouser
