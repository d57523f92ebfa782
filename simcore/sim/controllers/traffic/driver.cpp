#include "simcore/sim/controllers/traffic/driver.h"

#include "simcore/core/prefetch.h"
#include "simcore/sim/controllers/vehicles/vehicle_controller.h"
#include "simcore/sim/controllers/vehicles/vehicle_sizing.h"
#include "simcore/vehicle/hitch.h"

namespace grouser {

Driver::Driver(DriverSettings filled, Body& vehicleBody, const BodyState& bodyState, Random stream)
    : settings(std::move(filled)),
      body(vehicleBody),
      random(stream),
      vehicle(*vehicleBody.vehicle()),
      state(bodyState) {
  const VehicleSpec& spec = body.gear()->spec();
  guide = guideOf(spec);
  turning = {1 / vehicle.tightestTurn(), guide - vehicle.pivot()};
  nose = spec.bounds.high.z - guide;
  comfort = {settings.acceleration, settings.braking, settings.cornering};
  constexpr std::size_t usualCutIns = 8;  // So that a steady step does not allocate.
  cutIns.reserve(usualCutIns);
  dropTrailers();
  view.id = state.id;
}

void Driver::dropTrailers() {
  const Box& bounds = vehicle.spec().bounds;
  const double pivot = vehicle.pivot();
  length = bounds.size().z;
  halfWidth = bounds.size().x / 2;
  height = bounds.high.y;
  // A van is still a car here, and a lorry or a bus is long.
  sweep = length > 5.6 || halfWidth > 1.15 ? SweepClass::Long : SweepClass::Car;
  train = {};
  train.add({0, guide - pivot, bounds.high.z - pivot, bounds.low.z - pivot, halfWidth});
}

void Driver::tow(const VehicleSpec& trailer, double trailerPivot, const VehicleSpec& tower, double towerPivot) {
  // A train whose wheels cut in more than those of a rigid bus needs the widest conflict zones.
  constexpr double longestRigidLever = 6.5;
  const HitchSpec& eye = *towingEyeOf(trailer);
  const Box& bounds = trailer.bounds;
  double hitch = towPointFor(tower, eye).value().z - towerPivot;
  // A drawbar swings by itself, so it counts as a unit with no body.
  if (eye.length > 0) train.add({std::exchange(hitch, 0), eye.length});
  train.add({hitch, eye.point.z - trailerPivot, bounds.high.z - trailerPivot, bounds.low.z - trailerPivot,
             bounds.size().x / 2});
  length = std::max(length, train.length());
  halfWidth = std::max(halfWidth, bounds.size().x / 2);
  height = std::max(height, bounds.high.y);
  sweep = train.effectiveLever() > longestRigidLever ? SweepClass::Articulated : SweepClass::Long;
}

void Driver::restore(const SavedDriver& saved) {
  static_cast<DriverState&>(*this) = saved.state;
  static_cast<DriverDecision&>(*this) = saved.decision;
  random = saved.random;
}

void Driver::prefetch() const {
  for (const double* read : {&backing, &comfort.braking, &acceleration}) grouser::prefetch(read);
}

Input Driver::input() const {
  Input own = pedals();
  own.automaticGears = true;
  return own;
}

Input Driver::pedals() const {
  constexpr double backingSpeed = 1.5;
  const double now = state.forwardSpeed();
  if (backing > 0 && now < standingSpeed) {
    const double throttle = std::clamp(0.5 * (backingSpeed + now), 0.01, 0.6);
    return {-throttle, backingSteer, now < -1.2 * backingSpeed ? 0.2 : 0};
  }
  const bool stopping = backing > 0 || (now < standingSpeed && wouldStand(acceleration));
  const VehicleInput wanted = vehicle.inputFor(stopping ? std::min(acceleration, -comfort.braking) : acceleration,
                                               curvature, rigidStateOf(body, state));
  return (stopping && now < 0.03) || now < -standingSpeed ? Input{0, wanted.steer, 1}
                                                          : Input{wanted.throttle, wanted.steer, wanted.brake};
}

double Driver::speedIn(double bend) const {
  constexpr double cornerRadius = 30;
  const double comfortable = std::sqrt(comfort.cornering / std::max(bend, 1e-9));
  return std::max(bend > 1 / cornerRadius ? std::min(comfortable, *settings.corneringSpeed) : comfortable,
                  *settings.minimumSpeed);
}

void sizeDriver(DriverSettings& settings, const VehicleSpec& vehicle, CarPreset preset) {
  SensorSettings& sensor = settings.sensor;
  if (preset == CarPreset::SlowTownCar) {
    fill(settings.corneringSpeed, 8 / 3.6);
    fill(settings.minimumSpeed, 2 / 3.6);
    fill(settings.lookAhead, 2.5);
    fill(settings.lookAheadTime, 0.0);
    fill(sensor.spacing, 3.0);
    fill(sensor.slowDistance, 5.0);
    fill(sensor.stopDistance, 1.5);
  }
  const double length = vehicle.bounds.size().z;
  fill(settings.corneringSpeed, 30 / 3.6);
  fill(settings.minimumSpeed, 5 / 3.6);
  fill(settings.lookAhead, vehicle.isTracked() ? 0.6 * length : std::min(1.8, 0.4 * length));
  fill(settings.lookAheadTime, 0.35);
  const double height = std::max(1.2 * vehicle.belly, 1.5 * vehicle.wheels[0].radius);
  fill(sensor.anchor, Vec3(0, height, std::max(0.0, vehicle.bounds.high.z - 3)));
  fill(sensor.spacing, 8.0);
  // The default stopping gap leaves room to pull out round the obstacle.
  fill(sensor.slowDistance, fill(sensor.stopDistance, std::min(1.4 * length, 9.0)) + 2);
}

}  // namespace grouser
