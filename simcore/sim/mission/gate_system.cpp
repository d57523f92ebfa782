#include "simcore/sim/mission/gate_system.h"

namespace grouser {

Transform gateMotion(const GateSettings& gate, const Appearance& look, double openness) {
  const double eased = glm::smoothstep(0.0, 1.0, openness);
  const Box bounds = look.model ? look.model->chassis.bounds : Box{Vec3(0), Vec3(0)};
  const Vec3 hinge = look.world.apply({bounds.high.x, 0, bounds.centre().z});
  const Quat turn = glm::angleAxis(glm::radians(gate.swing) * eased, look.world.rotation * upward);
  return {hinge - turn * hinge + look.world.rotation * gate.slide * eased, turn};
}

void GateSystem::note(Id id) {
  const auto* gate = world_.settingsOf<GateSettings>(id);
  trackComponent<GateSettings>(world_, state, id, gate && gate->open ? Gate{1, true} : Gate());
}

void GateSystem::setOpen(Id id, bool opens) {
  if (state.contains(id)) state[id].opens = opens;
}

std::vector<BodyState> GateSystem::partsOf(Id id, double openness) const {
  const auto lookOf = [&](Id part) { return world_.models.appearance(world_.level, *world_.level.entity(part)); };
  const Transform motion = gateMotion(*world_.settingsOf<GateSettings>(id), lookOf(id), openness);
  std::vector<BodyState> parts;
  for (const Id part : world_.level.subtree(id)) {
    if (const Appearance look = lookOf(part); look.model && !world_.weapons.carrierOf(part))
      parts.push_back({part, BodyKind::Prop, motion * look.world});
  }
  return parts;
}

void GateSystem::place(Id id, double before) {
  const std::vector<BodyState> from = partsOf(id, before), to = partsOf(id, state.at(id).openness);
  for (std::size_t i = 0; i < to.size(); ++i) {
    Body* body = world_.physics.find(to[i].id);
    if (!body) continue;
    const Quat turn = to[i].pose.rotation * glm::conjugate(from[i].pose.rotation);
    const Vec3 centre = body->setup().shape->centre();
    const auto centreAt = [&](const Transform& pose) { return pose.position + pose.rotation * centre; };
    body->makeKinematic();
    body->setVelocity((centreAt(to[i].pose) - centreAt(from[i].pose)) / stepSeconds,
                      Vec3(turn.x, turn.y, turn.z) * (2 / stepSeconds));
    world_.physics.move(*body, to[i].pose);
  }
}

void GateSystem::advance() {
  for (auto& [id, gate] : state) {
    const double before = gate.openness, goal = gate.opens ? 1 : 0;
    if (before == goal) continue;
    gate.openness = moveToward(before, goal, stepSeconds / world_.settingsOf<GateSettings>(id)->seconds);
    place(id, gate.openness == goal ? goal : before);
  }
}

void GateSystem::placeAll() {
  for (const auto& [id, gate] : state) place(id, gate.openness);
}

void GateSystem::addKinematics(std::vector<BodyState>& bodies) const {
  for (const auto& [id, gate] : state) std::ranges::copy(partsOf(id, gate.openness), std::back_inserter(bodies));
}

}  // namespace grouser
