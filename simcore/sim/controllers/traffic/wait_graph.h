// Tests whether the order in which vehicles are to pass their conflict zones could deadlock.
#pragma once

#include <vector>

#include "simcore/sim/controllers/traffic/driver.h"

namespace grouser {

class LaneTraffic;
class RightOfWay;
struct Reservation;

/// Who waits for whom inside junctions, and where. It keeps its lists between calls, so that a step does not allocate.
class WaitGraph {
 public:
  /// Whether `driver` can reach the end of its reservations if every vehicle goes as far as those that it waits for
  /// allow.
  bool canFinish(Driver& driver, const RightOfWay& rightOfWay, const LaneTraffic& traffic);

 private:
  /// Positions are readings of each vehicle's own odometer.
  struct Node {
    Driver* driver = nullptr;
    double position = 0;
    double end = 0;
    std::size_t firstWait = 0;
    std::size_t lastWait = 0;
  };
  /// The waiter may reach `stop`, or else its leader's position plus `offset` once that is past `followsFrom`. It is
  /// free once the leader is past `release`.
  struct Wait {
    std::size_t leader = 0;
    double stop = 0;
    double followsFrom = 0;
    double offset = 0;
    double release = 0;
  };

  std::size_t nodeOf(Driver& driver);
  void addWaits(Driver& driver, const RightOfWay& rightOfWay, const LaneTraffic& traffic);
  /// `own` follows `leader` along a line that both have at the same distance from the start of their legs, less
  /// `shift`.
  void addFollowing(const Reservation& own, const Reservation& leader, double shift, double from, double to,
                    double stop);

  std::vector<Node> nodes_;
  std::vector<Wait> waits_;
};

}  // namespace grouser
