#include "simcore/vehicle/car_driveline.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace grouser {
namespace {

// Speeds, as multiples of the wheels' creep speed, which is 1.1 m/s for a car.
/// Slower than this, auto hold applies the brakes.
constexpr double holdingSpeed = 0.22;
/// The same while the driver brakes, and so controls the stop.
constexpr double stoppedSpeed = 0.03;
/// Faster than this, throttle against the direction of travel brakes.
constexpr double reversingSpeed = 1.8;
/// Slower than this, ABS lets the wheels lock.
constexpr double antiLockSpeed = 1.2;
/// Slower than this, stability control is off.
constexpr double stabilitySpeed = 5;

/// Traction control brakes a single wheel at this multiple of the slip at which it cuts the engine.
constexpr double spinningSlip = 1.5;
/// A limited-slip differential holds this share of the weight even with no torque, by its preload.
constexpr double preloadShare = 0.02;
/// A key may steer by this share of the tyres' peak slip angle beyond what the linear model needs.
constexpr double keySlipShare = 0.15;

double airResistance(const VehicleSpec& spec, double speed) {
  return airDensity / 2 * spec.aerodynamics.dragArea * speed * speed;
}

/// The forward speed over whatever the wheels stand on, which may itself move.
double groundSpeedOf(const RunningGear& gear, const RigidState& body) {
  float sum = 0;
  float count = 0;
  bool isCarried = false;
  for (std::size_t i = 0; i < gear.wheels.size(); ++i) {
    if (!gear.wheels[i].grounded) continue;
    isCarried = isCarried || gear.contacts[i].groundBody >= 0;
    sum += gear.contacts[i].speed.x * gear.wheels[i].heading.x;
    ++count;
  }
  return isCarried ? sum / count : body.forwardSpeed();
}

/// The speed of a wheel's hub along its tread.
double hubSpeedOf(const RunningGear& gear, std::size_t wheel, double groundSpeed) {
  return gear.wheels[wheel].grounded ? gear.contacts[wheel].speed.x : groundSpeed;
}

/// The slip ratio that an assist allows a wheel: as much as keeps its combined slip at the tyre's peak, so that it can
/// still steer. A little is always left, or a sliding car could neither brake nor drive.
double allowedSlip(const RunningGear& gear, std::size_t wheel) {
  constexpr float leastSquared = 0.1F;
  const GearLayout::Station& station = gear.layout().stations[wheel];
  const Vec2f& speed = gear.contacts[wheel].speed;
  const float byAngle = speed.y / (std::max(std::abs(speed.x), station.creepSpeed) * station.slipAngle);
  return station.slipRatio * std::sqrt(std::max(1 - byAngle * byAngle, leastSquared));
}

/// How fast traction control lets a tread run in `direction`, at `times` the allowed slip.
double tractionLimit(const RunningGear& gear, std::size_t wheel, double groundSpeed, double direction, double times) {
  // The hub gains up to about half a g within the step.
  const double hub = std::max(direction * hubSpeedOf(gear, wheel, groundSpeed), 0.0) +
                     gear.timeStep.gravity * gear.timeStep.seconds / 2;
  return hub + times * allowedSlip(gear, wheel) * std::max<double>(hub, gear.layout().stations[wheel].creepSpeed);
}

bool isHalfTrack(const VehicleSpec& spec) { return spec.tracks.size() == 2; }

/// Tyres alone cannot turn long tracks, so a half-track has a controlled differential. It runs the tracks at the
/// difference in speed that the steered wheels ask for: the speed times the curvature times the gauge.
void steerTracks(double speed, double curvature, RunningGear& gear) {
  constexpr double mostWeights = 0.4;  // About the grip of one track.
  const VehicleSpec& spec = gear.spec();
  const double gauge =
      spec.wheels[spec.tracks[1].firstWheel].planeX() - spec.wheels[spec.tracks[0].firstWheel].planeX();
  const double force = mostWeights * spec.mass * standardGravity;
  gear.motors.back().limit(speed * curvature * gauge, -force, force);
}

}  // namespace

