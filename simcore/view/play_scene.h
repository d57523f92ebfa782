// Turns simulation snapshots into frames.
#pragma once

#include "simcore/sim/state/snapshot.h"
#include "simcore/view/ground_marks.h"
#include "simcore/view/level_scene.h"
#include "simcore/view/lights.h"
#include "simcore/view/smoke.h"

namespace grouser {

/// The level's scene with every moving thing posed, and the smoke and ground marks left by earlier steps.
class PlayScene {
 public:
  /// The caller owns `level` and `models`, which may change during the run. If `roads` is null, they are compiled here.
  PlayScene(const Level& level, const ModelLibrary& models, std::shared_ptr<const CompiledRoads> roads);

  /// Call after `edit` has been applied to the level.
  void update(const Edit& edit, std::shared_ptr<const CompiledRoads> roads);
  /// Adds a step's smoke and marks. Call it once for each step, in order.
  void addEffects(const Snapshot& snapshot);
  void clearEffects();

  /// The frame for a snapshot. Frame::traffic is left null, because only a simulation can supply it.
  Frame frame(const Snapshot& snapshot);

 private:
  void burnWrecks(const Snapshot& snapshot);
  void showActor(const Snapshot& snapshot, const ActorSnapshot& actor);
  void addLamps(Frame& frame, const Snapshot& snapshot);
  void addWeapons(Frame& frame, const Snapshot& snapshot) const;
  void addPlayer(Frame& frame, const Snapshot& snapshot) const;

  const Level& level_;
  const ModelLibrary& models_;
  std::shared_ptr<const CompiledRoads> roads_;
  LevelScene scene_;
  Smoke smoke_;
  GroundMarks marks_;
  VehicleLamps lamps_;
};

}  // namespace grouser
