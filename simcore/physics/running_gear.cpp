#include "simcore/physics/running_gear.h"

#include "simcore/frame/input.h"

namespace grouser {
namespace {

constexpr auto dt = static_cast<float>(stepSeconds);
/// The belt between two road wheels bears on a corner as a wheel of this many wheel spacings in radius would.
constexpr float beltCurve = 1.2F;
/// Below this, a spring would turn a touch near the hub's height into a blow. The rigid parts take those.
constexpr float leastLeverage = 0.35F;
/// Dampers blow off at this many times a wheel's share of the weight.
constexpr float damperRelief = 3;

/// A spring and a bump stop for each wheel, a span between each two, and the two end wheels with their spans.
int slotCount(const VehicleSpec& spec) {
  return static_cast<int>(3 * (spec.sides[0].wheels.size() + spec.sides[1].wheels.size()) + 8);
}

}  // namespace

RunningGear::RunningGear(VehicleSpec spec)
    : solver(static_cast<float>(spec.mass), spec.inertia, static_cast<float>(spec.spinnerMass), slotCount(spec)),
      spec_(std::move(spec)) {
  solver.spinners.resize(spec_.spinners);
  addSide(0);
  addSide(1);
  wheels_.resize(stations_.size());
  touches_.reserve(slotCount(spec_));
}

void RunningGear::addSide(int side) {
  const SideSpec& gear = spec_.sides[side];
  const auto circleAt = [&](const Vec3& hub, double rise, double radius) {
    const Vec3 local = hub - spec_.centreOfMass + upward * rise;
    for (const double sign : {-1, 1}) {
      reach_.add(Vec3(gear.x - spec_.centreOfMass.x + sign * gear.width / 2, local.y + sign * radius,
                      local.z + sign * radius));
    }
    return Circle{Vec2f(local.z, local.y), static_cast<float>(radius)};
  };
  const int first = static_cast<int>(stations_.size());
  std::vector<std::pair<Circle, int>> rigid;
  if (gear.front) rigid.emplace_back(circleAt(gear.front->hub, 0, gear.front->radius), first);
  for (const WheelSpec& wheel : gear.wheels) {
    WheelOutline outline{circleAt(wheel.hub, -wheel.droop, wheel.radius),
                         static_cast<float>(wheel.droop + wheel.travel)};
    const auto curveToward = [&](const WheelSpec& end, int step) {
      if (!spec_.belted || &wheel == &end) return outline.lowest.radius;
      return std::max(outline.lowest.radius,
                      beltCurve * static_cast<float>(std::abs((&wheel)[step].hub.z - wheel.hub.z)));
    };
    outline.frontCurve = curveToward(gear.wheels.front(), -1);
    outline.rearCurve = curveToward(gear.wheels.back(), 1);
    const Circle resting = circleAt(wheel.hub, 0, wheel.radius);
    if (gear.front && &wheel == &gear.wheels.front()) outline.frontAnchor = spanUnder(rigid[0].first, resting).front;
    if (gear.rear && &wheel == &gear.wheels.back()) {
      outline.rearAnchor = spanUnder(resting, circleAt(gear.rear->hub, 0, gear.rear->radius)).rear;
    }
    rigid.emplace_back(circleAt(wheel.hub, wheel.travel, wheel.radius), static_cast<int>(stations_.size()));
    stations_.push_back(
        {&wheel, side, outline, static_cast<float>((spec_.belted ? gear.x : wheel.hub.x) - spec_.centreOfMass.x)});
  }
  if (gear.rear) rigid.emplace_back(circleAt(gear.rear->hub, 0, gear.rear->radius), rigid.back().second);

  for (std::size_t i = 0; i < rigid.size(); ++i) {
    const auto& [circle, wheel] = rigid[i];
    rigidParts_.push_back({side, wheel, circle, {}, circle.centre.y - circle.radius});
    if (!spec_.belted || i == 0) continue;
    const Span span = spanUnder(rigid[i - 1].first, circle);
    rigidParts_.push_back(
        {side, wheel, {(span.front + span.rear) / 2.F, circle.radius}, span, std::min(span.front.y, span.rear.y)});
  }
}

double RunningGear::load(int wheel) const { return solver.impulse(wheel).x / dt; }

void RunningGear::visitImpulses(const std::function<void(const Vec3f&, const Vec3f&, const Vec3f&)>& visit) const {
  for (const auto& [slot, wheel, touch] : touches_) {
    const Vec3f& impulse = solver.impulse(slot);
    const Vec3f tread =
        glm::cross(Vec3f(std::cos(wheels_[wheel].steer), 0, -std::sin(wheels_[wheel].steer)), touch.normal);
    if (impulse.x > 0)
      visit({stations_[wheel].x, touch.point.y, touch.point.x}, touch.normal * impulse.x,
            tread * impulse.y + glm::cross(touch.normal, tread) * impulse.z);
  }
}

void RunningGear::touchGround(const Velocity& velocity) {
  touches_.clear();
  for (int i = 0; i < std::ssize(stations_); ++i) {
    const Station& station = stations_[i];
    const std::optional<Touch> touch = restWheel(station.outline, profiles[station.side]);
    if (touch) touches_.push_back({i, i, *touch});
    // A wheel that leaves the ground is seen to drop, within a tenth of a second, not to jump.
    const float lift = (touch ? touch->depth : 0) - static_cast<float>(station.spec->droop);
    wheels_[i].lift = std::max(lift, wheels_[i].lift - station.outline.stroke * dt / 0.1F);
    wheels_[i].grounded = touch.has_value();
  }

  std::array<float, 2> highest{-1e30F, -1e30F};
  for (int side = 0; side < 2; ++side) {
    for (const GroundEdge& edge : profiles[side].edges) highest[side] = std::max({highest[side], edge.a.y, edge.b.y});
  }
  int slot = static_cast<int>(stations_.size());
  for (const RigidPart& part : rigidParts_) {
    const Vec3f at(stations_[part.wheel].x, part.circle.centre.y, part.circle.centre.x);
    const Vec3f step = (velocity.linear + glm::cross(velocity.angular, at)) * dt;
    const Vec2f motion(step.z, step.y);
    const GroundProfile& ground = profiles[part.side];
    if (highest[part.side] > part.lowest + std::min(motion.y, 0.F) - 0.02F * part.circle.radius) {
      const std::optional<Touch> touch = part.span ? touchSpan(*part.span, part.circle.radius, motion, ground)
                                                   : touchCircle(part.circle, motion, ground);
      if (touch) touches_.push_back({slot, part.wheel, *touch});
    }
    ++slot;
  }

  solver.clear();
  for (const SlotTouch& held : touches_) supportFor(held.touch.edge->body);
}

int RunningGear::supportFor(Body* body) {
  if (!body) return -1;
  std::vector<Support>& supports = solver.supports;
  auto found = std::find_if(supports.begin(), supports.end(), [&](const Support& s) { return s.body == body; });
  if (found == supports.end()) found = supports.insert(found, {body});
  return static_cast<int>(found - supports.begin());
}

void RunningGear::makeContacts(const Vec3f& up) {
  const auto weightShare = static_cast<float>(spec_.mass * gravity) / static_cast<float>(stations_.size());
  for (const auto& [slot, wheel, touch] : touches_) {
    const Station& station = stations_[wheel];
    Contact contact{slot,
                    station.spec->spinner,
                    supportFor(touch.edge->body),
                    {station.x, touch.point.y, touch.point.x},
                    touch.normal};
    if (const float steer = wheels_[wheel].steer; steer != 0) contact.axle = {std::cos(steer), 0, -std::sin(steer)};
    contact.surface = touch.edge->surface;
    contact.surface.grip *= static_cast<float>(spec_.grip);
    if (slot == wheel) {
      // An implicit spring and damper, seen along the normal through the leverage.
      const float leverage = std::max(touch.leverage, leastLeverage);
      const auto spring = static_cast<float>(station.spec->spring);
      const float damping = static_cast<float>(station.spec->damper) + spring * dt;
      contact.bias = spring * touch.depth * leverage / damping;
      contact.softness = leverage * leverage / (damping * dt);
      contact.maxImpulse = (spring * touch.depth + damperRelief * weightShare) * dt / leverage;
    } else {
      contact.surface.grip *=
          glm::mix(static_cast<float>(spec_.wallGrip), 1.F, glm::smoothstep(0.F, 0.35F, glm::dot(touch.normal, up)));
      // A gap may close within the step. An overlap is undone slowly, so that it throws nothing into the air.
      const float radius = station.outline.lowest.radius;
      contact.bias = touch.depth < 0 ? touch.depth / dt : std::min(0.1F * touch.depth / dt, 0.25F * std::sqrt(radius));
    }
    solver.add(contact);
  }
}

}  // namespace grouser
