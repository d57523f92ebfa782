#include "simcore/vehicle/running_gear.h"

#include <cassert>
#include <utility>

#include "simcore/core/prefetch.h"

namespace grouser {

RunningGear::RunningGear(std::shared_ptr<const GearLayout> layout, TimeStep step)
    : timeStep(step), layout_(std::move(layout)) {
  assert(step.seconds > 0 && step.gravity >= 0);
  shafts.resize(spec().shafts.size());
  wheels.resize(spec().wheels.size());
  contacts.reserve(wheels.size() + layout_->rigidParts.size());
  contacts.resize(wheels.size());
}

void RunningGear::prefetch() const {
  grouser::prefetch(shafts);
  grouser::prefetch(motors);
  grouser::prefetch(contacts);
  grouser::prefetch(wheels);
}

void RunningGear::roll() {
  for (Shaft& shaft : shafts) shaft.travelled += double{shaft.speed} * timeStep.seconds;
}

void RunningGear::visitImpulses(const std::function<void(const ContactImpulse&)>& visit) const {
  for (int i = 0; i < std::ssize(contacts); ++i) {
    const WheelContact& contact = contacts[i];
    const int wheel = contact.part < 0 ? i : layout_->rigidParts[contact.part].wheel;
    if (contact.impulse.x <= 0 || (contact.part < 0 && !wheels[wheel].grounded)) continue;
    const Vec3f axle(wheels[wheel].heading.x, 0, -wheels[wheel].heading.y);
    const Vec3f tread = unitOr(glm::cross(axle, contact.normal), Vec3(0));
    visit({{layout_->stations[wheel].x, contact.point.y, contact.point.x},
           contact.normal * contact.impulse.x,
           tread * contact.impulse.y + glm::cross(contact.normal, tread) * contact.impulse.z,
           contact.groundBody});
  }
}

void RunningGear::take(WheelContact& contact, const Touch& touch) {
  contact.point = touch.point;
  contact.normal = touch.normal;
  contact.depth = touch.depth;
  contact.leverage = touch.leverage;
  contact.surface = touch.edge->surface;
  contact.groundBody = -1;
  HostBody* body = touch.edge->body;
  if (!body) return void(contact.stoodOn = {});
  auto found = std::ranges::find(groundBodies, body, &GroundBody::body);
  if (found == groundBodies.end()) found = groundBodies.insert(found, {body});
  contact.groundBody = static_cast<int>(found - groundBodies.begin());
  // Start from no impulse on a new body: the load that the ground carried would fling a light one away.
  if (std::exchange(contact.stoodOn, body->id) != body->id) contact.impulse = Vec3f(0);
}

void RunningGear::touchGround(std::span<const GroundProfile> profiles, const Velocity& velocity) {
  assert(profiles.size() == layout_->rows.size());
  // A wheel that leaves the ground is shown to drop through its stroke in this time, so that it does not jump.
  constexpr double droppingSeconds = 0.1;
  const auto dropping = static_cast<float>(timeStep.seconds / droppingSeconds);
  thread_local std::array<Touch, packSize> touches;
  groundBodies.clear();
  for (const GearLayout::Group& group : layout_->groups) {
    group.outlines.restOn(profiles[group.row], touches);
    for (int i = 0; i < group.outlines.size(); ++i) {
      const GearLayout::Station& station = layout_->stations[group.firstWheel + i];
      WheelState& wheel = wheels[group.firstWheel + i];
      wheel.lift = std::max(touches[i].depth - station.droop, wheel.lift - station.stroke * dropping);
      wheel.grounded = touches[i].edge != nullptr;
      if (wheel.grounded) take(contacts[group.firstWheel + i], touches[i]);
    }
  }
  touchRigidParts(profiles, velocity);
}

void RunningGear::touchRigidParts(std::span<const GroundProfile> profiles, const Velocity& velocity) {
  const auto seconds = static_cast<float>(timeStep.seconds);
  thread_local std::vector<WheelContact> before;
  before.assign(contacts.begin() + std::ssize(wheels), contacts.end());
  contacts.resize(wheels.size());
  const Vec3f furthest = glm::max(layout_->reach.high, -layout_->reach.low);
  const float sinking = std::abs(velocity.angular.x) * furthest.z + std::abs(velocity.angular.z) * furthest.x -
                        std::min(velocity.linear.y, 0.F);
  const float clear = layout_->lowestRigid - sinking * seconds;
  if (std::ranges::all_of(profiles, [&](const GroundProfile& ground) { return ground.highest <= clear; })) return;

  for (int index = 0; index < std::ssize(layout_->rigidParts); ++index) {
    const GearLayout::RigidPart& part = layout_->rigidParts[index];
    const Vec3f at(layout_->stations[part.wheel].x, part.circle.centre.y, part.circle.centre.x);
    const Vec3f step = (velocity.linear + glm::cross(velocity.angular, at)) * seconds;
    const Vec2f motion(step.z, step.y);
    const GroundProfile& ground = profiles[part.row];
    if (ground.highest <= part.lowest + std::min(motion.y, 0.F)) continue;
    const std::optional<Touch> touch = part.span ? touchSpan(*part.span, part.circle.radius, motion, ground)
                                                 : touchCircle(part.circle, motion, ground);
    if (!touch) continue;
    const auto held = std::ranges::find(before, index, &WheelContact::part);
    take(contacts.emplace_back(held == before.end() ? WheelContact{.part = index} : *held), *touch);
  }
}

}  // namespace grouser
