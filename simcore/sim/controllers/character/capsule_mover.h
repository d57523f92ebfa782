#pragma once

#include <optional>

#include "simcore/sim/physics/sweep.h"

namespace grouser {

/// What a capsule stands on.
struct Footing {
  Id body;
  double height = 0;  ///< Of the point that bears it, which on an edge is above the capsule's own lowest.
};

/// Moves a capsule through the world: along walls, up steps, and down slopes that are too steep to stand on.
class CapsuleMover {
 public:
  /// `slopeLimit` is in radians.
  CapsuleMover(const PhysicsWorld& world, const Capsule& capsule, const SweepFilter& filter, double stepHeight,
               double slopeLimit)
      : world_(world),
        capsule_(capsule),
        filter_(filter),
        stepHeight_(stepHeight),
        leastRise_(std::cos(slopeLimit) - 1e-6) {}

  /// Gets out of whatever has moved into it.
  void getClear();
  /// `walk` is level, and `rise` is negative for a fall. Returns the share of a rise that there was room for.
  double move(const Vec3& walk, double rise);
  /// Settles on the ground, if there is any within `depth`.
  void land(double depth);

  const Capsule& capsule() const { return capsule_; }

  Vec3 position{0};
  std::optional<Footing> footing;
  std::optional<SweepHit> wall;  ///< What stopped the last walk.

 private:
  /// Moves `place` until it all but touches something.
  std::optional<SweepHit> advance(Vec3& place, const Vec3& move) const;
  /// Returns the first wall that it met.
  std::optional<SweepHit> slide(Vec3& place, const Vec3& walk) const;
  bool bears(const SweepHit& hit) const;
  bool stepUp(const Vec3& from, const Vec3& walk);
  void fall(double depth);

  const PhysicsWorld& world_;
  Capsule capsule_;
  SweepFilter filter_;
  double stepHeight_;
  double leastRise_;  ///< The y of the normal of the steepest ground.
};

}  // namespace grouser
