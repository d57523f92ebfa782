// Times the player and the rivals through a race's checkpoints, and ranks them.
#pragma once

#include "simcore/level/mission/course_settings.h"
#include "simcore/sim/mission/mission_world.h"

namespace grouser {

/// Only the race with the lowest id is run.
class RaceSystem {
 public:
  using State = std::vector<RacerSnapshot>;  ///< By id.

  explicit RaceSystem(const MissionWorld& world) : world_(world) {}

  void note(Id id);
  /// Enters the player and the rivals, and orders those rivals to race that have no other way to drive.
  void begin(EditBuilder& edit);
  /// Holds the racers during the countdown. Call it before each step.
  void control(double seconds);
  /// Call it after the zones have reported. Returns the player's result, once that is certain.
  Verdict step(const StepEnd& end);

  Id race() const { return races_.empty() ? Id() : *races_.begin(); }
  /// The zone that a racer must pass after skipping `ahead` of them, or null beyond the finish.
  Id checkpointOf(Id racer, int ahead) const;

  State state;

 private:
  void pass(RacerSnapshot& racer, const RaceSettings& settings, const StepEnd& end);
  void rank();

  const MissionWorld& world_;
  std::set<Id> races_;
};

}  // namespace grouser
