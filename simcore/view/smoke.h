#pragma once

#include <deque>

#include "simcore/view/scene.h"

namespace grouser {

/// Trails and explosions. They only show, and take no part in the simulation.
class Smoke {
 public:
  void addTrail(const Vec3& from, const Vec3& to, double seconds);
  void addExplosion(const Vec3& centre, double radius, double seconds);
  /// Adds its instances, with ids from `firstId` up.
  void show(Scene& scene, Id firstId, double seconds) const;

 private:
  struct Puff {
    Vec3 place{0};
    Vec3 drift{0};
    double radius = 0;
    double born = 0;
    double life = 0;
    int shade = 0;  ///< Smoke, or one of the flame's colours.
  };

  void add(const Puff& puff);

  std::deque<Puff> puffs_;
};

}  // namespace grouser
