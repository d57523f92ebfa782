#include "simcore/sim/controllers/vehicles/vehicle_sizing.h"

#include "simcore/level/geometry/outline.h"

namespace grouser {
namespace {

/// Adds one side's road wheels, with their track if they have one. `tracked` puts them all on it.
void addSide(VehicleSpec& spec, const Chassis& chassis, Side side, double scale, bool tracked) {
  const double x = chassis.tracks[indexOf(side)].x * scale;
  const double width = chassis.tracks[indexOf(side)].width * scale;
  const bool sharesOneRow =
      tracked || (!chassis.isHalfTrack() && std::ranges::none_of(chassis.wheels, &Wheel::isCentral));
  TrackSpec track;
  for (const Wheel& wheel : chassis.wheels) {
    if (wheel.side != side) continue;
    const Vec3 hub = wheel.hub * scale;
    const double radius = chassis.beltRadius(wheel) * scale;
    // A track's wheels must follow each other in the list.
    const bool followsOn = track.wheelCount == 0 || track.firstWheel + track.wheelCount == std::ssize(spec.wheels);
    const bool isOnBelt = tracked || (chassis.isHalfTrack() && wheel.isOnBelt && followsOn);
    if (wheel.road) {
      if (!isOnBelt || track.wheelCount == 0) spec.shafts.emplace_back();
      if (isOnBelt && track.wheelCount++ == 0) track.firstWheel = static_cast<int>(spec.wheels.size());
      const bool isInRow = sharesOneRow || isOnBelt;
      const WheelSpec& added = spec.wheels.emplace_back(WheelSpec{.hub = hub,
                                                                  .radius = radius,
                                                                  .width = isInRow ? width : 0.6 * radius,
                                                                  .shaft = static_cast<int>(spec.shafts.size()) - 1,
                                                                  .steers = wheel.steers && (tracked || !isOnBelt),
                                                                  .rowX = isInRow ? x : hub.x});
      for (const double sign : {-1, 1})
        spec.bounds.add(Vec3(added.planeX(), hub.y, hub.z) + sign * Vec3(added.width / 2, radius, radius));
    }
    if (wheel.isEnd && track.wheelCount > 0)
      (hub.z > spec.wheels[track.firstWheel].hub.z ? track.front : track.rear) = EndWheelSpec{hub, radius};
  }
  for (const auto& end : {track.front, track.rear}) {
    if (end) spec.bounds.add(Box{end->hub, end->hub}.grown(end->radius));
  }
  if (track.wheelCount > 0) spec.tracks.push_back(track);
}

/// The length that a suspension's dimensions are in proportion to: the wheels' radius, unless those are outsized.
double suspensionUnit(const VehicleSpec& spec) {
  double sum = 0;
  for (const WheelSpec& wheel : spec.wheels) sum += wheel.radius;
  return std::min(sum / static_cast<double>(spec.wheels.size()), 0.08 * spec.bounds.size().z);
}

bool isThreeWheeler(const VehicleSpec& spec) {
  return std::ranges::any_of(spec.wheels,
                             [](const WheelSpec& wheel) { return std::abs(wheel.hub.x) < 0.5 * wheel.radius; });
}

/// The lowest point of the hull within a share of its length from the front.
double undersideAtFront(const VehicleSpec& spec, double share) {
  double lowest = spec.bounds.high.y;
  for (const Vec3& point : spec.hull) {
    if (point.z >= spec.bounds.high.z - share * spec.bounds.size().z) lowest = std::min(lowest, point.y);
  }
  return lowest;
}

std::vector<Vec3> scaled(std::vector<Vec3> points, double scale) {
  for (Vec3& point : points) point *= scale;
  return points;
}

}  // namespace

VehicleSpec sizeRunningGear(const Chassis& chassis, double scale, bool tracked) {
  VehicleSpec spec;
  for (const Side side : bothSides) addSide(spec, chassis, side, scale, tracked);
  spec.hull = scaled(chassis.hull, scale);
  spec.bounds.add(boundsOf(spec.hull));
  return spec;
}

Box hubsOf(const VehicleSpec& spec) {
  Box hubs;
  for (const WheelSpec& wheel : spec.wheels) hubs.add(wheel.hub);
  return hubs;
}

double middleOfWheels(const VehicleSpec& spec) {
  double sum = 0;
  for (const WheelSpec& wheel : spec.wheels) sum += wheel.hub.z;
  return sum / static_cast<double>(spec.wheels.size());
}

void sizeMass(VehicleSpec& spec, BodySettings& body, double density, double z) {
  const Vec3 size = spec.bounds.size();
  const Vec3 hubs = hubsOf(spec).size();
  spec.mass = fill(body.mass, size.x * size.y * size.z * density);
  // Low enough that it slides before it tips, sideways or over its nose. A trailer's hitch holds its nose up.
  const double base = spec.isTracked() ? hubs.z : std::max(hubs.z, 0.5 * size.z);
  // Midway along a three-wheeler, the line that it tips over is only half as far out.
  const double track = isThreeWheeler(spec) ? 0.6 * hubs.x : hubs.x;
  const double height = std::min({0.55 * size.y, 0.34 * track, 0.25 * base + 0.1 * spec.wheels[0].radius});
  spec.centreOfMass = fill(body.centreOfMass, Vec3(0, height, z));
  // The mass lies nearer the middle than that of a solid box. A centre of mass outside the box means that some mass is
  // out there too, which adds to the inertia by the parallel-axis theorem.
  const Vec3 outside = spec.centreOfMass - glm::clamp(spec.centreOfMass, spec.bounds.low, spec.bounds.high);
  const Vec3 squared = size * size * (0.8 / 12) + outside * outside;
  spec.inertia =
      fill(body.inertia, Vec3(squared.y + squared.z, squared.x + squared.z, squared.x + squared.y) * spec.mass);
  // No real body has a moment far below what its size gives, and the solver could not hold one.
  spec.inertia = glm::max(spec.inertia, Vec3(spec.mass * glm::dot(size, size) / 1000));
  // What turns with the treads, as a share of the mass.
  const double turning = spec.isTracked() ? 0.12 : 0.05;
  for (ShaftSpec& shaft : spec.shafts) shaft.mass = spec.mass * turning / static_cast<double>(spec.shafts.size());
}

void sizeSuspension(VehicleSpec& spec, SuspensionSettings& suspension, double travel) {
  constexpr double dampingRatio = 0.45;
  const double unit = suspensionUnit(spec);
  const bool followsLoad = !suspension.spring;
  const bool dampsByLoad = followsLoad && !suspension.damper;
  double carried = 0;
  for (const WheelSpec& wheel : spec.wheels) carried += spec.restShareOf(wheel);
  const double meanShare = carried / static_cast<double>(spec.wheels.size());
  const double mass = spec.mass * meanShare;

  const double rise = fill(suspension.travel, travel * (spec.isTracked() ? 0.65 : 0.35) * unit);
  const double droop = fill(suspension.droop, travel * 0.3 * unit);
  const double spring = fill(suspension.spring, mass * gravity / droop);
  const double damper = fill(suspension.damper, 2 * dampingRatio * std::sqrt(spring * mass));
  spec.restHeight = std::max(0.0, droop - mass * gravity / spring);
  // The right side begins where the list goes forward again.
  const auto goesForward = [](const WheelSpec& a, const WheelSpec& b) { return b.hub.z > a.hub.z; };
  const auto onTheLeft =
      spec.wheels.size() == 2 ? 1 : std::ranges::adjacent_find(spec.wheels, goesForward) - spec.wheels.begin() + 1;
  for (int i = 0; i < std::ssize(spec.wheels); ++i) {
    WheelSpec& wheel = spec.wheels[i];
    AxleSuspension own;
    for (const AxleSuspension& listed : suspension.axles) {
      if (listed.axle == 1 + (i < onTheLeft ? i : i - onTheLeft)) own = listed;
    }
    const double load = spec.restShareOf(wheel) / meanShare;
    wheel.travel = own.travel.value_or(rise);
    wheel.overtravel = 0.5 * unit;
    wheel.droop = droop;
    wheel.spring = own.spring.value_or(spring * (followsLoad ? load : 1));
    wheel.damper = own.damper.value_or(damper * (dampsByLoad ? load : 1));
  }

  // A hull that is modelled down to the ground would drag, so it ends where the bump stops have taken over.
  spec.belly = std::max(boundsOf(spec.hull).low.y, std::min(rise + 0.3 * unit, 0.5 * spec.bounds.size().y));
  for (Vec3& point : spec.hull) point.y = std::max(point.y, spec.belly);
}

void sizeHitches(VehicleSpec& spec, HitchSettings& hitch, HitchChoice kind, bool hasFifthWheel) {
  const Box hubs = hubsOf(spec);
  const double length = spec.bounds.size().z;
  const double radius = spec.wheels[0].radius;
  const double height = 1.3 * radius;
  if (hitch.towPoint) {
    spec.hitches = {{HitchKind::Ball, *hitch.towPoint}, {HitchKind::FifthWheel, *hitch.towPoint}};
  } else {
    spec.hitches = {{.point = {0, height, spec.bounds.low.z - 0.3 * radius}, .adjustsHeight = true}};
    // A fifth wheel lies a little ahead of the rear axle, so that the front axle takes some of the load.
    if (hasFifthWheel)
      spec.hitches.push_back({.kind = HitchKind::FifthWheel,
                              .point = {0, height, hubs.low.z + 0.1 * hubs.size().z},
                              .adjustsHeight = true});
  }

  if (hitch.kind == HitchChoice::Auto) hitch.kind = kind;
  HitchSpec eye{.isTowed = true};
  if (hitch.kind == HitchChoice::FifthWheel) {
    eye.kind = HitchKind::FifthWheel;
    eye.point = fill(hitch.eye, Vec3(0, undersideAtFront(spec, 0.15), spec.bounds.high.z - 0.1 * length));
    eye.overhang = std::max(spec.bounds.high.z - eye.point.z, 0.0);
  } else if (hitch.kind == HitchChoice::Drawbar) {
    eye.kind = HitchKind::Drawbar;
    eye.point = fill(hitch.eye, Vec3(0, height, hubs.high.z));
    eye.length =
        fill(hitch.drawbarLength, std::max(spec.bounds.high.z - eye.point.z, 0.0) + 0.7 * spec.bounds.size().x);
  } else {
    eye.point = fill(hitch.eye, Vec3(0, height, spec.bounds.high.z));
  }
  spec.hitches.push_back(eye);
}

void sizeTransmission(PowertrainSpec& spec, TransmissionSettings& transmission, const std::vector<TorquePoint>& curve,
                      double wheelRadius) {
  assert(transmission.kind != TransmissionKind::Auto && !curve.empty());
  if (transmission.kind == TransmissionKind::Electric) return;
  for (const TorquePoint& point : curve) spec.torqueCurve.push_back({point.rpm, point.torque});
  spec.manual = transmission.shifting == Shifting::Manual;
  spec.fullShift = transmission.shiftPoint;
  const bool hasClutch = transmission.kind == TransmissionKind::Clutch;
  spec.shiftSeconds = fill(transmission.shiftTime, hasClutch ? spec.shiftSeconds : 0.0);
  spec.stallRatio = hasClutch ? 1 : fill(transmission.stallRatio, spec.stallRatio);
  const double highestRpm = std::ranges::max(curve, {}, &TorquePoint::rpm).rpm;
  constexpr std::size_t mostGears = 32;
  for (const double ratio : std::span(transmission.ratios).first(std::min(transmission.ratios.size(), mostGears)))
    spec.gearSpeeds.push_back(highestRpm * pi / 30 * wheelRadius / ratio);
  std::ranges::sort(spec.gearSpeeds);
}

std::vector<MountSpec> sizeMounts(const TurretSettings& settings, const Chassis& chassis, double scale) {
  std::vector<MountSpec> mounts;
  const auto solid = [&](const std::vector<Vec3>& hull) {
    return settings.collides ? scaled(hull, scale) : std::vector<Vec3>();
  };
  for (const Turret& turret : chassis.turrets) {
    const int parent = turret.pivot ? static_cast<int>(mounts.size()) : -1;
    const double limit = settings.traverseLimit < 180 ? glm::radians(settings.traverseLimit) : pi;
    if (turret.pivot)
      mounts.push_back({MountAxis::Traverse, -1, *turret.pivot * scale, -limit, limit,
                        glm::radians(settings.traverseRate), 0, solid(turret.hull)});
    const Vec3 trunnion = turret.gunPivot.value_or(upward * chassis.bounds.high.y);
    mounts.push_back({MountAxis::Elevation, parent, trunnion * scale, -glm::radians(settings.depressionLimit),
                      glm::radians(settings.elevationLimit), glm::radians(settings.elevationRate),
                      (chassis.bounds.high.z - trunnion.z) * scale, solid(turret.gunHull)});
  }
  return mounts;
}

}  // namespace grouser
