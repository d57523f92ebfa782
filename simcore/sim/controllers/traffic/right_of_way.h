// Right of way at junctions, by numbered reservations.
#pragma once

#include <vector>

#include "simcore/level/roads/conflicts.h"
#include "simcore/sim/controllers/traffic/lane_traffic.h"
#include "simcore/sim/controllers/traffic/wait_graph.h"

namespace grouser {

/// A vehicle's reservation of a connector, or its request for one. `grant` is the reservation's number, or zero.
struct Reservation {
  Driver* driver = nullptr;
  int leg = 0;
  double delay = 0;  ///< For a request: the seconds that it will have to wait at least.

  std::uint64_t grant() const { return leg < std::ssize(driver->route.legs) ? driver->route.legs[leg].grant : 0; }
  double nose() const { return driver->noseOn(leg); }
};

/// Whether `own` lets `other` go first through a conflict zone of own's connector. Both must have been granted.
bool waitsFor(const Reservation& own, const Reservation& other, const Conflict& conflict);

/// Decides who may enter each junction. No vehicle passes a stop line without a reservation, which is granted only if
/// the exit has room. Reservations are numbered, and where two paths conflict the later vehicle waits for the earlier.
/// That order is total, so vehicles inside can neither collide nor deadlock, whatever their speeds turn out to be. A
/// later vehicle may cut in at a zone only if a WaitGraph shows that this still holds.
class RightOfWay {
 public:
  explicit RightOfWay(const RoadNetwork& network);
  /// Switches to another network, which must have identical lanes.
  void setNetwork(const RoadNetwork& network) { network_ = &network; }

  const RoadNetwork& network() const { return *network_; }

  /// The number of the latest reservation.
  std::uint64_t lastNumber() const { return grants_; }
  void setLastNumber(std::uint64_t number) { grants_ = number; }

  /// Collects the reservations that drivers hold. Drivers must not change their routes' legs until the next call.
  void gather(const std::vector<Driver*>& drivers);
  void arbitrate(const LaneTraffic& traffic, double seconds);

  /// For a driver that is about to change to `lane`, with its nose at `nose`: the reservation number that it takes over
  /// from its new follower, or zero if it can ask in the usual way. Nothing if the junction is too near for either.
  std::optional<std::uint64_t> grantAfterChange(const LaneTraffic& traffic, const Driver& driver, int lane,
                                                double nose) const;
  /// Gives a driver such a number.
  void share(Driver& driver, int leg, std::uint64_t number);
  /// Drops a driver's reservations from a leg on. Call it before replacing legs that have any.
  void withdraw(Driver& driver, int from = 0);

  /// Null if the lane has room for `driver` once every vehicle on it or bound for it has queued up. Otherwise returns
  /// the last vehicle of that queue.
  const Driver* lacksRoom(const LaneTraffic& traffic, int lane, const Driver& driver) const;
  const std::vector<Reservation>& boundFor(int lane) const { return inbound_[lane]; }
  Light lightAtEndOf(int lane, double seconds) const;

  /// Calls `visit(conflict, claim)` for each conflict of a connector and each other driver's claim on its other side.
  template <class Visit>
  void visitConflicts(const std::vector<std::vector<Reservation>>& claims, int connector, const Driver& driver,
                      Visit&& visit) const {
    for (auto sweep = static_cast<std::size_t>(driver.sweep); sweep < conflicts_.size(); ++sweep) {
      for (const Conflict& conflict : conflicts_[sweep][connector]) {
        for (const Reservation& claim : claims[conflict.other]) {
          if (claim.driver != &driver && static_cast<std::size_t>(std::max(driver.sweep, claim.driver->sweep)) == sweep)
            visit(conflict, claim);
        }
      }
    }
  }
  /// Whether the two connectors diverge from one lane, so that the queue on that lane already orders their vehicles.
  bool isFork(int connector, const Conflict& conflict) const {
    return conflict.shift && conflict.enter == 0 &&
           network_->lanes[conflict.other].from == network_->lanes[connector].from;
  }
  /// The reservations on each connector, indexed by lane.
  const std::vector<std::vector<Reservation>>& granted() const { return granted_; }

  /// How far before the line of a connector a driver waits. An articulated lorry needs the whole road to leave a
  /// turning place, so where there are any, the others keep well back from one.
  double setbackAt(const Lane& connector, const Driver& driver) const;

 private:
  struct Request {
    Driver* driver;
    /// The first and last legs to reserve. Junctions too close for the vehicle to wait between are reserved together.
    int first;
    int last;
    bool isHead;
    bool isImpatient;
    int rank;
  };

  /// What a driver must wait for: one with a reservation that will not clear a conflict zone in time, or one with
  /// priority that it would hold up. With no blocker the gap is acceptable.
  struct Gap {
    const Driver* blocker = nullptr;
    double delay = 0;  ///< In seconds.
  };
  struct Cutting {
    int leg = 0;
    const Driver* other = nullptr;
    CutIn cut;
  };

  void walkQueue(const LaneTraffic& traffic, int lane, double seconds);
  bool mustStop(const Driver& driver, double toLine, Light light) const;
  void ask(Driver& driver, int leg, bool isHead);
  Light lightBeyond(Reservation claim, double seconds) const;
  void answer(const Request& request, const LaneTraffic& traffic, double seconds);
  bool isOpen(const Request& request, double seconds) const;
  /// Also adds the cut-ins that the gap needs to `cutting_`.
  Gap findGap(Driver& driver, int leg);
  /// Grants a request with its cut-ins and returns null, unless they could deadlock. Then returns a driver to wait for.
  const Driver* grantUnlessLocking(const Request& request, const LaneTraffic& traffic);
  double secondsTo(const Reservation& claim, double distance) const;
  void grant(Driver& driver, int leg);

  const RoadNetwork* network_;
  std::vector<Conflicts> conflicts_;  ///< By SweepClass, up to the largest that has been in the traffic.
  std::vector<std::vector<Reservation>> granted_;
  /// For each connector: requests refused in this round, which later ones yield to.
  std::vector<std::vector<Reservation>> asked_;
  std::vector<std::vector<Reservation>> inbound_;  ///< For each lane: the reservations of connectors into it, in order.
  std::vector<const Driver*> promised_;  ///< For each lane: the long-waiting driver that gets the next room on it.
  std::vector<Request> requests_;
  std::vector<Cutting> cutting_;  ///< For the request that is being answered.
  WaitGraph waitGraph_;
  std::uint64_t grants_ = 0;
};

/// After waiting this many seconds at the line, a driver is let in by any vehicle that can still stop comfortably.
inline constexpr double patienceAtLights = 7;
inline constexpr double patienceOnMinorRoad = 20;
/// A vehicle stops this far short of a stop line, in metres.
inline constexpr double lineMargin = 0.7;

}  // namespace grouser