CarDriveline::CarDriveline(const CarDrivelineSpec& spec, RunningGear& gear)
    : spec_(&spec), steering_(gear.spec().wheels), powertrain_(spec.powertrain) {
  const VehicleSpec& vehicle = gear.spec();
  drivenShafts_ = static_cast<double>(std::ranges::count(vehicle.shafts, true, &ShaftSpec::driven));
  const auto braked = static_cast<double>(std::ranges::count(vehicle.shafts, true, &ShaftSpec::hasHandbrake));
  handbrakePerShaft_ = spec.handbrakeForce / std::max(braked, 1.0);
  if (drivenShafts_ > 0) addDifferentials(gear);
  if (!spec.frontBraking) return;
  const auto isFront = [&](const WheelSpec& wheel) { return !vehicle.shafts[wheel.shaft].hasHandbrake; };
  const auto front = static_cast<double>(std::ranges::count_if(vehicle.wheels, isFront));
  const double rear = static_cast<double>(vehicle.wheels.size()) - front;
  for (const WheelSpec& wheel : vehicle.wheels)
    fixedBraking_.push_back(
        static_cast<float>(isFront(wheel) ? *spec.frontBraking / front : (1 - *spec.frontBraking) / rear));
}

/// The first motor is the engine, behind open differentials. Each later one locks two driven shafts together: across an
/// axle, or from one axle to the next. A half-track has only one more, which steers.
void CarDriveline::addDifferentials(RunningGear& gear) const {
  const VehicleSpec& vehicle = gear.spec();
  gear.motors = {{Motor::differentials}};
  for (std::size_t i = 0; i < gear.shafts.size(); ++i)
    gear.shafts[i].engineShare = vehicle.shafts[i].driven ? static_cast<float>(1 / drivenShafts_) : 0;
  if (isHalfTrack(vehicle)) {
    const auto shaftOf = [&](int track) { return vehicle.wheels[vehicle.tracks[track].firstWheel].shaft; };
    return gear.motors.push_back({shaftOf(0), shaftOf(1), 1, -1});
  }
  const WheelSpec* last = nullptr;
  for (const WheelSpec& wheel : vehicle.wheels) {
    if (spec_->locking == 0 || !vehicle.shafts[wheel.shaft].driven) continue;
    const auto lockTo = [&](int shaft) {
      if (shaft < wheel.shaft && vehicle.shafts[shaft].driven) gear.motors.push_back({wheel.shaft, shaft, 1, -1});
    };
    if (wheel.partner >= 0) lockTo(vehicle.wheels[wheel.partner].shaft);
    if (last && last->planeX() == wheel.planeX()) lockTo(last->shaft);
    last = &wheel;
  }
}

void CarDriveline::drive(const VehicleInput& input, const RigidState& body, DrivelineState& state,
                         RunningGear& gear) const {
  const double speed = groundSpeedOf(gear, body);
  const double creep = gear.layout().stations[0].creepSpeed;
  watchSlide(input, body, state, gear);
  steer(input, body, state, gear);

  const bool against = input.throttle * speed < 0 && std::abs(speed) > reversingSpeed * creep;
  // The latch is also set while the car is towed, so that it brakes as soon as it is let go.
  gear.isParked = input.throttle == 0 && (gear.isParked || input.towed ||
                                          std::abs(speed) < (input.brake > 0 ? stoppedSpeed : holdingSpeed) * creep);
  const bool held = spec_->autoHold && gear.isParked && !input.towed;
  state.braking = held ? 1 : std::max(input.brake, against ? std::abs(input.throttle) : 0);
  const EngineForces engine =
      drivenShafts_ > 0 ? propel(input, against ? 0 : input.throttle, speed, body, state, gear) : EngineForces();
  if (drivenShafts_ > 0 && isHalfTrack(gear.spec()))
    steerTracks(speed, std::tan(static_cast<float>(state.steeringAngle)) / steering_.wheelbase, gear);
  brake(input, state.braking, engine, speed, gear);
  if (state.correction != 0) stabilise(state.correction, gear);
}

