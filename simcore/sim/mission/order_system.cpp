#include "simcore/sim/mission/order_system.h"

#include "simcore/level/mission/course_settings.h"
#include "simcore/level/mission/mission_level.h"

namespace grouser {
namespace {

/// How much faster a follower drives than what it follows, in m/s for each metre of the gap.
constexpr double closingRate = 0.4;

}  // namespace

Actor* OrderSystem::drivenActor(Id id) const {
  Actor* actor = world_.actors.find(id);
  const bool isDriven = actor && actor->body->gear() && !actor->towing && !actor->commanded && !actor->isWreck() &&
                        actor->state.kind != BodyKind::Trailer && id != world_.level.settings().player &&
                        world_.settingsOf<OrdersSettings>(id)->task != Task::Roads;
  return isDriven ? actor : nullptr;
}

std::pair<const OrdersSettings*, Id> OrderSystem::ordersInForce(Id id) const {
  const OrdersSettings* orders = world_.settingsOf<OrdersSettings>(id);
  // The count ends a convoy that leads itself in a circle.
  for (std::size_t i = 0; i < state.size() && orders->task == Task::Convoy; ++i) {
    const Actor* leader = world_.actors.find(orders->leader);
    if (!leader || !leader->isWreck() || !state.contains(orders->leader)) break;
    orders = world_.settingsOf<OrdersSettings>(id = orders->leader);
  }
  return {orders, id};
}

std::optional<Destination> OrderSystem::alongRoute(const OrdersSettings& orders, Progress& progress,
                                                   const OffroadDriver& driver) const {
  std::vector<Vec3> points = routePoints(world_.level, orders.route);
  const auto* route = world_.settingsOf<RouteSettings>(orders.route);
  if (!route && world_.weapons.carrierOf(orders.route)) points = {world_.placeOf(orders.route)};
  const int count = static_cast<int>(points.size());
  if (count == 0 || progress.hasArrived) return {};
  // The point after `point`, and whether a patrol is then on its way back.
  const auto after = [&](int point, bool returns) -> std::optional<std::pair<int, bool>> {
    if (count > 1 && route->closed) return std::pair((point + 1) % count, false);
    if (count == 1 || (orders.task == Task::Route && point + 1 == count)) return {};
    returns = point + 1 == count || (returns && point > 0);
    return std::pair(point + (returns ? -1 : 1), returns);
  };
  progress.point = std::min(progress.point, count - 1);
  for (int tries = 0;; ++tries) {
    const auto next = after(progress.point, progress.returns);
    const Destination destination{points[progress.point], orders.speed,
                                  next ? std::optional(points[next->first]) : std::nullopt};
    if (!driver.hasReached(destination)) return destination;
    progress.hasArrived = !next;
    if (!next || tries == count) return {};
    std::tie(progress.point, progress.returns) = *next;
  }
}

std::optional<Destination> OrderSystem::inChase(const Actor& actor, const OrdersSettings& orders) const {
  const Id id = actor.state.id;
  const Vec3& place = actor.state.pose.position;
  const Actor* chosen = world_.actors.find(orders.target);
  Id target = world_.level.entity(orders.target) && !(chosen && chosen->isWreck()) ? orders.target : Id();
  double least = infinity;
  const std::string team = teamOf(world_.level, id);
  for (const auto& [other, members] : world_.roster.living()) {
    if (orders.target || !areEnemies(team, other)) continue;
    for (const Id enemy : members) {
      if (const double distance = glm::distance(place, world_.placeOf(enemy)); distance < least)
        std::tie(least, target) = std::pair(distance, enemy);
    }
  }
  if (!target) return {};
  // A gunner that sees no one closes in, since there may be a wall between.
  const bool isBlind = gunners_.state.contains(id) && !gunners_.targetOf(id);
  const double length = actor.body->gear()->spec().bounds.size().z;
  const double gap = glm::distance(place, world_.placeOf(target)) -
                     (isBlind ? std::min(orders.distance, 1.5 * length) : orders.distance);
  if (gap <= 0) return {};
  const double theirs = glm::length(world_.weapons.targetStateOf(target)->velocity);
  return Destination{world_.placeOf(target), std::min(orders.speed, theirs + 0.5 + closingRate * gap), {}, target};
}

std::optional<Destination> OrderSystem::inConvoy(const Actor& actor, const OrdersSettings& orders,
                                                 Progress& progress) const {
  const Actor* leader = world_.actors.find(orders.leader);
  if (!leader || leader == &actor) return {};
  const double length = actor.body->gear()->spec().bounds.size().z;
  const Vec3 &place = actor.state.pose.position, &theirs = leader->state.pose.position;
  std::deque<Vec3>& trail = progress.trail;
  if (trail.empty() || glm::distance(trail.back(), theirs) > length / 2) trail.push_back(theirs);
  const double near = length + 0.5 * std::abs(actor.state.forwardSpeed());
  while (trail.size() > 1 &&
         (glm::distance(trail[0], place) < near || glm::distance(trail[1], place) < glm::distance(trail[0], place)))
    trail.pop_front();
  double gap = glm::distance(place, trail[0]) + glm::distance(trail.back(), theirs) - orders.distance;
  for (std::size_t i = 1; i < trail.size() && closingRate * gap < orders.speed; ++i)
    gap += glm::distance(trail[i - 1], trail[i]);
  const double speed = std::min(orders.speed, std::max(leader->state.forwardSpeed(), 0.0) + closingRate * gap);
  if (speed < standingSpeed) return {};
  const Vec3 beyond = trail.size() > 2 ? trail[2] : theirs + leader->state.ahead() * length;
  return Destination{trail[0], speed, beyond, orders.leader};
}

std::optional<Destination> OrderSystem::inRace(Id id, const OrdersSettings& orders) const {
  const Id next = race_.checkpointOf(id, 0), after = race_.checkpointOf(id, 1);
  if (!next) return {};
  const Vec3 point = middleOf(world_.level, next);
  // It drives through the finish, so that it is not in the way of those behind.
  return Destination{point, orders.speed, after ? middleOf(world_.level, after) : 2.0 * point - world_.placeOf(id)};
}

void OrderSystem::decide(double seconds, std::vector<Event>& events) {
  for (auto& [id, progress] : state) {
    const Actor* actor = drivenActor(id);
    if (!actor || (actor->overrides && actor->overrides->isHeld)) {
      progress.driver = {};
      continue;
    }
    const auto [orders, owner] = ordersInForce(id);
    if (const std::tuple now(orders->task, orders->route, orders->leader); now != progress.orders) {
      progress = owner == id ? Progress{now} : Progress{now, state.at(owner).point, state.at(owner).returns};
    }
    OffroadDriver driver(progress.driver, world_.physics, *actor->body, actor->state);
    const bool hadArrived = progress.hasArrived;
    std::optional<Destination> destination;
    if (orders->task == Task::Route || orders->task == Task::Patrol)
      destination = alongRoute(*orders, progress, driver);
    if (orders->task == Task::Chase) destination = inChase(*actor, *orders);
    if (orders->task == Task::Convoy) destination = inConvoy(*actor, *orders, progress);
    if (orders->task == Task::Race) destination = inRace(id, *orders);
    destination ? driver.driveTo(*destination, seconds) : driver.stand();
    if (progress.hasArrived && !hadArrived)
      events.push_back({EventKind::Arrived, id, orders->route, actor->state.pose.position});
  }
}

void OrderSystem::control() {
  for (auto& [id, progress] : state) {
    if (Actor* actor = drivenActor(id)) {
      actor->editOverrides().ordered =
          OffroadDriver(progress.driver, world_.physics, *actor->body, actor->state).input();
    } else if (Actor* other = world_.actors.find(id); other && other->overrides) {
      other->overrides->ordered.reset();
    }
  }
}

}  // namespace grouser
