// Damage: hit points, armour by side, stopped tracks, jammed turrets and wrecks.
#pragma once

#include "simcore/sim/mission/mission_world.h"

namespace grouser {

class HealthSystem {
 public:
  struct Wounds {
    Random random{0};
    double damage = 0;
    bool isDestroyed = false;
    std::array<double, 2> trackStoppedUntil{};  ///< The left and the right, in seconds.
    double turretJammedUntil = 0;
  };
  using State = std::map<Id, Wounds>;

  explicit HealthSystem(const MissionWorld& world) : world_(world) {}

  void note(Id id);
  void control(double seconds);
  /// Deals the damage of the hit and of its blast, and scores a hit on a target.
  void take(const Detonation& detonation, const StepEnd& end);
  void publish(MissionSnapshot& snapshot, double seconds) const;

  bool isDestroyed(Id id) const { return state.contains(id) && state.at(id).isDestroyed; }
  /// The share of its hit points that an entity has left, if it has health.
  std::optional<double> shareOf(Id id) const;

  State state;

 private:
  /// The entity whose health a hit on `id` takes from: itself or an ancestor. Null if there is none.
  Id bearerOf(Id id) const;
  /// `from` points toward where the damage comes from.
  double harm(Id id, double damage, const Vec3& from, Id by, const StepEnd& end);
  void cripple(Id id, const Detonation& detonation, const StepEnd& end);

  const MissionWorld& world_;
};

}  // namespace grouser
