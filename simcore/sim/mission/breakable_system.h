// Fences, trees, poles and signs that give way.
//
// A breakable is an ordinary fixed body, so it costs nothing until a vehicle has it within reach. If the vehicle would
// touch it in the coming step, and has the momentum, the body is removed before the solver can stop the vehicle dead.
// The vehicle loses the body's strength instead. What has fallen is an edit of the level, so a rewind restores it.
#pragma once

#include "simcore/sim/mission/mission_world.h"

namespace grouser {

class BreakableSystem {
 public:
  /// Something that topples about its foot.
  struct Fall {
    Transform standing;
    Vec3 foot{0};
    Vec3 direction{0};
    double lastTilt = 0;  ///< In radians, when it lies on the ground.
    double lift = 0;      ///< Half its thickness, by which it rises so as to lie on the ground and not in it.
    double began = 0;
    double duration = 0;

    double shareAt(double seconds) const;
    Transform poseAt(double seconds) const;
  };

  struct State {
    std::map<Id, Fall> falling;
    std::map<std::uint64_t, Fall> posts;  ///< By number. They stay listed, since a post is no entity to edit.
  };

  explicit BreakableSystem(const MissionWorld& world) : world_(world) {}

  void note(Id id);
  /// Call it after the roads' parts have been given new bodies.
  void removeFallenPosts();
  /// Breaks what the vehicles are about to run into.
  void step(const StepEnd& end);
  void take(const Detonation& detonation, const StepEnd& end);
  void addKinematics(std::vector<BodyState>& bodies, double seconds) const;
  void publish(MissionSnapshot& snapshot, double seconds) const;
  /// Whether a body has been removed since the last call, so that the wheels must find their contacts again.
  bool takeRemoved() { return std::exchange(hasRemoved_, false); }

  State state;

 private:
  std::vector<Id> breakablesWithin(const Box& box) const;
  void ram(Body& vehicle, const Body& breakable, const StepEnd& end);
  void knockOver(const Body& body, const Vec3& direction, Id by, const StepEnd& end);
  Fall planFall(const Body& body, Vec3 direction, double seconds) const;

  const MissionWorld& world_;
  bool hasRemoved_ = false;
};

}  // namespace grouser
