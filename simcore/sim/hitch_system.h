// Couples and uncouples the vehicles of a running level, and passes the brakes down each chain.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "simcore/sim/actor_set.h"
#include "simcore/vehicle/hitch.h"

namespace grouser {

class HitchSystem {
 public:
  struct Coupling {
    Id tower;
    HitchState impulses;
    bool needsPlacing = false;  ///< The trailer is to be put on the hitch, and not drawn to it.
  };

  /// All of it that changes. Each table is by the towed vehicle's id.
  struct State {
    std::map<Id, Coupling> couplings;
    std::map<Id, Id> declared;  ///< The `towed_by` that its entity had when it was last seen.
    std::set<Id> semiTrailers;
    std::set<Id> released;  ///< Semi-trailers that have been uncoupled, and whose tractor has not yet drawn away.
  };

  /// All are the simulation's, and change as it runs.
  HitchSystem(const Level& level, ActorSet& actors, PhysicsWorld& physics)
      : level_(level), actors_(actors), physics_(physics) {}

  /// Call it after an entity is added, changed or removed.
  void note(Id id);
  /// Sets up the joints and the trailers' controls for the next step. Call it after any actor has changed.
  void update();

  /// The vehicle that is hitched behind one, if any.
  Id trailerOf(Id tower) const;
  /// What `toggle` would do for the chain that this vehicle leads.
  HitchAction actionFor(Id vehicle) const;
  /// Couples a vehicle that is within reach of the chain's end, or else uncouples the last of the chain.
  void toggle(Id vehicle);
  /// Puts the trailers of a vehicle that has been set upright straight behind it.
  void lineUp(Id vehicle);
  /// The box round the trailers of a vehicle, were they straight behind it: how high it is, and how long.
  Vec2 sizeBehind(Id vehicle) const;
  /// Adds what tows a vehicle to its snapshot.
  void publish(ActorSnapshot& shown) const;

  const State& state() const { return state_; }
  void setState(State state) { state_ = std::move(state); }

 private:
  Id lastOf(Id vehicle) const;
  bool canCouple(Id tower, Id trailer) const;
  Id trailerWithinReach(Id tower) const;
  void join(Actor& tower, Actor& trailer, Coupling& coupling);
  void meetSemiTrailer(Actor& trailer);
  void letPass(Body& a, Body& b);

  const Level& level_;
  ActorSet& actors_;
  PhysicsWorld& physics_;
  State state_;
  std::map<Id, Id> trailers_;  ///< By tower: the reverse of the couplings.
  std::vector<Id> marked_;     ///< The vehicles that the last update changed.
};

}  // namespace grouser
