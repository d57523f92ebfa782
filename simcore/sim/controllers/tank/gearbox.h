#pragma once

#include <vector>

#include "simcore/level/tank_settings.h"

namespace grouser {

/// An engine behind an automatic gearbox that shifts under load. Speeds and forces are at the tread, and positive.
class Gearbox {
 public:
  /// `firstPull` is the force that first gear gives from rest.
  Gearbox(const RealisticSettings& settings, double topSpeed, double firstPull);

  /// From 1.
  int gear() const { return gear_ + 1; }
  void setGear(int gear) { gear_ = std::clamp(gear, 1, static_cast<int>(speeds_.size())) - 1; }
  /// Where the engine reaches its highest revs in this gear.
  double fastest() const { return speeds_[gear_]; }
  /// Below the curve's first point, the torque converter slips.
  double rpm(double speed) const { return rpmIn(gear_, speed); }
  double pull(double speed) const { return pullIn(gear_, speed); }

  /// Once a step. `load` is the force that would hold the speed, and `share` how much of its pull the driver allows.
  /// It changes up only into a gear that can carry the load, and so does not hunt on a hill.
  void shift(double speed, double load, double share);

 private:
  double rpmIn(int gear, double speed) const;
  double pullIn(int gear, double speed) const;

  std::vector<TorquePoint> curve_;  ///< Scaled so that torque / the gear's fastest speed is the pull.
  std::vector<double> speeds_;
  int gear_ = 0;
  double sinceShift_ = 1;
};

}  // namespace grouser
