#include "simcore/sim/controllers/vehicles/car_sizing.h"

#include <algorithm>

#include "simcore/sim/controllers/vehicles/car_classes.h"
#include "simcore/sim/controllers/vehicles/vehicle_sizing.h"
#include "simcore/vehicle/car_driveline.h"

namespace grouser {
namespace {

/// A vehicle's frontal area, over its width times its height.
constexpr double frontalShare = 0.85;
/// The brakes' force, as a share of the weight. It is enough to lock the wheels on any ground.
constexpr double brakingShare = 1.3;

/// The origin lies amid the wheels, so a middle axle may be just ahead of it. That counts as a rear one.
bool isFrontWheel(const VehicleSpec& spec, const WheelSpec& wheel) { return wheel.hub.z > 0.1 * spec.wheels[0].hub.z; }

/// Gives the wheels `carried` of the weight between them, balanced about `z`. Each keeps enough to size its spring by.
void shareWeight(VehicleSpec& spec, double carried, double z) {
  const std::vector<double> shares = staticShares(spec.wheels, z);
  const double even = 1 / static_cast<double>(shares.size());
  for (std::size_t i = 0; i < shares.size(); ++i)
    spec.wheels[i].restShare = carried * std::clamp(shares[i], 0.3 * even, 1.0);
}

/// `isFront` tells which wheels take the front settings.
void sizeTyres(VehicleSpec& spec, TyreSettings& tyres, double peakGrip, double slipAngle, const auto& isFront) {
  // With the rear tyres' greater grip, this gives a road car's understeer of about 2° for each g.
  constexpr double rearSlipShare = 0.72;
  TyreSpec front{.peakGrip = fill(tyres.peakGrip, peakGrip),
                 .slipRatio = tyres.slipRatio,
                 .slipAngle = glm::radians(fill(tyres.slipAngle, slipAngle)),
                 .slidingGrip = tyres.slidingGrip,
                 .loadSensitivity = tyres.loadSensitivity,
                 .relaxationLength = fill(tyres.relaxationLength, 1.2 * spec.wheels[0].radius)};
  TyreSpec rear = front;
  rear.peakGrip *= tyres.rearGrip;
  rear.slipAngle = glm::radians(fill(tyres.rearSlipAngle, rearSlipShare * *tyres.slipAngle));
  const double radiusSquared = spec.wheels[0].radius * spec.wheels[0].radius;
  const double mass = fill(tyres.wheelInertia, spec.shafts[0].mass * radiusSquared) / radiusSquared;
  for (WheelSpec& wheel : spec.wheels) {
    if (spec.isOnTrack(wheel)) continue;
    wheel.tyre = isFront(wheel) ? front : rear;
    // The ground's force reaches the brakes through the wheel, which takes the solver longer the lighter that is.
    spec.shafts[wheel.shaft].mass = std::max(mass, 0.002 * spec.mass);
  }
}

/// Sets the toe, pairs each wheel with the one across from it, and joins the two by an anti-roll bar.
void sizeAxles(VehicleSpec& spec, WheeledSuspensionSettings& suspension, const auto& isFront) {
  const double front = fill(suspension.frontAntiRoll, 0.45);
  const double rear = fill(suspension.rearAntiRoll, 0.2);
  for (WheelSpec& wheel : spec.wheels) {
    wheel.toe = glm::radians(isFront(wheel) ? suspension.frontToe : suspension.rearToe) * (wheel.planeX() > 0 ? -1 : 1);
    const auto across = std::ranges::find_if(spec.wheels, [&](const WheelSpec& other) {
      return other.rowX != wheel.rowX &&
             std::abs(other.hub.z - wheel.hub.z) < 0.5 * std::min(wheel.radius, other.radius);
    });
    if (across == spec.wheels.end() || spec.isOnTrack(wheel)) continue;
    wheel.partner = static_cast<int>(across - spec.wheels.begin());
    wheel.antiRoll = (isFront(wheel) ? front : rear) * (wheel.spring + across->spring) / 2;
  }
}

/// A long vehicle has more lock, as a real one does, so that its front axle can follow a lane round a corner. Its inner
/// wheel turns further than the middle of the axle, and no real one turns more than 56°.
double steeringLockOf(const VehicleSpec& spec) {
  constexpr double cornerRadius = 6;
  constexpr double carLock = 38;
  const double wheelbase = SteeringGeometry(spec.wheels).wheelbase;
  const double forCorner = std::asin(std::min(wheelbase / cornerRadius, 1.0));
  const double most = std::atan(1 / (1 / std::tan(glm::radians(56.0)) + hubsOf(spec).size().x / 2 / wheelbase));
  return std::max(glm::degrees(std::min(forCorner, most)), carLock);
}

/// Top gear is for the speed that the power allows on hard ground. The governor may hold the car below that.
PowertrainSpec sizePowertrain(CarSettings& settings, const VehicleSpec& spec, const CarClassFigures& figures,
                              double pace) {
  constexpr double converterStall = 1.8;
  constexpr double lightShift = 0.45;
  constexpr double inertiaPerTorque = 0.001;  // In kg·m² for each N·m of peak torque.
  CarTransmissionSettings& transmission = settings.transmission;
  EngineSettings& engine = settings.engine;
  if (transmission.kind == TransmissionKind::Auto) transmission.kind = figures.transmission;
  if (engine.torqueCurve.empty()) engine.torqueCurve = torqueCurveOf(figures.engine);
  const double weight = spec.mass * gravity;
  const double radius = spec.wheels[0].radius;
  PowertrainSpec own{.power = fill(settings.power, spec.mass * figures.wattsPerKilogram * pace),
                     .gears = fill(transmission.gears, figures.gears),
                     .stallRatio = converterStall,
                     .shiftSeconds = figures.shiftSeconds,
                     .lightShift = lightShift,
                     .response = engine.response,
                     .engineBraking = engine.braking};
  own.topSpeed =
      speedThatPowerAllows(own.power, {hardGroundResistance * weight, 0, airDensity / 2 * spec.aerodynamics.dragArea});
  sizeTransmission(own, transmission, engine.torqueCurve, radius);
  const bool isElectric = own.torqueCurve.empty();
  double firstPull = figures.firstPull * weight * (isElectric ? 1 : own.stallRatio);
  if (isElectric) {
    own.stallRatio = 1;
    own.shiftSeconds = 0;
  } else {
    const double peak = std::ranges::max(engine.torqueCurve, {}, &TorquePoint::torque).torque;
    const double peakTorque = own.power / (peakOfTorqueTimesRpm(own.torqueCurve) * pi / 30) * peak;
    // A scale model's engine turns at the same revs, so its inertia shrinks by more than its torque does.
    own.inertia = fill(engine.inertia, inertiaPerTorque * peakTorque * pace);
    if (!own.gearSpeeds.empty())
      firstPull = peakTorque * own.stallRatio * std::ranges::max(transmission.ratios) / radius;
  }
  own.firstPull = fill(settings.motorTorque, firstPull * radius) / radius;
  return own;
}

double lockingOf(CarTransmissionSettings& transmission, Differential automatic) {
  if (transmission.differential == Differential::Auto) transmission.differential = automatic;
  if (transmission.differential == Differential::Locked) return infinity;
  return transmission.differential == Differential::LimitedSlip ? transmission.locking : 0;
}

/// Whether the rear of a hull is low enough for a semi-trailer to reach over it.
bool hasLowRear(const VehicleSpec& spec) {
  return std::ranges::none_of(spec.hull, [&](const Vec3& point) {
    return point.z < spec.bounds.low.z + 0.15 * spec.bounds.size().z && point.y > 0.55 * spec.bounds.high.y;
  });
}

/// A trailer with axles far apart stands on them, and one whose nose is high above the ground lies on a tractor.
HitchChoice hitchOfShape(const VehicleSpec& spec) {
  const double length = spec.bounds.size().z;
  if (hubsOf(spec).size().z > 0.35 * length) return HitchChoice::Drawbar;
  const bool noseIsHigh = std::ranges::none_of(spec.hull, [&](const Vec3& point) {
    return point.z > spec.bounds.high.z - 0.15 * length && point.y < 1.8 * spec.wheels[0].radius;
  });
  return noseIsHigh ? HitchChoice::FifthWheel : HitchChoice::Ball;
}

/// A pair of legs, which are stiffly sprung wheels that are always braked.
void addLandingLegs(VehicleSpec& spec, const Vec3& top, double axles) {
  const WheelSpec road = spec.wheels[0];
  const double share = std::clamp((spec.centreOfMass.z - axles) / std::max(top.z - axles, 1e-3), 0.05, 1.0) / 2;
  const double radius = 0.3 * road.radius;
  const double droop = 0.3 * road.droop;
  const double spring = share * spec.mass * gravity / droop;
  for (const double side : {1, -1}) {
    spec.wheels.push_back({.hub = {side * std::max(std::abs(top.x), 0.1 * radius), radius, top.z},
                           .radius = radius,
                           .width = radius,
                           .travel = droop,
                           .droop = droop,
                           .spring = spring,
                           .damper = 2 * std::sqrt(spring * share * spec.mass),
                           .shaft = static_cast<int>(spec.shafts.size()),
                           .overtravel = road.overtravel,
                           .restShare = share,
                           .isLandingLeg = true});
    spec.shafts.push_back({spec.shafts[0].mass, false});
  }
}

}  // namespace

VehicleSpec sizeCar(CarSettings& settings, const Chassis& chassis, double scale) {
  VehicleSpec spec = sizeRunningGear(chassis, scale, false);
  if (settings.vehicleClass == CarClass::Auto) settings.vehicleClass = classOf(chassis.type, spec, scale);
  const CarClassFigures& figures = figuresOf(settings.vehicleClass);
  const Vec3 size = spec.bounds.size();
  // Scale models move alike if their speeds, and their power for each kg, go with the root of their length (Froude).
  const double pace = std::sqrt(std::min(size.z / figures.shortest, 1.0));
  const Box hubs = hubsOf(spec);
  const auto isFront = [&](const WheelSpec& wheel) { return isFrontWheel(spec, wheel); };

  sizeMass(spec, settings.body, figures.density, middleOfWheels(spec) + (figures.frontShare - 0.5) * hubs.size().z);
  shareWeight(spec, 1, spec.centreOfMass.z);
  sizeSuspension(spec, settings.suspension, figures.travel);
  sizeAxles(spec, settings.suspension, isFront);
  sizeTyres(spec, settings.tyres, figures.peakGrip, figures.slipAngle, isFront);
  const bool isHeavy = figures.engine == EngineType::HeavyDiesel;
  sizeHitches(spec, settings.hitch, HitchChoice::Drawbar, isHeavy && hasLowRear(spec));
  spec.selfLevelling = fill(settings.suspension.selfLevelling, isHeavy);
  spec.grip = settings.grip;
  spec.mounts = sizeMounts(settings.turret, chassis, scale);

  const bool slow = settings.preset == CarPreset::SlowTownCar;
  const double area = frontalShare * size.x * size.y;
  spec.aerodynamics = {fill(settings.aerodynamics.drag, figures.drag) * area,
                       fill(settings.aerodynamics.downforce, figures.downforce) * area,
                       fill(settings.downforce, slow ? 100.0 : 0.0)};
  if (settings.drive == Drive::Auto) settings.drive = slow || chassis.isHalfTrack() ? Drive::Rear : figures.drive;
  for (const WheelSpec& wheel : spec.wheels) {
    spec.shafts[wheel.shaft].driven =
        settings.drive == Drive::All || isFront(wheel) == (settings.drive == Drive::Front);
    spec.shafts[wheel.shaft].hasHandbrake = !isFront(wheel);
  }

  const double radius = spec.wheels[0].radius;
  const double weightTorque = spec.mass * gravity * radius;
  spec.driveline =
      CarDrivelineSpec{.topSpeed = fill(settings.topSpeed, slow ? 10 / 3.6 : figures.topSpeed * pace),
                       .reverseSpeed = settings.reverseSpeed,
                       .powertrain = sizePowertrain(settings, spec, figures, pace),
                       .locking = lockingOf(settings.transmission, figures.differential),
                       .brakeForce = fill(settings.brakeTorque, brakingShare * weightTorque) / radius,
                       .frontBraking = settings.brakeBalance,
                       .handbrakeForce = fill(settings.handbrakeTorque, 0.7 * weightTorque) / radius,
                       .steeringLock = glm::radians(fill(settings.steeringAngle, slow ? 60 : steeringLockOf(spec))),
                       .steeringRate = fill(settings.steeringSmoothing, slow ? 5.0 : 12.0),
                       .antiLock = settings.assists.antiLock,
                       .tractionControl = settings.assists.tractionControl,
                       .stabilityControl = settings.assists.stabilityControl,
                       .autoHold = settings.assists.autoHold,
                       .keyCornering = fill(settings.assists.keyCornering, 8 * *settings.tyres.peakGrip)};
  return spec;
}

VehicleSpec sizeTrailer(TrailerSettings& settings, const Chassis& chassis, double scale) {
  constexpr double density = 110;
  constexpr double drawbarLock = 80;  // Degrees.
  VehicleSpec spec = sizeRunningGear(chassis, scale, false);
  const HitchChoice ofShape = hitchOfShape(spec);
  // One axle cannot hold a trailer level on a drawbar.
  if (settings.hitch.kind == HitchChoice::Drawbar && chassis.hasOneAxle()) settings.hitch.kind = HitchChoice::Ball;
  sizeHitches(spec, settings.hitch, ofShape, hasLowRear(spec));
  HitchSpec& eye = spec.hitches.back();
  const bool standsAlone = eye.kind == HitchKind::Drawbar;
  const bool isSemi = eye.kind == HitchKind::FifthWheel;
  const Vec3 size = spec.bounds.size();
  const double axles = middleOfWheels(spec);
  const double reach = std::max(eye.point.z - axles, 1e-3);

  // A semi-trailer is loaded evenly. A trailer on a ball is loaded so that the ball carries 7%.
  sizeMass(spec, settings.body, density, standsAlone ? axles : isSemi ? spec.bounds.centre().z : axles + 0.07 * reach);
  eye.restShare = standsAlone ? 0 : std::clamp((spec.centreOfMass.z - axles) / reach, -0.5, 0.9);
  shareWeight(spec, 1 - eye.restShare, standsAlone ? spec.centreOfMass.z : axles);
  const auto isFront = [&](const WheelSpec& wheel) { return standsAlone && isFrontWheel(spec, wheel); };
  for (WheelSpec& wheel : spec.wheels) {
    wheel.steers = isFront(wheel);
    spec.shafts[wheel.shaft].driven = false;
  }
  const CarClassFigures& figures = figuresOf(isSemi ? CarClass::Lorry : CarClass::Van);
  sizeSuspension(spec, settings.suspension, figures.travel);
  sizeAxles(spec, settings.suspension, isFront);
  sizeTyres(spec, settings.tyres, figures.peakGrip, figures.slipAngle, isFront);
  spec.selfLevelling = fill(settings.suspension.selfLevelling, true);
  // It runs in the wake of what tows it.
  spec.aerodynamics.dragArea = 0.15 * frontalShare * size.x * size.y;

  const double radius = spec.wheels[0].radius;
  spec.driveline =
      CarDrivelineSpec{.topSpeed = infinity,
                       .powertrain = {.topSpeed = 1},
                       .brakeForce = fill(settings.brakeTorque, brakingShare * spec.mass * gravity * radius) / radius,
                       .steeringLock = glm::radians(drawbarLock),
                       .antiLock = settings.antiLock};
  if (standsAlone) return spec;
  const Vec3 top = isSemi ? Vec3(0.28 * size.x, eye.point.y, eye.point.z - 0.2 * size.z)
                          : Vec3(0.03 * size.x, eye.point.y, eye.point.z - 0.08 * size.z);
  addLandingLegs(spec, fill(settings.landingLeg, top), axles);
  return spec;
}

}  // namespace grouser
