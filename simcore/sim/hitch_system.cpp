#include "simcore/sim/hitch_system.h"

#include <algorithm>
#include <cmath>

#include "simcore/level/vehicle_settings.h"
#include "simcore/sim/hitch_placement.h"
#include "simcore/vehicle/train_step.h"

namespace grouser {
namespace {

// Distances between an eye and a tow point, as shares of the towing vehicle's width.
/// The key couples within this.
constexpr double couplingReach = 0.6;
/// A fifth wheel latches by itself within this.
constexpr double latchingReach = 0.2;
/// Beyond this, one of the two has been moved by an edit, and the trailer is put back on the hitch.
constexpr double brokenGap = 1;

const VehicleSpec& specOf(const Actor& vehicle) { return vehicle.body->gear()->spec(); }
const HitchSpec& eyeOf(const Actor& vehicle) { return *towingEyeOf(specOf(vehicle)); }

/// In the tower's widths.
double gapBetween(const Actor& tower, const Actor& trailer) {
  return hitchGap(specOf(tower), tower.body->pose(), specOf(trailer), trailer.body->pose()) /
         specOf(tower).bounds.size().x;
}

bool facesTheSameWay(const Actor& tower, const Actor& trailer) {
  return glm::dot(tower.body->axes()[2], trailer.body->axes()[2]) > 0.3;
}

/// The tower's point in the trailer's frame.
Vec3 towPointSeenFrom(const Actor& trailer, const Actor& tower) {
  return (towPointInWorld(specOf(tower), tower.body->pose(), specOf(trailer)) - trailer.body->pose().position) *
         trailer.body->axes();
}

}  // namespace

void HitchSystem::note(Id id) {
  const Actor* actor = actors_.find(id);
  const bool isVehicle = actor && actor->body->gear();
  const Id towedBy = isVehicle ? hitchOf(*level_.entity(id))->towedBy : Id();
  if (isVehicle && eyeOf(*actor).kind == HitchKind::FifthWheel) {
    state_.semiTrailers.insert(id);
  } else {
    state_.semiTrailers.erase(id);
  }
  const auto known = state_.declared.find(id);
  if (towedBy == (known == state_.declared.end() ? Id() : known->second)) return;
  state_.declared.erase(id);
  state_.couplings.erase(id);
  if (state_.semiTrailers.contains(id)) state_.released.insert(id);
  if (!towedBy) return;
  state_.declared[id] = towedBy;
  state_.couplings[id] = {towedBy, {}, true};
}

Id HitchSystem::trailerOf(Id tower) const {
  const auto found = trailers_.find(tower);
  return found == trailers_.end() ? Id() : found->second;
}

Id HitchSystem::lastOf(Id vehicle) const {
  while (trailerOf(vehicle)) vehicle = trailerOf(vehicle);
  return vehicle;
}

/// Both must be vehicles, the tower must be free, and the chain must not become a circle.
bool HitchSystem::canCouple(Id tower, Id trailer) const {
  const auto isVehicle = [&](Id id) { return actors_.find(id) && actors_.find(id)->body->gear(); };
  return isVehicle(tower) && isVehicle(trailer) && !trailerOf(tower) && lastOf(trailer) != tower;
}

void HitchSystem::letPass(Body& a, Body& b) {
  a.hitchedTo.push_back(b.id);
  b.hitchedTo.push_back(a.id);
  marked_.insert(marked_.end(), {a.id, b.id});
}

void HitchSystem::update() {
  for (const Id id : std::exchange(marked_, {})) {
    Actor* actor = actors_.find(id);
    if (!actor || !actor->body->gear()) continue;
    if (actor->towing) actor->body->role = TrafficRole::None;
    if (actor->driver) actor->driver->dropTrailers();
    actor->towing.reset();
    actor->body->isCoupled = false;
    actor->body->hitchedTo.clear();
    clearTowing(*actor->body->vehicle());
  }
  trailers_.clear();
  for (auto entry = state_.couplings.begin(); entry != state_.couplings.end();) {
    const bool holds = canCouple(entry->second.tower, entry->first);
    if (holds) trailers_[entry->second.tower] = entry->first;
    entry = holds ? std::next(entry) : state_.couplings.erase(entry);
  }
  for (const Id id : state_.semiTrailers) {
    if (!state_.couplings.contains(id)) meetSemiTrailer(*actors_.find(id));
  }

  std::vector<HitchJoint> joints;
  for (const auto& [leader, first] : trailers_) {
    if (state_.couplings.contains(leader)) continue;
    // From the front, so that each trailer finds its tower in place.
    for (Id id = first; id; id = trailerOf(id)) {
      Coupling& coupling = state_.couplings.at(id);
      Actor& tower = *actors_.find(coupling.tower);
      Actor& trailer = *actors_.find(id);
      join(tower, trailer, coupling);
      actors_.find(leader)->body->gear()->towedMass += specOf(trailer).mass;
      if (Driver* driver = actors_.find(leader)->driver.get())
        driver->tow(specOf(trailer), trailer.body->vehicle()->pivot(), specOf(tower), tower.body->vehicle()->pivot());
      joints.push_back(
          {tower.body, trailer.body, towPointFor(specOf(tower), eyeOf(trailer)).value(), &coupling.impulses});
    }
  }
  physics_.setJoints(std::move(joints));
}

void HitchSystem::join(Actor& tower, Actor& trailer, Coupling& coupling) {
  const HitchSpec& eye = eyeOf(trailer);
  if (std::exchange(coupling.needsPlacing, false) || gapBetween(tower, trailer) > brokenGap) {
    physics_.move(*trailer.body, poseOnHitch(specOf(tower), tower.body->pose(), specOf(trailer), trailer.body->pose()));
    trailer.body->setVelocity(tower.body->velocity(), Vec3(0));
    trailer.body->gear()->setRolling(tower.state.forwardSpeed());
    trailer.publish();
    coupling.impulses = {};
  }
  tower.body->isCoupled = trailer.body->isCoupled = true;
  trailer.body->role = tower.body->role;
  const VehicleInput towed = tow(*tower.body->vehicle(), *trailer.body->vehicle(), towPointSeenFrom(trailer, tower));
  trailer.towing = Input{.steer = towed.steer, .brake = towed.brake, .towed = true};
  if (eye.kind != HitchKind::Drawbar) return letPass(*tower.body, *trailer.body);
  marked_.insert(marked_.end(), {tower.state.id, trailer.state.id});
}

/// Hulls are convex, so a tractor's would keep it from backing under a semi-trailer. The two pass through each other
/// while the fifth wheel is near the kingpin, and it latches when it gets there.
void HitchSystem::meetSemiTrailer(Actor& trailer) {
  const VehicleSpec& spec = specOf(trailer);
  const HitchSpec& eye = eyeOf(trailer);
  const Vec3 kingpin = trailer.body->pose().position + trailer.body->axes() * eye.point;
  const double overhang = eye.overhang;
  const double width = spec.bounds.size().x;
  const Id id = trailer.state.id;
  bool isStillNear = false;
  physics_.visitBodies(Box{kingpin, kingpin}.grown(overhang + width), [&](Body& body) {
    const Actor* tower = body.gear() && body.id != id ? actors_.find(body.id) : nullptr;
    if (!tower || std::ranges::none_of(specOf(*tower).hitches, [](const HitchSpec& hitch) {
          return !hitch.isTowed && hitch.kind == HitchKind::FifthWheel;
        }))
      return;
    const double tail = towPointFor(specOf(*tower), eye).value().z - specOf(*tower).bounds.low.z;
    const double gap = gapBetween(*tower, trailer);
    if (gap * specOf(*tower).bounds.size().x > overhang + tail + width / 2) return;
    letPass(body, *trailer.body);
    isStillNear = isStillNear || gap < 2 * latchingReach;
    if (gap < latchingReach && !state_.released.contains(id) && !state_.couplings.contains(id) &&
        facesTheSameWay(*tower, trailer) && canCouple(body.id, id)) {
      state_.couplings[id] = {body.id};
      trailers_[body.id] = id;
    }
  });
  if (!isStillNear) state_.released.erase(id);
}

Id HitchSystem::trailerWithinReach(Id tower) const {
  const Actor& own = *actors_.find(tower);
  double least = couplingReach;
  Id nearest;
  physics_.visitBodies(own.body->bounds().grown(2 * specOf(own).bounds.size().x), [&](const Body& body) {
    if (!body.gear() || state_.couplings.contains(body.id) || !canCouple(tower, body.id)) return;
    const Actor& other = *actors_.find(body.id);
    const double gap = gapBetween(own, other);
    // Traffic that merely queues behind is not offered.
    if (other.driver || gap >= least || !facesTheSameWay(own, other)) return;
    least = gap;
    nearest = body.id;
  });
  return nearest;
}

HitchAction HitchSystem::actionFor(Id vehicle) const {
  if (!actors_.find(vehicle) || !actors_.find(vehicle)->body->gear()) return HitchAction::None;
  if (trailerWithinReach(lastOf(vehicle))) return HitchAction::Couple;
  return trailerOf(vehicle) ? HitchAction::Uncouple : HitchAction::None;
}

void HitchSystem::toggle(Id vehicle) {
  const HitchAction action = actionFor(vehicle);
  const Id last = lastOf(vehicle);
  if (action == HitchAction::Couple) state_.couplings[trailerWithinReach(last)] = {last};
  if (action != HitchAction::Uncouple) return;
  state_.couplings.erase(last);
  state_.released.insert(last);
}

void HitchSystem::lineUp(Id vehicle) {
  const Quat rotation = actors_.find(vehicle)->body->pose().rotation;
  for (Id id = trailerOf(vehicle); id; id = trailerOf(id)) {
    Body& body = *actors_.find(id)->body;
    physics_.move(body, {body.pose().position, rotation});
    state_.couplings.at(id).needsPlacing = true;
  }
}

Vec2 HitchSystem::sizeBehind(Id vehicle) const {
  Vec2 size(0);
  for (Id id = trailerOf(vehicle); id; id = trailerOf(id)) {
    const Actor& trailer = *actors_.find(id);
    size = {std::max(size.x, specOf(trailer).bounds.high.y),
            size.y + eyeOf(trailer).point.z + eyeOf(trailer).length - specOf(trailer).bounds.low.z};
  }
  return size;
}

void HitchSystem::publish(ActorSnapshot& shown) const {
  const auto coupling = state_.couplings.find(shown.id);
  if (coupling == state_.couplings.end()) return;
  const Actor& trailer = *actors_.find(shown.id);
  shown.towedBy = coupling->second.tower;
  if (eyeOf(trailer).kind == HitchKind::Drawbar)
    shown.towPoint = towPointSeenFrom(trailer, *actors_.find(shown.towedBy));
}

}  // namespace grouser
