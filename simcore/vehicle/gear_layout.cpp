#include "simcore/vehicle/gear_layout.h"

#include <cassert>

#include "simcore/vehicle/host.h"
#include "simcore/vehicle/tyre.h"

namespace grouser {
namespace {

/// The taut track between two road wheels rides over a corner as a larger wheel would. This is that wheel's radius, in
/// wheel spacings.
constexpr float trackCurve = 1.2F;

}  // namespace

GearLayout::GearLayout(VehicleSpec vehicle)
    : spec(std::move(vehicle)), hull{spec.bounds.low - spec.centreOfMass, spec.bounds.high - spec.centreOfMass} {
  assert(spec.mass > 0 && glm::all(glm::greaterThan(spec.inertia, Vec3(0))) && !spec.wheels.empty());
  assert(std::ranges::all_of(spec.shafts, [](const ShaftSpec& shaft) { return shaft.mass > 0; }));
  const auto trackFrom = [&](int wheel) {
    const auto found = std::ranges::find(spec.tracks, wheel, &TrackSpec::firstWheel);
    return found == spec.tracks.end() ? nullptr : &*found;
  };
  for (int first = 0, end = 0; first < std::ssize(spec.wheels); first = end) {
    const TrackSpec* track = trackFrom(first);
    end = first + (track ? track->wheelCount : 1);
    assert(end > first && end <= std::ssize(spec.wheels));
    while (!track && end < std::ssize(spec.wheels) && !trackFrom(end) &&
           spec.wheels[end].planeX() == spec.wheels[first].planeX())
      ++end;
    addRow(std::span(spec.wheels).subspan(first, end - first), track);
  }
  for (const RigidPart& part : rigidParts) lowestRigid = std::min(lowestRigid, part.lowest);
}

GearLayout::Station GearLayout::stationOf(const WheelSpec& wheel, double x, const Circle& lowest) const {
  assert(wheel.partner < std::ssize(spec.wheels) && spec.restShareOf(wheel) > 0);
  const auto narrow = [](double value) { return static_cast<float>(value); };
  const TyreSpec tyre = wheel.tyre.value_or(TyreSpec());
  return {.shaft = wheel.shaft,
          .x = narrow(x),
          .radius = lowest.radius,
          .droop = narrow(wheel.droop),
          .stroke = narrow(wheel.droop + wheel.travel),
          .spring = narrow(wheel.spring),
          .damper = narrow(wheel.damper),
          .lowest = lowest.centre,
          .overtravel = narrow(wheel.overtravel),
          .restLoad = narrow(spec.restShareOf(wheel) * spec.mass * standardGravity),
          .creepSpeed = creepSpeed(lowest.radius),
          .antiRoll = narrow(wheel.partner < 0 ? 0 : wheel.antiRoll),
          .partner = wheel.partner,
          .isLandingLeg = wheel.isLandingLeg,
          .hasTyre = wheel.tyre.has_value(),
          .peakGrip = narrow(tyre.peakGrip),
          .slipRatio = narrow(tyre.slipRatio),
          .slipAngle = narrow(tyre.slipAngle),
          .slidingGrip = narrow(tyre.slidingGrip),
          .loadSensitivity = narrow(tyre.loadSensitivity),
          .relaxationLength = narrow(tyre.relaxationLength)};
}

bool GearLayout::isAlike(const GearLayout& other) const {
  const auto rowsOf = [](const Station& station) { return std::pair(station.shaft, station.hasTyre); };
  return this == &other || (spec.shafts.size() == other.spec.shafts.size() &&
                            std::ranges::equal(stations, other.stations, {}, rowsOf, rowsOf) &&
                            std::ranges::equal(rigidParts, other.rigidParts, {}, &RigidPart::wheel, &RigidPart::wheel));
}

void GearLayout::addRow(std::span<const WheelSpec> wheels, const TrackSpec* track) {
  const int row = static_cast<int>(rows.size());
  const double x = wheels[0].planeX() - spec.centreOfMass.x;
  const double width = std::ranges::max(wheels, {}, &WheelSpec::width).width;
  rows.push_back({static_cast<float>(x), static_cast<float>(width)});
  rowSpread = {std::min(rowSpread.x, rows.back().x), std::max(rowSpread.y, rows.back().x)};
  const auto circleAt = [&](const Vec3& hub, double rise, double radius) {
    const Vec3 local = hub - spec.centreOfMass + upward * rise;
    for (const double sign : {-1, 1})
      reach.add(Vec3(x + sign * width / 2, local.y + sign * radius, local.z + sign * radius));
    return Circle{Vec2f(local.z, local.y), static_cast<float>(radius)};
  };
  const EndWheelSpec* front = track && track->front ? &*track->front : nullptr;
  const EndWheelSpec* rear = track && track->rear ? &*track->rear : nullptr;
  const int first = static_cast<int>(stations.size());
  std::vector<std::pair<Circle, int>> rigid;  // From the front: each circle, with the wheel that it belongs to.
  if (front) rigid.emplace_back(circleAt(front->hub, 0, front->radius), first);
  std::vector<WheelOutline> outlines;
  for (const WheelSpec& wheel : wheels) {
    assert(wheel.radius > 0 && wheel.shaft >= 0 && wheel.shaft < std::ssize(spec.shafts));
    assert(wheel.planeX() == wheels[0].planeX() && (!track || wheel.shaft == wheels[0].shaft));
    WheelOutline outline{circleAt(wheel.hub, -wheel.droop, wheel.radius),
                         static_cast<float>(wheel.droop + wheel.travel + wheel.overtravel)};
    const auto curveToward = [&](const WheelSpec& end, int step) {
      if (!track || &wheel == &end) return outline.lowest.radius;
      return std::max(outline.lowest.radius,
                      trackCurve * static_cast<float>(std::abs((&wheel)[step].hub.z - wheel.hub.z)));
    };
    outline.frontCurve = curveToward(wheels.front(), -1);
    outline.rearCurve = curveToward(wheels.back(), 1);
    const Circle resting = circleAt(wheel.hub, 0, wheel.radius);
    if (front && &wheel == &wheels.front()) outline.frontAnchor = spanUnder(rigid[0].first, resting).front;
    if (rear && &wheel == &wheels.back())
      outline.rearAnchor = spanUnder(resting, circleAt(rear->hub, 0, rear->radius)).rear;
    rigid.emplace_back(circleAt(wheel.hub, wheel.travel + wheel.overtravel, wheel.radius),
                       static_cast<int>(stations.size()));
    stations.push_back(stationOf(wheel, track ? x : wheel.hub.x - spec.centreOfMass.x, outline.lowest));
    hasAntiRoll = hasAntiRoll || stations.back().antiRoll > 0;
    outlines.push_back(outline);
  }
  for (int i = 0; i < std::ssize(outlines); i += WheelOutlines::most)
    groups.push_back({row, first + i, WheelOutlines(std::span(outlines).subspan(i))});
  if (rear) rigid.emplace_back(circleAt(rear->hub, 0, rear->radius), rigid.back().second);

  for (std::size_t i = 0; i < rigid.size(); ++i) {
    const auto& [circle, wheel] = rigid[i];
    rigidParts.push_back({row, wheel, circle, {}, circle.centre.y - 1.02F * circle.radius});
    if (!track || i == 0) continue;
    const Span span = spanUnder(rigid[i - 1].first, circle);
    rigidParts.push_back({row,
                          wheel,
                          {(span.front + span.rear) / 2.F, circle.radius},
                          span,
                          std::min(span.front.y, span.rear.y) - 0.02F * circle.radius});
  }
}

}  // namespace grouser
