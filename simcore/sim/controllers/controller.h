#pragma once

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

  /// Puts the entity's body into the world.
  Body& addVehicle(const VehicleSpec& spec, Id layer) const;
};

/// How a gun would fire now.
struct Shot {
  Ray barrel;  ///< From the muzzle, in the chassis's frame.
  GunSettings gun;
};

/// What makes one entity move: it turns an Input into forces, and shows the result on the model. It owns no driver,
/// so the keyboard, a file and the traffic AI can each drive any controller.
class Controller {
 public:
  virtual ~Controller() = default;

  virtual BodyKind kind() const = 0;
  /// Runs in parallel with the other controllers, so it may change only its own body.
  virtual void drive(const Input& input, const BodyState& state) = 0;
  // A walker's parts of a step, which run one after another: before Bullet moves the other bodies, and after.
  virtual void pushAbout() {}
  virtual void moveByHand() {}
  /// The input that gives an acceleration in m/s², and a curvature in 1/m that is positive to the left.
  virtual Input inputFor(double acceleration, double curvature, const BodyState& state) const = 0;
  /// How far ahead of the origin lies the point that does not move sideways in a turn.
  virtual double pivot() const { return 0; }
  virtual double topSpeed() const = 0;
  /// The greatest curvature that it can steer, in 1/m.
  virtual double tightestTurn() const { return infinity; }
  virtual std::optional<Shot> shot() const { return {}; }
  virtual Readout readout() const { return {}; }
  /// Adds what moves on its model, such as a turret. The wheels are already there.
  virtual void publish(ActorSnapshot& /*actor*/) const {}
  /// Asks for what `drive` and `inputFor` will read, beyond its first few cache lines.
  virtual void prefetch() const {}
  /// Takes over from the controller that this one replaces after an edit, whose body is gone.
  virtual void copyStateFrom(const Controller& /*before*/) {}
};

/// How far ahead of the origin lies the point that a driver keeps on its lane. On a long vehicle it is well forward, so
/// that in a bend the nose swings out no further than a car's does, and the tail cuts in.
inline double guideOf(const VehicleSpec& vehicle) {
  return vehicle.belted
             ? 0
             : std::clamp(2 * (vehicle.bounds.high.z - 2.6), 0.0, std::max(vehicle.bounds.high.z - 1.8, 0.0));
}

/// The force at the treads that gives an acceleration, against the slope and the rolling resistance.
double forceFor(double acceleration, const BodyState& state, const RunningGear& gear);

/// The bit of a collision layer and those of the layers it meets.
LayerFilter filterFor(const LevelSettings& settings, Id layer);

}  // namespace grouser
