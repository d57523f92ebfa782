// Steering is by pure pursuit. Acceleration is the least of several limits: the Intelligent Driver Model's free-road
// term a (1 - (v / v0)^exponent), its interaction term for each leader, and braking for bends, stop lines and
// obstacles.
#include "simcore/sim/controllers/traffic/driving.h"

#include "simcore/sim/controllers/traffic/navigation.h"
#include "simcore/sim/controllers/traffic/sensor.h"

namespace grouser {
namespace {

constexpr double hardestBraking = 9;
/// Outside its lane, a driver keeps below this speed, in m/s, and stops this many metres from an obstacle.
constexpr double carefulSpeed = 3;
constexpr double carefulGap = 0.8;

class Decision {
 public:
  Decision(Driver& driver, const TrafficView& view)
      : driver_(driver),
        settings_(driver.settings),
        comfort_(driver.comfort),
        route_(driver.route),
        view_(view),
        network_(view.network),
        speed_(std::max(driver.speed, 0.0)) {}

  void make() {
    steer();
    keepPace();
    followLeaders();
    mergeInTurn();
    passJunctions();
    if (!isIdling()) watchForObstacles();
    if (const auto distance = distanceToDestination(driver_, network_))
      limit(approach(*distance, 0), {Reason::Destination, {}, route_.pointAt(network_, *distance)});
    driver_.acceleration = std::max(acceleration_, -hardestBraking);
    const bool stops =
        acceleration_ < -2 * comfort_.braking ||
        (speed_ < standingSpeed && acceleration_ < 0.3 * comfort_.acceleration && hold_.reason != Reason::None);
    const bool slows =
        acceleration_ < -0.3 || (hold_.reason != Reason::None && hold_.reason != Reason::Leader && acceleration_ < 0.1);
    driver_.view.status = stops ? DriverStatus::Stop : slows ? DriverStatus::SlowDown : DriverStatus::Go;
    driver_.view.hold = stops || slows ? hold_ : Hold();
  }

 private:
  void limit(double acceleration, const Hold& hold) {
    if (acceleration >= acceleration_) return;
    acceleration_ = acceleration;
    hold_ = hold;
  }

  /// The acceleration that reaches `endSpeed` after `distance` metres, braking late and at a constant rate.
  double approach(double distance, double endSpeed) const {
    constexpr double nearEnough = 0.15;
    constexpr double response = 0.3;
    const double braking = 0.9 * comfort_.braking;
    const double allowed = distance < nearEnough ? endSpeed : std::sqrt(endSpeed * endSpeed + 2 * braking * distance);
    if (speed_ >= allowed) return (endSpeed * endSpeed - speed_ * speed_) / (2 * std::max(distance, nearEnough));
    return (allowed - speed_) / response - (speed_ > endSpeed ? braking * speed_ / allowed : 0);
  }

  void follow(double gap, double leaderSpeed, const Driver& leader) {
    limit(free_ + followingTerm(driver_, speed_, gap, leaderSpeed),
          {Reason::Leader, leader.state.id, leader.state.pose.position});
  }

  /// Pure pursuit: steers along the arc that takes the guide point to a target ahead on the route. The arc's centre is
  /// level with the vehicle's pivot, `lever` behind the guide point: curvature = 2 left / (distance² + 2 along lever).
  void steer() {
    const double lookAhead = *settings_.lookAhead + *settings_.lookAheadTime * speed_;
    const double reach = lookAhead + (driver_.astray ? 2 + 0.5 * std::abs(driver_.lateral) : 0);
    const Vec3 target = driver_.view.target = driver_.aimAt(network_, reach, route_.swerve);
    const Vec3 ahead = unitOr(flat(driver_.state.ahead()), forward);
    const double lever = driver_.guide - driver_.vehicle.pivot();
    const Vec3 toTarget = flat(target - driver_.guidePoint());
    const double left = glm::dot(toTarget, leftOf(ahead));
    const double along = glm::dot(toTarget, ahead);
    const double distance = std::max(glm::length(toTarget), 1e-3);
    const double tightest = std::min(driver_.vehicle.tightestTurn(), 0.5);
    // A distant target gives a very wide arc, so steer as if the target were nearer.
    const double shrink = std::min(1.0, (lookAhead + 2) / distance);
    const double curvature = 2 * left / (distance * distance * shrink + 2 * along * lever);
    driver_.curvature = along <= 0 ? std::copysign(tightest, left) : std::clamp(curvature, -tightest, tightest);
  }

