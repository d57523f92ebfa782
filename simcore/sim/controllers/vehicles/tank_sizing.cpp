#include "simcore/sim/controllers/vehicles/tank_sizing.h"

#include "simcore/sim/controllers/vehicles/vehicle_sizing.h"
#include "simcore/vehicle/realistic_driveline.h"

namespace grouser {
namespace {

struct TankClass {
  double mass;
  double wattsPerKilogram;
  double topSpeed;
  double reverseSpeed;
  double turnRate;
};

/// In the order of TankPreset, after FromSize.
constexpr std::array<TankClass, 4> presetClasses{{
    {10400, 15.4, 17.8, 4, 45},
    {32000, 11.5, 12.5, 3, 30},
    {55000, 20.3, 20, 8.6, 40},
    {50, 8, 2.5, 2.5, 110},
}};

/// Power and turn rate scale with the root of the length, as they do for models that move alike under gravity.
TankClass classOfLength(double length) {
  const double root = std::sqrt(length / 7);
  const double topSpeed = std::clamp(2.9 * std::pow(length, 0.95), 1.5, 19.0);
  return {0, 19 * root, topSpeed, std::min(topSpeed, std::max(0.4 * topSpeed, 2.5)),
          std::clamp(40 / root, 20.0, 120.0)};
}

/// The density of the box around hull and wheels. Armour makes large tracked vehicles denser: this gives 50 kg for a
/// robot 1 m long and 55 t for a battle tank.
double densityOfLength(double length) { return std::min(180 * std::pow(length, 0.85), 1080.0); }

/// The gears run from one that pulls the tank's weight to one for the speed that the power allows on hard ground. The
/// top speed only governs, so a higher one never makes the tank slower. A tank that needs only one gear is geared for
/// it.
RealisticDrivelineSpec realisticDrivelineOf(TankSettings& settings, const VehicleSpec& vehicle) {
  constexpr double clutchShiftSeconds = 0.4;
  RealisticSettings& own = settings.realistic;
  const double weight = vehicle.mass * gravity;
  RealisticDrivelineSpec spec{.topSpeed = *settings.topSpeed,
                              .reverseSpeed = *settings.reverseSpeed,
                              .turnRate = glm::radians(*settings.turnRate),
                              .braking = own.braking,
                              .cornering = own.cornering,
                              .rollingResistance = own.rollingResistance,
                              .speedResistance = own.speedResistance};
  const double power = *own.power * own.efficiency;
  const double allowed =
      speedThatPowerAllows(power, resistanceOf(spec, vehicle, weight) + Vec3(hardGroundResistance * weight, 0, 0));
  const double governed = std::max(spec.topSpeed, spec.reverseSpeed);
  spec.powertrain = {.power = power,
                     .firstPull = weight,
                     .topSpeed = own.gears == 1 || governed < power / weight ? std::min(governed, allowed) : allowed,
                     .gears = own.gears,
                     .shiftSeconds = clutchShiftSeconds,
                     .response = own.response};
  if (own.transmission.kind == TransmissionKind::Auto) own.transmission.kind = TransmissionKind::Converter;
  sizeTransmission(spec.powertrain, own.transmission,
                   own.torqueCurve.empty() ? std::vector<TorquePoint>(1) : own.torqueCurve, vehicle.wheels[0].radius);
  return spec;
}

}  // namespace

ArcadeDrivelineSpec arcadeDrivelineOf(const TankSettings& settings) {
  const ArcadeSettings& own = settings.arcade;
  return {.topSpeed = settings.topSpeed.value_or(0),
          .reverseSpeed = settings.reverseSpeed.value_or(0),
          .turnRate = glm::radians(settings.turnRate.value_or(0)),
          .driveTorque = own.driveTorque.value_or(0),
          .pivot = own.pivot,
          .pivotBrake = own.pivotBrake,
          .fullBrake = own.fullBrake,
          .turningBrake = own.turningBrake,
          .turnMultiplier = own.turnMultiplier,
          .throttleInTurns = own.throttleInTurns,
          .forwardGrip = own.forwardGrip,
          .sideGrip = own.sideGrip,
          .standingFloor = own.standingFloor,
          .movingFloor = own.movingFloor,
          .keyRamp = own.keyRamp};
}

VehicleSpec sizeTank(TankSettings& settings, const Chassis& chassis, double scale) {
  std::optional<TankClass> preset;
  if (settings.preset != TankPreset::FromSize) preset = presetClasses[static_cast<std::size_t>(settings.preset) - 1];
  if (preset) fill(settings.body.mass, preset->mass);
  VehicleSpec spec = sizeRunningGear(chassis, scale, true);
  sizeMass(spec, settings.body, densityOfLength(spec.bounds.size().z), middleOfWheels(spec));
  sizeSuspension(spec, settings.suspension);
  sizeHitches(spec, settings.hitch, HitchChoice::Drawbar, false);
  spec.grip = settings.grip;
  spec.wallGrip = settings.wallGrip;

  // A bulldozer does about 11 km/h, nearly as fast backward, on 7 W for each kg.
  constexpr TankClass crawler{0, 7, 3.1, 3, 30};
  const TankClass kind =
      preset.value_or(chassis.type == VehicleType::Crawler ? crawler : classOfLength(spec.bounds.size().z));
  fill(settings.topSpeed, kind.topSpeed);
  fill(settings.gun.shellMass, spec.mass / 1000);
  fill(settings.reverseSpeed, kind.reverseSpeed);
  fill(settings.turnRate, kind.turnRate);
  fill(settings.realistic.power, kind.wattsPerKilogram * spec.mass);
  constexpr double arcadePull = 0.75;  // As a share of the weight.
  const auto wheels = static_cast<double>(spec.wheels.size());
  fill(settings.arcade.driveTorque, arcadePull * spec.mass * gravity * spec.wheels[0].radius / wheels);
  fill(settings.track.scrollU, chassis.tracks[0].uvPerMetre.x);
  fill(settings.track.scrollV, chassis.tracks[0].uvPerMetre.y);
  spec.mounts = sizeMounts(settings.turret, chassis, scale);
  spec.driveline = settings.handling == Handling::Arcade ? DrivelineSpec(arcadeDrivelineOf(settings))
                                                         : DrivelineSpec(realisticDrivelineOf(settings, spec));
  return spec;
}

}  // namespace grouser
