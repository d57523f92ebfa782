#pragma once

#include <vector>

#include "simcore/level/roads/conflicts.h"
#include "simcore/sim/controllers/traffic/lane_traffic.h"

namespace grouser {

/// A vehicle's leave to drive a connector, or its wish for it.
struct Claim {
  Driver* driver = nullptr;
  int leg = 0;

  std::uint64_t grant() const { return leg < std::ssize(driver->route.legs) ? driver->route.legs[leg].grant : 0; }
  double nose() const { return driver->noseOn(leg); }
};

/// Decides who may enter each junction. Nobody passes a stop line without leave, which is given only with room to get
/// out again. Leave is numbered, and where two paths conflict the later vehicle waits for the earlier. That order is
/// total, so those inside can neither collide nor lock each other, whatever their speeds turn out to be.
class RightOfWay {
 public:
  explicit RightOfWay(const RoadNetwork& network);
  /// For one with the same lanes.
  void setNetwork(const RoadNetwork& network) { network_ = &network; }

  /// Gathers the leave that drivers hold. They must not change their routes' legs until the next call.
  void gather(const std::vector<Driver*>& drivers);
  void arbitrate(const LaneTraffic& traffic, double seconds);

  /// Whether a lane can hold one more, when all who are on it or bound for it have closed up. If not, who is last.
  const Driver* lacksRoom(const LaneTraffic& traffic, int lane, const Driver& driver) const;
  const std::vector<Claim>& boundFor(int lane) const { return inbound_[lane]; }
  Light lightAtEndOf(int lane, double seconds) const;

  /// Calls `visit` with each conflict of a connector, and each claim of `claims` on the connector it is with.
  template <class Visit>
  void visitConflicts(const std::vector<std::vector<Claim>>& claims, int connector, const Driver& driver,
                      Visit&& visit) const {
    for (const bool wide : {false, true}) {
      for (const Conflict& conflict : conflicts_[connector][wide]) {
        for (const Claim& claim : claims[conflict.other]) {
          if (claim.driver != &driver && (driver.isLong || claim.driver->isLong) == wide) visit(conflict, claim);
        }
      }
    }
  }
  /// Whether the two leave one lane together, so that the queue there already has them in order.
  bool isFork(int connector, const Conflict& conflict) const {
    return conflict.shift && conflict.enter == 0 &&
           network_->lanes[conflict.other].from == network_->lanes[connector].from;
  }
  /// For each connector.
  const std::vector<std::vector<Claim>>& granted() const { return granted_; }

 private:
  struct Request {
    Driver* driver;
    int first;  ///< Legs. Where the lane between two junctions cannot hold the vehicle, it needs both at once.
    int last;
    bool isHead;
    bool isImpatient;
    int rank;
  };

  void walkQueue(const LaneTraffic& traffic, int lane, double seconds);
  bool mustStop(const Driver& driver, double toLine, Light light) const;
  void ask(Driver& driver, int leg, bool isHead, double seconds);
  void answer(const Request& request, const LaneTraffic& traffic, double seconds);
  bool isOpen(const Request& request, double seconds) const;
  const Driver* inTheWay(const Driver& driver, int leg) const;
  double secondsTo(const Claim& claim, double distance) const;
  void grant(Driver& driver, int leg);

  const RoadNetwork* network_;
  Conflicts conflicts_;
  std::vector<std::vector<Claim>> granted_;
  std::vector<std::vector<Claim>> asked_;    ///< Refused in this round, and ahead of those still to be answered.
  std::vector<std::vector<Claim>> inbound_;  ///< For each lane: who has leave for a connector to it, in order.
  std::vector<const Driver*> promised_;      ///< For each lane: who has waited long for room on it.
  std::vector<Request> requests_;
  std::uint64_t grants_ = 0;
};

/// A vehicle stops this far short of a stop line, in metres.
inline constexpr double lineMargin = 0.7;

}  // namespace grouser
