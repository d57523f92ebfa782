// The actors of a running level, kept in step with its entities.
#pragma once

#include "simcore/level/threads/workers.h"
#include "simcore/sim/controllers/traffic/traffic.h"
#include "simcore/sim/seats.h"

namespace grouser {

class ActorSet {
 public:
  /// All are the simulation's, and change as it runs.
  ActorSet(const Level& level, const ModelLibrary& models, PhysicsWorld& physics, const Traffic& traffic,
           std::uint64_t seed)
      : level_(level), physics_(physics), traffic_(traffic), spawner_(level, models, physics, seed) {}

  const Actors& all() const { return actors_; }
  Actor* find(Id id) const;
  /// The actor that the player controls, or null.
  Actor* player() const { return find(level_.settings().player); }

  /// Makes, replaces or removes an entity's body and actor, after the entity has changed. One that was moving carries
  /// on from where it is, unless the change moved its entity.
  void respawn(Id id);
  /// Puts an actor back as it was saved. Its entity must be as it was then.
  void restore(const SavedActor& saved);
  void respawnRoadParts() { spawner_.spawnRoadParts(*traffic_.roads()); }
  /// Has a driver forget its place on the lanes, and plan its route again.
  void restartDriver(Driver& driver) const;
  /// Keeps the drivers going after an edit of the level.
  void replanDrivers(bool lanesChanged);

  /// Drives an actor other than the player by an input, or with none, gives it back to its driver.
  void command(Id id, const std::optional<Input>& input);
  const std::map<Id, Input>& commands() const { return commands_; }

  // The phases of a step, in order.
  /// Gives each controller its input, solves the wheels, and moves the vehicles that Bullet does not.
  void drive(const Input& playerInput, Workers& workers);
  void pushBodies();
  /// After Bullet's step.
  void moveWalkers();
  /// Copies the bodies' motion into the actors' states. Without `all`, it skips those that `drive` has done.
  void publish(bool all);

 private:
  void driveBatch(std::size_t first, const Input& playerInput);

  const Level& level_;
  PhysicsWorld& physics_;
  const Traffic& traffic_;
  Spawner spawner_;
  Actors actors_;
  std::vector<Id> ids_;  ///< Those of `actors_`, so that a search reads no actor.
  std::vector<Actor*> walkers_;
  std::map<Id, Input> commands_;
  /// For each actor, whether its state is still to be published in this step. It is empty if the actors have changed.
  std::vector<char> unpublished_;
};

}  // namespace grouser
