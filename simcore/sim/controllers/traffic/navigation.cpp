#include "simcore/sim/controllers/traffic/navigation.h"

#include <cassert>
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

/// A turn that does not fit counts as hours of driving, so that it is taken only if there is no way round.
double penaltyFor(Fit fit) {
  return fit == Fit::TooTight ? 36'000 : fit == Fit::Overruns ? 3600 : fit == Fit::Tight ? 60 : 0;
}

/// Dijkstra's algorithm, backward from the goal.
void measureTimes(Goal& goal, const RoadNetwork& network, const Passability* passability) {
  constexpr double secondsPerJunction = 4;
  std::vector<std::vector<std::pair<int, double>>> feeders(network.ways.size());
  for (int way = 0; way < std::ssize(network.ways); ++way) {
    for (const Turn& turn : network.ways[way].turns) {
      const Fit fit = passability ? passability->of(turn) : Fit::Fits;
      const Lane& connector = network.lanes[turn.connectors[0]];
      const bool isCrossing = network.junctions[connector.junction].isCrossing();
      feeders[turn.to].emplace_back(
          way, (isCrossing ? secondsPerJunction : connector.path.length() / connector.speedLimit) + penaltyFor(fit));
    }
  }
  goal.seconds.assign(network.ways.size(), unreachable);
  std::priority_queue<std::pair<float, int>, std::vector<std::pair<float, int>>, std::greater<>> open;
  for (const auto& [way, distance] : goal.places) open.emplace(0, way);
  while (!open.empty()) {
    const auto [seconds, way] = open.top();
    open.pop();
    if (seconds >= goal.seconds[way]) continue;
    goal.seconds[way] = seconds;
    for (const auto& [feeder, turning] : feeders[way]) {
      const double limit = network.lanes[network.ways[feeder].firstLane].speedLimit;
      open.emplace(seconds + lengthOf(network, feeder) / limit + turning, feeder);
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
  measureTimes(goal, network, nullptr);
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

/// Whether a turn leads back to a junction that the route has passed with nowhere to wait since.
bool returnsAtOnce(const Driver& driver, const RoadNetwork& network, const Turn& turn) {
  const std::vector<Leg>& legs = driver.route.legs;
  const auto isShort = [&](int lane) { return !driver.canWaitOn(network.lanes[lane]); };
  const Way& exit = network.ways[turn.to];
  for (int leg = static_cast<int>(legs.size()) - 1; isShort(exit.firstLane) && leg > 0 && isShort(legs[leg].lane);
       leg -= 2) {
    if (network.lanes[legs[leg - 1].lane].junction == exit.junction) return true;
  }
  return false;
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
  Fit bestFit = Fit::TooTight;
  for (const Turn& turn : turns) bestFit = allows(turn) ? std::max(bestFit, driver.passability->of(turn)) : bestFit;
  const auto weightOf = [&](const Turn& turn) {
    return allows(turn) && driver.passability->of(turn) == bestFit ? turn.weight : 0;
  };
  if (std::ranges::none_of(turns, weightOf)) return -1;
  if (goal < driver.goals.size()) {
    const auto timeBy = [&](const Turn& turn) {
      const Fit fit = driver.passability->of(turn);
      return allows(turn) && (fit > Fit::TooTight || fit == bestFit)
                 ? driver.goals[goal].seconds[turn.to] + penaltyFor(fit)
                 : infinity;
    };
    const auto best = std::ranges::min_element(turns, {}, timeBy);
    if (timeBy(*best) < infinity) return static_cast<int>(best - turns.begin());
  }
  if (bestFit == Fit::TooTight) {
    const auto tightnessOf = [&](const Turn& turn) {
      const Lane& connector = network.lanes[turn.connectors[0]];
      return allows(turn) ? std::max(connector.tightest, network.lanes[connector.next[0]].tightest) : infinity;
    };
    return static_cast<int>(std::ranges::min_element(turns, {}, tightnessOf) - turns.begin());
  }
  // A driver does not circle a block that is so small that it would reserve one junction twice.
  const auto onward = [&](const Turn& turn) { return returnsAtOnce(driver, network, turn) ? 0 : weightOf(turn); };
  const Turn& picked =
      std::ranges::any_of(turns, onward) ? driver.random.pick(turns, onward) : driver.random.pick(turns, weightOf);
  return static_cast<int>(&picked - turns.data());
}

/// The turn that was chosen before a lane change, or else a new choice.
int nextTurn(Driver& driver, const RoadNetwork& network) {
  std::vector<int>& intended = driver.route.intended;
  const std::vector<Turn>& turns = network.ways[network.lanes[driver.route.legs.back().lane].way].turns;
  const auto kept = intended.empty() ? turns.end() : std::ranges::find(turns, intended.back(), &Turn::to);
  if (kept != turns.end()) return intended.pop_back(), static_cast<int>(kept - turns.begin());
  intended.clear();
  return chooseTurn(driver, network, [](const Turn&) { return true; });
}

/// Where a lane forks into two lanes of one way, as before a turn lane, takes the branch that is nearer to the lanes of
/// the wanted turn. Returns whether that changed the route.
bool takeOtherBranch(Driver& driver, const RoadNetwork& network) {
  Route& route = driver.route;
  const int leg = static_cast<int>(route.legs.size()) - 2;
  if (leg <= route.at || route.legs[leg].grant != 0 || driver.noseOn(leg) > 0) return false;
  const int lane = route.legs.back().lane;
  const Turn& wanted = network.ways[network.lanes[lane].way].turns[route.wantedTurn];
  const int goal = network.lanes[wanted.connectors[0]].from;
  for (const int branch : network.lanes[network.lanes[route.legs[leg].lane].from].next) {
    const int other = network.lanes[branch].next[0];
    if (network.lanes[other].way != network.lanes[lane].way || std::abs(other - goal) >= std::abs(lane - goal))
      continue;
    route.legs.resize(leg);
    route.append(network, branch);
    route.append(network, other);
    return true;
  }
  return false;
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
  driver.passability.reset();
}

void adoptPassability(Driver& driver, const RoadNetwork& network, std::shared_ptr<const Passability> passability) {
  driver.passability = std::move(passability);
  for (Goal& goal : driver.goals) measureTimes(goal, network, driver.passability.get());
}

bool isBestOfTurn(const Driver& driver, const Turn& turn, int connector) {
  return driver.passability->of(connector) >= std::min(driver.passability->of(turn), Fit::LeadsToTrap);
}

int connectorFrom(const RoadNetwork& network, const Turn& turn, int lane) {
  const auto found =
      std::ranges::find(turn.connectors, lane, [&](int connector) { return network.lanes[connector].from; });
  return found == turn.connectors.end() ? -1 : *found;
}

const Turn* plannedTurn(const Route& route, const RoadNetwork& network, int leg) {
  const std::vector<Turn>& turns = network.ways[network.lanes[route.legs[leg].lane].way].turns;
  if (turns.empty()) return nullptr;
  if (leg + 1 == std::ssize(route.legs)) return route.wantedTurn < 0 ? nullptr : &turns[route.wantedTurn];
  const int exit = network.lanes[network.lanes[route.legs[leg + 1].lane].next[0]].way;
  return &*std::ranges::find(turns, exit, &Turn::to);
}

void moveRouteTo(Driver& driver, const RoadNetwork& network, LanePlace place) {
  Route& route = driver.route;
  assert(route.at == 0 && network.lanes[place.lane].way == network.lanes[route.lane()].way);
  for (int leg = static_cast<int>(route.legs.size()) - 1; leg >= 0; --leg) {
    const Turn* turn = network.lanes[route.legs[leg].lane].isConnector() ? nullptr : plannedTurn(route, network, leg);
    if (turn) route.intended.push_back(turn->to);
  }
  route.wantedTurn = -1;
  route.legs = {{place.lane, route.odometer - place.distance}};
  extendRoute(driver, network);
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
  const double off = std::abs(driver.isLong() ? glm::dot(guide - driver.aimAt(network, 0, route.swerve), leftOf(along))
                                              : driver.lateral - route.swerve.offsetAt(route.odometer));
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
  const double horizon = 130 + driver.speed * driver.speed / driver.comfort.braking;
  // A route must not end inside a junction, or on a lane too short to wait on.
  const auto endsWell = [&] {
    const Lane& last = network.lanes[route.legs.back().lane];
    return !last.isConnector() &&
           (route.legs.size() >= mostLegs || (route.remaining(network) >= horizon && driver.canWaitOn(last)));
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
    if (route.wantedTurn < 0) route.wantedTurn = nextTurn(driver, network);
    const Turn& turn = way.turns[route.wantedTurn];
    const int connector = connectorFrom(network, turn, last);
    if (connector < 0 && takeOtherBranch(driver, network)) continue;
    // A vehicle changes to a lane from which the turn fits, while there is room to.
    const bool canChange =
        std::min(route.remaining(network), lane.path.length()) > driver.nose + driver.length / 2 + shortestLaneChange;
    if (connector < 0 || (canChange && !isBestOfTurn(driver, turn, connector))) return;
    route.append(network, connector);
    route.wantedTurn = -1;
  }
}

void turnElsewhere(Driver& driver, const RoadNetwork& network, int leg, int shunned) {
  Route& route = driver.route;
  route.legs.resize(leg + 1);
  route.intended.clear();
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
