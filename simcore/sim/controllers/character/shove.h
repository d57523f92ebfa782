// Lets a character push a dynamic body.
#pragma once

#include "simcore/sim/physics/body.h"

namespace grouser {

/// Pushes one body along at walking speed, estimating the ground's friction in order to cancel it.
class Shove {
 public:
  /// Pushes for one step along a horizontal direction, with at most `force` newtons, and never beyond `speed`.
  void push(Body& body, const Vec3& direction, double speed, double force);
  void rest() { body_ = {}; }

 private:
  Id body_;
  double given_ = 0;  ///< The body's speed just after the last push.
  double drag_ = 0;
};

}  // namespace grouser
