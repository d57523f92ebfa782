// Gunners, who find enemies by line of sight and fire guns and launchers at them.
#pragma once

#include "simcore/sim/mission/mission_world.h"

namespace grouser {

class GunnerSystem {
 public:
  struct Gunner {
    Random random{0};
    Id target;
    Vec3 spot{0};  ///< The point of the target that can be seen, in the target's frame.
    double seenAt = 0;
    double looksAt = 0;         ///< When it next looks round for a target.
    std::size_t passed = 0;     ///< How many of the nearest enemies it has found hidden since it began to look.
    std::optional<Vec2> error;  ///< Of the coming shot, in radians sideways and up.
    double turned = 0;          ///< How far a launcher that stands alone has turned, in radians.
  };
  using State = std::map<Id, Gunner>;

  explicit GunnerSystem(const MissionWorld& world) : world_(world) {}

  void note(Id id);
  /// Chooses targets. Call it when the drivers decide.
  void decide(double seconds);
  /// Lays the guns. Call it before each step.
  void control(double seconds);
  /// Call it after the weapons have stepped.
  void fire(double seconds);
  void addKinematics(std::vector<BodyState>& bodies) const;
  Id targetOf(Id id) const { return state.contains(id) ? state.at(id).target : Id(); }

  State state;

 private:
  bool isOnDuty(Id id) const;
  bool hasReacted(Id id, const Gunner& gunner, double seconds) const;
  /// The point of `target` that the gunner can see, in the target's frame.
  std::optional<Vec3> visibleSpot(Id id, Id target) const;
  void lookRound(Id id, Gunner& gunner, double seconds);
  Vec3 spotOf(const Gunner& gunner) const;
  /// Where the barrel must point for the shell to meet the target, with the lead but not the drop.
  Vec3 ledAim(const Actor& tank, const Shot& shot, const Gunner& gunner) const;
  /// Whether a shot would fly `seconds` without meeting a wall or anyone but an enemy.
  bool isClear(Id id, const Vec3& muzzle, const Vec3& velocity, double fall, double seconds) const;
  void fireGun(const Actor& tank, Gunner& gunner, double seconds);
  void fireLaunchers(Id id, Gunner& gunner, double seconds);

  const MissionWorld& world_;
};

}  // namespace grouser
