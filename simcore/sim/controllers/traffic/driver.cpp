#include "simcore/sim/controllers/traffic/driver.h"

#include "simcore/core/prefetch.h"
#include "simcore/sim/controllers/vehicles/vehicle_controller.h"
#include "simcore/sim/controllers/vehicles/vehicle_sizing.h"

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
  length = spec.bounds.size().z;
  halfWidth = spec.bounds.size().x / 2;
  isLong = length > 5.6 || halfWidth > 1.15;
  view.id = state.id;
}

void Driver::restore(const SavedDriver& saved) {
  static_cast<DriverState&>(*this) = saved.state;
  static_cast<DriverDecision&>(*this) = saved.decision;
  random = saved.random;
}

void Driver::prefetch() const {
  for (const double* read : {&backing, &settings.braking, &acceleration}) grouser::prefetch(read);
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
  const bool stopping = backing > 0 || (now < standingSpeed && acceleration < 0.1);
  const VehicleInput wanted = vehicle.inputFor(stopping ? std::min(acceleration, -settings.braking) : acceleration,
                                               curvature, rigidStateOf(body, state));
  return (stopping && now < 0.03) || now < -standingSpeed ? Input{0, wanted.steer, 1}
                                                          : Input{wanted.throttle, wanted.steer, wanted.brake};
}

double Driver::speedIn(double bend) const {
  constexpr double cornerRadius = 30;
  const double comfortable = std::sqrt(settings.cornering / std::max(bend, 1e-9));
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
