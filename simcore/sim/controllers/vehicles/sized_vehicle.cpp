#include "simcore/sim/controllers/vehicles/sized_vehicle.h"

#include "simcore/sim/controllers/vehicles/car_sizing.h"
#include "simcore/sim/controllers/vehicles/tank_sizing.h"

namespace grouser {

bool isTrailer(const Entity& entity, const Appearance& look) {
  if (!look.model || !look.model->chassis.drivable() || vehicleKind(entity) != RigKind::Wheeled) return false;
  return entity.get<TrailerSettings>() || look.model->chassis.hasOneAxle();
}

std::optional<SizedVehicle> sizeVehicle(Entity entity, const Appearance& look) {
  if (!look.model || !look.model->chassis.drivable() || !isVehicle(vehicleKind(entity))) return {};
  const Chassis& chassis = look.model->chassis;
  const double scale = look.world.scale.x;
  const auto sized = [&](VehicleSpec spec, BodyKind kind, const BodySettings& body) {
    return SizedVehicle{std::move(spec), kind, body.layer, entity};
  };
  if (entity.get<TankSettings>()) {
    if (chassis.hasOneAxle()) return {};
    auto& tank = entity.edit<TankSettings>();
    return sized(sizeTank(tank, chassis, scale), BodyKind::Tank, tank.body);
  }
  if (!isTrailer(entity, look)) {
    auto& car = entity.edit<CarSettings>();
    return sized(sizeCar(car, chassis, scale), BodyKind::Car, car.body);
  }
  if (!entity.get<TrailerSettings>()) {
    const CarSettings car = *entity.get<CarSettings>();
    entity.edit<TrailerSettings>() = {{}, car.hitch, car.brakeTorque, car.assists.antiLock,
                                      {}, car.tyres, car.body,        car.suspension};
  }
  auto& trailer = entity.edit<TrailerSettings>();
  return sized(sizeTrailer(trailer, chassis, scale), BodyKind::Trailer, trailer.body);
}

}  // namespace grouser
