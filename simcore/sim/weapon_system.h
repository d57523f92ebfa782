// Fires a running level's launchers and guns, moves its targets and scores hits.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "simcore/sim/actor.h"
#include "simcore/sim/controllers/weapons/projectiles.h"
#include "simcore/sim/mission/roster.h"

namespace grouser {

/// Owns the projectiles in flight and the run-time state of each launcher and target.
class WeaponSystem {
 public:
  struct Score {
    int hits = 0;
    std::string name;
  };

  struct Patrol {
    double travelled = 0;
    Vec3 offset{0};
    Vec3 velocity{0};
  };

  /// All of it that changes.
  struct State {
    std::map<Id, double> launchers;  ///< The time of each launcher's last shot, in s.
    std::map<Id, Patrol> targets;
    std::map<Id, Score> scores;
    std::map<Id, double> gunsFired;  ///< When each tank last fired, in seconds.
    Id lock;
    bool awaitsKey = false;
    Projectiles projectiles;
  };

  /// Keeps references to the simulation's level, models and physics, which change as it runs.
  WeaponSystem(const Level& level, const ModelLibrary& models, PhysicsWorld& physics, const Roster& roster,
               std::function<const Actor*(Id)> findActor)
      : level_(level), models_(models), physics_(physics), roster_(roster), findActor_(std::move(findActor)) {}

  /// Updates the launcher and target lists. Call after an entity is added, changed or removed.
  void note(Id id);
  /// Advances targets and projectiles, then fires. Call after the physics step.
  std::vector<Detonation> step(const Input& player, double seconds);
  /// Counts a hit on a target. Returns whether that destroys it.
  bool scoreHit(Id id);
  // Call these three after `step`. The first two return whether they fired, which needs the weapon to be loaded.
  bool tryGun(Id id, double seconds);
  /// `rotation` is the way that the launcher faces, in place of its entity's.
  bool tryLaunch(Id launcher, Id target, const Quat& rotation, const Vec3& direction, double seconds);
  void showExplosion(const Vec3& centre, double radius) { state_.projectiles.noteExplosion(centre, radius); }
  bool isGunLoaded(Id id, const GunSettings& gun, double seconds) const;
  /// Moves the bodies of the targets to where the state has them. Call it after `setState`.
  void placeTargets();

  /// The actor that carries an entity: its own, or its nearest ancestor's. Null if there is none.
  const Actor* carrierOf(Id id) const;
  /// Where an entity is now, with what carries it. Nothing if there is no such entity.
  std::optional<TargetState> targetStateOf(Id id) const;
  /// Where the targets that move along waypoints now are.
  std::vector<BodyState> movingTargets() const;
  void publish(Snapshot& snapshot) const;

  const Projectiles& projectiles() const { return state_.projectiles; }
  /// What the player's launcher would fire at.
  Id lock() const { return state_.lock; }
  /// The score of every target, including destroyed ones.
  const std::map<Id, Score>& scores() const { return state_.scores; }

  const State& state() const { return state_; }
  void setState(State state) { state_ = std::move(state); }

 private:
  /// Whether a gunner decides when the launcher fires.
  bool isManned(Id launcher) const;
  Id targetOf(Id launcher, const Input& player) const;
  void patrol(Id id, Patrol& patrol);
  void placeTarget(Id id);
  void tryLauncher(Id id, const Input& player, double seconds);

  const Level& level_;
  const ModelLibrary& models_;
  PhysicsWorld& physics_;
  const Roster& roster_;
  std::function<const Actor*(Id)> findActor_;
  State state_;
};

}  // namespace grouser
