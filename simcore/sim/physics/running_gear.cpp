#include "simcore/sim/physics/running_gear.h"

#include "simcore/core/prefetch.h"
#include "simcore/sim/physics/body.h"

namespace grouser {

RunningGear::RunningGear(std::shared_ptr<const GearLayout> layout)
    : shafts(layout->spec.shafts), layout_(std::move(layout)), wheels_(layout_->stations.size()) {
  contacts.reserve(wheels_.size() + layout_->rigidParts.size());
  contacts.resize(wheels_.size());
}

void RunningGear::prefetch() const {
  grouser::prefetch(shafts);
  grouser::prefetch(motors);
  grouser::prefetch(contacts);
  grouser::prefetch(wheels_);
}

void RunningGear::roll() {
  for (Shaft& shaft : shafts) shaft.travelled += double{shaft.speed} * stepSeconds;
}

void RunningGear::visitImpulses(const std::function<void(const Vec3f&, const Vec3f&, const Vec3f&)>& visit) const {
  for (int i = 0; i < std::ssize(contacts); ++i) {
    const WheelContact& contact = contacts[i];
    const int wheel = contact.part < 0 ? i : layout_->rigidParts[contact.part].wheel;
    if (contact.impulse.x <= 0 || (contact.part < 0 && !wheels_[wheel].grounded)) continue;
    const Vec3f tread = glm::cross(Vec3f(wheels_[wheel].heading.x, 0, -wheels_[wheel].heading.y), contact.normal);
    visit({layout_->stations[wheel].x, contact.point.y, contact.point.x}, contact.normal * contact.impulse.x,
          tread * contact.impulse.y + glm::cross(contact.normal, tread) * contact.impulse.z);
  }
}

void RunningGear::take(WheelContact& contact, const Touch& touch) {
  contact.point = touch.point;
  contact.normal = touch.normal;
  contact.depth = touch.depth;
  contact.leverage = touch.leverage;
  contact.surface = touch.edge->surface;
  contact.groundBody = -1;
  Body* body = touch.edge->body;
  if (!body) return void(contact.stoodOn = {});
  auto found = std::ranges::find(groundBodies, body, &GroundBody::body);
  if (found == groundBodies.end()) found = groundBodies.insert(found, {body});
  contact.groundBody = static_cast<int>(found - groundBodies.begin());
  // The load that the ground took would fling away a light body that has just come under the wheel.
  if (std::exchange(contact.stoodOn, body->setup().id) != body->setup().id) contact.impulse = Vec3f(0);
}

void RunningGear::touchGround(const std::array<GroundProfile, 2>& profiles, const Velocity& velocity) {
  // A wheel that leaves the ground is seen to drop, within a tenth of a second, not to jump.
  constexpr auto dropping = static_cast<float>(stepSeconds / 0.1);
  thread_local std::array<Touch, packSize> touches;
  groundBodies.clear();
  for (const GearLayout::Group& group : layout_->groups) {
    group.outlines.restOn(profiles[group.side], touches);
    for (int i = 0; i < group.outlines.size(); ++i) {
      const GearLayout::Station& station = layout_->stations[group.first + i];
      WheelState& wheel = wheels_[group.first + i];
      wheel.lift = std::max(touches[i].depth - station.droop, wheel.lift - station.stroke * dropping);
      wheel.grounded = touches[i].edge != nullptr;
      if (wheel.grounded) take(contacts[group.first + i], touches[i]);
    }
  }
  touchRigidParts(profiles, velocity);
}

void RunningGear::touchRigidParts(const std::array<GroundProfile, 2>& profiles, const Velocity& velocity) {
  constexpr auto seconds = static_cast<float>(stepSeconds);
  thread_local std::vector<WheelContact> before;
  before.assign(contacts.begin() + std::ssize(wheels_), contacts.end());
  contacts.resize(wheels_.size());
  const Vec3f furthest = glm::max(layout_->reach.high, -layout_->reach.low);
  const float sinking = std::abs(velocity.angular.x) * furthest.z + std::abs(velocity.angular.z) * furthest.x -
                        std::min(velocity.linear.y, 0.F);
  if (std::max(profiles[0].highest, profiles[1].highest) <= layout_->lowestRigid - sinking * seconds) return;

  for (int index = 0; index < std::ssize(layout_->rigidParts); ++index) {
    const GearLayout::RigidPart& part = layout_->rigidParts[index];
    const Vec3f at(layout_->stations[part.wheel].x, part.circle.centre.y, part.circle.centre.x);
    const Vec3f step = (velocity.linear + glm::cross(velocity.angular, at)) * seconds;
    const Vec2f motion(step.z, step.y);
    const GroundProfile& ground = profiles[part.side];
    if (ground.highest <= part.lowest + std::min(motion.y, 0.F)) continue;
    const std::optional<Touch> touch = part.span ? touchSpan(*part.span, part.circle.radius, motion, ground)
                                                 : touchCircle(part.circle, motion, ground);
    if (!touch) continue;
    const auto held = std::ranges::find(before, index, &WheelContact::part);
    take(contacts.emplace_back(held == before.end() ? WheelContact{.part = index} : *held), *touch);
  }
}

}  // namespace grouser
