// The time series of one vehicle's speed, engine and suspension readings.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "simcore/sim/state/snapshot.h"

namespace grouser {

/// A vehicle's instruments after one step.
struct Reading {
  std::int64_t step = 0;
  float speed = 0;  ///< Forward, in m/s.
  float rpm = 0;
  float gear = 0;
  float slip = 0;             ///< The largest slip speed of any tyre or track, in m/s.
  std::vector<float> travel;  ///< Suspension travel per road wheel, left side then right, in m.
  std::vector<float> load;    ///< The normal force on each road wheel, in N.
};

/// The readings of one vehicle. At `mostReadings` the sample rate is halved, which bounds memory on a long run.
class Telemetry {
 public:
  static constexpr std::size_t mostReadings = 18000;

  explicit Telemetry(Id watched = {}) : vehicle(watched) {}

  /// Samples the vehicle. First drops readings at or after the snapshot's step, which a rewind has made stale.
  void read(const Snapshot& snapshot);
  const std::vector<Reading>& readings() const { return readings_; }

  Id vehicle;

 private:
  std::vector<Reading> readings_;
  int stride_ = 1;
};

}  // namespace grouser
