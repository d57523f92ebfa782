#include "importers/rigging/turret_shapes.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

namespace grouser {

namespace {

/// The candidates for a turret or a gun: each mesh island that has no role yet, and each node's islands together, if
/// they are large and high. Sizes are relative to `survey.gear`, the box round the wheels and tracks.
std::vector<std::vector<int>> largeGroups(const Survey& survey) {
  std::vector<std::vector<int>> groups;
  const auto add = [&](const std::vector<int>& group) {
    const Box box = survey.boundsOf(group);
    if (glm::length(box.size()) > 0.08 * survey.gear.size().z && box.centre().y > 0.8 * survey.gear.high.y)
      groups.push_back(group);
  };
  for (std::vector<int> group : survey.ofNode) {
    std::erase_if(group, [&](int island) { return !survey.isFree(island); });
    for (const int island : group) add({island});
    if (group.size() > 1) add(group);
  }
  return groups;
}

std::optional<Barrel> asBarrel(const Survey& survey, const std::vector<int>& group) {
  const Vec3 size = survey.boundsOf(group).size();
  const bool named = survey.isNamed(group[0], {"gun", "barrel", "cannon"});
  if (size.y > (named ? 1 : 0.7) * glm::length(flat(size))) return {};
  const std::vector<Vec3> points = survey.pointsOf(group);
  Vec3 along = longAxisOf(points);
  const bool stubby = glm::length(size) < 2.5 * std::min({size.x, size.y, size.z});
  if (stubby || (size.z > 2.5 * std::max(size.x, size.y) && std::abs(along.z) < 0.9)) along = forward;
  if (std::abs(along.y) > 0.55) return {};
  const Vec3 across = glm::normalize(glm::cross(upward, along));
  const Mat3 frame(across, glm::cross(along, across), along);
  Box box;
  for (const Vec3& point : points) box.add(point * frame);
  const Vec3 own = box.size();
  const double thick = std::max(own.x, own.y);
  if (own.z < (named ? 0.6 : 2) * thick || thick > 2.5 * std::min(own.x, own.y) || thick < 0.007 * survey.gear.size().z)
    return {};
  return Barrel{group,
                {frame * (box.centre() - forward * (own.z / 2)), frame * (box.centre() + forward * (own.z / 2))},
                thick / 2};
}

/// Looks for a fused barrel at the +Z or -Z end (`direction`) of the points, which are sorted by Z. If a thin end is
/// long enough to be a gun, trims it off `body` and returns it.
std::optional<Barrel> trimEnd(Box& body, const std::vector<Vec3>& sorted, int direction, double width) {
  Box thin;
  const auto at = [&](std::size_t i) { return sorted[direction > 0 ? sorted.size() - 1 - i : i]; };
  std::size_t count = 0;
  for (; count + 1 < sorted.size(); ++count) {
    Box wider = thin;
    wider.add(at(count));
    if (wider.size().x > 0.42 * width) break;
    thin = wider;
  }
  const double root = at(count).z;
  const double length = std::abs(at(0).z - root);
  Box tip;
  std::vector<Vec3> endOn;
  for (std::size_t i = 0; i < count && std::abs(at(i).z - root) > 0.6 * length; ++i) {
    tip.add(at(i));
    endOn.emplace_back(at(i).z, at(i).y, at(i).x);
  }
  const double thick = std::max(tip.size().x, tip.size().y);
  // A short barrel must be round in section, or it may be a stowage box.
  const bool slender = length > 0.3 * width && length > 1.3 * thick;
  if (thick < 0.02 * width || !(slender || (length > 0.15 * width && fitDisc(endOn).roundness > 0.85))) return {};
  (direction > 0 ? body.high : body.low).z = root;
  return Barrel{
      {}, {Vec3(tip.centre().x, tip.centre().y, root), Vec3(tip.centre().x, tip.centre().y, at(0).z)}, thick / 2};
}

/// A dome is a turret's body, without its barrel.
TurretCandidate domeOf(std::vector<Vec3> points) {
  TurretCandidate dome{{}, boundsOf(points)};
  std::ranges::sort(points, {}, [](const Vec3& point) { return point.z; });
  for (const int direction : {1, -1}) {
    const std::optional<Barrel> end = trimEnd(dome.body, points, direction, dome.body.size().x);
    if (end && (!dome.gun || end->length() > dome.gun->length())) dome.gun = end;
  }
  return dome;
}

bool isDomeShaped(const Box& body, const Box& gear) {
  const Vec3 size = body.size();
  return size.x > 0.16 * gear.size().x && size.x < 1.1 * gear.size().x && size.z < 0.9 * gear.size().z &&
         size.z > 0.5 * size.x && size.z < 2.5 * size.x && size.y > 0.12 * size.x &&
         std::abs(body.centre().x) < 0.25 * gear.size().x;
}

/// The height of the hull's deck: the 80th percentile of the long islands' faces, weighted by their area in plan.
double deckOf(const Survey& survey) {
  std::vector<Vec2> faces;
  double total = 0;
  for (const int index : survey.withRole(Role::Hull)) {
    const MeshIsland& island = survey.islands[index];
    const Vec3 size = island.box.size();
    if (size.z < 0.7 * survey.gear.size().z || size.x < 0.4 * survey.gear.size().x ||
        island.box.low.y > 1.1 * survey.gear.high.y)
      continue;
    for (const Corners& corners : island.triangles) {
      const Vec3& a = island.points[corners[0]];
      const Vec3& b = island.points[corners[1]];
      const Vec3& c = island.points[corners[2]];
      total += faces.emplace_back((a.y + b.y + c.y) / 3, std::abs(glm::cross(b - a, c - a).y)).y;
    }
  }
  std::ranges::sort(faces, {}, [](const Vec2& face) { return face.x; });
  double passed = 0;
  for (const Vec2& face : faces) {
    if ((passed += face.y) > 0.8 * total) return std::max(face.x, 0.9 * survey.gear.high.y);
  }
  return survey.gear.high.y;
}

/// The barrel that points out of the dome and reaches furthest. It may be only the last section of a gun in pieces.
std::optional<Barrel> gunOf(const TurretCandidate& dome, const std::vector<Barrel>& barrels) {
  const Vec3 centre = dome.body.centre();
  const Vec3 size = dome.body.size();
  std::optional<Barrel> best = dome.gun;
  const auto worth = [&](const Barrel& barrel) {
    return glm::length(flat(barrel.ends[1] - centre)) * std::pow(barrel.radius, 0.25);
  };
  for (Barrel barrel : barrels) {
    if (glm::length(flat(barrel.ends[0] - centre)) > glm::length(flat(barrel.ends[1] - centre)))
      std::swap(barrel.ends[0], barrel.ends[1]);
    const Vec3 along = glm::normalize(barrel.ends[1] - barrel.ends[0]);
    const Vec3 nearest = barrel.ends[0] + along * glm::dot(centre - barrel.ends[0], along);
    const bool aimed = glm::length(flat(nearest - centre)) < 0.35 * size.x && barrel.ends[0].y > dome.body.low.y &&
                       nearest.y < dome.body.high.y + 0.4 * size.y;
    const bool protrudes = glm::length(flat(barrel.ends[1] - centre)) > 0.6 * size.z &&
                           glm::length(flat(barrel.ends[0] - centre)) < 0.8 * size.z + barrel.length();
    if (aimed && protrudes && barrel.radius < 0.3 * size.x && barrel.islands != dome.islands &&
        (!best || worth(barrel) > worth(*best)))
      best = barrel;
  }
  return best;
}

/// A cab with a rail or a pipe, and the casemate of an assault gun, also look like a dome with a barrel.
Evidence weighTurret(const Survey& survey, const TurretCandidate& dome, double deck) {
  const Vec3 size = dome.body.size();
  const Vec3 gear = survey.gear.size();
  const auto standsHigher = [&](int index) {
    const Box& box = survey.islands[index].box;
    return std::min(box.size().x, box.size().z) > 0.5 * gear.x && box.high.y > dome.body.high.y + 0.05 * size.y &&
           box.low.y < dome.body.low.y;
  };
  const auto isLow = [&](int island) { return survey.islands[island].box.low.y < survey.gear.high.y / 2; };
  Evidence evidence;
  evidence.add(Feature::MostHaveNoTurret);
  evidence.add(Feature::OnTracks, survey.tracked);
  evidence.add(Feature::NamedTurret, dome.named);
  evidence.add(Feature::NamedArmed, isNamedArmed(survey));
  evidence.add(Feature::NamedTurretless,
               survey.isTitled({"bulldozer", "dozer", "excavator", "digger", "crane", "loader", "tractor", "forklift",
                                "robot", "rover", "stug", "jagd", "hetzer", "destroyer", "su", "isu", "firetruck"}));
  evidence.add(Feature::OwnNode, std::ranges::none_of(survey.ofNode[survey.islands[dome.islands[0]].node], isLow));
  evidence.add(Feature::Overtopped, std::ranges::any_of(survey.withRole(Role::Hull), standsHigher));
  evidence.add(Feature::SunkInDeck, dome.body.centre().y < deck);
  const bool isCrew =
      survey.isNamed(dome.islands[0], {"driver", "crew", "person", "soldier", "spine", "hips", "pelvis"});
  evidence.add(Feature::FigureShaped, isCrew ? 1 : std::clamp(size.y / std::max(size.x, size.z) - 1.3, 0.0, 1.0));
  evidence.add(Feature::AsWideAsHull, std::clamp((size.x / gear.x - 0.8) / 0.2, 0.0, 1.0));
  if (!dome.gun) return evidence;
  const Barrel& gun = *dome.gun;
  evidence.add(Feature::HasGun);
  evidence.add(Feature::SlenderGun, std::clamp((gun.length() / gun.radius - 4) / 6, 0.0, 1.0));
  evidence.add(Feature::NamedGun,
               !gun.islands.empty() && survey.isNamed(gun.islands[0], {"gun", "barrel", "cannon", "canon", "muzzle"}));
  // A box has only eight corners.
  evidence.add(Feature::BoxForGun, !gun.islands.empty() && survey.pointsOf(gun.islands).size() <= 8);
  evidence.add(Feature::GunBelowDeck, gun.ends[1].y < deck + gun.radius);
  evidence.add(Feature::GunToOneSide,
               std::min(glm::length(glm::cross(flat(dome.body.centre() - gun.ends[0]),
                                               unitOr(flat(gun.ends[1] - gun.ends[0]), forward))) /
                            (0.35 * size.x),
                        1.0));
  return evidence;
}

std::vector<Barrel> findBarrels(const Survey& survey, const std::vector<std::vector<int>>& groups) {
  std::vector<Barrel> barrels;
  for (const std::vector<int>& group : groups) {
    if (std::optional<Barrel> barrel = asBarrel(survey, group)) barrels.push_back(std::move(*barrel));
  }
  return barrels;
}

/// The points of the largest connected part of `island` that lies on or above `height`.
std::vector<Vec3> islandAbove(const MeshIsland& island, double height, double slack) {
  DisjointSets sets(island.points.size());
  std::vector<bool> used(island.points.size());
  for (const Corners& corners : island.triangles) {
    const auto [low, high] =
        std::minmax({island.points[corners[0]].y, island.points[corners[1]].y, island.points[corners[2]].y});
    if (low < height - slack || high < height + slack) continue;
    for (const std::uint32_t corner : corners) sets.join(corner, corners[0]), used[corner] = true;
  }
  std::map<std::uint32_t, std::vector<Vec3>> islands;
  for (std::uint32_t i = 0; i < used.size(); ++i) {
    if (used[i]) islands[sets.find(i)].push_back(island.points[i]);
  }
  const auto largest =
      std::ranges::max_element(islands, {}, [](const auto& part) { return boundsOf(part.second).volume(); });
  return largest == islands.end() ? std::vector<Vec3>() : largest->second;
}

}  // namespace

std::vector<TurretCandidate> findTurretCandidates(const Survey& survey) {
  const std::vector<std::vector<int>> groups = largeGroups(survey);
  const std::vector<Barrel> barrels = findBarrels(survey, groups);
  const double deck = deckOf(survey);
  std::vector<TurretCandidate> domes;
  for (const std::vector<int>& group : groups) {
    const Box box = survey.boundsOf(group);
    if (box.size().x < 0.16 * survey.gear.size().x || box.high.y < deck + 0.3 * box.size().y) continue;
    TurretCandidate dome = domeOf(survey.pointsOf(group));
    if (!isDomeShaped(dome.body, survey.gear)) continue;
    dome.islands = group;
    dome.gun = gunOf(dome, barrels);
    dome.named = survey.isNamed(group[0], {"turret", "tower", "turm", "torre", "tourelle", "bashnya"});
    const double reach =
        dome.gun ? glm::length(flat(dome.gun->ends[1] - dome.body.centre())) / survey.gear.size().z : 0;
    // A single island scores higher than a whole node, whose aerials and fittings distort its bounds.
    const double height = std::min(dome.body.high.y - std::max(dome.body.low.y, deck), 0.5 * dome.body.size().x);
    dome.prominence = std::cbrt(dome.body.size().x * dome.body.size().z * height) * (1 + 2 * reach) *
                      (dome.named ? 1.5 : 1) * (group.size() == 1 ? 1 : 0.7);
    if (!dome.named && !dome.gun) continue;
    dome.evidence = weighTurret(survey, dome, deck);
    domes.push_back(std::move(dome));
  }
  std::ranges::stable_sort(domes, std::greater(), [](const TurretCandidate& dome) {
    return std::pair(dome.evidence.score() > 0, dome.prominence);
  });
  return domes;
}

std::optional<std::pair<Box, int>> findFusedDome(const Survey& survey) {
  const std::vector<int> free = survey.withRole(Role::Hull);
  if (free.empty()) return {};
  const int hull = *std::ranges::max_element(free, {}, [&](int island) { return survey.islands[island].box.volume(); });
  const MeshIsland& island = survey.islands[hull];
  const double slack = 0.004 * island.box.size().y;
  std::set<long> levels;
  for (const Vec3& point : island.points) {
    if (point.y > 0.8 * survey.gear.high.y) levels.insert(std::lround(point.y / slack));
  }
  const std::vector<Barrel> barrels = findBarrels(survey, largeGroups(survey));
  double below = infinity;
  long last = 0;
  for (const long level : levels) {
    if (levels.size() > 40 && level < last + 3) continue;
    last = level;
    const std::vector<Vec3> above = islandAbove(island, static_cast<double>(level) * slack, slack);
    if (above.empty()) break;
    const TurretCandidate dome = domeOf(above);
    const double footprint = dome.body.size().x * dome.body.size().z;
    // A turret's footprint is much smaller than the slice below it, whereas a sloping casemate narrows gradually.
    if (footprint < 0.55 * std::min(std::exchange(below, footprint), island.box.size().x * island.box.size().z) &&
        isDomeShaped(dome.body, survey.gear) && dome.body.size().x > 0.3 * survey.gear.size().x && gunOf(dome, barrels))
      return std::pair(boundsOf(above), hull);
  }
  return {};
}

}  // namespace grouser
