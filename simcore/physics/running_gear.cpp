#include "simcore/physics/running_gear.h"

#include "simcore/base/prefetch.h"
#include "simcore/physics/body.h"

namespace grouser {

RunningGear::RunningGear(std::shared_ptr<const GearLayout> layout)
    : spinners(layout->spec.spinners), layout_(std::move(layout)), wheels_(layout_->stations.size()) {
  footholds.reserve(wheels_.size() + layout_->rigidParts.size());
  footholds.resize(wheels_.size());
}

void RunningGear::prefetch() const {
  grouser::prefetch(spinners);
  grouser::prefetch(motors);
  grouser::prefetch(footholds);
  grouser::prefetch(wheels_);
}

void RunningGear::roll() {
  for (Spinner& spinner : spinners) spinner.travelled += double{spinner.speed} * stepSeconds;
}

void RunningGear::visitImpulses(const std::function<void(const Vec3f&, const Vec3f&, const Vec3f&)>& visit) const {
  for (int i = 0; i < std::ssize(footholds); ++i) {
    const Foothold& hold = footholds[i];
    const int wheel = hold.part < 0 ? i : layout_->rigidParts[hold.part].wheel;
    if (hold.impulse.x <= 0 || (hold.part < 0 && !wheels_[wheel].grounded)) continue;
    const Vec3f tread = glm::cross(Vec3f(wheels_[wheel].heading.x, 0, -wheels_[wheel].heading.y), hold.normal);
    visit({layout_->stations[wheel].x, hold.point.y, hold.point.x}, hold.normal * hold.impulse.x,
          tread * hold.impulse.y + glm::cross(hold.normal, tread) * hold.impulse.z);
  }
}

void RunningGear::take(Foothold& hold, const Touch& touch) {
  hold.point = touch.point;
  hold.normal = touch.normal;
  hold.depth = touch.depth;
  hold.leverage = touch.leverage;
  hold.surface = touch.edge->surface;
  hold.support = -1;
  Body* body = touch.edge->body;
  if (!body) return void(hold.stoodOn = {});
  auto found = std::ranges::find(supports, body, &Support::body);
  if (found == supports.end()) found = supports.insert(found, {body});
  hold.support = static_cast<int>(found - supports.begin());
  // The load that the ground took would fling away a light body that has just come under the wheel.
  if (std::exchange(hold.stoodOn, body->setup().id) != body->setup().id) hold.impulse = Vec3f(0);
}

void RunningGear::touchGround(const std::array<GroundProfile, 2>& profiles, const Velocity& velocity) {
  // A wheel that leaves the ground is seen to drop, within a tenth of a second, not to jump.
  constexpr auto dropping = static_cast<float>(stepSeconds / 0.1);
  thread_local std::array<Touch, packSize> touches;
  supports.clear();
  for (const GearLayout::Group& group : layout_->groups) {
    group.outlines.restOn(profiles[group.side], touches);
    for (int i = 0; i < group.outlines.size(); ++i) {
      const GearLayout::Station& station = layout_->stations[group.first + i];
      WheelState& wheel = wheels_[group.first + i];
      wheel.lift = std::max(touches[i].depth - station.droop, wheel.lift - station.stroke * dropping);
      wheel.grounded = touches[i].edge != nullptr;
      if (wheel.grounded) take(footholds[group.first + i], touches[i]);
    }
  }
  touchRigidParts(profiles, velocity);
}

void RunningGear::touchRigidParts(const std::array<GroundProfile, 2>& profiles, const Velocity& velocity) {
  constexpr auto seconds = static_cast<float>(stepSeconds);
  thread_local std::vector<Foothold> before;
  before.assign(footholds.begin() + std::ssize(wheels_), footholds.end());
  footholds.resize(wheels_.size());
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
    const auto held = std::ranges::find(before, index, &Foothold::part);
    take(footholds.emplace_back(held == before.end() ? Foothold{.part = index} : *held), *touch);
  }
}

}  // namespace grouser
