#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "simcore/sim/actor.h"
#include "simcore/sim/controllers/weapons/projectiles.h"

namespace grouser {

/// A running level's launchers, guns and targets.
class WeaponSystem {
 public:
  struct Score {
    int hits = 0;
    std::string name;
  };

  /// All are the simulation's, and change as it runs.
  WeaponSystem(const Level& level, const ModelLibrary& models, PhysicsWorld& physics,
               std::function<const Actor*(Id)> findActor)
      : level_(level), models_(models), physics_(physics), findActor_(std::move(findActor)) {}

  /// After an entity has been added, changed or removed.
  void note(Id id);
  /// After the bodies have moved. Returns the targets that have been destroyed.
  std::vector<Id> step(const Input& player, double seconds);
  /// Where the targets that move along waypoints now are.
  std::vector<BodyState> movingTargets() const;
  void publish(Snapshot& snapshot) const;

  const Projectiles& projectiles() const { return projectiles_; }
  /// Whether the player has a launcher, and what it would fire at.
  bool awaitsKey() const { return awaitsKey_; }
  Id lock() const { return lock_; }
  /// For each target, also those that have been destroyed.
  const std::map<Id, Score>& scores() const { return scores_; }

 private:
  struct Patrol {
    double travelled = 0;
    Vec3 offset{0};
    Vec3 velocity{0};
  };

  /// The nearest body above or at an entity that moves.
  const Actor* carrierOf(Id id) const;
  std::optional<TargetState> markOf(Id id) const;
  Id targetOf(Id launcher, const Input& player) const;
  void patrol(Id id, Patrol& patrol);
  void tryLauncher(Id id, const Input& player, double seconds);
  void tryGun(const Input& player, double seconds);

  const Level& level_;
  const ModelLibrary& models_;
  PhysicsWorld& physics_;
  std::function<const Actor*(Id)> findActor_;
  std::map<Id, double> launchers_;  ///< With when each last fired.
  std::map<Id, Patrol> targets_;
  std::map<Id, Score> scores_;
  double gunFired_ = -infinity;
  Id lock_;
  bool awaitsKey_ = false;
  Projectiles projectiles_;
};

}  // namespace grouser
