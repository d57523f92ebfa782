#include "simcore/world/automatic_values.h"

#include "simcore/controllers/car/car_controller.h"
#include "simcore/controllers/tank/tank_sizing.h"

namespace grouser {

Entity withAutomaticValues(const Level& level, const ModelLibrary& models, Entity entity) {
  const Appearance look = models.appearance(level, entity);
  if (!look.model || !look.model->chassis.drivable()) return entity;
  if (entity.get<TankSettings>()) sizeTank(entity.edit<TankSettings>(), look.model->chassis, look.world.scale.x);
  if (entity.get<CarSettings>()) sizeCar(entity.edit<CarSettings>(), look.model->chassis, look.world.scale.x);
  return entity;
}

}  // namespace grouser
