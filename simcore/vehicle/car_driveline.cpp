#include "simcore/vehicle/car_driveline.h"

namespace grouser {
namespace {

/// Traction control lets a tread run this much faster than the car, in m/s.
constexpr double allowedSlip = 2.5;
/// Slower than this, in m/s, a car without throttle applies its brakes, so that it stays parked.
constexpr double holdingSpeed = 0.25;
/// Half of air's density times a drag coefficient of 0.35, in kg/m³.
constexpr double carAirDrag = 0.21;
/// A key asks for no more steering than gives this lateral acceleration, in m/s².
constexpr double keyCornering = 8;

}  // namespace

SteeringGeometry::SteeringGeometry(std::span<const WheelSpec> wheels) {
  double count = 0;
  for (const WheelSpec& wheel : wheels) {
    if (!wheel.steers) pivot += (wheel.hub.z - pivot) / ++count;
  }
  for (const WheelSpec& wheel : wheels)
    wheelbase = std::max(wheelbase, std::abs(wheel.hub.z - pivot) * (wheel.steers ? 1 : 0.5));
}

CarDriveline::CarDriveline(const CarDrivelineSpec& spec, RunningGear& gear)
    : spec_(&spec),
      steering_(gear.spec().wheels),
      airDrag_(carAirDrag * gear.spec().bounds.size().x * gear.spec().bounds.size().y) {
  const auto braked = static_cast<double>(std::ranges::count(gear.spec().shafts, true, &ShaftSpec::hasHandbrake));
  handbrakePerShaft_ = spec.handbrakeForce / std::max(braked, 1.0);
  for (int shaft = 0; shaft < std::ssize(gear.shafts); ++shaft) gear.motors.push_back({shaft, shaft});
}

void CarDriveline::drive(const VehicleInput& input, const RigidState& body, DrivelineState& state,
                         RunningGear& gear) const {
  const double speed = body.forwardSpeed();
  // In the bicycle model, a steering angle δ gives the lateral acceleration v² tan δ / wheelbase.
  const double keyLock =
      input.fromKeys ? std::atan(keyCornering * steering_.wheelbase / std::max(speed * speed, 1e-6)) : infinity;
  steer(-input.steer * std::min(spec_->steeringLock, keyLock), state, gear);
  const bool against = input.throttle * speed < 0 && std::abs(speed) > 2;
  const bool parked = input.throttle == 0 && std::abs(speed) < (input.brake > 0 ? 0.03 : holdingSpeed);
  const double brake = parked ? 1 : std::max(input.brake, against ? std::abs(input.throttle) : 0);
  const double braking = brake * spec_->brakeForce + airResistance(speed);
  const double force = against ? 0 : input.throttle * pull(speed);
  const double target = input.throttle > 0 ? std::min(spec_->topSpeed, std::max(speed, 0.0) + allowedSlip)
                                           : std::max(-spec_->reverseSpeed, std::min(speed, 0.0) - allowedSlip);

  // Each shaft drives and brakes in proportion to its load, so none spins or locks before the others. A small load is
  // added to each wheel, so that those in the air turn too.
  const VehicleSpec& vehicle = gear.spec();
  thread_local std::vector<double> loads;
  loads.assign(vehicle.shafts.size(), 0);
  double total = 0;
  double driven = 0;
  for (int wheel = 0; wheel < std::ssize(gear.wheels); ++wheel) {
    const int shaft = gear.layout().stations[wheel].shaft;
    const double load = gear.load(wheel) + 0.01 * vehicle.mass;
    loads[shaft] += load;
    total += load;
    driven += vehicle.shafts[shaft].driven ? load : 0;
  }
  const double forceByLoad = force / driven;
  const double brakingByLoad = braking / total;
  for (std::size_t i = 0; i < loads.size(); ++i) {
    const double own = vehicle.shafts[i].driven ? forceByLoad * loads[i] : 0;
    const double held = vehicle.shafts[i].hasHandbrake ? input.handbrake * handbrakePerShaft_ : 0;
    gear.motors[i].limit(target, std::min(own, 0.0), std::max(own, 0.0));
    gear.shafts[i].brake = static_cast<float>(brakingByLoad * loads[i] + held);
  }
}

VehicleInput CarDriveline::inputFor(double acceleration, double curvature, const RigidState& body,
                                    const DrivelineState& /*state*/, const RunningGear& gear) const {
  const double force = forceFor(acceleration, body, gear) + airResistance(body.forwardSpeed());
  // Setting off downhill needs no power, but with no throttle at all the car would stay parked.
  return {std::clamp(force / std::max(pull(body.forwardSpeed()), 1e-9), acceleration > 0 ? 1e-6 : 0.0, 1.0),
          std::clamp(-std::atan(static_cast<float>(curvature * steering_.wheelbase)) / spec_->steeringLock, -1.0, 1.0),
          std::clamp(-force / std::max(spec_->brakeForce, 1e-9), 0.0, 1.0)};
}

/// The force at full throttle: constant at low speed, and power / speed above that.
double CarDriveline::pull(double speed) const {
  return std::min(spec_->driveForce, spec_->power / std::max(std::abs(speed), 0.1));
}

/// Ackermann geometry: every axle points at the centre of the turn, which lies R = wheelbase / tan δ beside the pivot.
/// A wheel at x, and z ahead of the pivot, then turns by atan(z / (R − x)).
void CarDriveline::steer(double wanted, DrivelineState& state, RunningGear& gear) const {
  state.steeringAngle += (wanted - state.steeringAngle) * (1 - std::exp(-spec_->steeringRate * gear.timeStep.seconds));
  const auto angle = static_cast<float>(state.steeringAngle);
  const float across = std::sin(angle);
  const float along = std::cos(angle) * static_cast<float>(steering_.wheelbase);
  for (std::size_t i = 0; i < gear.wheels.size(); ++i) {
    const WheelSpec& wheel = gear.spec().wheels[i];
    if (!wheel.steers) continue;
    const Vec2f heading(along - across * static_cast<float>(wheel.hub.x),
                        across * static_cast<float>(wheel.hub.z - steering_.pivot));
    gear.wheels[i].heading = heading / std::max(glm::length(heading), 1e-20F);
  }
}

}  // namespace grouser
