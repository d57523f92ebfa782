// The joint between a vehicle and its trailer, solved by sequential impulses in turn with the wheels of both.
#pragma once

#include <array>

#include "simcore/vehicle/host.h"
#include "simcore/vehicle/vehicle_spec.h"

namespace grouser {

/// The point by which a vehicle is towed, or null.
const HitchSpec* towingEyeOf(const VehicleSpec& vehicle);
/// The point of `tower` that takes an eye, in the tower's frame. It is the one of the same kind, or else the first.
std::optional<Vec3> towPointFor(const VehicleSpec& tower, const HitchSpec& eye);

/// The impulses of the last step, from which the next one starts.
struct HitchState {
  Vec3 point{0};  ///< On the trailer, in the world's axes.
  double roll = 0;
  double swing = 0;
};

/// One of the two vehicles.
struct HitchEnd {
  const VehicleSpec* vehicle = nullptr;
  Vec3 centre{0};  ///< Of mass.
  Mat3 axes{1};
  Vec3 point{0};  ///< In the vehicle's frame.
};

/// Call `warmStart` once, and `iterate` after each iteration of the wheels. Index 0 is the tower, and 1 the trailer.
class HitchSolver {
 public:
  using Velocities = std::array<BodyVelocity, 2>;

  /// `state` must outlive this, and holds the impulses so far.
  HitchSolver(const HitchSpec& eye, const std::array<HitchEnd, 2>& ends, double seconds, HitchState& state);

  void warmStart(Velocities& velocities) const;
  void iterate(Velocities& velocities) const;

 private:
  /// A constraint on the relative angular velocity about one axis. A mass of zero turns it off.
  struct AngularRow {
    Vec3 axis{0};
    double mass = 0;
    double target = 0;
  };

  AngularRow angularRow(const Vec3& axis, double target) const;
  void push(Velocities& velocities, const Vec3& impulse) const;
  void twist(Velocities& velocities, const Vec3& impulse) const;

  HitchState* state_;
  std::array<Vec3, 2> arms_{};
  std::array<double, 2> inverseMasses_{};
  std::array<Mat3, 2> inverseInertias_{};
  Mat3 pointMass_{0};
  Vec3 pointTarget_{0};
  AngularRow roll_;
  AngularRow swing_;
};

}  // namespace grouser
