#include "importers/rigging/stations.h"

#include <algorithm>

namespace grouser {
namespace {

/// Whether two discs could be a left and right pair. Torsion bars offset one side by up to a wheel's radius.
bool areMirrored(const Disc& a, const Disc& b) {
  const double apart = std::abs(a.hub.x - b.hub.x);
  return isNear(a.radius, b.radius, 0.09) && std::hypot(a.hub.y - b.hub.y, a.hub.z - b.hub.z) < 1.1 * a.radius &&
         apart > std::max(1.3 * a.radius, 0.55 * (a.width + b.width)) && apart < 40 * a.radius;
}

}  // namespace

/// Large and widely spaced pairs weigh most.
std::optional<double> findMiddle(const std::vector<WheelStation>& rounds) {
  std::vector<Vec3> votes;  // Each is (X of the pair's midpoint, weight, tolerance in X).
  for (std::size_t i = 0; i < rounds.size(); ++i) {
    const Disc& a = rounds[i].disc;
    for (std::size_t k = i + 1; k < rounds.size() && rounds[k].disc.radius > 0.9 * a.radius; ++k) {
      const Disc& b = rounds[k].disc;
      if (areMirrored(a, b))
        votes.emplace_back((a.hub.x + b.hub.x) / 2, a.radius * a.radius * std::abs(a.hub.x - b.hub.x), 0.15 * a.radius);
    }
  }
  std::ranges::stable_sort(votes, std::greater(), [](const Vec3& vote) { return vote.y; });
  votes.resize(std::min<std::size_t>(votes.size(), 600));
  std::optional<double> best;
  double most = 0;
  for (const Vec3& vote : votes) {
    Vec2 sum(0);
    for (const Vec3& other : votes) sum += std::abs(other.x - vote.x) < vote.z ? Vec2(other.x, 1) * other.y : Vec2(0);
    if (sum.y <= most) continue;
    most = sum.y;
    best = sum.x / sum.y;
  }
  return best;
}

std::vector<WheelStation> gatherStations(std::vector<WheelStation> rounds, double middle) {
  for (WheelStation& round : rounds) round.disc.hub.x -= middle;
  std::vector<WheelStation> stations;
  for (const WheelStation& round : rounds) {
    const Disc& disc = round.disc;
    const auto mirrors = [&](const WheelStation& other) {
      return areMirrored(disc, other.disc) && std::abs(disc.hub.x + other.disc.hub.x) < 0.6 * disc.radius + disc.width;
    };
    if (round.inner() < 0.02 * disc.radius || std::ranges::none_of(rounds, mirrors)) continue;
    const auto holder = std::ranges::find_if(stations, [&](const WheelStation& station) {
      return station.side() == round.side() && station.reach(disc.hub) + disc.radius < 1.15 * station.disc.radius;
    });
    if (holder == stations.end()) {
      stations.push_back(round);
    } else if (holder->reach(disc.hub) < 0.15 * holder->disc.radius && disc.radius > 0.75 * holder->disc.radius) {
      const double inner = std::min(holder->inner(), round.inner());
      const double outer = std::max(holder->outer(), round.outer());
      // If a twin wheel is modelled steered, its discs lie ahead of and behind the hub, so take their midpoint.
      if (holder->islands.size() == 1 && isNear(disc.radius, holder->disc.radius, 0.01))
        holder->disc.hub = (holder->disc.hub + disc.hub) / 2.0;
      holder->disc.hub.x = signOf(round.side()) * (inner + outer) / 2;
      holder->disc.width = outer - inner;
      holder->fused |= round.fused;
      holder->islands.insert(holder->islands.end(), round.islands.begin(), round.islands.end());
    }
  }
  return stations;
}

std::vector<WheelStation> centralWheels(const std::vector<WheelStation>& rounds, double middle) {
  constexpr std::size_t most = 8;
  std::vector<WheelStation> central;
  for (WheelStation round : rounds) {
    round.disc.hub.x -= middle;
    const auto holds = [&](const WheelStation& larger) { return larger.reach(round.disc.hub) < larger.disc.radius; };
    if (central.size() < most && std::abs(round.disc.hub.x) < 0.3 * round.disc.radius &&
        round.disc.width < 2 * round.disc.radius && std::ranges::none_of(central, holds))
      central.push_back(round);
  }
  return central;
}

}  // namespace grouser
