// An engine behind an automatic gearbox that shifts under load.
#pragma once

#include <vector>

#include "simcore/vehicle/driveline_spec.h"

namespace grouser {

struct GearboxState {
  int gear = 0;           ///< From 0.
  double sinceShift = 1;  ///< In seconds.
};

/// Speeds and forces are at the tread, and positive.
class Gearbox {
 public:
  /// `firstPull` is the force that first gear gives from rest.
  Gearbox(const RealisticDrivelineSpec& spec, double firstPull);

  /// The speed at which the engine reaches its highest revs in a gear.
  double fastest(int gear) const { return speeds_[gear]; }
  /// It stays at the curve's first point at lower speeds, where the torque converter slips.
  double rpm(int gear, double speed) const;
  double pull(int gear, double speed) const;

  /// Call it once a step. `load` is the force that would hold the speed, and `share` is how much of the pull the driver
  /// allows. It changes up only into a gear that can carry the load, and so does not hunt on a hill.
  void shift(GearboxState& state, double speed, double load, double share, double seconds) const;

 private:
  std::vector<TorqueSample> curve_;  ///< Scaled so that torque / the gear's fastest speed is the pull.
  std::vector<double> speeds_;
};

}  // namespace grouser