/// Stability control acts when the rear tyres, at the rate at which their slip angle grows, will soon near their peak.
void CarDriveline::watchSlide(const VehicleInput& input, const RigidState& body, DrivelineState& state,
                              const RunningGear& gear) const {
  constexpr double lookAhead = 0.2;  // Seconds.
  // As shares of the slip angle at the peak: where it begins to act, and where it acts in full.
  constexpr double begins = 0.6;
  constexpr double full = 1.1;
  const double creep = gear.layout().stations[0].creepSpeed;
  const double speed = body.forwardSpeed();
  const double aside = glm::dot(body.velocity, body.rotation * leftward) +
                       glm::dot(body.spin, upOf(body.rotation)) * (steering_.pivot - gear.spec().centreOfMass.z);
  const double slip = std::atan(static_cast<float>(aside / std::max(std::abs(speed), creep)));
  const double soon = slip + lookAhead * (slip - std::exchange(state.rearSlip, slip)) * gear.timeStep.perSecond();
  const double peak = steering_.fixedSlipAngle;
  state.drifting = input.handbrake > 0 || (state.drifting && std::abs(slip) > begins * peak && speed > creep);
  // On moving ground, the body's own velocity says nothing of slip.
  const bool acts = spec_->stabilityControl && !state.drifting && peak > 0 && speed > stabilitySpeed * creep &&
                    gear.groundBodies.empty();
  state.correction =
      acts ? std::copysign(std::clamp((std::abs(soon) / peak - begins) / (full - begins), 0.0, 1.0), soon) : 0;
}

/// Brakes the front wheel on the side that the tail slides to. That pulls the nose after the tail, and takes some of
/// the wheel's side force away. The rear brakes let go, so that their tyres have all their grip for the slide.
void CarDriveline::stabilise(double correction, RunningGear& gear) const {
  constexpr double brakedSlip = 2;  // At most, as a multiple of the slip ratio at the peak.
  const auto strength = static_cast<float>(std::abs(correction));
  for (std::size_t i = 0; i < gear.wheels.size(); ++i) {
    const GearLayout::Station& station = gear.layout().stations[i];
    Shaft& shaft = gear.shafts[station.shaft];
    const float hub = gear.contacts[i].speed.x;
    if (gear.spec().shafts[station.shaft].hasHandbrake) {
      shaft.brake *= 1 - strength;
    } else if (station.x * correction > 0 && gear.wheels[i].grounded && hub > station.creepSpeed) {
      shaft.brake = std::max(shaft.brake, strength * static_cast<float>(std::min(
                                                         spec_->brakeForce / 2, 1.5 * gear.load(static_cast<int>(i)))));
      shaft.brakeTarget = hub * static_cast<float>(1 - std::min(brakedSlip * station.slipRatio, 0.9));
    }
  }
}

/// In the single-track model, a lateral acceleration a at the speed v needs the steering angle L a/v² + K a/g. A key
/// may add the car's sideslip to that when it steers into a slide.
void CarDriveline::steer(const VehicleInput& input, const RigidState& body, DrivelineState& state,
                         RunningGear& gear) const {
  double lock = spec_->steeringLock;
  if (input.fromKeys && input.steer != 0 && std::isfinite(spec_->keyCornering)) {
    const double speed = body.forwardSpeed();
    // An ordinary bend already has a little slip, which is no slide.
    const double intoSlide =
        std::max(-state.rearSlip * std::copysign(1.0, input.steer) - steering_.fixedSlipAngle / 2, 0.0);
    const double cornering = std::atan2(spec_->keyCornering * steering_.wheelbase, speed * speed) +
                             std::max(steering_.understeer, 0.0) * spec_->keyCornering / standardGravity;
    lock = std::min(lock, cornering + keySlipShare * steering_.slipAngle + intoSlide);
  }
  // A drawbar turns the wheels at once. With the steering's usual lag, a towed car would weave from about 70 km/h.
  const double closing = input.towed ? 1 : 1 - std::exp(-spec_->steeringRate * gear.timeStep.seconds);
  state.steeringAngle += (-input.steer * lock - state.steeringAngle) * closing;
  steering_.turnWheels(state.steeringAngle, gear);
}

