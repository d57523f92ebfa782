#pragma once

#include "simcore/sim/state/snapshot.h"
#include "simcore/view/ground_marks.h"
#include "simcore/view/level_scene.h"
#include "simcore/view/smoke.h"

namespace grouser {

/// Turns snapshots into frames: the level's scene with all that moves in its place, and the smoke and the ground marks
/// that earlier steps have left.
class PlayScene {
 public:
  /// The level and the models are its owner's, and change as the run goes on. Without `roads` it compiles its own.
  PlayScene(const Level& level, const ModelLibrary& models, std::shared_ptr<const CompiledRoads> roads);

  /// After `edit` has been applied to the level.
  void update(const Edit& edit, std::shared_ptr<const CompiledRoads> roads);
  /// Adds a step's smoke and marks. Call it once for each step, in order.
  void addEffects(const Snapshot& snapshot);
  void clearEffects();

  /// Without the traffic's report, which only a simulation has.
  Frame frame(const Snapshot& snapshot);

 private:
  void showActor(const Snapshot& snapshot, const ActorSnapshot& actor);
  void addWeapons(Frame& frame, const Snapshot& snapshot) const;
  void addPlayer(Frame& frame, const Snapshot& snapshot) const;

  const Level& level_;
  const ModelLibrary& models_;
  std::shared_ptr<const CompiledRoads> roads_;
  LevelScene scene_;
  Smoke smoke_;
  GroundMarks marks_;
};

}  // namespace grouser
