#include "simcore/sim/run_summary.h"

#include <tuple>

#include "simcore/sim/problems.h"

namespace grouser {
namespace {

double toHundredths(double value) { return std::round(value * 100) / 100 + 0.0; }

Json junctionSummary(const RoadNetwork& network, const Junction& junction, const TrafficFigures& figures) {
  Json approaches = Json::array();
  for (const Arm& arm : junction.arms) {
    if (arm.in < 0) continue;
    const WayFigures& way = figures.ways[arm.in];
    approaches.push_back({{"name", network.nameOf(arm)},
                          {"arm", armLetter(static_cast<int>(&arm - junction.arms.data()))},
                          {"road", arm.name.road.value},
                          {"toward", choiceName(arm.name.toward)},
                          {"queue", way.queue},
                          {"longest_queue", way.longestQueue},
                          {"mean_wait_s", toHundredths(way.meanWait())},
                          {"passed", way.passed},
                          {"cars_per_hour", toHundredths(figures.perHour(arm.in))}});
  }
  const int worst = worstArm(junction, figures);
  return {{"name", network.nameOf(junction)},
          {"id", junction.entity ? Json(junction.entity.value) : Json()},
          {"kind", choiceName(junction.kind)},
          {"position", toJson(rounded(junction.centre))},
          {"worst_approach", worst < 0 ? Json() : Json(network.nameOf(junction.arms[worst]))},
          {"approaches", approaches}};
}

Json raceSummary(const Simulation& simulation) {
  std::vector<RacerSnapshot> racers = simulation.mission().racers();
  std::ranges::stable_sort(racers, {}, &RacerSnapshot::place);
  const auto time = [](double seconds) { return seconds > 0 ? Json(toHundredths(seconds)) : Json(); };
  Json rows = Json::array();
  for (const RacerSnapshot& racer : racers) {
    rows.push_back({{"id", racer.id.value},
                    {"name", simulation.level().nameOf(Target::Entity, racer.id)},
                    {"place", racer.place},
                    {"checkpoints", racer.passed},
                    {"best_lap_s", time(racer.bestLap)},
                    {"time_s", time(racer.totalTime)}});
  }
  return rows;
}

}  // namespace

int worstArm(const Junction& junction, const TrafficFigures& figures) {
  int worst = -1;
  double longest = 0;
  for (int arm = 0; arm < std::ssize(junction.arms); ++arm) {
    const double wait = junction.arms[arm].in < 0 ? 0 : figures.ways[junction.arms[arm].in].meanWait();
    if (wait > longest) std::tie(longest, worst) = std::pair(wait, arm);
  }
  return worst;
}

Json trafficSummary(const Simulation& simulation) {
  const RoadNetwork& network = simulation.traffic().network();
  const TrafficFigures& figures = simulation.traffic().figures();
  int cars = 0;
  double speeds = 0;
  Json waiting = Json::object();
  for (const auto& actor : simulation.actors()) {
    if (!actor->driver || actor.get() == simulation.player()) continue;
    ++cars;
    speeds += actor->state.forwardSpeed();
    const std::string& reason = choiceName(actor->driver->view.hold.reason);
    if (actor->driver->view.status == DriverStatus::Stop && !reason.empty())
      waiting[reason] = waiting.value(reason, 0) + 1;
  }
  Json junctions = Json::array();
  for (const Junction& junction : network.junctions) {
    if (junction.isCrossing()) junctions.push_back(junctionSummary(network, junction, figures));
  }
  return {{"cars", cars},
          {"mean_speed", toHundredths(speeds / std::max(cars, 1))},
          {"entered", simulation.supply().entered()},
          {"left", simulation.supply().left()},
          {"red_lights_run", figures.redLightsRun},
          {"waiting", waiting},
          {"junctions", junctions}};
}

Json runSummary(const Simulation& simulation) {
  Json problems = Json::array();
  for (const Problem& problem : findTrafficProblems(simulation.traffic().figures(), simulation.traffic().network()))
    problems.push_back(problemToJson(problem));
  Json targets = Json::array();
  for (const auto& [id, score] : simulation.weapons().scores())
    targets.push_back(
        {{"id", id.value}, {"name", score.name}, {"hits", score.hits}, {"destroyed", !simulation.level().entity(id)}});
  return {{"bodies", simulation.bodies().size()},
          {"state_hash", simulation.stateHash()},
          {"problems", problems},
          {"fired", simulation.weapons().projectiles().launched()},
          {"targets", targets},
          {"race", raceSummary(simulation)},
          {"traffic", trafficSummary(simulation)}};
}

}  // namespace grouser
