// Gap acceptance: whether a driver may have its reservation now, judged by when each vehicle would reach and clear each
// conflict zone. A wrong prediction only costs time, since vehicles wait for each other inside the junction.
//
// A roundabout's paths are long, so a driver there may also cut in: go before one with an earlier reservation that is
// still far from the zone. That breaks the total order which rules out deadlock, so three things stand in for it: no
// driver cuts in before one that its own leaders wait for, a driver that stalls gives its place back, and the ring is
// never filled.
#include "simcore/sim/controllers/traffic/right_of_way.h"

namespace grouser {
namespace {

/// The time margin that a driver leaves when it accepts a gap.
constexpr double safetySeconds = 1;

bool hasCutIn(const Reservation& later, const Reservation& earlier, double zone) {
  return std::ranges::any_of(later.driver->cutIns, [&](const CutIn& cut) {
    return cut.own == later.grant() && cut.other == earlier.grant() && cut.zone == zone;
  });
}

}  // namespace

bool waitsFor(const Reservation& own, const Reservation& other, const Conflict& conflict) {
  return other.grant() > own.grant() ? hasCutIn(other, own, conflict.otherEnter)
                                     : !hasCutIn(own, other, conflict.enter);
}

/// The seconds until the vehicle's nose is `distance` along its connector, if nothing holds it up.
double RightOfWay::secondsTo(const Reservation& reservation, double distance) const {
  const Driver& driver = *reservation.driver;
  const Lane& lane = network_->lanes[driver.route.legs[reservation.leg].lane];
  const double way = distance - reservation.nose();
  const double top = std::min(driver.cruisingSpeed(lane), driver.speedIn(lane.tightest));
  const double now = std::max(driver.speed, 0.0);
  if (way <= 0) return 0;
  if (now >= top) return 2 * way / (now + top);
  const double gain = 0.8 * driver.comfort.acceleration;
  const double rising = (top * top - now * now) / (2 * gain);
  return way < rising ? (std::sqrt(now * now + 2 * gain * way) - now) / gain
                      : (top - now) / gain + (way - rising) / top;
}

const Driver* RightOfWay::inTheWay(Driver& driver, int leg) {
  const int connector = driver.route.legs[leg].lane;
  const Junction& junction = network_->junctions[network_->lanes[connector].junction];
  const bool isRing = junction.kind == JunctionKind::Roundabout;
  const Reservation own{&driver, leg};
  const Driver* found = isRing ? fillsRing(junction, driver) : nullptr;
  const auto leavesTimeFor = [&](const Reservation& other, const Conflict& conflict) {
    const double clear = driver.length + (conflict.shift ? conflict.enter + 5 : conflict.leave);
    return secondsTo(other, conflict.otherEnter) >= secondsTo(own, clear) + safetySeconds;
  };
  const std::size_t firstCut = cutting_.size();
  visitConflicts(granted_, connector, driver, [&](const Conflict& conflict, const Reservation& reservation) {
    // Where two connectors merge, the other's tail only has to pass the point of entry. At a crossing it must leave.
    const double clear = reservation.driver->length + (conflict.shift ? conflict.otherEnter : conflict.otherLeave);
    if (reservation.grant() == 0 || isFork(connector, conflict) || reservation.nose() >= clear) return;
    const bool isHeldUp = reservation.driver->speed < standingSpeed && reservation.driver->acceleration < 0.1;
    if (!isHeldUp && secondsTo(reservation, clear) <= secondsTo(own, conflict.enter) + 0.3) return;
    if (isRing && leavesTimeFor(reservation, conflict) && !holdsUpLeaders(reservation, own)) {
      cutting_.emplace_back(leg, CutIn{0, reservation.grant(), conflict.enter});
    } else {
      found = reservation.driver;
    }
  });
  visitConflicts(asked_, connector, driver, [&](const Conflict& conflict, const Reservation& reservation) {
    // The entries of a roundabout are equals, so one yields to another only when that has waited long.
    if (network_->lanes[conflict.other].from == network_->lanes[connector].from ||
        (isRing && reservation.driver->waited < patienceOnMinorRoad))
      return;
    if (!leavesTimeFor(reservation, conflict)) found = reservation.driver;
  });
  if (found) cutting_.resize(firstCut);
  return found;
}

/// Whether a vehicle that has entered ahead of `own`, from the same lane, is about to wait for `other`.
bool RightOfWay::holdsUpLeaders(const Reservation& other, const Reservation& own) const {
  constexpr double soon = 15;
  const int from = network_->lanes[own.driver->route.legs[own.leg].lane].from;
  bool holds = false;
  for (const int connector : network_->lanes[from].next) {
    for (const Reservation& leader : granted_[connector]) {
      if (leader.grant() == 0) continue;
      visitConflicts(granted_, connector, *leader.driver, [&](const Conflict& conflict, const Reservation& claim) {
        holds = holds || (claim.driver == other.driver && leader.nose() < conflict.enter + 2 &&
                          conflict.enter < std::max(leader.nose(), 0.0) + soon && waitsFor(leader, claim, conflict));
      });
    }
  }
  return holds;
}

/// A vehicle on the roundabout if one more would leave too little of it free, or else null.
const Driver* RightOfWay::fillsRing(const Junction& junction, const Driver& driver) const {
  // The share of the outer lane's length that vehicles may take up, with one lane and with two.
  constexpr std::array fullest{0.8, 1.2};
  // About this much of the end of a connector lies outside the ring, in metres.
  constexpr double exitCurve = 10;
  double taken = driver.length + driver.settings.gap;
  const Driver* last = nullptr;
  for (const int connector : junction.connectors) {
    for (const Reservation& claim : granted_[connector]) {
      if (claim.grant() == 0 || claim.nose() > network_->lanes[connector].path.length() - exitCurve) continue;
      taken += claim.driver->length + claim.driver->settings.gap;
      last = claim.driver;
    }
  }
  return taken > fullest[junction.ringLanes() - 1] * 2 * pi * junction.settings.radius ? last : nullptr;
}

void giveBackCutIns(Driver& driver) {
  constexpr double stalledSeconds = 2;
  const std::vector<Leg>& legs = driver.route.legs;
  std::erase_if(driver.cutIns, [&](const CutIn& cut) {
    const auto leg = std::ranges::find(legs, cut.own, &Leg::grant);
    return leg == legs.end() || (driver.stood > stalledSeconds && driver.sinceGrant > stalledSeconds &&
                                 driver.noseOn(static_cast<int>(leg - legs.begin())) < cut.zone);
  });
}

}  // namespace grouser
