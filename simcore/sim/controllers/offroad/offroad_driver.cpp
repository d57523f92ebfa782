#include "simcore/sim/controllers/offroad/offroad_driver.h"

#include "simcore/sim/controllers/traffic/driver.h"
#include "simcore/sim/controllers/vehicles/vehicle_controller.h"

namespace grouser {
namespace {

// In m/s². Soil gives about twice as much.
constexpr double offroadBraking = 3;
constexpr double offroadCornering = 3.5;
/// A vehicle pushes aside what has less than this share of its mass.
constexpr double pushableShare = 0.05;

double groundDistance(const Vec3& a, const Vec3& b) { return glm::length(flat(a - b)); }

/// The speed from which it can slow to `speed` within `distance`.
double speedBefore(double speed, double distance) {
  return std::sqrt(speed * speed + 2 * offroadBraking * std::max(distance, 0.0));
}

/// The speed for a corner of `angle` that is rounded off within `room` metres of it: R = room / tan(angle / 2).
double speedAtCorner(const Vec3& in, const Vec3& out, double room) {
  constexpr double slowest = 2;
  const double angle = std::abs(wrapAngle(headingOf(out) - headingOf(in)));
  return std::max(std::sqrt(offroadCornering * room / std::max(std::tan(angle / 2), 1e-6)), slowest);
}

}  // namespace

bool OffroadDriver::givesWayTo(const Body& other) const {
  return other.gear() && other.id > vehicle_.id && glm::dot(other.velocity(), body_.ahead()) < -standingSpeed &&
         glm::dot(other.axes() * forward, body_.ahead()) < -0.5;
}

bool OffroadDriver::mustGiveWay(const Destination& destination) const {
  const Transform pose{body_.pose.position, body_.pose.rotation};
  const Vec3 size = spec_.bounds.size();
  const Box ahead{{-1.5 * size.x, -size.z, 0}, {1.5 * size.x, size.z, 4 * size.z + 3 * destination.speed}};
  bool found = false;
  const auto test = [&](const Body& other) {
    const Vec3 place = pose.unapply(other.centreOfMass());
    found |= other.id != destination.followed && givesWayTo(other) && ahead.touches({place, place});
  };
  physics_.visitBodies(ahead.transformed(pose.matrix()), std::cref(test));
  return found;
}

bool OffroadDriver::isObstacle(const Body& other, const Destination& destination) const {
  constexpr double sparedMomentum = 0.35;  // The share of its momentum that it will spend on breaking through.
  constexpr double sight = 60;
  if (other.id == destination.followed || !vehicle_.filter().meets(other.filter()) || vehicle_.passesThrough(other))
    return false;
  if (!other.moves()) return other.setup().strength > sparedMomentum * spec_.mass * destination.speed;
  if (!other.setup().isWalker && !other.gear() && other.setup().mass < pushableShare * spec_.mass) return false;
  if (givesWayTo(other)) return false;
  // What is far off and moving will be elsewhere by then, and what goes the same way at speed is merely followed.
  const bool stands = glm::length(other.velocity()) < standingSpeed;
  const Vec3 onward = unitOr(flat(destination.point - body_.pose.position), forward);
  return stands || (groundDistance(other.centreOfMass(), body_.pose.position) < sight &&
                    glm::dot(other.velocity(), onward) < 0.5 * glm::dot(body_.velocity, onward));
}

bool OffroadDriver::hasReached(const Destination& destination) const {
  const double length = spec_.bounds.size().z;
  const double radius = destination.beyond ? 0.7 * length + 0.6 * std::abs(body_.forwardSpeed()) : 0.5 * length;
  const double reach = state_.plannedFor == destination.point ? state_.reach + (state_.reach > 0 ? radius : 0) : 0;
  return groundDistance(destination.point, body_.pose.position) < std::max(radius, reach);
}

void OffroadDriver::plan(const Destination& destination, double seconds) {
  constexpr double checkedMetres = 50;
  constexpr double secondsBetweenChecks = 0.7;
  constexpr double secondsBetweenFailures = 3;  // A search that fails is the dearest.
  const Vec3& place = body_.pose.position;
  const bool goalHasMoved =
      groundDistance(destination.point, state_.plannedFor) > 0.2 * groundDistance(destination.point, place);
  const bool isShort = !state_.path.empty() &&
                       groundDistance(state_.path.back(), state_.plannedFor) > state_.reach + spec_.bounds.size().z;
  if (!state_.path.empty() && seconds < state_.checksAt && (!goalHasMoved || isShort)) return;
  state_.checksAt = seconds + (isShort ? secondsBetweenFailures : secondsBetweenChecks);
  Pathfinder finder(physics_, vehicle_, [&](const Body& other) { return isObstacle(other, destination); });
  bool holds = !state_.path.empty() && !goalHasMoved && !isShort;
  const double stride = spec_.bounds.size().z;
  for (int i = 0; holds && i * stride < checkedMetres; ++i) {
    const Vec3 from = physics_.ground().land.groundAt(flat(pointAhead(i * stride)) + upward * place.y);
    holds = finder.isClear(from, pointAhead((i + 1) * stride));
  }
  if (holds) return;
  state_.path = finder.findPath(destination.point);
  state_.reach = finder.reachOf(destination.point);
  state_.plannedFor = destination.point;
  state_.leg = 0;
}

Vec3 OffroadDriver::pointAhead(double distance) const {
  const std::vector<Vec3>& path = state_.path;
  if (state_.leg + 1 >= path.size()) return path.back();
  const Vec3 &from = path[state_.leg], &to = path[state_.leg + 1];
  Vec3 point = glm::mix(from, to, nearestFraction(flat(from), flat(to), flat(body_.pose.position)));
  for (std::size_t next = state_.leg + 1; next < path.size(); point = path[next++]) {
    const double length = groundDistance(point, path[next]);
    if (distance < length) return glm::mix(point, path[next], distance / length);
    distance -= length;
  }
  return point;
}

double OffroadDriver::speedForPath(const Destination& destination) const {
  const double room = spec_.bounds.size().z;
  const double reach = destination.speed * destination.speed / (2 * offroadBraking) + room;
  double speed = destination.speed;
  // A path's corners may lie a cell apart, so its turn is measured over a vehicle's length each way.
  for (int i = 1; i * room / 2 < reach; ++i) {
    const double distance = i * room / 2;
    const Vec3 corner = pointAhead(distance);
    const Vec3 out = flat(pointAhead(distance + room) - corner);
    if (glm::length(out) < room / 2) break;
    const Vec3 in = flat(corner - pointAhead(std::max(distance - room, 0.0)));
    speed = std::min(speed, speedBefore(speedAtCorner(in, out, room), distance - room));
  }
  const Vec3& end = state_.path.back();
  const double left = groundDistance(end, body_.pose.position);
  const bool goesOn = destination.beyond && groundDistance(end, state_.plannedFor) < state_.reach + room;
  if (!goesOn) return left < room / 3 ? 0 : std::min(speed, speedBefore(0, 0.7 * left));
  const double atEnd = speedAtCorner(flat(end - body_.pose.position), flat(*destination.beyond - end), 1.5 * room);
  return std::min(speed, speedBefore(atEnd, left - room));
}

double OffroadDriver::speedForTraffic() const {
  const double length = spec_.bounds.size().z, now = std::max(body_.forwardSpeed(), 0.0);
  const double spareGap = 0.3 * length;
  Box ahead = spec_.bounds;
  ahead.low.z = ahead.high.z;
  ahead.high.z = noseOf(spec_) + now * now / (2 * offroadBraking) + 0.5 * now + 2 * spareGap;
  const Transform pose{body_.pose.position, body_.pose.rotation};
  double speed = infinity;
  physics_.visitBodies(ahead.transformed(pose.matrix()), [&](const Body& other) {
    if (&other == &vehicle_ || (!other.gear() && !other.setup().isWalker) || vehicle_.passesThrough(other)) return;
    // A gun that reaches far ahead of its hull is no reason to brake.
    const Box own = other.gear() ? other.gear()->spec().bounds.transformed(
                                       pose.localOf({other.pose().position, other.pose().rotation}).matrix())
                                 : other.bounds().transformed(pose.localOf({}).matrix());
    if (!own.touches(ahead)) return;
    const double theirs = std::max(glm::dot(other.velocity(), body_.ahead()), 0.0);
    const double gap = own.low.z - noseOf(spec_) - spareGap - 0.3 * now;
    speed = std::min(speed, gap > 0 ? speedBefore(theirs, gap) : 0.8 * theirs);
  });
  return speed;
}

void OffroadDriver::steer(const Destination& destination) {
  constexpr double pivotAngle = glm::radians(50.0), pivotEndAngle = glm::radians(12.0);
  constexpr double stuckSeconds = 2.5, backingSeconds = 2.5;
  constexpr double responseSeconds = 0.5;
  const double now = body_.forwardSpeed();
  const Vec3 toAim = flat(pointAhead(0.8 * spec_.bounds.size().z + 0.5 * std::abs(now)) - body_.pose.position);
  const double angle = wrapAngle(headingOf(toAim) - headingOf(body_.ahead()));
  // Pure pursuit: the arc to a point at the distance L and the angle α has the curvature 2 sin α / L.
  const double wanted = 2 * std::sin(std::clamp(angle, -pi / 2, pi / 2)) / std::max(glm::length(toAim), 1e-3);
  const double tightest = vehicle_.vehicle()->tightestTurn();
  state_.curvature = std::clamp(wanted, -tightest, tightest);

  const double forPath = mustGiveWay(destination) ? 0 : speedForPath(destination);
  double speed =
      std::min({forPath, speedForTraffic(), std::sqrt(offroadCornering / std::max(std::abs(state_.curvature), 1e-6))});
  const bool mustPivot =
      spec_.isTracked() && forPath > 0 && std::abs(angle) > (state_.pivots ? pivotEndAngle : pivotAngle);
  if (mustPivot) speed = 0;
  state_.pivots = mustPivot && std::abs(now) < 2;
  state_.steer = -std::clamp(2 * angle, -1.0, 1.0);
  state_.acceleration = std::clamp((speed - now) / responseSeconds, -2 * offroadBraking, 2 * offroadBraking);
  state_.stands = speed < standingSpeed && !state_.pivots && now < 1;

  const bool isStill = std::abs(now) < standingSpeed && glm::length(body_.spin) < 0.05;
  state_.stalled = isStill && forPath > standingSpeed ? state_.stalled + decisionSeconds : 0;
  // A car would circle for ever round a last point that lies within its turning circle.
  const Vec3 toEnd = flat(state_.path.back() - body_.pose.position);
  const bool circles =
      forPath > 0 && std::abs(now) < 5 &&
      2 * std::abs(glm::cross(unitOr(flat(body_.ahead()), forward), toEnd).y) > 1.3 * tightest * glm::dot(toEnd, toEnd);
  if (state_.stalled < stuckSeconds && !circles) return;
  state_.stalled = 0;
  state_.backing = backingSeconds;
  // In reverse, the opposite lock goes on turning the nose the same way.
  state_.steer = spec_.isTracked() ? 0 : std::copysign(1.0, angle);
}

void OffroadDriver::driveTo(const Destination& destination, double seconds) {
  if (state_.backing > 0) {
    if (body_.forwardSpeed() < standingSpeed) state_.backing -= decisionSeconds;
    if (state_.backing > 0) return;
    state_.path.clear();
  }
  plan(destination, seconds);
  const std::vector<Vec3>& path = state_.path;
  const auto distanceToLeg = [&](std::size_t leg) {
    const Vec3 from = flat(path[leg]), to = flat(path[leg + 1]), place = flat(body_.pose.position);
    return glm::distance(glm::mix(from, to, nearestFraction(from, to, place)), place);
  };
  while (state_.leg + 2 < path.size() && distanceToLeg(state_.leg + 1) <= distanceToLeg(state_.leg)) ++state_.leg;
  steer(destination);
}

Input OffroadDriver::input() const {
  constexpr double backingSpeed = 2;
  const double now = body_.forwardSpeed();
  Input input{.brake = 1};
  if (state_.backing > 0) {
    if (now < standingSpeed) input = {-std::clamp(backingSpeed + now, 0.01, 0.8), state_.steer};
  } else if (state_.pivots) {
    input = {0, state_.steer};
  } else if (!state_.stands && now > -1) {
    const VehicleInput wanted =
        vehicle_.vehicle()->inputFor(state_.acceleration, state_.curvature, rigidStateOf(vehicle_, body_));
    input = {wanted.throttle, wanted.steer, wanted.brake};
  }
  input.automaticGears = true;
  return input;
}

}  // namespace grouser
