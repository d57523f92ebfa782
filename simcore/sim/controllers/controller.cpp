#include "simcore/sim/controllers/controller.h"

namespace grouser {

Body& Spawn::addVehicle(const VehicleSpec& spec, Id layer) const {
  Transform pose = look.world;
  const Land& land = physics.ground().land;
  if (land.terrain->covers(pose.position)) pose.position.y = std::max(pose.position.y, land.groundAt(pose.position).y);
  pose.position += pose.rotation * upward * spec.restHeight;
  return physics.addVehicle(entity.id, pose, spec, filterFor(level.settings(), layer));
}

double forceFor(double acceleration, const BodyState& state, const RunningGear& gear) {
  const VehicleSpec& spec = gear.spec();
  // The body pitches as it speeds up, so its path tells the slope better than it does itself.
  const Vec3 ahead = state.ahead();
  const double slope = glm::dot(state.velocity, ahead) > 1 ? state.velocity.y / glm::length(state.velocity) : ahead.y;
  double force = (spec.mass + spec.shafts * spec.shaftMass) * acceleration + spec.mass * gravity * slope;
  for (const Shaft& shaft : gear.shafts) force += shaft.drag;
  return force;
}

LayerFilter filterFor(const LevelSettings& settings, Id layer) {
  const auto bitOf = [&](Id id) {
    for (std::size_t i = 0; i < std::min<std::size_t>(settings.layers.size(), 32); ++i) {
      if (settings.layers[i].id == id) return 1U << i;
    }
    return 0U;
  };
  LayerFilter filter{bitOf(layer) ? bitOf(layer) : ~0U};
  for (const CollisionLayer& listed : settings.layers) {
    if (listed.id != layer) continue;
    for (const Id ignored : listed.ignores) filter.mask &= ~bitOf(ignored);
  }
  return filter;
}

}  // namespace grouser
