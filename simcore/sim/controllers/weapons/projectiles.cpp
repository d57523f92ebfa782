#include "simcore/sim/controllers/weapons/projectiles.h"

#include "simcore/sim/physics/queries.h"
#include "simcore/sim/state/input.h"

namespace grouser {
namespace {

/// Far above the ids of entities and of traffic, and still exact in a double.
constexpr std::uint64_t firstProjectileId = 1'000'000'000'001;

Quat pointingAlong(const Vec3& direction) {
  return headingRotation(headingOf(direction)) *
         glm::angleAxis(-std::atan2(direction.y, glm::length(flat(direction))), leftward);
}

}  // namespace

double Detonation::strengthAt(const Body& body) const {
  const Box box = body.bounds();
  const double distance = glm::distance(glm::clamp(place, box.low, box.high), place);
  return distance < blast.radius ? 1 - distance / blast.radius : 0;
}

void Projectiles::noteExplosion(const Vec3& centre, double radius) {
  explosions_.push_back({{explosions_.size()}, centre, radius});
}

void Projectiles::launch(Projectile projectile) {
  projectile.state.id = {firstProjectileId + launched_++};
  projectile.state.kind = BodyKind::Missile;
  projectile.state.pose.rotation = pointingAlong(projectile.state.velocity);
  if (projectile.isShell) {
    noteExplosion(projectile.state.pose.position, 0.2 * projectile.settings.blast.radius);
    explosions_.back().jet = projectile.state.ahead();
  }
  events_.push_back({EventKind::Fired, projectile.owners[0], projectile.state.id, projectile.state.pose.position});
  flying_.push_back(std::move(projectile));
}

std::vector<Detonation> Projectiles::step(PhysicsWorld& physics, const FindMark& findTarget,
                                          const LayerFilter& filter) {
  explosions_.clear();
  events_.clear();
  std::vector<Detonation> detonations;
  std::vector<Projectile> still;
  for (Projectile& projectile : flying_) {
    BodyState& state = projectile.state;
    const MissileSettings& settings = projectile.settings;
    Vec3 from = state.pose.position;
    const std::optional<TargetState> mark = projectile.target ? findTarget(projectile.target) : std::nullopt;
    if (mark) {
      const double height = from.y - physics.ground().land.groundAt(from).y;
      state.velocity = guide(settings, from, glm::normalize(state.velocity), *mark, height) * settings.speed;
    }
    const Vec3 fall = -upward * (projectile.isShell ? gravity * stepSeconds : 0);
    const Vec3 to = from + (state.velocity + fall / 2.0) * stepSeconds;
    state.velocity += fall;
    // A shell's first step begins at the breech, so that it cannot start beyond a wall that the barrel reaches through.
    if (projectile.age == 0) from -= state.ahead() * projectile.barrelLength;
    // One ray covers the whole step, so that a fast projectile cannot tunnel through a thin body.
    Impact impact = firstImpact(physics, from, to, filter,
                                [&](const Body& body) { return std::ranges::count(projectile.owners, body.id) > 0; });
    if (const auto share = mark ? mark->firstWithin(from, to, settings.fuse) : std::nullopt;
        share && *share <= impact.share)
      impact = {*share, projectile.target};
    state.pose = {glm::mix(from, to, std::min(impact.share, 1.0)), pointingAlong(state.velocity)};
    projectile.age += stepSeconds;
    if (impact.share > 1 && projectile.age < settings.lifetime - 1e-9) {
      still.push_back(std::move(projectile));
      continue;
    }
    const Id struck = impact.share <= 1 ? impact.struck : Id();
    detonations.push_back({struck, projectile.owners, state.pose.position, state.ahead(), settings.blast});
    if (struck) events_.push_back({EventKind::Hit, struck, projectile.owners[0], state.pose.position});
    events_.push_back({EventKind::Exploded, state.id, projectile.owners[0], state.pose.position});
    detonate(detonations.back(), physics, filter);
  }
  flying_ = std::move(still);
  return detonations;
}

void Projectiles::detonate(const Detonation& detonation, PhysicsWorld& physics, const LayerFilter& filter) {
  constexpr double mostSpeed = 10;
  const Vec3& place = detonation.place;
  const BlastSettings& blast = detonation.blast;
  noteExplosion(place, std::max(0.4 * blast.radius, 0.3));
  physics.visitBodies(detonation.bounds(), [&](Body& body) {
    if (!body.moves() || detonation.strengthAt(body) == 0) return;
    const double impulse = std::min(blast.impulse * detonation.strengthAt(body), mostSpeed * body.setup().mass) *
                           exposureOf(physics, body, detonation.origin(), filter);
    if (impulse == 0) return;
    // Tilt the impulse upward, as if the ground reflected part of the blast.
    const Vec3 away = unitOr(body.centreOfMass() - place, upward) + upward * 0.4;
    body.push(unitOr(away, upward) * impulse, body.centreOfMass());
  });
}

void Projectiles::publish(Snapshot& snapshot) const {
  for (const Projectile& projectile : flying_)
    snapshot.projectiles.push_back({projectile.state, projectile.isShell, projectile.settings.model});
  snapshot.explosions = explosions_;
}

}  // namespace grouser