double CarDriveline::pull(int gear, double speed) const {
  return std::min(powertrain_.pull(gear, speed), spec_->powertrain.firstPull);
}

CarDriveline::EngineForces CarDriveline::propel(const VehicleInput& input, double throttle, double speed,
                                                const RigidState& body, DrivelineState& state,
                                                RunningGear& gear) const {
  constexpr double spinning = 0.7;  // The ground's speed over the treads', below which the gearbox does not change up.
  const double direction = throttle == 0 ? 0 : std::copysign(1.0, throttle);
  double signedTread = 0;
  for (const Shaft& shaft : gear.shafts) signedTread += shaft.engineShare * shaft.speed;
  const double tread = std::abs(signedTread);
  const double load = std::abs(speed) < spinning * tread ? infinity
                      : speed < 0                        ? 0
                                                         : forceFor(0, body, gear) + airResistance(gear.spec(), speed);
  PowertrainState& engine = state.powertrain;
  powertrain_.update(engine, {std::abs(throttle), tread, load, 1, input.shift, input.automaticGears},
                     gear.timeStep.seconds);
  state.shownGear = (engine.gear + 1) * (direction < 0 || (direction == 0 && speed < 0 && !gear.isParked) ? -1 : 1);
  state.rpm = powertrain_.rpm(engine, input.towed ? 0 : tread);

  // A driver who pulls the handbrake with no throttle also presses the clutch.
  const bool engaged = !powertrain_.isShifting(engine) && !input.towed && (input.handbrake == 0 || throttle != 0);
  const double force =
      engaged ? glm::mix(-powertrain_.drag(engine.gear, tread), pull(engine.gear, tread), engine.throttle) : 0;
  const auto rotating = static_cast<float>(engaged ? powertrain_.rotatingMass(engine, tread) : 0);
  for (Shaft& shaft : gear.shafts) shaft.engineMass = shaft.engineShare * rotating;

  double fastest = std::min(powertrain_.fastest(engine.gear), direction < 0 ? spec_->reverseSpeed : spec_->topSpeed);
  const bool limitsSlip = spec_->tractionControl && force > 0 && !state.drifting;
  if (limitsSlip) {
    double sum = 0;
    double count = 0;
    for (std::size_t i = 0; i < gear.wheels.size(); ++i) {
      if (gear.shafts[gear.layout().stations[i].shaft].engineShare == 0) continue;
      sum += tractionLimit(gear, i, speed, direction, 1);
      ++count;
    }
    fastest = std::min(fastest, sum / count);
  }
  const double driving = std::max(force, 0.0) * (1 - std::abs(state.correction));
  gear.motors[0].limit(direction * fastest, direction < 0 ? -driving : 0, direction > 0 ? driving : 0);

  // A clutch-type differential holds in proportion to the force that it passed on in the last step.
  constexpr double lockedWeights = 100;
  const double weight = gear.spec().mass * standardGravity;
  const double passed = std::abs(gear.motors[0].impulse) * gear.timeStep.perSecond() + preloadShare * weight;
  const double holding = std::min(spec_->locking * passed / drivenShafts_, lockedWeights * weight);
  for (Motor& lock : std::span(gear.motors).subspan(1)) lock.limit(0, -holding, holding);
  return {direction, driving / drivenShafts_, std::max(-force, 0.0) / drivenShafts_, limitsSlip};
}

