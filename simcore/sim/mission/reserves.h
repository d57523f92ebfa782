// Holds back the entities that rules spawn, and brings them in when they are called for and have room.
#pragma once

#include "simcore/sim/mission/mission_world.h"

namespace grouser {

class Reserves {
 public:
  struct Reserve {
    std::vector<Entity> entities;  ///< A subtree, parents first. Its top has no parent, and its place in the world.
    Id parent;
    std::vector<Box> solids;  ///< The bounds of those that must not appear inside something that moves.
  };
  struct Call {
    Id subject;
    Id place;
  };
  struct State {
    std::map<Id, std::shared_ptr<const Reserve>> held;
    std::set<Id> spawned;        ///< Those that have appeared once, under their own ids. Each later one is a copy.
    std::map<Id, Id> originals;  ///< By copy.
    std::vector<Call> calls;
    std::uint64_t copiesMade = 0;
  };

  explicit Reserves(const MissionWorld& world) : world_(world) {}

  /// Takes out of the level whatever a rule spawns.
  void begin(EditBuilder& edit);
  void note(Id id);
  void call(Id subject, Id place);
  /// Spawns what has been called for, as far as it has room.
  void step(const StepEnd& end);
  void endStep() { fresh_.clear(), freshSolids_.clear(); }
  /// The entity that the designer placed, of which this one may be a copy.
  Id originalOf(Id id) const { return state.originals.contains(id) ? state.originals.at(id) : id; }
  /// An entity, its copies and all their descendants, as far as they are in the level with `edit` applied.
  std::set<Id> instancesOf(Id id, const EditBuilder& edit) const;

  State state;

 private:
  void hold(Id subject);
  bool tryToSpawn(const Call& call, const StepEnd& end);

  const MissionWorld& world_;
  // What has been spawned in this step is not yet in the level or in the physics.
  std::vector<Id> fresh_;
  std::vector<Box> freshSolids_;
};

}  // namespace grouser