  void keepPace() {
    const Lane& lane = network_.lanes[route_.lane()];
    const double cruise = driver_.cruisingSpeed(lane);
    double wanted = std::min(cruise, 1.15 * driver_.speedIn(std::abs(driver_.curvature)));
    if (driver_.astray || driver_.isDetour) wanted = std::min(wanted, carefulSpeed);
    const double horizon = 5 + speed_ * speed_ / (1.6 * comfort_.braking);
    for (int leg = route_.at; leg < std::ssize(route_.legs) && route_.legs[leg].start < route_.odometer + horizon;
         ++leg) {
      const Lane& next = network_.lanes[route_.legs[leg].lane];
      const double start = route_.legs[leg].start - route_.odometer;
      if (const double slower = settings_.pace * next.speedLimit; slower < cruise)
        limit(approach(std::max(start, 2.0), slower), {Reason::Bend});
      if (driver_.speedIn(next.tightest) >= cruise) continue;
      for (auto cell = static_cast<std::size_t>(std::max(-start / Lane::bendSpacing, 0.0)); cell < next.bends.size();
           ++cell) {
        const double distance = start + static_cast<double>(cell) * Lane::bendSpacing;
        const double safe = driver_.speedIn(next.bends[cell]);
        if (distance > horizon) break;
        if (distance < 2) wanted = std::min(wanted, safe);
        if (distance >= 2 && safe < cruise) limit(approach(distance, safe), {Reason::Bend});
      }
    }
    free_ =
        std::max(comfort_.acceleration * (1 - std::pow(speed_ / wanted, settings_.exponent)), -1.5 * comfort_.braking);
    limit(free_, {driver_.isDetour ? Reason::Obstacle : wanted < cruise ? Reason::Bend : Reason::None});
  }

  void followLeaders() {
    if (!isInTraffic(driver_)) return;
    for (int leg = route_.at; leg < std::ssize(route_.legs); ++leg) {
      const int lane = route_.legs[leg].lane;
      const double nose = driver_.noseOn(leg);
      if (leg > route_.at && nose < -1 && network_.lanes[lane].isConnector() && route_.legs[leg].grant == 0 &&
          view_.traffic.on(lane).empty())
        break;
      const LaneUser* user = view_.traffic.ahead(lane, nose, &driver_);
      if (!user) continue;
      // Two drivers that are both on detours avoid each other with their sensors instead.
      if (!(driver_.isDetour && user->driver->isDetour && user->leg < 0))
        follow(user->tail() - nose, user->speed, *user->driver);
      break;
    }
    if (driver_.straddle.lane < 0 || driver_.isDetour) return;
    const double nose = straddler(driver_).nose;
    const LaneUser* user = view_.traffic.ahead(driver_.straddle.lane, nose, &driver_);
    if (user && std::abs(driver_.lateral) > 0.8) follow(user->tail() - nose + 0.5, user->speed, *user->driver);
  }

  /// Lets in a driver that waits to merge ahead, and drops behind the vehicle that it is itself to merge after. Neither
  /// is in its lane yet, so it brakes only gently for them.
  void mergeInTurn() {
    const auto fallBehind = [&](const LaneUser& user, double nose, double braking) {
      limit(std::max(free_ + followingTerm(driver_, speed_, user.tail() - nose, user.speed), -braking),
            {Reason::GivingWay, user.driver->state.id, user.driver->state.pose.position});
    };
    for (int leg = route_.at; leg < std::min<int>(route_.at + 3, std::ssize(route_.legs)); ++leg) {
      if (const LaneUser* merger = view_.traffic.mergerAhead(route_.legs[leg].lane, driver_.noseOn(leg), driver_))
        fallBehind(*merger, driver_.noseOn(leg), 1.5 * comfort_.braking);
    }
    if (driver_.wish.lane < 0) return;
    // It drives on past a queue, to merge at the front.
    constexpr double queueingSpeed = 3;
    const LaneUser* leader = view_.traffic.ahead(driver_.wish.lane, driver_.wish.distance, &driver_);
    if (leader && leader->speed > queueingSpeed && speed_ > leader->speed - queueingSpeed)
      fallBehind(*leader, driver_.wish.distance, 0.5 * comfort_.braking);
  }

  void passJunctions() {
    // A vehicle well off the road gets no reservation. It must first drive back, guided by its sensor.
    if (!isInTraffic(driver_)) return;
    for (int leg = route_.at; leg < std::ssize(route_.legs); ++leg) {
      const Lane& lane = network_.lanes[route_.legs[leg].lane];
      if (!lane.isConnector()) continue;
      if (route_.legs[leg].grant != 0) {
        giveWay(leg);
        continue;
      }
      if (driver_.noseOn(leg) > 1.5) continue;
      Hold hold = driver_.refusal;
      if (hold.reason == Reason::None) hold.reason = Reason::GivingWay;
      if (!hold.blocker) hold.point = lane.path.points().front();
      return limit(approach(-driver_.noseOn(leg) - lineMargin - view_.rightOfWay.setbackAt(lane, driver_), 0), hold);
    }
    // Stop at the end of the lane if the driver has yet to change lane for its turn.
    if (route_.wantedTurn >= 0)
      limit(approach(route_.remaining(network_) - driver_.nose - lineMargin, 0), {Reason::GivingWay});
  }

