#include "simcore/sim/mission/roster.h"

#include "simcore/level/car_settings.h"
#include "simcore/level/mission/combat_settings.h"
#include "simcore/level/mission/mission_level.h"
#include "simcore/level/model_library.h"
#include "simcore/level/weapon_settings.h"

namespace grouser {

bool Roster::isMember(const Entity& entity) {
  return entity.get<HealthSettings>() || entity.get<TargetSettings>() ||
         (vehicleKind(entity) != RigKind::None && !entity.get<TrailerSettings>());
}

void Roster::note(Id id, bool isDestroyed) {
  if (const auto old = teams_.extract(id)) {
    living_.at(old.mapped()).erase(id);
    if (living_.at(old.mapped()).empty()) living_.erase(old.mapped());
  }
  const Entity* entity = level_.entity(id);
  const std::string team = entity && !isDestroyed && isMember(*entity) ? teamOf(level_, id) : "";
  if (!team.empty()) living_[teams_[id] = team].insert(id);
}

}  // namespace grouser
