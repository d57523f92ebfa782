// Gap acceptance: whether a driver may have its reservation now, judged by when each vehicle would reach and clear each
// conflict zone. A wrong prediction only costs time, since vehicles wait for each other inside the junction.
//
// A driver may also cut in: go before one with an earlier reservation that is still far from the zone. Otherwise a long
// path, as through a roundabout or a cluster of junctions, would hold up every stream that it crosses from the start.
#include "simcore/sim/controllers/traffic/right_of_way.h"

namespace grouser {
namespace {

/// The time margin that a driver leaves when it accepts a gap.
constexpr double safetySeconds = 1;
/// A driver sets off if it would have to ease off inside the junction for no longer than this.
constexpr double easingSeconds = 1;
/// On a roundabout, easing off would slow all that circulate, so the vehicle before must be this many seconds clear.
constexpr double ringLeadSeconds = 0.3;
/// A driver that must wait anyway puts up with this share more, for its first `platoonPatience` seconds. So vehicles
/// pass a long conflict zone in platoons.
constexpr double platoonShare = 0.4;
constexpr double platoonPatience = 30;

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

RightOfWay::Gap RightOfWay::findGap(Driver& driver, int leg) {
  const int connector = driver.route.legs[leg].lane;
  const bool isRing = network_->junctions[network_->lanes[connector].junction].kind == JunctionKind::Roundabout;
  const Reservation own{&driver, leg};
  // Where two connectors merge, a tail only has to get a little past the point of entry. At a crossing it must leave.
  const auto clearedBy = [&](const Conflict& conflict) {
    return secondsTo(own, driver.length + (conflict.shift ? conflict.enter + 5 : conflict.leave));
  };
  const auto otherClears = [](const Conflict& conflict, const Reservation& other) {
    return other.driver->length + (conflict.shift ? conflict.otherEnter : conflict.otherLeave);
  };
  Gap gap;
  const auto waitFor = [&](const Reservation& other, double seconds) {
    if (!gap.blocker || seconds > gap.delay) gap = {other.driver, seconds};
  };
  visitConflicts(granted_, connector, driver, [&](const Conflict& conflict, const Reservation& other) {
    if (other.grant() == 0 || isFork(connector, conflict) || other.nose() >= otherClears(conflict, other)) return;
    const bool isHeldUp = other.driver->speed < standingSpeed && other.driver->acceleration < 0.1;
    const double delay = secondsTo(other, otherClears(conflict, other)) - secondsTo(own, conflict.enter);
    if (!isHeldUp && delay <= (isRing ? -ringLeadSeconds : easingSeconds)) return;
    const bool canStop =
        brakingDistance(*other.driver, other.driver->comfort.braking) + lineMargin < conflict.otherEnter - other.nose();
    if (canStop && secondsTo(other, conflict.otherEnter) >= clearedBy(conflict) + (isRing ? safetySeconds : 0)) {
      cutting_.push_back({leg, other.driver, {0, other.grant(), conflict.enter}});
    } else {
      waitFor(other, std::max(delay, 0.0));
    }
  });
  visitConflicts(asked_, connector, driver, [&](const Conflict& conflict, const Reservation& other) {
    // The entries of a roundabout are equals, so one yields to another only when that has waited long.
    if (network_->lanes[conflict.other].from == network_->lanes[connector].from ||
        (isRing && other.driver->waited < patienceOnMinorRoad))
      return;
    const double extra = other.driver->waited < platoonPatience ? platoonShare * other.delay : 0;
    const bool isBefore = secondsTo(other, conflict.otherEnter) + other.delay + extra >=
                          clearedBy(conflict) + (other.delay > 0 ? 0 : safetySeconds);
    const bool isAfter =
        other.delay > 0 && secondsTo(other, otherClears(conflict, other)) + other.delay + 2 * safetySeconds <
                               secondsTo(own, conflict.enter);
    if (!isBefore && !isAfter) waitFor(other, 0);
  });
  return gap;
}

const Driver* RightOfWay::grantUnlessLocking(const Request& request, const LaneTraffic& traffic) {
  Driver& driver = *request.driver;
  const std::vector<Leg>& legs = driver.route.legs;
  for (int leg = request.first; leg <= request.last; leg += 2) grant(driver, leg);
  std::erase_if(driver.cutIns, [&](const CutIn& cut) { return std::ranges::count(legs, cut.own, &Leg::grant) == 0; });
  for (const Cutting& cutting : cutting_)
    driver.cutIns.push_back({legs[cutting.leg].grant, cutting.cut.other, cutting.cut.zone});
  if (cutting_.empty() || waitGraph_.canFinish(driver, *this, traffic)) return nullptr;
  withdraw(driver, request.first);
  return cutting_.front().other;
}

}  // namespace grouser