void CarDriveline::brake(const VehicleInput& input, double share, const EngineForces& engine, double speed,
                         RunningGear& gear) const {
  const VehicleSpec& vehicle = gear.spec();
  const GearLayout& layout = gear.layout();
  // A small load is added to each wheel, so that those in the air are braked too.
  const auto loadOf = [&](std::size_t wheel) {
    return layout.stations[wheel].isLandingLeg ? 0 : gear.load(static_cast<int>(wheel)) + 0.01 * vehicle.mass;
  };
  double total = 0;
  for (std::size_t i = 0; share > 0 && i < gear.wheels.size(); ++i) total += loadOf(i);
  for (Shaft& shaft : gear.shafts) {
    shaft.brake = shaft.engineShare > 0 ? static_cast<float>(engine.drag) : 0;
    shaft.brakeTarget = 0;
  }
  for (std::size_t i = 0; i < gear.wheels.size(); ++i) {
    const GearLayout::Station& station = layout.stations[i];
    Shaft& shaft = gear.shafts[station.shaft];
    if (share > 0)
      shaft.brake += static_cast<float>(share * spec_->brakeForce *
                                        (fixedBraking_.empty() ? loadOf(i) / total : fixedBraking_[i]));
    const double hub = hubSpeedOf(gear, i, speed);
    if (station.isLandingLeg) {
      shaft.brake = std::numeric_limits<float>::max();
    } else if (input.handbrake > 0 && vehicle.shafts[station.shaft].hasHandbrake) {
      continue;
    } else if (spec_->antiLock && shaft.brake > 0 && std::abs(hub) > antiLockSpeed * station.creepSpeed) {
      // The hub loses up to about 0.8 g within the step.
      const double next = std::abs(hub) - 0.8 * gear.timeStep.gravity * gear.timeStep.seconds;
      shaft.brakeTarget = static_cast<float>(std::copysign(std::max(next, 0.0) * (1 - allowedSlip(gear, i)), hub));
    } else if (engine.limitsSlip && shaft.brake == 0 && shaft.engineShare > 0 &&
               engine.direction * shaft.speed > tractionLimit(gear, i, speed, engine.direction, 0.5)) {
      shaft.brake = static_cast<float>(engine.pull);
      shaft.brakeTarget =
          static_cast<float>(engine.direction * tractionLimit(gear, i, speed, engine.direction, spinningSlip));
    }
  }
  for (std::size_t i = 0; input.handbrake > 0 && i < gear.shafts.size(); ++i) {
    if (vehicle.shafts[i].hasHandbrake)
      gear.shafts[i].brake += static_cast<float>(input.handbrake * handbrakePerShaft_);
  }
}

VehicleInput CarDriveline::inputFor(double acceleration, double curvature, const RigidState& body,
                                    const DrivelineState& state, const RunningGear& gear) const {
  const double speed = body.forwardSpeed();
  const int inGear = state.powertrain.gear;
  const double drag = powertrain_.drag(inGear, std::abs(speed));
  // A tyre's side force leans back by its slip angle, and so brakes the car in a bend.
  const double lateral = curvature * speed * speed / standardGravity;
  const double scrub = gear.spec().mass * standardGravity * steering_.meanCompliance * std::min(lateral * lateral, 1.0);
  const double force = forceFor(acceleration, body, gear) + airResistance(gear.spec(), speed) + scrub + drag;
  const double angle = std::atan(static_cast<float>(curvature * steering_.wheelbase)) + steering_.understeer * lateral;
  // A trailer brakes as hard for its mass as the vehicle that tows it.
  const double brakes = spec_->brakeForce * (1 + gear.towedMass / gear.spec().mass);
  // Setting off downhill needs no power, but with no throttle at all the car would stay parked.
  return {std::clamp(force / std::max(pull(inGear, std::abs(speed)) + drag, 1e-9), acceleration > 0 ? 1e-6 : 0.0, 1.0),
          std::clamp(-angle / spec_->steeringLock, -1.0, 1.0), std::clamp(-force / std::max(brakes, 1e-9), 0.0, 1.0)};
}

}  // namespace grouser
