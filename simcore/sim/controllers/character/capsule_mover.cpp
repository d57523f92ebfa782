#include "simcore/sim/controllers/character/capsule_mover.h"

#include <optional>

namespace grouser {
namespace {

/// The gap kept between the capsule and other bodies, in metres. Bullet's sweeps treat 1 mm as touching.
constexpr double skin = 0.005;

}  // namespace

std::optional<SweepHit> CapsuleMover::advance(Vec3& place, const Vec3& move) const {
  const double length = glm::length(move);
  if (length < 1e-7) return {};
  // Keep the gap by stopping short along the move. Backing off along the normal would creep on slopes and jitter in
  // corners.
  const double reach = length + 4 * skin;
  const Vec3 direction = move / length;
  const std::optional<SweepHit> hit = sweep(world_, capsule_, place, direction * reach, filter_);
  const double free = hit ? hit->fraction * reach - skin / std::max(-glm::dot(hit->normal, direction), 0.25) : length;
  place += direction * (free < 1e-6 ? 0 : std::min(free, length));
  return free < length ? hit : std::nullopt;
}

std::optional<SweepHit> CapsuleMover::slide(Vec3& place, const Vec3& walk) const {
  std::optional<SweepHit> first;
  Vec3 left = walk;
  for (int pass = 0; pass < 5; ++pass) {
    const Vec3 from = place;
    const std::optional<SweepHit> hit = advance(place, left);
    if (!hit) break;
    left = flat(left - (place - from));
    if (hit->normal.y >= leastRise_) {
      left.y = -glm::dot(left, hit->normal) / hit->normal.y;
      continue;
    }
    // Treat a slope that is too steep as a vertical wall, so that walking into it gains no height.
    const Vec3 away = unitOr(flat(hit->normal), -unitOr(left, forward));
    left -= away * std::min(glm::dot(left, away), 0.0);
    const bool cornered = first && glm::dot(left, unitOr(flat(first->normal), away)) < -0.01 * glm::length(left);
    if (!first) first = hit;
    if (cornered || glm::dot(left, walk) <= 0) break;
  }
  return first;
}

/// Whether the capsule can stand on a hit. At an edge the contact normal is tilted even if the top is level, so a short
/// ray tests the face just beyond the edge.
bool CapsuleMover::isWalkable(const SweepHit& hit) const {
  if (hit.normal.y >= leastRise_) return true;
  if (hit.normal.y < 0.02) return false;
  const Vec3 beyond = hit.point - unitOr(flat(hit.normal), Vec3(0)) * 0.03;
  const std::optional<RayHit> top = hit.body->castRay(beyond + upward * 0.04, beyond - upward * 0.04);
  return top && top->normal.y >= leastRise_;
}

bool CapsuleMover::stepUp(const Vec3& from, const Vec3& walk) {
  Vec3 place = from;
  advance(place, upward * (stepHeight_ + skin));
  const double raised = place.y - from.y;
  slide(place, walk);
  const std::optional<SweepHit> top = advance(place, -upward * (raised + skin));
  const bool gains = glm::dot(place - position, walk) > 0.05 * glm::dot(walk, walk);
  if (!gains || (top && (!isWalkable(*top) || top->point.y > footing->height + stepHeight_ + skin))) return false;
  position = place;
  return true;
}

void CapsuleMover::land(double depth) {
  Vec3 place = position;
  const std::optional<SweepHit> hit = advance(place, -upward * depth);
  footing.reset();
  if (!hit || !isWalkable(*hit)) return;
  // On an edge the capsule's round end would be drawn down round the corner far faster than it could fall. That is
  // right on stairs, but at a ledge, with no ground below, it must fall.
  const bool isEdge = hit->normal.y < leastRise_ && position.y - place.y > 2 * skin;
  if (isEdge &&
      !sweepBall(world_, skin, place + upward * capsule_.radius, -upward * (capsule_.radius + stepHeight_), filter_))
    return;
  position = place;
  footing = {hit->body->setup().id, hit->point.y};
}

void CapsuleMover::fall(double depth) {
  const double top = position.y;
  Vec3 left = -upward * depth;
  Vec3 last(0);
  for (int pass = 0; pass < 4; ++pass) {
    const Vec3 from = position;
    const std::optional<SweepHit> hit = advance(position, left);
    if (!hit) return;
    left -= position - from;
    const Vec3 crease = pass == 0 ? Vec3(0) : unitOr(glm::cross(last, hit->normal), Vec3(0));
    left = crease == Vec3(0) ? left - hit->normal * glm::dot(left, hit->normal) : crease * glm::dot(left, crease);
    last = hit->normal;
    // A capsule wedged between steep faces counts as grounded, or the character could never jump out.
    const bool wedged = pass > 0 && top - position.y - left.y < 0.05 * depth;
    if (!isWalkable(*hit) && !wedged) continue;
    footing = {hit->body->setup().id, hit->point.y};
    return;
  }
}

double CapsuleMover::move(const Vec3& walk, double rise) {
  const Vec3 from = position;
  wall = slide(position, walk);
  if (wall && footing && stepUp(from, walk)) wall.reset();
  if (rise > 0) {
    footing.reset();
    const double low = position.y;
    return advance(position, upward * rise) ? (position.y - low) / rise : 1;
  }
  // Stay on ground that drops away no faster than a walkable slope or step.
  if (footing) land(std::max(stepHeight_, glm::length(walk) * std::tan(std::acos(leastRise_))) + 2 * skin);
  if (!footing) fall(-rise);
  return 1;
}

void CapsuleMover::pushBy(Vec3 move, const Body* pusher) {
  filter_.pusher = pusher;
  for (int pass = 0; pass < 3; ++pass) {
    const Vec3 from = position;
    const std::optional<SweepHit> hit = advance(position, move);
    if (!hit) break;
    move -= position - from;
    move -= hit->normal * glm::dot(move, hit->normal);
  }
  filter_.pusher = nullptr;
}

void CapsuleMover::getClear() {
  for (int pass = 0; pass < 4; ++pass) {
    auto [out, pusher] = deepestOverlap(world_, capsule_, position, filter_);
    const double depth = glm::length(out);
    if (depth < 1e-4) break;
    // Resolve a push from above or at a slant horizontally, so that the capsule is not driven into the ground.
    if (out.y < leastRise_ * depth) {
      const Vec3 aside = unitOr(flat(out), leftward);
      out = aside * std::min(depth * depth / std::max(glm::dot(aside, out), 1e-9), depth + capsule_.radius);
    }
    pushBy(out * (1 + skin / glm::length(out)), pusher);
  }
  const Land& land = world_.ground().land;
  if (!land.terrain->covers(position) || !filter_.layers.meets(world_.ground().filter)) return;
  const double ground = land.terrain->groundAt(position).y;
  if (position.y >= ground) return;
  position.y = ground + 2 * capsule_.radius;
  advance(position, -upward * (2 * capsule_.radius));
}

}  // namespace grouser
