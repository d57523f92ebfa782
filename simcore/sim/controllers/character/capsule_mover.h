// Kinematic movement of a character's capsule, by collide-and-slide.
#pragma once

#include <optional>

#include "simcore/sim/physics/sweep.h"

namespace grouser {

/// What a capsule stands on.
struct GroundContact {
  Id body;
  double height = 0;  ///< The contact point's height. On an edge, this is above the bottom of the capsule.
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

  /// Moves the capsule as `pusher` pushes or carries it, but only along anything else that is in the way.
  void pushBy(Vec3 move, const Body* pusher);
  /// Depenetration: pushes the capsule out of anything that overlaps it.
  void getClear();
  /// Moves by `walk` horizontally and `rise` vertically. Returns the fraction of an upward move that was free.
  double move(const Vec3& walk, double rise);
  /// Snaps the capsule down to the ground, if there is ground within `depth`.
  void land(double depth);

  const Capsule& capsule() const { return capsule_; }

  Vec3 position{0};
  std::optional<GroundContact> footing;
  std::optional<SweepHit> wall;  ///< What stopped the last walk.

 private:
  /// Sweeps the capsule from `place` along `move`, and stops just short of the first hit, which it returns.
  std::optional<SweepHit> advance(Vec3& place, const Vec3& move) const;
  /// Moves `place` by `walk`, sliding along obstacles. Returns the first wall hit.
  std::optional<SweepHit> slide(Vec3& place, const Vec3& walk) const;
  bool isWalkable(const SweepHit& hit) const;
  bool stepUp(const Vec3& from, const Vec3& walk);
  void fall(double depth);

  const PhysicsWorld& world_;
  Capsule capsule_;
  SweepFilter filter_;
  double stepHeight_;
  double leastRise_;  ///< The cosine of the slope limit: the least normal.y of walkable ground.
};

}  // namespace grouser