  void giveWay(int leg) {
    const double nose = driver_.noseOn(leg);
    const RightOfWay& rightOfWay = view_.rightOfWay;
    rightOfWay.visitConflicts(
        rightOfWay.granted(), route_.legs[leg].lane, driver_, [&](const Conflict& conflict, const Reservation& claim) {
          const Driver& other = *claim.driver;
          const double tail = claim.nose() - other.length;
          const bool isFork = rightOfWay.isFork(route_.legs[leg].lane, conflict);
          if (claim.grant() == 0 || tail > conflict.otherLeave || nose > conflict.leave + driver_.length ||
              !(isFork || waitsFor({&driver_, leg}, claim, conflict)))
            return;
          if (conflict.shift && tail + *conflict.shift > conflict.enter) {
            if (claim.nose() + *conflict.shift > nose)
              follow(tail + *conflict.shift - nose, std::max(other.speed, 0.0), other);
          } else if (!isFork && nose < conflict.enter + 2) {
            limit(approach(conflict.enter - nose - lineMargin, 0),
                  {Reason::GivingWay, other.state.id, other.state.pose.position});
          }
        });
  }

  /// A driver that a queue or a line keeps standing looks out only twice a second, and again before it moves off.
  bool isIdling() const {
    constexpr long decisionsPerLook = 5;
    return speed_ < 0.1 * standingSpeed && driver_.wouldStand(acceleration_) && !driver_.obstacle.id &&
           std::lround(driver_.stood / decisionSeconds) % decisionsPerLook != 0;
  }

  void watchForObstacles() {
    const SensorSettings& sensor = settings_.sensor;
    const bool careful = driver_.astray || driver_.isDetour || driver_.intrudes;
    const double stop =
        careful ? std::min(carefulGap, *sensor.stopDistance) : std::max(*sensor.stopDistance, driver_.standOff);
    const double slow = careful ? stop + 1 : std::max(*sensor.slowDistance, stop);
    const double reach = std::max(slow + 1 - sensor.length, 0.0) +
                         sensorReach(driver_, !careful && network_.ways[network_.lanes[route_.lane()].way].lanes > 1);
    // Ignore anything beyond an open end, where the vehicle leaves the level.
    const bool leaves = network_.lanes[route_.legs.back().lane].next.empty();
    const double left = route_.remaining(network_) - (leaves ? driver_.nose + 1 : 0);
    Sensor fan(driver_, view_.physics, driver_.view.fan);
    const Obstacle& found = driver_.obstacle =
        driver_.astray ? fan.alongArc(driver_.curvature, 3 + speed_)
                       : fan.alongRoute(network_, route_.swerve, std::min(reach, left), careful);
    if (!found.id) return;
    const Hold hold{Reason::Obstacle, found.id, found.point};
    if (found.speed > 1) return limit(free_ + followingTerm(driver_, speed_, found.gap, found.speed), hold);
    // An oncoming obstacle uses up part of the gap: half of it, if the driver is stationary.
    const double gap =
        found.gap + std::min(found.speed, 0.0) * std::min(found.gap / (2 * std::max(speed_ - found.speed, 1e-3)), 3.0);
    limit(gap < stop - 0.5 ? -hardestBraking : approach(gap - stop, 0), hold);
    limit(approach(std::max(gap - slow, 0.1), *settings_.minimumSpeed), hold);
    // Wait far enough back to change to the lane that is open.
    const int changes = driver_.openLane < 0 ? 0 : std::abs(driver_.openLane - route_.lane());
    if (changes > 0 && !route_.isSwerving())
      limit(std::max(approach(gap - changes * std::max(shortestLaneChange, driver_.length) - 2, 0),
                     -1.5 * comfort_.braking),
            hold);
  }

  Driver& driver_;
  const DriverSettings& settings_;
  const Comfort& comfort_;
  const Route& route_;
  const TrafficView& view_;
  const RoadNetwork& network_;
  double speed_;
  double free_ = 0;  ///< The acceleration on an empty road.
  double acceleration_ = infinity;
  Hold hold_;
};

}  // namespace

double followingTerm(const Driver& driver, double speed, double gap, double leaderSpeed) {
  const Comfort& comfort = driver.comfort;
  const double closing = speed * (speed - leaderSpeed) / (2 * std::sqrt(comfort.acceleration * comfort.braking));
  const double ratio =
      (driver.settings.gap + std::max(0.0, speed * driver.settings.headway + closing)) / std::max(gap, 0.05);
  return -comfort.acceleration * ratio * ratio;
}

double sensorReach(const Driver& driver, bool hasOtherLanes) {
  const double changing = hasOtherLanes ? 2 * std::max(shortestLaneChange, driver.length) : 0;
  return driver.settings.sensor.length + changing + 0.5 * std::max(driver.speed, 0.0) +
         brakingDistance(driver, 0.9 * driver.comfort.braking);
}

void decide(Driver& driver, const TrafficView& view) {
  if (!driver.route.empty()) Decision(driver, view).make();
  if (driver.route.empty()) {
    driver.acceleration = -driver.comfort.braking;
    driver.view = {driver.state.id, driver.state.pose.position, DriverStatus::Stop, {Reason::NoRoad}};
  } else if (driver.backing > 0) {
    const double curvature = -driver.backingSteer * std::min(driver.vehicle.tightestTurn(), 0.5);
    const Obstacle behind = Sensor(driver, view.physics, driver.view.fan).alongArc(curvature, -3);
    if (behind.gap < 0.5 - 0.3 * std::min(driver.speed, 0.0)) driver.backing = 0;
  }
}

}  // namespace grouser
