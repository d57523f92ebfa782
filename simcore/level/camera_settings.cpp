#include "simcore/level/camera_settings.h"

#include "simcore/level/level.h"

namespace grouser {

const FieldTable& FollowCameraSettings::fields() {
  using Settings = FollowCameraSettings;
  static const FieldTable table{
      field("target", &Settings::target, "What it follows. If none, the player.").refersTo(Target::Entity),
      field("distance", &Settings::distance, "Behind a target 2 m long; more for a larger one.")
          .in("m")
          .range(0.1, 500),
      field("height", &Settings::height, "Above a target 2 m long; more for a larger one.").in("m").range(0, 500),
      field("height_damping", &Settings::heightDamping, "How fast it follows in height.").in("1/s").range(0, 100),
      field("rotation_damping", &Settings::rotationDamping, "How fast it swings behind.").in("1/s").range(0, 100),
      field("mode", &Settings::mode, "The view that play starts in."),
  };
  return table;
}

FollowCameraSettings cameraSettingsOf(const Level& level) {
  FollowCameraSettings found;
  for (const auto& [id, entity] : level.entities()) {
    if (const auto* settings = entity->get<FollowCameraSettings>()) found = *settings;
  }
  return found;
}

}  // namespace grouser
