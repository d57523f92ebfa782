#pragma once

#include "simcore/sim/physics/body.h"

namespace grouser {

/// Pushes one loose body along at a walk.
class Shove {
 public:
  /// One step of at most `force` along a level direction, which never takes the body past `speed`.
  void push(Body& body, const Vec3& direction, double speed, double force);
  void rest() { body_ = {}; }

 private:
  Id body_;
  double given_ = 0;  ///< The speed that the last push left it with.
  double drag_ = 0;
};

}  // namespace grouser
