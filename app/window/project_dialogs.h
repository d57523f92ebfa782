// The dialogs that open and save a project, and that keep work from being lost when files change or go missing.
#pragma once

#include "app/window/dialog_base.h"
#include "editor/document/project_watcher.h"
#include "editor/document/recovery.h"

namespace grouser {

class ProjectDialogs : public DialogBase {
 public:
  ProjectDialogs(QMainWindow& window, Workspace& workspace, QString& folder);

  void startNew();
  void chooseAndOpen();
  void showStartPage();
  /// Opens a project, a sample, a run to replay, or a model as the player of a new level. Returns whether it did.
  bool open(const std::string& source);
  // These return whether the level was saved.
  bool save();
  bool saveAs();
  /// Offers to save any unsaved changes. Returns false if the level must stay open.
  bool mayDiscard();

  /// Asks about each level that a crash has left, until one is recovered. Returns whether one was.
  bool offerRecovery();
  void recover();
  /// Writes the recovery copy at once, without any prompt.
  Result<> keepUnsavedWork() { return recovery_.writeNow(); }
  /// Asks the user for the new path of a missing model or image. Returns whether the file was found.
  bool locate(const std::string& lost);
  void locateAll();

 private:
  bool openRun(const std::string& path);
  /// Says why a project failed to open. If only its terrain is damaged, offers a copy with flat ground in the gaps.
  std::optional<Project> offerSalvage(const std::string& path, const std::string& refusal);
  /// Offers to merge a project that has git conflict markers. Returns whether it was merged and opened.
  bool offerMerge(const std::string& path);
  void offerReload(const Project& fresh);
  void offerToLocate();

  Recovery recovery_;
  ProjectWatcher watcher_;
};

}  // namespace grouser
