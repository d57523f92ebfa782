#include "simcore/sim/controllers/tank/tank_sizing.h"

#include "simcore/sim/controllers/vehicle_sizing.h"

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

}  // namespace

VehicleSpec sizeTank(TankSettings& settings, const Chassis& chassis, double scale) {
  std::optional<TankClass> preset;
  if (settings.preset != TankPreset::FromSize) preset = presetClasses[static_cast<std::size_t>(settings.preset) - 1];
  if (preset) fill(settings.body.mass, preset->mass);
  VehicleSpec spec = sizeVehicle(chassis, scale, true, settings.body, settings.suspension);
  spec.grip = settings.grip;
  spec.wallGrip = settings.wallGrip;

  const TankClass kind = preset.value_or(classOfLength(spec.bounds.size().z));
  fill(settings.topSpeed, kind.topSpeed);
  fill(settings.gun.shellMass, spec.mass / 1000);
  fill(settings.reverseSpeed, kind.reverseSpeed);
  fill(settings.turnRate, kind.turnRate);
  fill(settings.realistic.power, kind.wattsPerKilogram * spec.mass);
  constexpr double arcadePull = 0.75;  // Over the weight.
  const auto wheels = static_cast<double>(spec.sides[0].wheels.size() + spec.sides[1].wheels.size());
  fill(settings.arcade.driveTorque, arcadePull * spec.mass * gravity * spec.sides[0].wheels[0].radius / wheels);
  fill(settings.track.scrollU, chassis.tracks[0].uvPerMetre.x);
  fill(settings.track.scrollV, chassis.tracks[0].uvPerMetre.y);
  return spec;
}

double effectiveGauge(const VehicleSpec& spec) {
  const double gauge = spec.sides[0].x - spec.sides[1].x;
  const auto moment = [&](double a) {
    double sum = 0;
    for (const SideSpec& side : spec.sides) {
      for (const WheelSpec& wheel : side.wheels) {
        const double y = wheel.hub.z - (side.wheels.front().hub.z + side.wheels.back().hub.z) / 2;
        sum += (a * gauge / 2 - y * y) / std::hypot(a, y);
      }
    }
    return sum;
  };
  Vec2 range(0, 10 * gauge);
  for (int i = 0; i < 30; ++i) range[moment((range.x + range.y) / 2) > 0] = (range.x + range.y) / 2;
  return gauge + 2 * range.x;
}

}  // namespace grouser
