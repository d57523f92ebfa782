#pragma once

#include <QObject>
#include <QRandomGenerator>
#include <QTimer>
#include <optional>
#include <string>
#include <vector>

#include "editor/document/background.h"
#include "editor/document/moved_folder.h"
#include "editor/document/road_edits.h"
#include "importers/project/output_guard.h"
#include "simcore/core/random.h"
#include "simcore/level/limit_tracker.h"
#include "simcore/view/level_scene.h"

namespace grouser {

/// The open project: its level, the undo history and the selection.
class Document : public QObject {
  Q_OBJECT

 public:
  /// `idSeed` picks the ids that it gives out. Only a test gives one.
  explicit Document(std::uint64_t idSeed = QRandomGenerator::system()->generate64());

  const Level& level() const { return level_; }
  const ModelLibrary& models() const { return models_; }
  const LevelScene& scene() const { return scene_; }
  /// All of it up to date, which after an edit of a large level's roads takes a wait.
  const RoadNetwork& wholeNetwork();
  /// Empty until it has been saved.
  const std::string& path() const { return path_; }
  /// Of its file, as that was last read or written here.
  const std::string& fingerprint() const { return fingerprint_; }
  bool hasEdits() const { return savedAt_ != done_ || gesture_; }
  /// Whether it holds anything that its file does not.
  bool isModified() const { return hasEdits() || fileDiffers_; }
  /// Something else has changed or removed its file, or has put it back.
  void noteFileDiffers(bool differs);

  void reset(Project project, std::string path = {}, bool isSaved = true);
  /// Takes on what openProject made of a source.
  void open(Project project, const std::string& source);
  /// Takes on its file's newer contents, as one undo step.
  void reload(const Project& fresh);
  /// Protects the level's files as they are now.
  OutputGuard outputGuard() const;
  /// Whether its file holds changes that were made elsewhere.
  bool wouldOverwrite() const;
  /// Without `overwrite`, it refuses to write over such changes. Returns a note for the user, if there is one.
  Result<std::string> saveAs(const std::string& path, bool overwrite = false);

  /// One undo step. An edit that would take the level past a limit is `refused`, here and in a gesture.
  void apply(const Edit& edit);
  // A gesture, such as a drag, shows each of its edits at once, and is one undo step when it ends.
  void extendGesture(const Edit& edit);
  void endGesture();
  void cancelGesture();
  bool isInGesture() const { return gesture_.has_value(); }
  /// While this holds, `apply` extends the gesture: for a number that is dragged. Letting go ends it.
  void holdGesture(bool held);

  /// What Undo and Redo would do. Empty where there is nothing.
  std::string undoLabel() const { return done_ > 0 ? history_[done_ - 1].label : ""; }
  std::string redoLabel() const { return done_ < history_.size() ? history_[done_].label : ""; }
  void undo();
  void redo();

  /// Adds a model file's asset to `edit`.
  Id addAsset(EditBuilder& edit, const LoadedModel& loaded);
  /// Puts files that were read anew in place of what was read before. It is no undo step: the level is unchanged.
  void refreshAssets(const Assets& fresh);

  /// Entities, or one asset, the settings or the terrain.
  const std::vector<Id>& selection() const { return selection_; }
  void select(std::vector<Id> ids);
  /// In the order they were chosen. Choosing them selects their roads.
  const std::vector<WaypointRef>& chosenWaypoints() const { return waypoints_; }
  void chooseWaypoints(std::vector<WaypointRef> refs);
  /// That of the selected entity, of the chosen waypoint, or at the chosen point. It is good until the next edit.
  const Junction* chosenJunction() const;
  void chooseJunction(const Vec3& point);
  /// The selected asset, or that of the selected entity.
  Id selectedAsset() const;
  /// The one selected entity, if it is a tank, a car or a character.
  Id selectedVehicle() const;

 Q_SIGNALS:
  void edited(const grouser::Edit& edit);  ///< An empty one when only the files that the level names have changed.
  void refused(const QString& message);
  /// Another level has taken the place of the last.
  void replaced();
  /// A patch of the roads has given way to the whole, compiled again.
  void roadsCompiled();
  void selectionChanged();
  /// The path, the undo history, or whether there is something to save.
  void stateChanged();

 private:
  void noteSaved(const std::string& fingerprint);
  void followMovedFolder(const std::string& target);
  /// Applies an edit that is known to be within the limits, such as an undo.
  void carryOut(const Edit& edit);
  /// Brings all else up to date with an edit that `level_` has taken.
  void announce(const Edit& edit);
  void compileRoads();

  Level level_;
  LimitTracker limits_;
  Random idSeeds_;
  FolderTracker folder_;
  ModelLibrary models_;
  LevelScene scene_;
  std::string path_;
  std::string fingerprint_;
  bool fileDiffers_ = false;
  std::vector<Edit> history_;
  std::size_t done_ = 0;
  std::optional<std::size_t> savedAt_ = 0;  ///< Empty once the saved state can no longer be reached.
  std::optional<Edit> gesture_;
  bool gestureHeld_ = false;
  std::vector<Id> selection_;
  std::vector<WaypointRef> waypoints_;
  std::optional<Vec3> junctionPoint_;
  QTimer roadPause_;
  Background roadCompiler_;
};

}  // namespace grouser
