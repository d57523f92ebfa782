#include "simcore/sim/controllers/traffic/navigation.h"

#include <functional>
#include <queue>

namespace grouser {
namespace {

/// Further than this from its lane, in metres, a driver looks for a nearer one.
constexpr double lostDistance = 12;
constexpr float unreachable = std::numeric_limits<float>::infinity();

double lengthOf(const RoadNetwork& network, int way) {
  return network.lanes[network.ways[way].firstLane].path.length();
}

/// Dijkstra's algorithm, backward from the goal.
void measureTimes(Goal& goal, const RoadNetwork& network) {
  constexpr double secondsPerJunction = 4;
  std::vector<std::vector<int>> feeders(network.ways.size());
  for (int way = 0; way < std::ssize(network.ways); ++way) {
    for (const Turn& turn : network.ways[way].turns) feeders[turn.to].push_back(way);
  }
  goal.seconds.assign(network.ways.size(), unreachable);
  std::priority_queue<std::pair<float, int>, std::vector<std::pair<float, int>>, std::greater<>> open;
  for (const auto& [way, distance] : goal.places) open.emplace(0, way);
  while (!open.empty()) {
    const auto [seconds, way] = open.top();
    open.pop();
    if (seconds >= goal.seconds[way]) continue;
    goal.seconds[way] = seconds;
    for (const int feeder : feeders[way]) {
      const double limit = network.lanes[network.ways[feeder].firstLane].speedLimit;
      open.emplace(seconds + lengthOf(network, feeder) / limit + secondsPerJunction, feeder);
    }
  }
}

Goal goalFor(Id id, bool stops, const RoadNetwork& network, const Level& level) {
  Goal goal;
  const Road* road = network.findRoad(id);
  const Vec3 point = road ? road->centre.at(road->centre.length() / 2) : level.world(id).position;
  std::optional<LanePlace> nearest;
  for (double reach = laneReach; !nearest && reach < 40 * laneReach; reach *= 3)
    nearest = network.locate(point, Vec3(0), reach, false);
  for (int way = 0; way < std::ssize(network.ways); ++way) {
    const bool counts =
        road && !stops ? &network.roadOf(network.ways[way]) == road
                       : nearest && network.ways[way].stretch == network.ways[network.lanes[nearest->lane].way].stretch;
    if (counts) goal.places.emplace_back(way, network.lanes[network.ways[way].firstLane].path.nearest(point));
  }
  measureTimes(goal, network);
  return goal;
}

bool isDestination(const Driver& driver, std::size_t goal) {
  return driver.settings.destination && goal + 1 == driver.goals.size();
}

/// The index of the driver's next goal once it has driven `way`. Unreachable goals are skipped.
std::size_t goalAfter(const Driver& driver, std::size_t goal, int way) {
  const bool repeats = driver.settings.repeat && !driver.settings.destination;
  for (std::size_t passed = 0; passed < driver.goals.size() && goal < driver.goals.size(); ++passed) {
    const Goal& next = driver.goals[goal];
    if (isDestination(driver, goal) || (next.seconds[way] > 0 && next.seconds[way] < unreachable)) break;
    goal = repeats ? (goal + 1) % driver.goals.size() : goal + 1;
  }
  return goal;
}

/// The index of the quickest turn toward the goal, or else of a weighted random turn. -1 if `allows` rejects them all.
int chooseTurn(Driver& driver, const RoadNetwork& network, const std::function<bool(const Turn&)>& allows) {
  const Route& route = driver.route;
  const std::vector<Turn>& turns = network.ways[network.lanes[route.legs.back().lane].way].turns;
  std::size_t goal = driver.goal;
  for (std::size_t leg = route.at + 1; leg < route.legs.size(); ++leg) {
    const Lane& lane = network.lanes[route.legs[leg].lane];
    if (!lane.isConnector()) goal = goalAfter(driver, goal, lane.way);
  }
  const auto fits = [&](const Turn& turn) { return driver.turning.allows(network.lanes[turn.connectors[0]]); };
  const bool anyFits = std::ranges::any_of(turns, [&](const Turn& turn) { return allows(turn) && fits(turn); });
  const auto weightOf = [&](const Turn& turn) { return allows(turn) && (fits(turn) || !anyFits) ? turn.weight : 0; };
  if (std::ranges::none_of(turns, weightOf)) return -1;
  if (goal < driver.goals.size()) {
    const auto timeBy = [&](const Turn& turn) {
      return weightOf(turn) > 0 ? driver.goals[goal].seconds[turn.to] : unreachable;
    };
    const auto best = std::ranges::min_element(turns, {}, timeBy);
    if (timeBy(*best) < unreachable) return static_cast<int>(best - turns.begin());
  }
  return static_cast<int>(&driver.random.pick(turns, weightOf) - turns.data());
}

int connectorFrom(const RoadNetwork& network, const Turn& turn, int lane) {
  const auto found =
      std::ranges::find(turn.connectors, lane, [&](int connector) { return network.lanes[connector].from; });
  return found == turn.connectors.end() ? -1 : *found;
}

void findLane(Driver& driver, const RoadNetwork& network) {
  const std::optional<LanePlace> place = network.locate(driver.guidePoint(), driver.state.ahead(), laneReach);
  Route& route = driver.route;
  if (!place || (!route.empty() && place->lane == route.lane() && std::abs(place->distance - route.distance()) < 3))
    return;
  route = Route(*place);
  driver.straddle = {};
  driver.isDetour = false;
}

}  // namespace

std::vector<Goal> goalsOf(const DriverSettings& settings, const RoadNetwork& network, const Level& level) {
  std::vector<Goal> goals;
  for (const Id id : settings.route) {
    if (level.entity(id)) goals.push_back(goalFor(id, false, network, level));
  }
  if (settings.destination) goals.push_back(goalFor(settings.destination, true, network, level));
  return goals;
}

void planGoals(Driver& driver, const RoadNetwork& network, const Level& level) {
  driver.goals = goalsOf(driver.settings, network, level);
}

bool canReachGoals(const std::vector<Goal>& goals, int fromWay) {
  std::vector<int> from{fromWay};
  for (const Goal& goal : goals) {
    if (std::ranges::none_of(from, [&](int way) { return goal.seconds[way] < unreachable; })) return false;
    from.clear();
    for (const auto& [way, distance] : goal.places) from.push_back(way);
  }
  return true;
}

void navigate(Driver& driver, const RoadNetwork& network) {
  Route& route = driver.route;
  const Vec3 guide = driver.guidePoint();
  driver.speed = driver.state.forwardSpeed();
  if (!route.empty())
    route.follow(network, guide, 1 + 2 * glm::length(driver.state.velocity) * decisionSeconds,
                 driver.length - driver.nose);
  if (route.empty() || glm::distance(route.pointAt(network, 0), guide) > lostDistance) findLane(driver, network);
  if (route.empty()) return;

  const Lane& lane = network.lanes[route.lane()];
  const Vec3 along = lane.path.directionAt(route.distance());
  driver.lateral = glm::dot(guide - lane.path.at(route.distance()), leftOf(along));
  if (!route.isSwerving()) {
    driver.straddle = {};
    driver.isDetour = false;
  }
  // Hysteresis: the thresholds for going astray are wider than those for recovering.
  const double off = std::abs(driver.lateral - route.swerve.offsetAt(route.odometer));
  const double facing = glm::dot(driver.state.ahead(), along);
  driver.astray = route.distance() < -3 ||
                  (driver.astray ? off > 0.7 || facing < 0.75 : off > (route.isSwerving() ? 2.5 : 1.3) || facing < 0.4);
  driver.intrudes = driver.intrudes && lane.isConnector();
  if (!lane.isConnector()) driver.goal = goalAfter(driver, driver.goal, lane.way);
  extendRoute(driver, network);
  const Lane& last = network.lanes[route.legs.back().lane];
  driver.hasLeft = last.next.empty() && network.ways[last.way].isExit && route.remaining(network) < driver.nose &&
                   !driver.astray && !distanceToDestination(driver, network);
}

void extendRoute(Driver& driver, const RoadNetwork& network) {
  constexpr std::size_t mostLegs = 48;
  Route& route = driver.route;
  const double horizon = 130 + driver.speed * driver.speed / driver.settings.braking;
  // A route must not end inside a junction, or on a lane too short to wait on.
  const auto endsWell = [&] {
    const Lane& last = network.lanes[route.legs.back().lane];
    return !last.isConnector() && (route.legs.size() >= mostLegs ||
                                   (route.remaining(network) >= horizon && last.path.length() > driver.length + 1));
  };
  while (!endsWell()) {
    const int last = route.legs.back().lane;
    const Lane& lane = network.lanes[last];
    const Way& way = network.ways[lane.way];
    if (lane.isConnector() || network.stretches[way.stretch].loop) {
      route.append(network, lane.next[0]);
      continue;
    }
    if (way.isExit) return;
    if (route.wantedTurn < 0) route.wantedTurn = chooseTurn(driver, network, [](const Turn&) { return true; });
    const int connector = connectorFrom(network, way.turns[route.wantedTurn], last);
    if (connector < 0) return;
    route.append(network, connector);
    route.wantedTurn = -1;
  }
}

void turnElsewhere(Driver& driver, const RoadNetwork& network, int leg, int shunned) {
  Route& route = driver.route;
  route.legs.resize(leg + 1);
  const auto has = [&](const Turn& turn) { return connectorFrom(network, turn, route.legs[leg].lane) >= 0; };
  route.wantedTurn = chooseTurn(driver, network, [&](const Turn& turn) { return has(turn) && turn.to != shunned; });
  if (route.wantedTurn < 0) route.wantedTurn = chooseTurn(driver, network, has);
  extendRoute(driver, network);
}

std::optional<double> distanceToDestination(const Driver& driver, const RoadNetwork& network) {
  constexpr double overrun = 4;
  if (!driver.settings.destination) return {};
  const Route& route = driver.route;
  std::size_t goal = driver.goal;
  for (std::size_t leg = route.at; leg < route.legs.size(); ++leg) {
    const Lane& lane = network.lanes[route.legs[leg].lane];
    if (lane.isConnector()) continue;
    goal = goalAfter(driver, goal, lane.way);
    if (!isDestination(driver, goal)) continue;
    for (const auto& [way, distance] : driver.goals[goal].places) {
      const double stop = std::min(distance + driver.guide, lane.path.length() - driver.nose - 1);
      const double ahead = route.legs[leg].start + stop - route.odometer;
      if (way == lane.way && ahead > -overrun) return ahead;
    }
  }
  return {};
}

}  // namespace grouser
