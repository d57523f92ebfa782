// Point and spot lights, and the lamps of vehicles.
#pragma once

#include "simcore/level/light_settings.h"
#include "simcore/sim/state/snapshot.h"
#include "simcore/view/frame.h"

namespace grouser {

/// The light of a component on something that stands at `place`.
LightSource lightOf(const LightSettings& settings, const Transform& place);
/// Adds a light to a frame, dimmed by day unless it is always on.
void addLight(Frame& frame, LightSource light);

/// Headlights, tail lights and brake lights. A model does not say where its lamps are, so they go where they usually
/// are.
class VehicleLamps {
 public:
  void add(Frame& frame, const ActorSnapshot& vehicle, const Appearance& look);
  /// Adds the glow of the lamps that were added since the last call.
  void show(Frame& frame);

 private:
  /// The front and the rear lamp on the left, in the model's frame.
  std::map<std::shared_ptr<const RiggedModel>, std::array<Vec3, 2>> places_;
  std::array<std::vector<Transform>, 3> glows_;  ///< Of headlights, tail lights and brake lights.
};

}  // namespace grouser
