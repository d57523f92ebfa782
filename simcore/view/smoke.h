// Smoke and flame particles for missile trails, explosions, wrecks and things that break.
#pragma once

#include <deque>

#include "simcore/view/scene.h"

namespace grouser {

/// The particles are visual only, and do not affect the simulation.
class Smoke {
 public:
  void addTrail(const Vec3& from, const Vec3& to, double seconds);
  void addExplosion(const Vec3& centre, double radius, double seconds);
  /// A brief spindle of flame, four times as long as `jet`, and the smoke that it leaves.
  void addMuzzleFlash(const Vec3& muzzle, const Vec3& jet, double seconds);
  /// One tongue of flame and one puff of smoke, for a fire that is `width` metres across.
  void addFire(const Vec3& base, double width, double seconds);
  void addDust(const Vec3& foot, double height, double seconds);
  /// Adds the puffs to `scene` as instances, with ids from `firstId` up.
  void show(Scene& scene, Id firstId, double seconds) const;

 private:
  struct Puff {
    Vec3 place{0};
    Vec3 drift{0};
    double radius = 0;
    double born = 0;
    double life = 0;
    int shade = 0;  ///< 0 for smoke, 1 or 2 for the two colours of flame, 3 for soot, 4 for dust, and 5 for a flash.
  };

  void add(const Puff& puff);

  std::deque<Puff> puffs_;
};

}  // namespace grouser
