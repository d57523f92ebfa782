#pragma once

#include <array>
#include <type_traits>
#include <vector>

#include "simcore/core/pack.h"
#include "simcore/sim/physics/running_gear.h"

namespace grouser {

/// Sequential impulses for a vehicle's springs, friction, brakes and motors, solved together so that a braked vehicle
/// does not creep and a belt pulls with no more than its motor gives. Each row must wait for the one before, so speed
/// comes from solving a pack of alike vehicles at once. The `single` form takes one, which may stand on moving bodies.
template <bool single>
class WheelSolver {
 public:
  using F = std::conditional_t<single, float, Pack>;
  template <class T>
  using Each = std::array<T, sizeOfPack<F>>;

  /// Takes up the wheel contacts. `ups` is the world's up in each vehicle's axes. A vehicle may be there more than
  /// once.
  void load(const Each<RunningGear*>& gears, const Each<Vec3f>& ups);
  /// Applies the impulses of the last step, which are nearly those of this one.
  void warmStart();
  void iterate();
  /// Gives the impulses and the shafts' speeds back to the vehicles.
  void store() const;

  void setVelocities(const Each<Velocity>& velocities);
  Velocity velocity(int vehicle) const;

 private:
  struct Twist {
    Triple<F> linear, angular;
  };
  struct Direction : Twist {
    Triple<F> turn;  ///< The spin that a unit impulse gives.
  };
  struct Row {
    Direction normal, tread, axle;
    Triple<F> impulse;
    // The normal impulse makes: speed of parting + softness × impulse = bias.
    F bias, softness, maxImpulse;
    F normalMass, frictionMass, grip, rollingResistance;
    int shaft;
    Each<WheelContact*> holds;  ///< Null for a vehicle that does not touch here.
    GroundBody* groundBody;
    Vec3f arm{0};  ///< From the ground body's centre.
  };
  struct ShaftRow {
    F speed, brake, drag, impulse;
  };
  struct MotorRow {
    int a, b;
    F weightA, weightB, target, least, most, mass, impulse;
  };

  void addRigidRows();
  void addRow(int wheel, bool sprung, const Each<WheelContact*>& holds);
  void setupSpringRow(Row& row, int wheel, F depth, F leverage) const;
  void setupRigidRow(Row& row, int wheel, F depth) const;
  F mobility(const Row& row, const Direction& direction) const;
  F speedAlong(const Row& row, const Direction& direction, const Twist& own) const;
  void push(const Row& row, const Direction& direction, F impulse, Twist& own) const;
  void solve(Row& row, Twist& own);
  void turn(const MotorRow& motor, F impulse);

  Each<RunningGear*> gears_{};
  Twist velocity_;
  Triple<F> up_, inverseInertia_;
  F inverseMass_{}, shaftMass_{}, inverseShaftMass_{}, grip_{}, weightShare_{}, treadGrip_{}, axleGrip_{};
  bool separateGrip_ = false;
  std::vector<Row> rows_;  ///< Only grows. The first `rowCount_` are in use.
  std::size_t rowCount_ = 0;
  std::vector<ShaftRow> shafts_;
  std::vector<MotorRow> motors_;
};

/// Whether two vehicles can share a pack.
bool solveAlike(const RunningGear& a, const RunningGear& b);

}  // namespace grouser
