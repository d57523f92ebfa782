// Buoyancy, drag and drowned engines.
#pragma once

#include "simcore/level/landscape/waters.h"
#include "simcore/sim/actor_set.h"

namespace grouser {

/// It keeps no state of its own, since all follows from where the bodies are.
class WaterSystem {
 public:
  WaterSystem(const Level& level, ActorSet& actors) : level_(level), actors_(actors), waters_(level) {}

  /// Call it after an entity or the settings have changed.
  void note(Id id) { waters_.note(id); }
  /// Gives the coming step's impulses to all that is wet. Call it before the actors drive.
  void step();

 private:
  void wet(Actor& actor, const WaterSurface& surface) const;

  const Level& level_;
  ActorSet& actors_;
  Waters waters_;
  bool hasHadWater_ = false;
};

}  // namespace grouser
