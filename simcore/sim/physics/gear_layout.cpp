#include "simcore/sim/physics/gear_layout.h"

namespace grouser {
namespace {

/// The belt between two road wheels bears on a corner as a wheel of this many wheel spacings in radius would.
constexpr float beltCurve = 1.2F;

}  // namespace

GearLayout::GearLayout(VehicleSpec vehicle)
    : spec(std::move(vehicle)),
      shape(std::make_shared<CollisionShape>(spec)),
      hull{spec.bounds.low - spec.centreOfMass, spec.bounds.high - spec.centreOfMass} {
  addSide(0);
  addSide(1);
  for (const RigidPart& part : rigidParts) lowestRigid = std::min(lowestRigid, part.lowest);
}

bool GearLayout::isAlike(const GearLayout& other) const {
  return this == &other || (spec.shafts == other.spec.shafts &&
                            std::ranges::equal(stations, other.stations, {}, &Station::shaft, &Station::shaft) &&
                            std::ranges::equal(rigidParts, other.rigidParts, {}, &RigidPart::wheel, &RigidPart::wheel));
}

void GearLayout::addSide(int side) {
  const SideSpec& gear = spec.sides[side];
  const auto circleAt = [&](const Vec3& hub, double rise, double radius) {
    const Vec3 local = hub - spec.centreOfMass + upward * rise;
    for (const double sign : {-1, 1}) {
      reach.add(
          Vec3(gear.x - spec.centreOfMass.x + sign * gear.width / 2, local.y + sign * radius, local.z + sign * radius));
    }
    return Circle{Vec2f(local.z, local.y), static_cast<float>(radius)};
  };
  const int first = static_cast<int>(stations.size());
  std::vector<std::pair<Circle, int>> rigid;
  if (gear.front) rigid.emplace_back(circleAt(gear.front->hub, 0, gear.front->radius), first);
  std::vector<WheelOutline> outlines;
  planes[side] = static_cast<float>(gear.x - spec.centreOfMass.x);
  for (const WheelSpec& wheel : gear.wheels) {
    WheelOutline outline{circleAt(wheel.hub, -wheel.droop, wheel.radius),
                         static_cast<float>(wheel.droop + wheel.travel)};
    const auto curveToward = [&](const WheelSpec& end, int step) {
      if (!spec.belted || &wheel == &end) return outline.lowest.radius;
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
    rigid.emplace_back(circleAt(wheel.hub, wheel.travel, wheel.radius), static_cast<int>(stations.size()));
    stations.push_back({wheel.shaft, static_cast<float>((spec.belted ? gear.x : wheel.hub.x) - spec.centreOfMass.x),
                        outline.lowest.radius, static_cast<float>(wheel.droop), outline.stroke,
                        static_cast<float>(wheel.spring), static_cast<float>(wheel.damper)});
    outlines.push_back(outline);
  }
  for (int i = 0; i < std::ssize(outlines); i += packSize)
    groups.push_back({side, first + i, WheelOutlines(std::span(outlines).subspan(i))});
  if (gear.rear) rigid.emplace_back(circleAt(gear.rear->hub, 0, gear.rear->radius), rigid.back().second);

  for (std::size_t i = 0; i < rigid.size(); ++i) {
    const auto& [circle, wheel] = rigid[i];
    rigidParts.push_back({side, wheel, circle, {}, circle.centre.y - 1.02F * circle.radius});
    if (!spec.belted || i == 0) continue;
    const Span span = spanUnder(rigid[i - 1].first, circle);
    rigidParts.push_back({side,
                          wheel,
                          {(span.front + span.rear) / 2.F, circle.radius},
                          span,
                          std::min(span.front.y, span.rear.y) - 0.02F * circle.radius});
  }
}

}  // namespace grouser
