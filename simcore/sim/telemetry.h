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
  float slip = 0;             ///< By how much the tread that slips most outruns the ground, in m/s.
  std::vector<float> travel;  ///< Of each road wheel, down the left side and then the right, in m.
  std::vector<float> load;    ///< In N.
};

/// The readings of one vehicle. When it is full it keeps every second one, so a long run is coarser and no larger.
class Telemetry {
 public:
  static constexpr std::size_t mostReadings = 18000;

  explicit Telemetry(Id watched = {}) : vehicle(watched) {}

  /// Readings at or after the snapshot's step are replaced.
  void read(const Snapshot& snapshot);
  const std::vector<Reading>& readings() const { return readings_; }

  Id vehicle;

 private:
  std::vector<Reading> readings_;
  int stride_ = 1;
};

}  // namespace grouser
