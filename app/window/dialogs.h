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

/// The commands that need questions and messages.
class Dialogs {
 public:
  Dialogs(QMainWindow& window, Workspace& workspace);

  void startNew();
  void chooseAndOpen();
  void showStartPage();
  /// A project, a sample, a run to replay, or a model as the player of a new level. Returns whether it was opened.
  bool open(const std::string& source);
  void chooseAndImport();
  void import(const std::string& path, const Vec3& position);
  void drop(const QStringList& paths, const Pointer& pointer);
  /// An item of the catalogue: at a point, or in the middle of the view.
  void place(const std::string& key, const std::optional<Vec3>& position = {});
  /// A map, or else a heightmap.
  void chooseAndImportPlace(bool map);
  void importMap(const std::string& path);
  void importHeightmap(const std::string& path);
  /// In the format that the chosen name's ending asks for.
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
  /// Writes the recovery copy at once, and asks nothing.
  Result<> keepUnsavedWork() { return recovery_.writeNow(); }
  /// Asks where a model or an image is now. Returns whether it was found.
  bool locate(const std::string& lost);
  void locateAll();

  /// Of the selected vehicle, or else of the player.
  void runTrial();
  void editControls();
  void editLayers();
  // Of the selected model.
  void saveRig();
  void loadRig();
  void saveRun();
  void exportPlots();
  void editShortcuts();
  void showPalette();

  /// Asks about unsaved changes. Returns whether the level may be let go.
  bool mayDiscard();
  /// A number that is half typed takes effect, as it would on leaving its box.
  void finishTyping();

 private:
  /// Says why a project was refused. If only its terrain is at fault, offers the rest.
  std::optional<Project> offerSalvage(const std::string& path, const std::string& refusal);
  /// For a project that git has left in conflict. Returns whether it was merged and opened.
  bool offerMerge(const std::string& path);
  /// Shows the note or the refusal that a save gave. Returns whether the file was written.
  bool reportSave(const Result<std::string>& note);
  void offerReload(const Project& fresh);
  void offerToLocate();
  static QString modelFilter();
  bool openRun(const std::string& path);
  using Writer = std::function<Result<std::string>(const Level&, const ModelLibrary&, const OutputGuard&,
                                                   const std::string& path, ReadWatch*)>;
  /// Asks for a file, and has `writer` write it on another thread. What that returns is shown.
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
