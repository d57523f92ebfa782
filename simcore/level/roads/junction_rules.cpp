#include "simcore/level/roads/junction_rules.h"

#include <tuple>

#include "simcore/level/roads/passages.h"

namespace grouser {
namespace {

/// Marks the major road: the most important pair of arms, or among equals the pair that is most nearly straight.
void markMajorArms(const RoadNetwork& network, Junction& junction) {
  const auto isSigned = [&](const Arm& arm) {
    return std::ranges::count(junction.settings.stopSigns, arm.name) +
               std::ranges::count(junction.settings.giveWaySigns, arm.name) >
           0;
  };
  double best = -infinity;
  std::pair pair(0, 0);
  for (int from = 0; from < std::ssize(junction.arms); ++from) {
    for (int to = 0; to < std::ssize(junction.arms); ++to) {
      const Arm& a = junction.arms[from];
      const Arm& b = junction.arms[to];
      if (from == to || a.in < 0 || b.out < 0) continue;
      const double score = standingOf(network.settingsOf(a)) + standingOf(network.settingsOf(b)) +
                           (a.name.road == b.name.road ? 0.3 : 0) - 1e6 * (isSigned(a) + isSigned(b)) -
                           0.2 * std::abs(turnAngle(junction, from, to));
      if (score > best + 1e-9) std::tie(best, pair) = std::pair(score, std::pair(from, to));
    }
  }
  for (int arm = 0; arm < std::ssize(junction.arms); ++arm)
    junction.arms[arm].major =
        (junction.isRamp || arm == pair.first || arm == pair.second) && !isSigned(junction.arms[arm]);
}

JunctionKind usualKindOf(const RoadNetwork& network, const Junction& junction) {
  constexpr double fastRoad = 17;
  double major = infinity;
  int approaches = 0;
  for (const Arm& arm : junction.arms) {
    if (arm.major) major = std::min(major, standingOf(network.settingsOf(arm)));
    approaches += arm.in >= 0;
  }
  JunctionKind kind = JunctionKind::Priority;
  if (!junction.settings.stopSigns.empty() || !junction.settings.giveWaySigns.empty()) return kind;
  for (const Arm& arm : junction.arms) {
    const RoadSettings& road = network.settingsOf(arm);
    if (arm.major || arm.in < 0 || approaches < 3) continue;
    const bool equal = junction.arms.size() > 3 && standingOf(road) >= major;
    if (network.ways[arm.in].lanes > 1 || (equal && road.highestSpeedLimit() > fastRoad)) return JunctionKind::Lights;
    if (equal) kind = JunctionKind::Stop;
  }
  return kind;
}

/// The default signal phases. Each approach shares its green with the opposite one, and the major road goes first. With
/// more than four approaches, all that are roughly parallel share a green, which keeps the cycle short.
std::vector<SignalPlan::Phase> usualPhases(const Junction& junction) {
  std::vector<SignalPlan::Phase> phases;
  const bool many = std::ranges::count_if(junction.arms, [](const Arm& arm) { return arm.in >= 0; }) > 4;
  for (const bool major : {true, false}) {
    for (int arm = 0; arm < std::ssize(junction.arms); ++arm) {
      if (junction.arms[arm].in < 0 || junction.arms[arm].major != major) continue;
      const auto shared = std::ranges::find_if(phases, [&](const SignalPlan::Phase& phase) {
        const double turn = std::abs(turnAngle(junction, phase.arms[0], arm));
        return (many || phase.arms.size() == 1) && (turn < pi / 4 || (many && turn > 3 * pi / 4));
      });
      (shared == phases.end() ? phases.emplace_back(SignalPlan::Phase{SignalPhase().green}) : *shared)
          .arms.push_back(arm);
    }
  }
  return phases;
}

SignalPlan planSignals(const RoadNetwork& network, const Junction& junction) {
  const JunctionSettings& settings = junction.settings;
  SignalPlan plan{{}, 3, settings.allRed, settings.offset, settings.heldPhase};
  // The usual amber interval: t = reaction + v / (2 a), with 1 s to react and braking at a = 3 m/s².
  for (const Arm& arm : junction.arms)
    plan.amber = std::max(plan.amber, std::round(1 + network.settingsOf(arm).highestSpeedLimit() / 6));
  plan.amber = settings.amber.value_or(plan.amber);
  for (const SignalPhase& given : settings.phases) {
    SignalPlan::Phase& phase = plan.phases.emplace_back(SignalPlan::Phase{given.green});
    for (int arm = 0; arm < std::ssize(junction.arms); ++arm) {
      if (std::ranges::count(given.arms, junction.arms[arm].name) > 0) phase.arms.push_back(arm);
    }
  }
  if (plan.phases.empty()) plan.phases = usualPhases(junction);
  return plan;
}

bool hasRoomForRing(const RoadNetwork& network, const Junction& junction) {
  constexpr double longestApproach = 32, headroom = 4;
  const double radius = junction.settings.radius;
  const auto isFar = [&](const Arm& arm) {
    return levelDistance(arm.mouth.centre, junction.centre) > radius + longestApproach;
  };
  const auto crossesRing = [&](int index, double from, double to) {
    const Road& road = network.roads[index];
    const double reach = radius + road.settings->halfWidth() + 1;
    if (levelDistance(road.centre.at(road.wrapped(from)), junction.centre) > to - from + reach) return false;
    const Path path = road.centre.part(road.wrapped(from), road.wrapped(from) + to - from);
    // An arm's nearest point is its mouth, which faces the ring.
    const double along = path.empty() ? 0 : path.nearest(junction.centre);
    return along > 0 && along < path.length() && levelDistance(path.at(along), junction.centre) < reach &&
           std::abs(path.at(along).y - junction.centre.y) < headroom;
  };
  const auto isInTheWay = [&](const auto& piece) { return crossesRing(piece.road, piece.from, piece.to); };
  return std::ranges::none_of(junction.arms, isFar) && std::ranges::none_of(network.stretches, isInTheWay) &&
         std::ranges::none_of(network.junctions, [&](const Junction& other) {
           return &other != &junction && std::ranges::any_of(other.inner, isInTheWay);
         });
}

}  // namespace

double standingOf(const RoadSettings& road) {
  return 1e4 * road.priority + 200 * std::max(road.lanes, road.backwardLanes()) + std::round(road.highestSpeedLimit());
}

void chooseRules(const RoadNetwork& network, Junction& junction) {
  markMajorArms(network, junction);
  junction.usualKind = usualKindOf(network, junction);
  junction.kind = junction.settings.kind == JunctionKind::Auto ? junction.usualKind : junction.settings.kind;
  if (junction.kind == JunctionKind::Roundabout && !hasRoomForRing(network, junction))
    junction.kind = junction.usualKind;
  for (Arm& arm : junction.arms)
    arm.stops = junction.kind == JunctionKind::Stop || (junction.kind == JunctionKind::Priority &&
                                                        std::ranges::count(junction.settings.stopSigns, arm.name) > 0);
  if (junction.kind == JunctionKind::Lights) junction.signals = planSignals(network, junction);
}

void markInnerArms(RoadNetwork& network) {
  // A car and the room that it leaves before a stop line, in metres.
  constexpr double roomToWait = 5.4;
  for (Junction& junction : network.junctions) {
    for (Arm& arm : junction.arms) {
      if (arm.in < 0 || (junction.kind != JunctionKind::Lights && junction.kind != JunctionKind::Stop)) continue;
      const Way& way = network.ways[arm.in];
      const int before = network.stretches[arm.stretch].junctions[way.backward];
      arm.isInner = !way.isEntry && before >= 0 && network.junctions[before].kind == junction.kind &&
                    network.lanes[way.firstLane].path.length() < roomToWait;
      arm.stops = arm.stops && !arm.isInner;
    }
  }
}

double turnAngle(const Junction& junction, int from, int to) {
  const Arm& a = junction.arms[from];
  const Arm& b = junction.arms[to];
  const double angle = turnBetween(-a.outward(), b.outward());
  // Near 180° the angle's sign is unreliable, so take a U-turn's direction from the side that the exit lies on.
  return std::abs(angle) < 3 ? angle : std::copysign(angle, glm::dot(a.mouth.centre - b.mouth.centre, a.mouth.left));
}

std::optional<double> usualWeight(const RoadNetwork& network, const Junction& junction, int from, int to) {
  const Arm& arm = junction.arms[from];
  const Arm& exit = junction.arms[to];
  if (arm.in < 0 || exit.out < 0) return {};
  // A hand-made link sets the weight. An arm points away from the junction, so the linked end of its road is the
  // opposite of `toward`.
  for (const RoadLink& link : network.settingsOf(arm).next) {
    const Stretch& a = network.stretches[arm.stretch];
    const Stretch& b = network.stretches[exit.stretch];
    const auto isLastBefore = [&](const Stretch& stretch, RoadEnd end) {
      const auto beyond =
          static_cast<std::size_t>(&stretch - network.stretches.data() + (end == RoadEnd::End ? 1 : -1));
      return beyond >= network.stretches.size() || network.stretches[beyond].road != stretch.road;
    };
    if (link.road == exit.name.road && link.from != arm.name.toward && link.to != exit.name.toward &&
        isLastBefore(a, link.from) && isLastBefore(b, link.to))
      return link.weight;
  }
  if (junction.isRound()) return from != to || junction.arms.size() == 1 ? 1 : 0;
  if (!arm.reaches.contains(to)) return {};
  // A hairpin turn gets weight zero if the arm has any gentler turn.
  const auto isHairpin = [&](int other) {
    const std::vector<Passage>& passages = arm.reaches.at(other);
    double sharpest = std::abs(turnAngle(junction, from, other));
    for (std::size_t i = 1; i < passages.size() && !junction.compact; ++i)
      sharpest = std::max(sharpest, std::abs(turnBetween(network, passages[i - 1], passages[i])));
    return sharpest > glm::radians(140.0);
  };
  const auto isBetter = [&](const auto& other) {
    return junction.arms[other.first].out >= 0 && !isHairpin(other.first);
  };
  return isHairpin(to) && std::ranges::any_of(arm.reaches, isBetter) ? 0 : 1;
}

const TurnRule* findTurnRule(const Junction& junction, int from, int to) {
  const auto found = std::ranges::find_if(junction.settings.turns, [&](const TurnRule& rule) {
    return rule.from == junction.arms[from].name && rule.to == junction.arms[to].name;
  });
  return found == junction.settings.turns.end() ? nullptr : &*found;
}

std::optional<double> turnWeight(const RoadNetwork& network, const Junction& junction, int from, int to) {
  const std::optional<double> usual = usualWeight(network, junction, from, to);
  const TurnRule* rule = findTurnRule(junction, from, to);
  return usual && rule ? rule->weight : usual;
}

}  // namespace grouser
