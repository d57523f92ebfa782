#include "simcore/sim/controllers/vehicles/vehicle_sizing.h"

#include "simcore/level/geometry/outline.h"

namespace grouser {
namespace {

/// Adds one side's road wheels, with their track if they have one. Returns how many they are.
int addSide(VehicleSpec& spec, const Chassis& chassis, Side side, double scale, bool tracked) {
  const double x = chassis.tracks[indexOf(side)].x * scale;
  const double width = chassis.tracks[indexOf(side)].width * scale;
  TrackSpec track{static_cast<int>(spec.wheels.size())};
  for (const Wheel& wheel : chassis.wheels) {
    if (wheel.side != side) continue;
    const Vec3 hub = wheel.hub * scale;
    const double radius = chassis.beltRadius(wheel) * scale;
    if (wheel.road) {
      const int shaft = tracked ? indexOf(side) : static_cast<int>(spec.wheels.size());
      spec.wheels.push_back(
          {.hub = hub, .radius = radius, .width = width, .shaft = shaft, .steers = wheel.steers, .rowX = x});
      ++track.wheelCount;
      for (const double sign : {-1, 1})
        spec.bounds.add(Vec3(x + sign * width / 2, hub.y + sign * radius, hub.z + sign * radius));
    }
    if (wheel.isEnd && tracked)
      (hub.z > spec.wheels[track.firstWheel].hub.z ? track.front : track.rear) = EndWheelSpec{hub, radius};
  }
  for (const auto& end : {track.front, track.rear}) {
    if (end) spec.bounds.add(Box{end->hub, end->hub}.grown(end->radius));
  }
  if (tracked) spec.tracks.push_back(track);
  return track.wheelCount;
}

/// The density of the box around hull and wheels. Armour makes large tracked vehicles denser: this gives 50 kg for a
/// robot 1 m long and 55 t for a battle tank. Cars and buses alike come to about 105 kg/m³.
double typicalDensity(double length, bool tracked) {
  return tracked ? std::min(180 * std::pow(length, 0.85), 1080.0) : 105;
}

}  // namespace

VehicleSpec sizeVehicle(const Chassis& chassis, double scale, bool tracked, BodySettings& body,
                        SuspensionSettings& suspension) {
  VehicleSpec spec;
  const int onTheLeft = addSide(spec, chassis, Side::Left, scale, tracked);
  addSide(spec, chassis, Side::Right, scale, tracked);
  Box hubs;
  double count = 0;
  double meanZ = 0;
  double meanRadius = 0;
  for (const WheelSpec& wheel : spec.wheels) {
    count += 1;
    meanZ += (wheel.hub.z - meanZ) / count;
    meanRadius += (wheel.radius - meanRadius) / count;
    hubs.add(wheel.hub);
  }
  for (const Vec3& point : chassis.hull) spec.hull.push_back(point * scale);
  spec.bounds.add(boundsOf(spec.hull));
  const Vec3 size = spec.bounds.size();

  spec.mass = fill(body.mass, size.x * size.y * size.z * typicalDensity(size.z, tracked));
  // Low enough that it slides before it tips, sideways or over its nose.
  const double height = std::min({0.55 * size.y, 0.34 * hubs.size().x, 0.25 * hubs.size().z + 0.1 * meanRadius});
  spec.centreOfMass = fill(body.centreOfMass, Vec3(0, height, meanZ));
  const Vec3 squared = size * size * 0.8;  // The mass lies nearer the middle than that of a solid box.
  spec.inertia = Vec3(squared.y + squared.z, squared.x + squared.z, squared.x + squared.y) * (spec.mass / 12);
  const std::size_t shafts = tracked ? spec.tracks.size() : spec.wheels.size();
  spec.shafts.assign(shafts, {spec.mass * (tracked ? 0.12 : 0.08) / static_cast<double>(shafts)});

  const double unit = std::min(meanRadius, 0.08 * size.z);
  const double travel = fill(suspension.travel, (tracked ? 0.65 : 0.35) * unit);
  const double droop = fill(suspension.droop, 0.3 * unit);
  const double share = spec.mass / count;
  const double spring = fill(suspension.spring, share * gravity / droop);
  constexpr double dampingRatio = 0.45;
  const double damper = fill(suspension.damper, 2 * dampingRatio * std::sqrt(spring * share));
  spec.restHeight = std::max(0.0, droop - share * gravity / spring);
  for (int i = 0; i < std::ssize(spec.wheels); ++i) {
    WheelSpec& wheel = spec.wheels[i];
    AxleSuspension own;
    for (const AxleSuspension& listed : suspension.axles) {
      if (listed.axle == 1 + (i < onTheLeft ? i : i - onTheLeft)) own = listed;
    }
    wheel.travel = own.travel.value_or(travel);
    wheel.droop = droop;
    wheel.spring = own.spring.value_or(spring);
    wheel.damper = own.damper.value_or(damper);
  }
  // A hull that is modelled down to the ground would drag, so it ends where the bump stops take over.
  spec.belly = std::max(boundsOf(spec.hull).low.y, std::min(1.2 * travel + 0.1 * unit, 0.5 * size.y));
  for (Vec3& point : spec.hull) point.y = std::max(point.y, spec.belly);
  return spec;
}

std::vector<MountSpec> sizeMounts(const TurretSettings& settings, const Chassis& chassis, double scale) {
  std::vector<MountSpec> mounts;
  if (chassis.turretPivot) {
    const double limit = settings.traverseLimit < 180 ? glm::radians(settings.traverseLimit) : pi;
    mounts.push_back(
        {MountAxis::Traverse, -1, *chassis.turretPivot * scale, -limit, limit, glm::radians(settings.traverseRate)});
  }
  const Vec3 trunnion = chassis.gunPivot.value_or(upward * chassis.bounds.high.y);
  mounts.push_back({MountAxis::Elevation, chassis.turretPivot ? 0 : -1, trunnion * scale,
                    -glm::radians(settings.depressionLimit), glm::radians(settings.elevationLimit),
                    glm::radians(settings.elevationRate), (chassis.bounds.high.z - trunnion.z) * scale});
  return mounts;
}

}  // namespace grouser
