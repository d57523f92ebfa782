#include "simcore/vehicle/running_gear.h"

#include <cassert>
#include <utility>

#include "simcore/core/compiler.h"
#include "simcore/core/prefetch.h"

namespace grouser {

namespace {

/// A wheel that leaves the ground is shown to drop through its stroke in this time, so that it does not jump.
constexpr double droppingSeconds = 0.1;
/// Of a wheel's radius: the error in its rise over a step that is allowed, in taking the ground as its tangent.
constexpr float tangentError = 0.05F;

/// Whether the ground may leave its tangent by more than `error` within `distance`. Moving bodies are left out, since
/// their own speed is not known here.
bool isUneven(const GroundProfile& ground, float distance, float error) {
  Vec2f slopes(std::numeric_limits<float>::max(), std::numeric_limits<float>::lowest());
  bool hasObstacle = false;
  for (const GroundEdge& edge : ground.edges()) {
    if (edge.body) return false;
    hasObstacle = hasObstacle || !edge.isTerrain;
    slopes = {min(slopes.x, edge.slope), max(slopes.y, edge.slope)};
  }
  return !ground.edges().empty() && std::abs(distance) * (hasObstacle ? 3 : slopes.y - slopes.x) > error;
}

/// Where the wheels would rest after moving `distance` forward.
void restAhead(const WheelOutlines& wheels, const GroundProfile& ground, float distance,
               WheelOutlines::Touches& touches) {
  thread_local std::vector<GroundEdge> shifted;
  shifted.reserve(GroundProfile::usualEdges);
  shifted.assign(ground.edges().begin(), ground.edges().end());
  for (GroundEdge& edge : shifted) {
    edge.a.x -= distance;
    edge.b.x -= distance;
  }
  wheels.restOn(shifted, touches);
}

/// At speed a wheel passes over a kerb within a step, and the tangent where it touches now says nothing of how far it
/// will rise. So the contact becomes the secant through its rests before and after the step. The work that lifts the
/// spring is then exactly what the vehicle loses in speed.
Touch secantTouch(const GearLayout::Station& station, const Touch& now, const Touch& ahead, float distance) {
  const Touch& known = now.edge ? now : ahead;
  const float across = known.normal.x / std::max(known.normal.y, 0.1F);
  const Vec3f normal = glm::normalize(Vec3f(across, 1, (now.depth - ahead.depth) / distance));
  const Vec2f hub = station.lowest + Vec2f(0, now.depth);
  return {hub - Vec2f(normal.z, normal.y) * station.radius, normal, now.depth, normal.y, known.edge};
}

}  // namespace

std::vector<double> staticShares(std::span<const WheelSpec> wheels, double z) {
  double count = 0;
  double mean = 0;
  double squares = 0;
  for (const WheelSpec& wheel : wheels) {
    if (!wheel.isLandingLeg) mean += (wheel.hub.z - mean) / ++count;
  }
  for (const WheelSpec& wheel : wheels) squares += wheel.isLandingLeg ? 0 : (wheel.hub.z - mean) * (wheel.hub.z - mean);
  std::vector<double> shares;
  for (const WheelSpec& wheel : wheels)
    shares.push_back(wheel.isLandingLeg ? 0 : 1 / count + (z - mean) * (wheel.hub.z - mean) / std::max(squares, 1e-9));
  return shares;
}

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

void RunningGear::setRolling(double speed) {
  isParked = false;
  for (Shaft& shaft : shafts) shaft.speed = static_cast<float>(speed);
  for (WheelContact& contact : contacts) contact.speed = Vec2f(speed, 0);
}

void RunningGear::levelUnder(double weight, double z) {
  constexpr double softest = 0.5;
  if (!spec().selfLevelling) return;
  const std::vector<double> shares = staticShares(spec().wheels, z);
  for (std::size_t i = 0; i < wheels.size(); ++i)
    wheels[i].stiffening =
        static_cast<float>(std::max(1 + weight * shares[i] / layout_->stations[i].restLoad, softest));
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
  groundBodies.clear();
  for (const GearLayout::Group& group : layout_->groups) touchWheels(group, profiles[group.row], velocity);
  if (layout_->hasAntiRoll) addAntiRoll();
  touchRigidParts(profiles, velocity);
}

GROUSER_HOT void RunningGear::touchWheels(const GearLayout::Group& group, const GroundProfile& ground,
                                          const Velocity& velocity) {
  const auto seconds = static_cast<float>(timeStep.seconds);
  const auto dropping = static_cast<float>(timeStep.seconds / droppingSeconds);
  const float error = tangentError * layout_->stations[group.firstWheel].radius;
  const float distance = (velocity.linear.z - velocity.angular.y * layout_->rows[group.row].x) * seconds;
  const bool uneven = isUneven(ground, distance, error);
  thread_local WheelOutlines::Touches touches;
  thread_local WheelOutlines::Touches ahead;
  group.outlines.restOn(ground.edges(), touches);
  if (uneven) restAhead(group.outlines, ground, distance, ahead);
  for (int i = 0; i < group.outlines.size(); ++i) {
    const GearLayout::Station& station = layout_->stations[group.firstWheel + i];
    WheelState& wheel = wheels[group.firstWheel + i];
    Touch& touch = touches[i];
    wheel.lift = std::max(touch.depth - station.droop, wheel.lift - station.stroke * dropping);
    if (uneven && (touch.edge || ahead[i].edge)) {
      const float byTangent =
          touch.edge ? touch.depth - distance * touch.normal.z / std::max(touch.leverage, 1e-3F) : 0;
      if (std::abs(byTangent - ahead[i].depth) > error) touch = secantTouch(station, touch, ahead[i], distance);
    }
    wheel.grounded = touch.edge != nullptr && !(station.isLandingLeg && legsRaised);
    WheelContact& contact = contacts[group.firstWheel + i];
    if (!wheel.grounded) {
      contact.depth = 0;
      continue;
    }
    take(contact, touch);
    const Vec3f moving = velocity.linear + glm::cross(velocity.angular, Vec3f(station.x, touch.point.y, touch.point.x));
    const float closing = touch.edge->body ? 0 : -glm::dot(moving, touch.normal) / max(touch.leverage, leastLeverage);
    contact.suspension = suspensionForce(station, touch.depth, touch.depth + closing * seconds, wheel.stiffening);
  }
}

/// An anti-roll bar pushes a wheel down by its stiffness times how much further the wheel is compressed than its
/// partner.
void RunningGear::addAntiRoll() {
  for (std::size_t i = 0; i < wheels.size(); ++i) {
    const GearLayout::Station& station = layout_->stations[i];
    if (station.antiRoll == 0 || !wheels[i].grounded) continue;
    const float rate = station.antiRoll * wheels[i].stiffening;
    const float force = rate * (contacts[i].depth - contacts[station.partner].depth);
    SuspensionForce& suspension = contacts[i].suspension;
    suspension = {suspension.force + force, suspension.rate + rate, suspension.damper,
                  suspension.limit + max(force, 0.F)};
  }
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
    if (legsRaised && layout_->stations[part.wheel].isLandingLeg) continue;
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
