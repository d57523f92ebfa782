#include "tests/support/traffic_judge.h"

#include "simcore/core/text.h"

namespace grouser {
namespace {

/// By separating axes, on the two boxes seen from above.
bool overlap(const Actor& a, const Actor& b) {
  if (std::abs(a.state.pose.position.y - b.state.pose.position.y) > 2.5) return false;
  const auto spanOn = [](const Actor& car, const Vec3& axis) {
    Vec2 span(infinity, -infinity);
    for (const int corner : {0, 1, 4, 5}) {
      const double along = glm::dot(
          car.state.pose.position + car.state.pose.rotation * car.body->gear()->spec().bounds.corner(corner), axis);
      span = {std::min(span.x, along), std::max(span.y, along)};
    }
    return span;
  };
  for (const Actor* car : {&a, &b}) {
    const Vec3 ahead = unitOr(flat(car->state.ahead()), forward);
    for (const Vec3& axis : {ahead, leftOf(ahead)}) {
      // Bullet keeps bodies from overlapping, so all but touching counts.
      if (spanOn(a, axis).y + 0.03 < spanOn(b, axis).x || spanOn(b, axis).y + 0.03 < spanOn(a, axis).x) return false;
    }
  }
  return true;
}

}  // namespace

void TrafficJudge::run(double seconds, const std::function<void()>& each) {
  for (long i = std::lround(seconds * stepsPerSecond); i > 0; --i) {
    simulation_.step();
    if (simulation_.steps() % 6 == 3) look();
    if (each) each();
  }
}

std::string TrafficJudge::describe(const Actor& car) const {
  const Vec3& place = car.state.pose.position;
  return " " + simulation_.level().entity(car.state.id)->name + " (" +
         formatNumber(car.body->gear()->spec().bounds.size().z, 1) + " m, " +
         formatNumber(car.state.forwardSpeed(), 1) + " m/s, heading " +
         formatNumber(glm::degrees(headingOf(car.state.ahead())), 0) +
         (car.driver ? ", " + choiceName(car.driver->view.hold.reason) : "") + ") at " +
         formatNumber(simulation_.seconds(), 1) + " s, " + formatNumber(place.x, 1) + "," + formatNumber(place.z, 1);
}

void TrafficJudge::checkLights(const Actor& car, const Vec3& from, const Vec3& to) {
  const RoadNetwork& network = simulation_.traffic().network();
  const Way& way = network.ways[network.lanes[car.driver->route.lane()].way];
  if (way.junction < 0 || network.junctions[way.junction].kind != JunctionKind::Lights) return;
  // A vehicle that stopped on a lane shorter than itself would block the junction behind, which it has to clear.
  const double length = car.body->gear()->spec().bounds.size().z;
  if (!way.isEntry && network.lanes[way.firstLane].path.length() < length + 1) return;
  const Junction& junction = network.junctions[way.junction];
  const Arm& arm = junction.arms[way.arm];
  const bool crosses =
      glm::dot(from - arm.mouth.centre, arm.outward()) > 0 && glm::dot(to - arm.mouth.centre, arm.outward()) <= 0;
  if (crosses && levelDistance(to, arm.mouth.centre) < arm.mouth.halfWidth + 1 &&
      junction.lightAt(way.arm, simulation_.seconds()) == Light::Red)
    faults.push_back("Red light run by" + describe(car));
}

void TrafficJudge::look() {
  const RoadNetwork& network = simulation_.traffic().network();
  SpatialGrid<const Actor*> grid(24);
  for (const auto& held : simulation_.actors()) {
    const Actor& car = *held;
    if (!car.body->gear()) continue;
    const Vec3& position = car.state.pose.position;
    grid.visitNear(position, 14, [&](const Actor* other) {
      if (levelDistance(position, other->state.pose.position) < 14 && !car.body->passesThrough(*other->body) &&
          overlap(car, *other) && reported_.emplace(car.state.id, other->state.id).second)
        faults.push_back("Collision of" + describe(car) + " with" + describe(*other));
    });
    grid.insert(position, &car);
    if (!car.driver || car.driver->route.empty()) continue;
    if (car.state.up().y < 0.7 && reported_.emplace(car.state.id, Id()).second)
      faults.push_back("Overturned:" + describe(car));

    const Vec3 nose = position + car.state.ahead() * car.body->gear()->spec().bounds.high.z;
    Track& track = tracks_.try_emplace(car.state.id, Track{nose, position, simulation_.seconds()}).first->second;
    checkLights(car, std::exchange(track.nose, nose), nose);
    if (glm::distance(track.waitingAt, position) > 5) track = {nose, position, simulation_.seconds()};
    if (simulation_.seconds() - track.waitingSince > longestWait) {
      longestWait = simulation_.seconds() - track.waitingSince;
      whereWaited = describe(car);
    }
    speeds_ += car.state.forwardSpeed();
    ++all_;
    const Route& route = car.driver->route;
    if (route.isSwerving()) continue;
    double off = infinity;
    for (int leg = 0; leg <= route.at + 1 && leg < std::ssize(route.legs); ++leg) {
      const Path& path = network.lanes[route.legs[leg].lane].path;
      const double near = route.odometer - route.legs[leg].start;
      off = std::min(off, levelDistance(path.at(path.nearest(position, near - 6, near + 4)), position));
    }
    ++samples_;
    inLane_ += off <= 0.5;
  }
}

}  // namespace grouser
