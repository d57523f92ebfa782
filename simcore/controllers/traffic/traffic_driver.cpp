#include "simcore/controllers/traffic/traffic_driver.h"

namespace grouser {
namespace {

constexpr int stepsPerLook = 6;
/// Drivers line up for a lane that two others feed from this far away, in metres.
constexpr double mergeHorizon = 45;
/// One that gives way waits this far short of the merge.
constexpr double mergeClearance = 9;
/// Further than this from its lane, a driver looks for a nearer one.
constexpr double lostDistance = 8;

}  // namespace

void TrafficDriver::announce(const LaneGraph& lanes, LaneTraffic& traffic, const BodyState& state) const {
  if (!route_) return;
  LaneUser user{state.id, route_->distance(), state.forwardSpeed(), -body_.gear()->spec().bounds.low.z};
  for (const int lane : route_->lanes()) {
    if (user.distance < -mergeHorizon) break;
    if (user.from < 0 || lanes[lane].previous.size() > 1) traffic.add(lane, user);
    user.distance -= lanes[lane].path.length();
    user.from = lane;
  }
}

Input TrafficDriver::sense(const TrafficView& view, const Controller& vehicle, const BodyState& state) {
  const double speed = state.forwardSpeed();
  // The leader is found before the route moves on, while this driver's place is as old as the others'.
  const Obstacle ahead = route_ ? leader(view, state.id) : Obstacle();
  if (route_) route_->follow(state.pose.position, 2 + std::abs(speed) * stepSeconds);
  obstacle_.gap -= (speed - obstacle_.speed) * stepSeconds;
  if (view.step == 0 || (view.step + state.id.value) % stepsPerLook == 0) look(view, state);
  if (!route_) return vehicle.inputFor(-settings_.braking, 0, state);

  const double curvature = curvatureToAim(vehicle, state);
  const double wanted =
      std::max(std::min(wantedSpeed_, std::sqrt(1.5 * settings_.cornering / std::max(std::abs(curvature), 1e-9))), 0.1);
  // The Intelligent Driver Model (Treiber, Hennecke and Helbing), with an exponent of 4.
  const double free = std::max(settings_.acceleration * (1 - std::pow(speed / wanted, 4)), -2 * settings_.braking);
  double held = std::min(accelerationBehind(ahead, speed), accelerationBehind(obstacle_, speed));
  if (route_->deadEnds())
    held = std::min(
        held, accelerationBehind({route_->remaining() - body_.gear()->spec().bounds.high.z + settings_.gap}, speed));
  Input input = vehicle.inputFor(free + held, curvature, state);
  if (speed < 0.3 && free + held < 0.1) input = {0, input.steer, 1};
  return input;
}

void TrafficDriver::look(const TrafficView& view, const BodyState& state) {
  if (!route_ || glm::length(flat(route_->pointAt(0) - state.pose.position)) > lostDistance) {
    const std::optional<LanePlace> place = view.lanes.locate(state.pose.position, state.ahead(), laneReach);
    if (place && (!route_ || place->lane != route_->lanes()[0] || std::abs(place->distance - route_->distance()) > 2)) {
      route_.emplace(view.lanes, *place);
    }
    if (!route_) return;
  }
  const double speed = std::abs(state.forwardSpeed());
  const double range =
      std::min(10 + settings_.gap + speed * settings_.headway + speed * speed / (2 * settings_.braking), 400.0);
  route_->extend(std::max(range, mergeHorizon) + 20, random_);
  wantedSpeed_ = safeSpeed(view.lanes, range);
  obstacle_ = senseObstacle(view.physics, body_, *route_, std::min(range, route_->remaining()));
}

/// The speed from which every bend and limit within range can be reached by gentle braking.
double TrafficDriver::safeSpeed(const LaneGraph& lanes, double range) const {
  constexpr double stride = 2.5;
  double safe = infinity;
  Vec3 here = route_->pointAt(0);
  Vec3 before = flat(here - route_->pointAt(-stride));
  for (int i = 0; i * stride < range; ++i) {
    const Vec3 next = route_->pointAt((i + 1) * stride);
    const Vec3 after = flat(next - here);
    const double bend = std::atan2(glm::length(glm::cross(before, after)), glm::dot(before, after)) / stride;
    const double limit = lanes[route_->placeAt(i * stride).lane].speedLimit;
    const double squared = std::min(limit * limit, settings_.cornering / std::max(bend, 1e-9));
    safe = std::min(safe, squared + settings_.braking * i * stride);
    here = next;
    before = after;
  }
  return std::sqrt(safe);
}

Obstacle TrafficDriver::leader(const TrafficView& view, Id self) const {
  const double nose = body_.gear()->spec().bounds.high.z;
  Obstacle nearest;
  double distance = route_->distance();
  int from = -1;
  for (const int lane : route_->lanes()) {
    if (const LaneUser* user = view.traffic.ahead(lane, distance, self)) {
      Obstacle found{user->distance - user->tail - distance - nose, user->speed};
      // One that comes by another lane is not in the way until the two meet.
      if (user->distance < 0 && user->from != from) found.gap = std::max(found.gap, -distance - mergeClearance - nose);
      if (found.gap < nearest.gap) nearest = found;
    }
    distance -= view.lanes[lane].path.length();
    from = lane;
  }
  return nearest;
}

double TrafficDriver::accelerationBehind(const Obstacle& obstacle, double speed) const {
  const double closing = speed * (speed - obstacle.speed) / (2 * std::sqrt(settings_.acceleration * settings_.braking));
  const double ratio =
      (settings_.gap + std::max(0.0, speed * settings_.headway + closing)) / std::max(obstacle.gap, 0.05);
  return -settings_.acceleration * ratio * ratio;
}

/// Pure pursuit: the arc from the vehicle's pivot to a point a little way along the route.
double TrafficDriver::curvatureToAim(const Controller& vehicle, const BodyState& state) const {
  const double reach = 0.6 * body_.gear()->spec().bounds.size().z + 0.35 * std::abs(state.forwardSpeed());
  const Vec3 ahead = unitOr(flat(state.ahead()), forward);
  const Vec3 toAim = flat(route_->pointAt(reach) - state.pose.position) - ahead * vehicle.pivot();
  const double left = glm::dot(toAim, leftOf(ahead));
  // Far off or facing away, that arc is wide. Turn as for a point nearby instead.
  const double distance = std::max(glm::length(toAim), 1e-3);
  const double sine = glm::dot(toAim, ahead) < 0 ? std::copysign(1.0, left) : left / distance;
  return 2 * sine / std::min(distance, reach - vehicle.pivot());
}

}  // namespace grouser
