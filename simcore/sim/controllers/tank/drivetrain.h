#pragma once

#include "simcore/sim/controllers/controller.h"

namespace grouser {

/// A handling model: it sets the motors and the brakes of a tank's two belts.
class Drivetrain {
 public:
  virtual ~Drivetrain() = default;

  virtual void drive(const Input& input, const BodyState& state) = 0;
  virtual Input inputFor(double acceleration, double curvature, const BodyState& state) const = 0;
  virtual Readout readout() const { return {}; }
  /// Takes up the gear and the revs that another had.
  virtual void copyStateFrom(const Readout& /*before*/, const Input& /*input*/) {}
};

// A tank's motors act on the mean of its belts' speeds, and on half the left one's lead over the right.
inline constexpr Motor meanMotor{0, 1, 0.5F, 0.5F};
inline constexpr Motor leadMotor{0, 1, 0.5F, -0.5F};

inline double speedOf(const Motor& motor, const RunningGear& gear) {
  return motor.weightA * gear.shafts[motor.a].speed + motor.weightB * gear.shafts[motor.b].speed;
}

}  // namespace grouser
