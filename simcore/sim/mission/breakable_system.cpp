#include "simcore/sim/mission/breakable_system.h"

#include "simcore/level/geometry/outline.h"
#include "simcore/sim/physics/ground_probe.h"
#include "simcore/sim/physics/queries.h"

namespace grouser {
namespace {

/// The level direction from a box to a point, or from inside, that of the nearest side.
Vec3 sideToward(const Box& box, const Vec3& point) {
  const Vec3 outside = flat(point - glm::clamp(point, box.low, box.high));
  if (const double distance = glm::length(outside); distance > 1e-9) return outside / distance;
  const Vec3 offset = point - box.centre();
  const Vec3 depth = box.size() / 2.0 - glm::abs(offset);
  return depth.x < depth.z ? leftward * std::copysign(1.0, offset.x) : forward * std::copysign(1.0, offset.z);
}

struct Blow {
  Vec3 direction{0};  ///< In which the vehicle pushes.
  double speed = 0;   ///< At which the two close.
};

/// The fastest touch that a vehicle's hull, turrets and guns, each taken as a box, make in the coming step.
std::optional<Blow> comingBlow(const Body& vehicle, const Body& other) {
  constexpr double margin = 0.08;  // In metres. It is more than Bullet leaves between bodies that rest on each other.
  constexpr double stepsAhead = 1.5;  // The wheels look one step ahead.
  std::optional<Blow> fastest;
  const auto test = [&](const Transform& frame, const Box& box) {
    const Vec3 move = glm::conjugate(frame.rotation) * vehicle.velocity() * (stepsAhead * stepSeconds);
    const Box swept = Box{box.low + glm::min(move, 0.0), box.high + glm::max(move, 0.0)}.grown(margin);
    visitSurfaceWithin(other, frame, swept, [&](const Vec3& point) {
      const Vec3 direction = unitOr(flat(frame.rotation * sideToward(box, point)), forward);
      const double speed = glm::dot(vehicle.velocity(), direction);
      if (!fastest || speed > fastest->speed) fastest = {direction, speed};
    });
  };
  const Transform pose{vehicle.pose().position, vehicle.pose().rotation};
  const VehicleSpec& spec = vehicle.gear()->spec();
  test(pose, spec.bounds);
  for (int mount = 0; mount < std::ssize(spec.mounts); ++mount) {
    if (!spec.mounts[mount].hull.empty())
      test(pose * poseOf(spec.mounts, vehicle.vehicle()->mountAngles(), mount), boundsOf(spec.mounts[mount].hull));
  }
  return fastest;
}

/// The force with which a vehicle's wheels drove it forward in the last step, in N.
double tractiveForce(const Body& vehicle) {
  double impulse = 0;
  for (const WheelContact& contact : vehicle.gear()->contacts) impulse += contact.impulse.y;
  return impulse / stepSeconds;
}

}  // namespace

double BreakableSystem::Fall::shareAt(double seconds) const {
  // It starts with the blow's speed, and gathers more as it leans.
  const double time = std::clamp((seconds - began) / duration, 0.0, 1.0);
  return time * (0.4 + 0.6 * time);
}

Transform BreakableSystem::Fall::poseAt(double seconds) const {
  const Quat tilt = glm::angleAxis(lastTilt * shareAt(seconds), glm::cross(upward, direction));
  return {foot + upward * (lift * shareAt(seconds)) + tilt * (standing.position - foot), tilt * standing.rotation};
}

void BreakableSystem::note(Id id) {
  if (!world_.level.entity(id) || world_.settingsOf<BreakableSettings>(id)) state.falling.erase(id);
}

void BreakableSystem::removeFallenPosts() {
  std::erase_if(state.posts, [&](const auto& entry) {
    const Body* post = world_.physics.find(postBodyId(entry.first));
    if (!post) return false;
    // An edit of the roads may have given this number to a post that stands elsewhere.
    if (glm::distance(post->pose().position, entry.second.standing.position) > 0.01) return true;
    world_.physics.remove(post->id);
    return false;
  });
}

std::vector<Id> BreakableSystem::breakablesWithin(const Box& box) const {
  std::vector<Id> found;
  world_.physics.visitBodies(box, [&](const Body& body) {
    if (body.setup().strength < infinity) found.push_back(body.id);
  });
  // The order of the index depends on its history, which a run that goes on from a checkpoint does not share.
  std::ranges::sort(found);
  return found;
}

void BreakableSystem::step(const StepEnd& end) {
  std::vector<Id> vehicles = world_.physics.nearBreakables();
  std::ranges::sort(vehicles);
  for (const Id id : vehicles) {
    Body& vehicle = *world_.physics.find(id);
    Box reach = reachOf(vehicle);
    reach.add(vehicle.bounds());
    for (const Id other : breakablesWithin(reach)) ram(vehicle, *world_.physics.find(other), end);
  }
  std::erase_if(state.falling, [&](const auto& entry) {
    const Fall& fall = entry.second;
    if (end.seconds < fall.began + fall.duration) return false;
    end.edit.editEntity(entry.first, [&](Entity& entity) {
      entity.place(world_.level.world(entity.parent).localOf(fall.poseAt(end.seconds)));
    });
    return true;
  });
}

void BreakableSystem::ram(Body& vehicle, const Body& breakable, const StepEnd& end) {
  // A steady push counts as the impulse that it gives in this time, so that a tank can fell a tree from a standstill.
  constexpr double pushSeconds = 1;
  constexpr double creepingSpeed = 0.5;  // In m/s. Above it, the wheels' force is not what the breakable bears.
  if (!vehicle.filter().meets(breakable.filter())) return;
  const std::optional<Blow> blow = comingBlow(vehicle, breakable);
  if (!blow) return;
  const double momentum = vehicle.setup().mass * std::max(blow->speed, 0.0);
  const double push = tractiveForce(vehicle) * glm::dot(vehicle.axes() * forward, blow->direction) * pushSeconds;
  const double available = momentum + (glm::length(vehicle.velocity()) < creepingSpeed ? std::max(push, 0.0) : 0);
  if (available <= breakable.setup().strength) return;
  vehicle.push(-blow->direction * std::min(breakable.setup().strength, momentum), vehicle.centreOfMass());
  knockOver(breakable, blow->direction, vehicle.id, end);
}

void BreakableSystem::take(const Detonation& detonation, const StepEnd& end) {
  const LayerFilter filter = filterFor(world_.level.settings(), missileLayer);
  const Id by = detonation.owners[0];
  if (const Body* struck = world_.physics.find(detonation.struck); struck && struck->setup().strength < infinity)
    knockOver(*struck, unitOr(flat(detonation.direction), forward), by, end);
  for (const Id id : breakablesWithin(detonation.bounds())) {
    const Body& body = *world_.physics.find(id);
    const double impulse = detonation.blast.impulse * detonation.strengthAt(body);
    if (impulse * exposureOf(world_.physics, body, detonation.origin(), filter) > body.setup().strength)
      knockOver(body, unitOr(flat(body.centreOfMass() - detonation.place), forward), by, end);
  }
}

BreakableSystem::Fall BreakableSystem::planFall(const Body& body, Vec3 direction, double seconds) const {
  constexpr double panelAspect = 3;
  constexpr double thickestTrunk = 0.2;
  // A fence or a wall can only topple about its long edge.
  const Vec3 size = body.localBounds().size();
  if (std::max(size.x, size.z) > panelAspect * std::min(size.x, size.z)) {
    const Vec3 across = unitOr(flat(body.axes()[size.x < size.z ? 0 : 2]), direction);
    direction = glm::dot(across, direction) < 0 ? -across : across;
  }
  const Box bounds = body.bounds();
  const Land& land = world_.physics.ground().land;
  // It turns about the ground under its origin, which is where a trunk stands, unless the origin lies outside it.
  const Vec3 origin = body.pose().position;
  const Vec3 middle = flat(glm::clamp(origin, bounds.low, bounds.high)) == flat(origin) ? origin : bounds.centre();
  Vec3 foot = land.groundAt({middle.x, bounds.low.y, middle.z});
  foot.y = std::max(foot.y, bounds.low.y);
  const double height = std::max(bounds.high.y - foot.y, 0.01);
  const double rise = land.groundAt(foot + direction * height).y - land.groundAt(foot).y;
  // A pole of height h that has been given a shove falls in about 1.3 √(h / g).
  return {{origin, body.pose().rotation},
          foot,
          direction,
          pi / 2 - std::atan(std::clamp(rise / height, -1.0, 1.0)),
          std::min(std::min(size.x, size.z) / 2, thickestTrunk),
          seconds,
          1.3 * std::sqrt(height / gravity)};
}

void BreakableSystem::knockOver(const Body& body, const Vec3& direction, Id by, const StepEnd& end) {
  const Id id = body.id;
  const bool isPost = id >= postBodyId(0);
  const Fall fall = planFall(body, direction, end.seconds);
  end.events.push_back({EventKind::Broken, body.setup().owner, by, fall.foot, body.bounds().size().y});
  world_.physics.remove(id);
  hasRemoved_ = true;
  if (isPost) return void(state.posts[id.value - postBodyId(0).value] = fall);
  if (world_.settingsOf<BreakableSettings>(id)->effect == BreakEffect::Shatter) return end.removeWithChildren(id);
  state.falling[id] = fall;
  end.edit.editEntity(id, [](Entity& entity) {
    entity.remove<BreakableSettings>();
    entity.remove<ColliderSettings>();
  });
}

void BreakableSystem::addKinematics(std::vector<BodyState>& bodies, double seconds) const {
  for (const auto& [id, fall] : state.falling) bodies.push_back({id, BodyKind::Prop, fall.poseAt(seconds)});
}

void BreakableSystem::publish(MissionSnapshot& snapshot, double seconds) const {
  for (const auto& [number, fall] : state.posts)
    snapshot.fallenPosts.push_back({{number}, headingOf(fall.direction), fall.lastTilt * fall.shareAt(seconds)});
}

}  // namespace grouser
