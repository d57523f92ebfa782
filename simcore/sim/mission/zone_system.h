// Notices which actors enter and leave each zone.
#pragma once

#include <unordered_map>

#include "simcore/sim/mission/mission_world.h"

namespace grouser {

/// An actor is in a zone while its origin is.
class ZoneSystem {
 public:
  /// Each zone with each actor inside it, sorted.
  using State = std::vector<std::pair<Id, Id>>;

  explicit ZoneSystem(const MissionWorld& world) : world_(world) {}

  void note(Id id);
  void step(const StepEnd& end);
  std::vector<Id> occupantsOf(Id zone) const;

  State state;

 private:
  void fileZones();

  const MissionWorld& world_;
  std::map<Id, Transform> zones_;  ///< Each with its pose in the world.
  bool isFiled_ = true;
  std::unordered_map<std::int64_t, std::vector<Id>> cells_;  ///< The zones that reach into each square of the ground.
  std::vector<Id> unfiled_;                                  ///< Those that are very large, or that an actor carries.
  State found_;
};

}  // namespace grouser
