// Actors, which are the entities that move during play, and how they are made from a level.
#pragma once

#include <map>
#include <memory>
#include <tuple>

#include "simcore/level/roads/compiled_roads.h"
#include "simcore/sim/controllers/traffic/driver.h"

namespace grouser {

/// All of an actor that changes.
struct SavedActor {
  Id id;
  SavedBody body;
  std::optional<VehicleState> vehicle;
  std::shared_ptr<const SavedDriver> driver;  ///< Behind a pointer, since most actors of a large level have none.
  std::any walker;
  Input input;
  Id inside;
  bool parked = false;
};

/// What a mission does to an actor's controls. The mission's systems own the state, and set these before each step.
struct Overrides {
  std::optional<Input> ordered;  ///< The controls that its orders give, in place of its driver's.
  std::optional<Vec3> aim;       ///< Its gunner's.
  bool isHeld = false;           ///< It waits for the start of a race.
  bool isWreck = false;
  bool turretJammed = false;
  std::array<bool, 2> trackStopped{};
};

/// An entity that moves during play.
struct Actor {
  Appearance look;  ///< Where the level put it.
  Body* body = nullptr;
  std::unique_ptr<Controller> controller;
  std::unique_ptr<Driver> driver;
  Input input;
  BodyState state;
  Id inside;                             ///< The vehicle that a character rides within.
  bool parked = false;                   ///< The player has left it, with its brakes on.
  bool isDrowned = false;                ///< The water is too deep for its engine.
  const Input* commanded = nullptr;      ///< The controls that a game has set, in place of its driver's.
  std::optional<Input> towing;           ///< Its controls while it is towed.
  std::unique_ptr<Overrides> overrides;  ///< Null for most actors.

  Overrides& editOverrides() { return overrides ? *overrides : *(overrides = std::make_unique<Overrides>()); }
  bool isWreck() const { return overrides && overrides->isWreck; }
  /// Whether a mission has taken the controls from its driver.
  bool isOverridden() const { return overrides && (overrides->ordered || overrides->isHeld || overrides->isWreck); }

  /// Only for an actor whose body is a walker.
  WalkerController& walker() const;
  /// Copies the body's motion into `state`.
  void publish();
  ActorSnapshot snapshot() const;
  SavedActor save() const;
  /// Puts a character into a vehicle, or with none, back into the world.
  void seat(Id vehicle) { body->isAway = static_cast<bool>(inside = vehicle); }
};

/// Gives entities their bodies, controllers and drivers.
class Spawner {
 public:
  Spawner(const Level& level, const ModelLibrary& models, PhysicsWorld& physics, std::uint64_t seed)
      : level_(level), models_(models), physics_(physics), seed_(seed) {}

  /// Null for an entity that does not move, though it may have been given a fixed body.
  std::unique_ptr<Actor> spawn(const Entity& entity);
  /// Gives the pieces of an entity's row their bodies, in place of those it gave before.
  void spawnRow(Id id, const CompiledRoads& roads);
  /// Gives bridges, islands, posts, the ground over tunnels and all rows their bodies, in place of those it gave
  /// before.
  void spawnRoadParts(const CompiledRoads& roads);

 private:
  using ShapeKey = std::tuple<std::shared_ptr<const RiggedModel>, ColliderShape, double, double, double>;

  void addDriver(const Entity& entity, Actor& actor) const;
  /// `body` is the entity's own id, or that of one piece of its row.
  void addCollider(const Entity& entity, const Appearance& look, const ColliderSettings& collider, Id body);

  const Level& level_;
  const ModelLibrary& models_;
  PhysicsWorld& physics_;
  std::uint64_t seed_;
  std::uint64_t roadParts_ = 0;
  std::uint64_t posts_ = 0;
  std::map<Id, std::size_t> rows_;  ///< How many pieces each has.
  std::map<ShapeKey, std::shared_ptr<const CollisionShape>> shapes_;
};

/// A plain block is always a box, and a loose body is never a mesh.
ColliderShape shapeInPlay(const ColliderSettings& collider, const Appearance& look);
Ground groundOf(const Level& level, const CompiledRoads& roads);

}  // namespace grouser
