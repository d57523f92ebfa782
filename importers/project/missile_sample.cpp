#include "importers/project/missile_sample.h"

#include "simcore/level/scenery_settings.h"
#include "simcore/level/weapon_settings.h"

namespace grouser {

Entity makeTarget(const std::string& name, const Vec3& position) {
  Entity target;
  target.name = name;
  target.position = rounded(position);
  target.edit<BlockSettings>() = {{}, Shape::Box, {1, 2, 1}, rgb(0xd8442f)};
  target.edit<ColliderSettings>();
  target.edit<TargetSettings>();
  return target;
}

Result<Project> makeMissiles() {
  Project project;
  EditBuilder edit(project.level, "Missiles");
  Entity launcher;
  launcher.name = "Launcher";
  launcher.edit<LauncherSettings>();
  edit.put(launcher);
  edit.put(makeTarget("Target", {16, 0, -7}));
  project.level.apply(edit.finish());
  return project;
}

}  // namespace grouser
