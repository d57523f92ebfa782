#include "simcore/sim/automatic_values.h"

#include "simcore/level/car_settings.h"
#include "simcore/sim/controllers/character/character_controller.h"
#include "simcore/sim/controllers/traffic/driver.h"
#include "simcore/sim/controllers/vehicles/sized_vehicle.h"

namespace grouser {

Entity withAutomaticValues(const Level& level, const ModelLibrary& models, Entity entity) {
  const Appearance look = models.appearance(level, entity);
  if (look.model && entity.get<CharacterSettings>()) sizeCharacter(entity.edit<CharacterSettings>(), look);
  const std::optional<SizedVehicle> sized = sizeVehicle(entity, look);
  if (!sized) return entity;
  entity = sized->entity;
  const CarPreset preset = entity.get<CarSettings>() ? entity.get<CarSettings>()->preset : CarPreset::Standard;
  if (entity.get<DriverSettings>()) sizeDriver(entity.edit<DriverSettings>(), sized->spec, preset);
  return entity;
}

}  // namespace grouser
