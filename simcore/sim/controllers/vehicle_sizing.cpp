#include "simcore/sim/controllers/vehicle_sizing.h"

#include "simcore/level/geometry/outline.h"

namespace grouser {
namespace {

SideSpec measureSide(const Chassis& chassis, Side side, double scale, bool belted) {
  const Track& track = chassis.tracks[indexOf(side)];
  SideSpec spec{track.x * scale, track.width * scale};
  for (const Wheel& wheel : chassis.wheels) {
    if (wheel.side != side) continue;
    const EndWheelSpec circle{wheel.hub * scale, chassis.beltRadius(wheel) * scale};
    if (wheel.road) spec.wheels.push_back({.hub = circle.hub, .radius = circle.radius, .steers = wheel.steers});
    if (wheel.isEnd && belted) (circle.hub.z > spec.wheels[0].hub.z ? spec.front : spec.rear) = circle;
  }
  return spec;
}

/// Of the box around hull and wheels. Armour makes large tracked vehicles denser: this gives 50 kg for a robot 1 m
/// long and 55 t for a battle tank. Cars and buses alike come to about 105 kg/m³.
double typicalDensity(double length, bool belted) {
  return belted ? std::min(180 * std::pow(length, 0.85), 1080.0) : 105;
}

}  // namespace

VehicleSpec sizeVehicle(const Chassis& chassis, double scale, bool belted, BodySettings& body,
                        SuspensionSettings& suspension) {
  VehicleSpec spec;
  spec.belted = belted;
  Box hubs;
  double count = 0;
  double meanZ = 0;
  double meanRadius = 0;
  for (const Side side : bothSides) {
    SideSpec& gear = spec.sides[indexOf(side)] = measureSide(chassis, side, scale, belted);
    for (WheelSpec& wheel : gear.wheels) {
      wheel.shaft = belted ? indexOf(side) : static_cast<int>(count);
      count += 1;
      meanZ += (wheel.hub.z - meanZ) / count;
      meanRadius += (wheel.radius - meanRadius) / count;
      hubs.add(wheel.hub);
      for (const double sign : {-1, 1}) {
        spec.bounds.add(
            Vec3(gear.x + sign * gear.width / 2, wheel.hub.y + sign * wheel.radius, wheel.hub.z + sign * wheel.radius));
      }
    }
    for (const auto& end : {gear.front, gear.rear}) {
      if (end) spec.bounds.add(Box{end->hub, end->hub}.grown(end->radius));
    }
  }
  for (const Vec3& point : chassis.hull) spec.hull.push_back(point * scale);
  spec.bounds.add(boundsOf(spec.hull));
  const Vec3 size = spec.bounds.size();

  spec.mass = fill(body.mass, size.x * size.y * size.z * typicalDensity(size.z, belted));
  // Low enough that it slides before it tips, sideways or over its nose.
  const double height = std::min({0.55 * size.y, 0.34 * hubs.size().x, 0.25 * hubs.size().z + 0.1 * meanRadius});
  spec.centreOfMass = fill(body.centreOfMass, Vec3(0, height, meanZ));
  const Vec3 squared = size * size * 0.8;  // The mass lies nearer the middle than that of a solid box.
  spec.inertia = Vec3(squared.y + squared.z, squared.x + squared.z, squared.x + squared.y) * (spec.mass / 12);
  spec.shafts = belted ? 2 : static_cast<int>(count);
  spec.shaftMass = spec.mass * (belted ? 0.12 : 0.08) / spec.shafts;

  const double unit = std::min(meanRadius, 0.08 * size.z);
  const double travel = fill(suspension.travel, (belted ? 0.65 : 0.35) * unit);
  const double droop = fill(suspension.droop, 0.3 * unit);
  const double share = spec.mass / count;
  const double spring = fill(suspension.spring, share * gravity / droop);
  const double damper = fill(suspension.damper, 2 * 0.45 * std::sqrt(spring * share));
  spec.restHeight = std::max(0.0, droop - share * gravity / spring);
  for (SideSpec& gear : spec.sides) {
    for (WheelSpec& wheel : gear.wheels)
      wheel = {wheel.hub, wheel.radius, travel, droop, spring, damper, wheel.shaft, wheel.steers};
    for (const AxleSuspension& own : suspension.axles) {
      if (own.axle > std::ssize(gear.wheels)) continue;
      WheelSpec& wheel = gear.wheels[own.axle - 1];
      wheel.travel = own.travel.value_or(travel);
      wheel.spring = own.spring.value_or(spring);
      wheel.damper = own.damper.value_or(damper);
    }
  }
  // A hull that is modelled down to the ground would drag, so it ends where the bump stops take over.
  spec.belly = std::max(boundsOf(spec.hull).low.y, std::min(1.2 * travel + 0.1 * unit, 0.5 * size.y));
  for (Vec3& point : spec.hull) point.y = std::max(point.y, spec.belly);
  return spec;
}

}  // namespace grouser
