// The parts of Simulation with which a game reaches into a running level.
#include "simcore/sim/simulation.h"

namespace grouser {
namespace {

/// No entity has an id this high, and the roads' parts have higher ones.
bool isObstacleId(Id id) { return id.value >= idLimit && id < settingsId; }

}  // namespace

std::optional<BodyState> Simulation::stateOf(Id id) const {
  if (const Actor* moving = actor(id)) return moving->state;
  std::vector<BodyState> moved;
  mission_.addKinematics(moved, seconds());
  if (const auto found = std::ranges::find(moved, id, &BodyState::id); found != moved.end()) return *found;
  if (const std::optional<TargetState> placed = weapons_.targetStateOf(id))
    return BodyState{id, BodyKind::Prop, placed->pose, placed->velocity};
  for (const Projectile& projectile : weapons_.projectiles().inFlight()) {
    if (projectile.state.id == id) return projectile.state;
  }
  return {};
}

bool Simulation::place(const BodyState& state) {
  Actor* moving = actors_.find(state.id);
  Body* body = moving || isObstacleId(state.id) ? physics_.find(state.id) : nullptr;
  if (!body) return false;
  physics_.move(*body, {state.pose.position, state.pose.rotation, body->pose().scale});
  body->setVelocity(state.velocity, state.spin);
  if (!moving) return true;
  moving->publish();
  contactsAreStale_ = true;
  return true;
}

Id Simulation::addObstacle(const Box& box, BodyState state) {
  state.id = {idLimit + obstaclesMade_++};
  std::vector<Vec3> corners(8);
  for (int i = 0; i < 8; ++i) corners[i] = box.corner(i);
  // Any mass marks it as a thing that moves. Nothing pushes a walker, so the figure is never used.
  constexpr double mass = 1;
  physics_.add(std::make_unique<Body>(BodySetup{state.id,
                                                state.pose,
                                                std::make_shared<CollisionShape>(corners),
                                                mass,
                                                {},
                                                filterFor(level_.settings(), vehicleLayer),
                                                true}));
  place(state);
  return state.id;
}

bool Simulation::removeObstacle(Id id) {
  if (!isObstacleId(id) || !physics_.find(id)) return false;
  physics_.remove(id);
  return true;
}

}  // namespace grouser
