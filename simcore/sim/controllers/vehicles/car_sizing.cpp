#include "simcore/sim/controllers/vehicles/car_sizing.h"

#include "simcore/sim/controllers/controller.h"
#include "simcore/sim/controllers/vehicles/vehicle_sizing.h"
#include "simcore/vehicle/car_driveline.h"

namespace grouser {

VehicleSpec sizeCar(CarSettings& settings, const Chassis& chassis, double scale) {
  VehicleSpec spec = sizeVehicle(chassis, scale, false, settings.body, settings.suspension);
  spec.grip = settings.grip;
  spec.mounts = sizeMounts(settings.turret, chassis, scale);
  const bool slow = settings.preset == CarPreset::SlowTownCar;
  if (settings.drive == Drive::Auto) settings.drive = slow ? Drive::Rear : Drive::All;
  for (const WheelSpec& wheel : spec.wheels) {
    // The origin lies amid the wheels, so a middle axle may be just ahead of it. That counts as a rear one.
    const bool isFront = wheel.hub.z > 0.1 * spec.wheels[0].hub.z;
    spec.shafts[wheel.shaft].driven = settings.drive == Drive::All || isFront == (settings.drive == Drive::Front);
    spec.shafts[wheel.shaft].hasHandbrake = !isFront;
  }

  // A long vehicle has more lock, as a real one does, so that its front axle can follow a lane round a corner.
  constexpr double cornerRadius = 6;
  const double cornerLock =
      glm::degrees(std::asin(std::min(SteeringGeometry(spec.wheels).wheelbase / cornerRadius, 1.0)));
  const double radius = spec.wheels[0].radius;
  const double weightTorque = spec.mass * gravity * radius;
  spec.driveline = CarDrivelineSpec{
      .topSpeed = fill(settings.topSpeed, topSpeedOf(settings)),
      .reverseSpeed = settings.reverseSpeed,
      .power = fill(settings.power, spec.mass * (spec.bounds.size().z > 6 ? 25 : 55)),
      .driveForce = fill(settings.motorTorque, 0.5 * weightTorque) / radius,
      .brakeForce = fill(settings.brakeTorque, 0.8 * weightTorque) / radius,
      .handbrakeForce = fill(settings.handbrakeTorque, 0.7 * weightTorque) / radius,
      .steeringLock = glm::radians(fill(settings.steeringAngle, slow ? 60 : std::clamp(cornerLock, 38.0, 57.0))),
      .steeringRate = fill(settings.steeringSmoothing, slow ? 5.0 : 12.0),
      .downforce = fill(settings.downforce, slow ? 100.0 : 0.0)};
  return spec;
}

double laneRadiusOf(CarSettings settings, const Chassis& chassis, double scale) {
  const VehicleSpec spec = sizeCar(settings, chassis, scale);
  const SteeringGeometry steering(spec.wheels);
  return std::hypot(steering.wheelbase / std::tan(glm::radians(*settings.steeringAngle)),
                    guideOf(spec) - steering.pivot);
}

}  // namespace grouser
