// The interface between the simulation and what moves an entity.
#pragma once

#include <any>
#include <memory>
#include <vector>

#include "simcore/level/model_library.h"
#include "simcore/level/weapon_settings.h"
#include "simcore/sim/physics/physics_world.h"
#include "simcore/sim/state/input.h"
#include "simcore/sim/state/snapshot.h"

namespace grouser {

/// What a controller is made from.
struct Spawn {
  const Entity& entity;
  const Appearance& look;
  const Level& level;
  PhysicsWorld& physics;
};

/// How a gun would fire now.
struct Shot {
  Ray barrel;  ///< From the muzzle, in the chassis's frame.
  GunSettings gun;
  double length = 0;  ///< Of the barrel, in metres.
};

/// Turns an Input into the motion of one entity. It owns no driver, so the keyboard, a file and the traffic AI can each
/// drive any controller.
class Controller {
 public:
  virtual ~Controller() = default;

  virtual BodyKind kind() const = 0;
  /// Runs in parallel with the other controllers, so it may change only its own body.
  virtual void drive(const Input& input, const BodyState& state) = 0;
  /// Nothing, unless it has a gun.
  virtual std::optional<Shot> shot() const { return {}; }
  virtual Readout readout() const = 0;
  /// Adds the state of its moving parts, such as wheels, a turret or limbs.
  virtual void publish(ActorSnapshot& actor) const = 0;
};

/// The controller of a kinematic body, which moves that body itself. These parts of a step run for one after another.
class WalkerController : public Controller {
 public:
  /// Before Bullet moves the other bodies.
  virtual void pushBodies() = 0;
  /// After that.
  virtual void moveBody() = 0;
  /// All of it that changes, for `restore` on another controller of the same type.
  virtual std::any save() const = 0;
  virtual void restore(const std::any& saved) = 0;
};

/// How far ahead of the origin lies the point that a driver keeps on its lane. On a long vehicle it is well forward, so
/// that in a bend the nose swings out no further than a car's does, and the tail cuts in.
inline double guideOf(const VehicleSpec& vehicle) {
  return vehicle.isTracked()
             ? 0
             : std::clamp(2 * (vehicle.bounds.high.z - 2.6), 0.0, std::max(vehicle.bounds.high.z - 1.8, 0.0));
}

/// The bit of a collision layer and those of the layers it meets.
LayerFilter filterFor(const LevelSettings& settings, Id layer);

}  // namespace grouser
