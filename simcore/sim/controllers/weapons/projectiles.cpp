#include "simcore/sim/controllers/weapons/projectiles.h"

#include "simcore/sim/state/input.h"

namespace grouser {
namespace {

/// Far above the ids of entities and of traffic, and still exact in a double.
constexpr std::uint64_t firstProjectileId = 1'000'000'000'001;

struct Impact {
  double share = infinity;  ///< The fraction of the step at which the impact happens.
  Id struck;
};

/// Casts a ray over the whole step, so that a fast projectile cannot tunnel through a thin body.
Impact firstImpact(const Vec3& from, const Vec3& to, const PhysicsWorld& physics, const LayerFilter& filter,
                   const auto& passes) {
  const Ray ray{from, to - from};
  const Box swept = Box{glm::min(from, to), glm::max(from, to)}.grown(0.01);
  Impact first;
  if (const Ground& ground = physics.ground(); filter.meets(ground.filter)) {
    first.share = ground.land.terrain->intersect(ray, 1).value_or(infinity);
    ground.land.pavement->visit(swept, [&](const Face& face, int) {
      first.share = std::min(first.share, intersect(ray, face[0], face[1], face[2]).value_or(infinity));
    });
  }
  physics.visitBodies(swept, [&](const Body& body) {
    if (passes(body) || !filter.meets(body.setup().filter)) return;
    if (const std::optional<RayHit> hit = body.castRay(from, to); hit && hit->fraction < first.share)
      first = {hit->fraction, body.setup().id};
  });
  return first;
}

Impact firstImpact(const Projectile& projectile, const Vec3& from, const Vec3& to, const PhysicsWorld& physics,
                   const LayerFilter& filter) {
  return firstImpact(from, to, physics, filter,
                     [&](const Body& body) { return std::ranges::count(projectile.owners, body.id) > 0; });
}

/// The share of a body that a blast reaches past the ground and fixed bodies, judged by its middle and its top.
double exposureOf(const Body& body, const Vec3& blast, const PhysicsWorld& physics, const LayerFilter& filter) {
  const Box bounds = body.bounds();
  double exposed = 0;
  for (const double height : {0.0, 0.45}) {
    const Vec3 point = bounds.centre() + upward * (height * bounds.size().y);
    exposed +=
        firstImpact(blast, point, physics, filter, [](const Body& other) { return other.moves(); }).share > 1 ? 0.5 : 0;
  }
  return exposed;
}

Quat pointingAlong(const Vec3& direction) {
  return headingRotation(headingOf(direction)) *
         glm::angleAxis(-std::atan2(direction.y, glm::length(flat(direction))), leftward);
}

}  // namespace

void Projectiles::noteExplosion(const Vec3& centre, double radius) {
  explosions_.push_back({{explosions_.size()}, centre, radius});
}

void Projectiles::launch(Projectile projectile) {
  projectile.state.id = {firstProjectileId + launched_++};
  projectile.state.kind = BodyKind::Missile;
  projectile.state.pose.rotation = pointingAlong(projectile.state.velocity);
  if (projectile.isShell) noteExplosion(projectile.state.pose.position, 0.2 * projectile.settings.blast.radius);
  events_.push_back({EventKind::Fired, projectile.owners[0], projectile.state.id, projectile.state.pose.position});
  flying_.push_back(std::move(projectile));
}

std::vector<Id> Projectiles::step(PhysicsWorld& physics, const FindMark& findTarget, const LayerFilter& filter) {
  explosions_.clear();
  events_.clear();
  std::vector<Id> struck;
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
    Impact impact = firstImpact(projectile, from, to, physics, filter);
    if (const auto share = mark ? mark->firstWithin(from, to, settings.fuse) : std::nullopt;
        share && *share <= impact.share)
      impact = {*share, projectile.target};
    state.pose = {glm::mix(from, to, std::min(impact.share, 1.0)), pointingAlong(state.velocity)};
    projectile.age += stepSeconds;
    if (impact.share > 1 && projectile.age < settings.lifetime - 1e-9) {
      still.push_back(std::move(projectile));
      continue;
    }
    if (impact.share <= 1 && impact.struck) {
      struck.push_back(impact.struck);
      events_.push_back({EventKind::Hit, impact.struck, projectile.owners[0], state.pose.position});
    }
    events_.push_back({EventKind::Exploded, state.id, projectile.owners[0], state.pose.position});
    detonate(projectile, state.pose.position, physics, filter);
  }
  flying_ = std::move(still);
  return struck;
}

void Projectiles::detonate(const Projectile& projectile, const Vec3& place, PhysicsWorld& physics,
                           const LayerFilter& filter) {
  constexpr double mostSpeed = 10;
  const BlastSettings& blast = projectile.settings.blast;
  noteExplosion(place, std::max(0.4 * blast.radius, 0.3));
  // The blast begins just short of what was hit, and so on the near side of a wall.
  const Vec3 origin = place - projectile.state.ahead() * 0.05;
  physics.visitBodies(Box{place, place}.grown(blast.radius), [&](Body& body) {
    const Box bounds = body.bounds();
    const double distance = glm::distance(glm::clamp(place, bounds.low, bounds.high), place);
    if (!body.moves() || distance >= blast.radius) return;
    const double impulse = std::min(blast.impulse * (1 - distance / blast.radius), mostSpeed * body.setup().mass) *
                           exposureOf(body, origin, physics, filter);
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
