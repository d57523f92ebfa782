// Tells collisions from resting contact, and reports each once.
#pragma once

#include "simcore/sim/mission/mission_world.h"

namespace grouser {

class CollisionWatch {
 public:
  /// When each pair of bodies last collided, for as long as that silences the pair.
  using State = std::vector<std::pair<std::pair<Id, Id>, double>>;

  explicit CollisionWatch(const MissionWorld& world) : world_(world) {}

  /// Call it after Bullet's step, and before the actors publish their new velocities.
  void step(double seconds, std::vector<Event>& events);

  State state;

 private:
  const MissionWorld& world_;
};

}  // namespace grouser
