#include "simcore/sim/automatic_values.h"

#include "simcore/sim/controllers/character/character_controller.h"
#include "simcore/sim/controllers/traffic/driver.h"
#include "simcore/sim/controllers/vehicles/car_sizing.h"
#include "simcore/sim/controllers/vehicles/tank_sizing.h"

namespace grouser {

Entity withAutomaticValues(const Level& level, const ModelLibrary& models, Entity entity) {
  const Appearance look = models.appearance(level, entity);
  if (look.model && entity.get<CharacterSettings>()) sizeCharacter(entity.edit<CharacterSettings>(), look);
  if (!look.model || !look.model->chassis.drivable()) return entity;
  std::optional<VehicleSpec> spec;
  if (entity.get<CarSettings>()) spec = sizeCar(entity.edit<CarSettings>(), look.model->chassis, look.world.scale.x);
  if (entity.get<TankSettings>()) spec = sizeTank(entity.edit<TankSettings>(), look.model->chassis, look.world.scale.x);
  const CarPreset preset = entity.get<CarSettings>() ? entity.get<CarSettings>()->preset : CarPreset::Standard;
  if (spec && entity.get<DriverSettings>()) sizeDriver(entity.edit<DriverSettings>(), *spec, preset);
  return entity;
}

}  // namespace grouser
