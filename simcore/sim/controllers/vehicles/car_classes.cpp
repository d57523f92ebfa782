#include "simcore/sim/controllers/vehicles/car_classes.h"

#include <array>
#include <cassert>

#include "simcore/sim/controllers/vehicles/vehicle_sizing.h"

namespace grouser {

const CarClassFigures& figuresOf(CarClass kind) {
  using enum EngineType;
  constexpr auto converter = TransmissionKind::Converter;
  constexpr auto clutch = TransmissionKind::Clutch;
  constexpr auto open = Differential::Open;
  constexpr auto limited = Differential::LimitedSlip;
  // In the order of CarClass, after Auto.
  // clang-format off
  static constexpr std::array<CarClassFigures, 8> classes{{
  // Length Density Front W/kg Pull  Speed Engine       Drive         Kind       Gears Shift Diff.    Grip  Slip Travel Drag  Down
      {2.5, 105,    0.58, 58,  0.45, 40,   Petrol,      Drive::Front, converter, 5,    0.3,  open,    1,    11,  1,     0.32, 0},
      {3,   135,    0.48, 170, 0.75, 75,   Racing,      Drive::Rear,  clutch,    6,    0.1,  limited, 1.15, 8,   0.75,  0.33, 0.25},
      {2.8, 125,    0.52, 55,  0.6,  42,   Diesel,      Drive::All,   converter, 6,    0.3,  limited, 0.95, 12,  1.35,  0.42, 0},
      {3.3, 105,    0.55, 40,  0.4,  40,   Diesel,      Drive::Front, converter, 6,    0.3,  open,    0.95, 11,  1,     0.37, 0},
      {6,   160,    0.4,  7,   0.24, 27.5, HeavyDiesel, Drive::Rear,  converter, 6,    0.5,  open,    0.85, 10,  0.8,   0.55, 0},
      {4.5, 170,    0.5,  8,   0.55, 25,   HeavyDiesel, Drive::Rear,  clutch,    8,    0.35, open,    0.85, 10,  0.8,   0.6,  0},
      {2,   210,    0.42, 14,  0.9,  11,   HeavyDiesel, Drive::All,   clutch,    6,    0.2,  limited, 0.9,  14,  0.5,   0.8,  0},
      {1.2, 110,    0.43, 75,  0.5,  25,   Racing,      Drive::Rear,  converter, 2,    0.05, limited, 1.2,  8,   0.4,   0.8,  0},
  }};
  // clang-format on
  assert(kind != CarClass::Auto);
  return classes[static_cast<std::size_t>(kind) - 1];
}

std::vector<TorquePoint> torqueCurveOf(EngineType engine) {
  if (engine == EngineType::Petrol)
    return {{{}, 800, 0.6}, {{}, 2000, 0.88}, {{}, 4000, 1}, {{}, 5500, 0.92}, {{}, 6300, 0.78}};
  if (engine == EngineType::Racing)
    return {{{}, 1000, 0.55}, {{}, 3000, 0.85}, {{}, 5500, 1}, {{}, 7200, 0.93}, {{}, 8000, 0.82}};
  if (engine == EngineType::Diesel)
    return {{{}, 800, 0.55}, {{}, 1700, 1}, {{}, 2700, 1}, {{}, 3800, 0.82}, {{}, 4300, 0.7}};
  return {{{}, 600, 0.65}, {{}, 1000, 1}, {{}, 1500, 1}, {{}, 1900, 0.86}, {{}, 2200, 0.72}};
}

CarClass classOf(VehicleType type, const VehicleSpec& spec, double scale) {
  switch (type) {
    case VehicleType::OffRoader:
      return CarClass::OffRoader;
    case VehicleType::Van:
      return CarClass::Van;
    case VehicleType::Bus:
      return CarClass::Bus;
    case VehicleType::Lorry:
      return CarClass::Lorry;
    case VehicleType::Tractor:
    case VehicleType::Crawler:
      return CarClass::Tractor;
    case VehicleType::Kart:
      return CarClass::Kart;
    case VehicleType::Auto:
    case VehicleType::Trailer:
      break;
  }
  const Vec3 size = spec.bounds.size() / scale;
  const double height = size.y / size.z;
  const double frontRadius = spec.wheels.front().radius / scale;
  const double rearRadius = spec.wheels.back().radius / scale;
  const double frontOverhang = (spec.bounds.high.z - hubsOf(spec).high.z) / scale;

  // Only a tractor has rear wheels that are much larger than its front ones, and large for its length.
  if (rearRadius > 1.2 * frontRadius && rearRadius > 0.13 * size.z) return CarClass::Tractor;
  // With many axles and large wheels, it is built for rough ground. A lorry's wheels have a radius of 0.06.
  const bool hasManyAxles = spec.wheels.size() > 4;
  if (hasManyAxles && rearRadius > 0.075 * size.z && size.y < 0.5 * size.z) return CarClass::OffRoader;
  // No car or van is 6.5 m long and as tall as a door, or 2.9 m high, or has a third axle. A bus has its door ahead of
  // its front axle.
  if ((size.z > 6.5 && size.y > 2.2) || size.y > 2.9 || hasManyAxles)
    return size.z > 7 && frontOverhang > 1.7 ? CarClass::Bus : CarClass::Lorry;
  // A kart is short and wide, on wheels of about 0.14 m.
  if (size.z < 2.4 && size.x > 0.55 * size.z && rearRadius < 0.1 * size.z) return CarClass::Kart;
  // For its length, a hatchback's wheels have a radius of 0.07, and its height is 0.34.
  if (rearRadius > 0.088 * size.z && height > 0.36) return CarClass::OffRoader;
  if (height > 0.375 && size.z > 4.3) return CarClass::Van;
  return height < 0.295 ? CarClass::SportsCar : CarClass::Hatchback;
}

}  // namespace grouser
