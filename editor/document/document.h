// The open project: its level, its undo history, the selection and its file's state.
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

class Document : public QObject {
  Q_OBJECT

 public:
  /// `idSeed` seeds the ids of new records. Only tests pass one.
  explicit Document(std::uint64_t idSeed = QRandomGenerator::system()->generate64());

  const Level& level() const { return level_; }
  const ModelLibrary& models() const { return models_; }
  const LevelScene& scene() const { return scene_; }
  /// The whole road network, up to date. After a road edit in a large level, this blocks until it has been compiled.
  const RoadNetwork& wholeNetwork();
  /// The project file's path. Empty until the level has been saved.
  const std::string& path() const { return path_; }
  /// The project file's fingerprint when this document last read or wrote it.
  const std::string& fingerprint() const { return fingerprint_; }
  bool hasEdits() const { return savedAt_ != done_ || gesture_; }
  /// Whether the level differs from its file, through edits here or a change to the file.
  bool isModified() const { return hasEdits() || fileDiffers_; }
  /// Records whether another program has changed or removed the file, or has restored it.
  void noteFileDiffers(bool differs);

  void reset(Project project, std::string path = {}, bool isSaved = true);
  /// Replaces the level with `project`, which `openProject` read from `source`.
  void open(Project project, const std::string& source);
  /// Replaces the level with the file's newer contents, as one undo step.
  void reload(const Project& fresh);
  /// Returns a guard that keeps exports from overwriting the project or its assets.
  OutputGuard outputGuard() const;
  /// Whether saving would overwrite changes that another program or window has made to the file.
  bool wouldOverwrite() const;
  /// Saves the level. Refuses to overwrite outside changes unless `overwrite`. Returns a note for the user, or "".
  Result<std::string> saveAs(const std::string& path, bool overwrite = false);

  /// Applies an edit as one undo step. An edit that would exceed a level limit is dropped and emits `refused`, as it
  /// does in a gesture.
  void apply(const Edit& edit);
  // A gesture, such as a drag, shows each of its edits at once, and is one undo step when it ends.
  void extendGesture(const Edit& edit);
  void endGesture();
  void cancelGesture();
  bool isInGesture() const { return gesture_.has_value(); }
  /// While `held`, `apply` extends the gesture, so that dragging a number is one undo step. Passing false ends it.
  void holdGesture(bool held);

  /// The labels of the edits that Undo and Redo would apply. Empty if there is no such edit.
  std::string undoLabel() const { return done_ > 0 ? history_[done_ - 1].label : ""; }
  std::string redoLabel() const { return done_ < history_.size() ? history_[done_].label : ""; }
  void undo();
  void redo();

  /// Adds a model file's asset to `edit`.
  Id addAsset(EditBuilder& edit, const LoadedModel& loaded);
  /// Replaces loaded models and images with the ones in `fresh`. This is not an undo step: the level is unchanged.
  void refreshAssets(const Assets& fresh);

  /// The selected ids: any number of entities, or else one asset, the settings or the terrain.
  const std::vector<Id>& selection() const { return selection_; }
  void select(std::vector<Id> ids);
  /// The selected waypoints, in the order of selection. Selecting waypoints also selects their roads.
  const std::vector<WaypointRef>& chosenWaypoints() const { return waypoints_; }
  void chooseWaypoints(std::vector<WaypointRef> refs);
  /// The junction of the selected entity, waypoint or point, or null. The pointer is valid until the next edit.
  const Junction* chosenJunction() const;
  void chooseJunction(const Vec3& point);
  /// The selected asset, or that of the selected entity.
  Id selectedAsset() const;
  /// The selected entity, if there is only one and it is a tank, a car or a character. Otherwise a null id.
  Id selectedVehicle() const;

  /// A field's wish for an entity, which the next click in the view grants.
  struct PickRequest {
    const Field* field = nullptr;
    std::function<void(Id)> take;
  };
  const std::optional<PickRequest>& pickRequest() const { return pick_; }
  /// Nothing cancels the request, as a change of the selection does.
  void requestPick(std::optional<PickRequest> request);

 Q_SIGNALS:
  void edited(const grouser::Edit& edit);  ///< `edit` is empty when only asset files have changed.
  void refused(const QString& message);
  /// A different level has been opened.
  void replaced();
  /// The background compile of the whole road network has finished. Until then, edited roads are shown as a local
  /// patch.
  void roadsCompiled();
  void selectionChanged();
  void pickRequestChanged();
  /// The path, the undo history or the modified flag has changed.
  void stateChanged();

 private:
  void noteSaved(const std::string& fingerprint);
  void followMovedFolder(const std::string& target);
  /// Applies an edit that is known to be within the limits, such as an undo.
  void applyUnchecked(const Edit& edit);
  /// Updates the assets, the scene and the selection after `edit` has been applied to `level_`, and emits `edited`.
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
  std::optional<PickRequest> pick_;
  QTimer roadPause_;
  BackgroundJob roadCompiler_;
};

}  // namespace grouser
