// Searches over orientations. For each axle direction, finds the round parts, votes for their plane of symmetry and
// groups them into wheel stations. Then, for each way up, scores each row of stations by how well it carries the body.
#include "importers/rigging/stance.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "importers/rigging/rounds.h"
#include "importers/rigging/silhouette.h"

namespace grouser {

namespace {

struct Stance {
  Rig frame;  ///< Only its orientation, Rig::turn(), is used.
  double middle = 0;
  std::vector<WheelStation> stations;
  double score = 0;
};

/// Whether two discs could be a left and right pair. Torsion bars offset one side by up to a wheel's radius.
bool areMirrored(const Disc& a, const Disc& b) {
  const double apart = std::abs(a.hub.x - b.hub.x);
  return isNear(a.radius, b.radius, 0.09) && std::hypot(a.hub.y - b.hub.y, a.hub.z - b.hub.z) < 1.1 * a.radius &&
         apart > std::max(1.3 * a.radius, 0.55 * (a.width + b.width)) && apart < 40 * a.radius;
}

/// The X of the plane of symmetry, by a vote of mirrored pairs. Large and widely spaced pairs weigh most.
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

/// Merges discs that share a hub into one WheelStation. Drops discs with no mirror image, and those that lie within a
/// larger disc, such as its bolts.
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

struct Lump {
  Box box;
  double area = 0;
};

/// Marks as road wheels the stations whose bottoms are level with `seed`'s, and scores how well that row would carry
/// the model. Zero rejects the row.
double scoreRow(std::vector<WheelStation>& stations, const WheelStation& seed, const std::vector<Lump>& lumps) {
  const double radius = seed.disc.radius;
  std::array<int, 2> counts{};
  Box row;
  double sum = 0;
  for (WheelStation& station : stations) {
    const double own = station.disc.radius;
    const bool inLine = station.outer() > 0.6 * seed.inner() && 0.6 * station.inner() < seed.outer();
    station.road = inLine && own > 0.35 * radius && own < 2.8 * radius &&
                   std::abs(station.bottom() - seed.bottom()) < 0.25 * std::min(own, radius);
    if (!station.road) continue;
    ++counts[indexOf(station.side())];
    row.add(Box{station.disc.hub, station.disc.hub}.grown(own));
    sum += own;
  }
  if (std::min(counts[0], counts[1]) < 2 || row.size().z < 3.5 * radius || row.size().z < 0.6 * row.size().x) return 0;
  Box body = row;
  double below = 0;
  double all = 0;
  for (const auto& [box, area] : lumps) {
    const bool isGround = box.high.y < seed.bottom() + 0.15 * radius && box.size().x > 0.8 * row.size().x;
    if (isGround || !Box{flat(box.low), flat(box.high)}.touches({flat(row.low), flat(row.high)})) continue;
    body.add(box);
    all += area;
    below += area * std::clamp((seed.bottom() - 0.6 * radius - box.low.y) / std::max(box.size().y, 1e-12), 0.0, 1.0);
  }
  const Vec3 size = body.size();
  if (row.size().z < 0.25 * size.z || radius < 0.015 * size.z || size.y > 2 * size.z || size.x > 2 * row.size().x ||
      below > 0.15 * all)
    return 0;
  return sum * row.size().z / size.z / (1 + std::pow(below / all / 0.02, 2));
}

void tryStance(Stance& best, const Survey& survey, const Stance& axles, const Rig& frame) {
  const Mat4 turn = glm::mat4_cast(frame.turn());
  const Mat3 roll = glm::mat3_cast(frame.turn() * glm::conjugate(axles.frame.turn()));
  std::vector<Lump> lumps;
  for (const int island : survey.withRole(Role::Hull)) {
    const Box box = survey.islands[island].box.transformed(turn);
    lumps.push_back(
        {{box.low - leftward * axles.middle, box.high - leftward * axles.middle}, survey.islands[island].area});
  }
  std::vector<WheelStation> stations = axles.stations;
  for (WheelStation& station : stations) station.disc.hub = roll * station.disc.hub;
  // Prefer the file's own up axis, and then +Z, since a missed conversion from Z-up is the commonest mistake.
  const double trust = frame.up == Axis::PlusY ? 4 : frame.up == Axis::PlusZ ? 1.3 : 1;
  for (std::size_t i = 0; i < std::min<std::size_t>(stations.size(), 60); ++i) {
    double score = scoreRow(stations, WheelStation(stations[i]), lumps);
    // Overrule the file's up axis only for a row that spans most of the body and has nothing below it.
    if (frame.up != Axis::PlusY && score < 2.2 * stations[i].disc.radius) continue;
    score *= trust;
    if (score > best.score) best = {frame, axles.middle, stations, score};
  }
}

Stance bestStance(const Survey& survey, bool rings, bool upright) {
  Stance best;
  for (const auto& [ahead, up] :
       {std::pair(Axis::PlusZ, Axis::PlusY), {Axis::PlusX, Axis::PlusY}, {Axis::PlusX, Axis::PlusZ}}) {
    if (upright && up != Axis::PlusY) continue;
    Stance axles;
    axles.frame.forward = ahead;
    axles.frame.up = up;
    const std::vector<WheelStation> rounds = findWheelCandidates(survey, glm::mat3_cast(axles.frame.turn()), rings);
    const std::optional<double> middle = findMiddle(rounds);
    if (!middle) continue;
    axles.middle = *middle;
    axles.stations = gatherStations(rounds, *middle);
    Rig frame = axles.frame;
    for (int quarter = 0; quarter < (upright ? 1 : 4); ++quarter) {
      tryStance(best, survey, axles, frame);
      frame.up = std::exchange(frame.forward, opposite(frame.up));
    }
  }
  return best;
}

/// The yaw, in degrees about +Y, that aligns most edges with the axes: the peak of a histogram of edge headings modulo
/// 90°, weighted by horizontal length.
double squaringYaw(const Survey& survey) {
  std::array<Vec2, 180> bins{};  // Half-degree bins of (sum of angle × length, sum of length).
  for (const MeshIsland& island : survey.islands) {
    for (std::size_t i = 0; i < island.triangles.size(); i += 1 + island.triangles.size() / 400) {
      for (std::size_t k = 0; k < 3; ++k) {
        const Vec3 edge = island.points[island.triangles[i][k]] - island.points[island.triangles[i][(k + 1) % 3]];
        const double angle = std::remainder(-glm::degrees(headingOf(edge)), 90);
        bins[static_cast<std::size_t>(std::lround(2 * angle) + 180) % 180] += Vec2(angle, 1) * glm::length(flat(edge));
      }
    }
  }
  const Vec2 peak = *std::ranges::max_element(bins, {}, [](const Vec2& bin) { return bin.y; });
  if (peak.y <= 1.5 * bins[0].y) return 0;
  return std::abs(peak.x / peak.y) < 44 ? std::round(100 * peak.x / peak.y) / 100 : 45;
}

Stance searchStance(const Survey& survey) {
  std::optional<Survey> squared;
  const double yaw = squaringYaw(survey);
  if (yaw != 0) squared.emplace(survey).move(glm::mat4_cast(headingRotation(glm::radians(yaw))));
  Stance best;
  for (const bool rings : {false, true}) {
    Stance found = bestStance(survey, rings, false);
    if (Stance turned = squared ? bestStance(*squared, rings, true) : Stance(); turned.score > 0.9 * found.score) {
      found = std::move(turned);
      found.frame.yaw = yaw;
    }
    if (found.score > 1.2 * best.score) best = std::move(found);
    if (best.score > 0 && best.frame.up == Axis::PlusY) break;
  }
  for (const Axis ahead : {Axis::PlusZ, Axis::PlusX}) {
    if (best.score > 0) break;
    best.frame.forward = ahead;
    best.frame.yaw = yaw;
    best.stations = stationsFromSilhouette(survey, glm::mat3_cast(best.frame.turn()), best.middle);
    best.score = best.stations.empty() ? 0 : 1;
  }
  return best;
}

}  // namespace

bool findStance(Survey& survey, Rig& rig) {
  Stance stance = searchStance(survey);
  if (stance.score == 0) return false;
  std::tie(rig.forward, rig.up, rig.yaw) = std::tie(stance.frame.forward, stance.frame.up, stance.frame.yaw);
  std::vector<double> radii;
  Box bottoms;
  for (const WheelStation& station : stance.stations) {
    if (!station.road) continue;
    radii.push_back(station.disc.radius);
    bottoms.add(station.disc.hub - upward * station.disc.radius);
  }
  std::sort(radii.begin(), radii.end());
  survey.radius = radii[radii.size() / 2];
  const Vec3 origin(0, bottoms.low.y, bottoms.centre().z);
  survey.move(Transform{-origin - leftward * stance.middle, rig.turn()}.matrix());
  survey.stations = std::move(stance.stations);
  for (WheelStation& station : survey.stations) {
    station.disc.hub -= origin;
    const Vec3 half(station.disc.width / 2, station.disc.radius, station.disc.radius);
    if (station.road) survey.gear.add(Box{station.disc.hub - half, station.disc.hub + half});
  }
  return true;
}

}  // namespace grouser
