// Solves a vehicle's springs, friction, brakes and motors together, by sequential impulses: projected Gauss-Seidel on
// the velocities, warm-started from the last step (Catto, "Iterative Dynamics with Temporal Coherence", 2005). So a
// braked vehicle does not creep, and a track pulls with no more than its motor gives.
#pragma once

#include <array>
#include <vector>

#include "simcore/core/pack.h"
#include "simcore/vehicle/running_gear.h"

namespace grouser {

/// Within one vehicle, each constraint must wait for the one before. So the speed comes from solving several alike
/// vehicles at once, one in each SIMD lane. `F` is a Pack, a WidePack or a float. With a float it takes one vehicle,
/// which may stand on moving bodies.
template <class F>
class WheelSolver {
 public:
  template <class T>
  using Each = std::array<T, sizeOfPack<F>>;

  /// Sets up the constraints. `ups` is the world's up in each vehicle's axes. A vehicle may fill several lanes.
  void prepare(const Each<RunningGear*>& gears, const Each<Vec3f>& ups);
  /// Applies the impulses of the last step, which are nearly those of this one.
  void warmStart();
  void iterate();
  /// Gives the impulses and the shafts' speeds back to the vehicles.
  void finish() const;

  void setVelocities(const Each<Velocity>& velocities);
  Velocity velocity(int vehicle) const;

 private:
  static constexpr bool single = sizeOfPack<F> == 1;

  struct Twist {
    Triple<F> linear, angular;
  };
  /// One row J of the Jacobian: a direction d, and r × d for the contact point r.
  struct Direction : Twist {
    Triple<F> spinPerImpulse;  ///< The angular velocity that a unit impulse gives: I⁻¹ (r × d).
  };
  /// The three constraints of one contact.
  struct ContactRows {
    Direction normal, tread, axle;
    Triple<F> impulse;  ///< x is along the normal, y along the tread and z along the axle.
    // The normal impulse λ solves: speed of separation + softness × λ = bias.
    F bias, softness, maxImpulse;
    F normalMass, frictionMass, grip, rollingResistance;
    // A tyre's friction impulse λ solves: speed of slip + softness × λ = bias, along the tread and along the axle.
    F treadBias, treadSoftness, axleBias, axleSoftness;
    F treadSpeed, axleSpeed;  ///< Over the ground, as the last iteration found them.
    bool hasTyre;
    int shaft;
    Each<WheelContact*> contacts;  ///< Null for a vehicle that does not touch here.
    GroundBody* groundBody;
    Vec3f arm{0};  ///< From the ground body's centre.
  };
  struct alignas(sizeof(F)) ShaftRow {
    F speed, brake, drag, impulse, mass, inverseMass, brakeTarget, engineShare;
  };
  struct alignas(sizeof(F)) MotorRow {
    int a, b;
    F weightA, weightB, target, least, most, mass, impulse;
  };

  F stationValue(int wheel, float GearLayout::Station::*member) const;
  void addRigidRows();
  void addRow(int wheel, bool sprung, const Each<WheelContact*>& contacts);
  void setupSpringRow(ContactRows& row, const Each<const WheelContact*>& contacts) const;
  void setupTyreRows(ContactRows& row, int wheel, const Each<const WheelContact*>& contacts) const;
  void setupMotors();
  F speedOf(const MotorRow& motor) const;
  F brakeImpulse(const ShaftRow& shaft, F wanted) const;
  void setupRigidRow(ContactRows& row, int wheel, F depth) const;
  F inverseMassAlong(const ContactRows& row, const Direction& direction) const;
  F speedAlong(const ContactRows& row, const Direction& direction, const Twist& own) const;
  void push(const ContactRows& row, const Direction& direction, F impulse, Twist& own) const;
  void solve(ContactRows& row, Twist& own);
  void applyMotorImpulse(const MotorRow& motor, F impulse);

  Each<RunningGear*> gears_{};
  Twist velocity_;
  Triple<F> up_, inverseInertia_;
  F inverseMass_{}, grip_{}, treadGrip_{}, axleGrip_{};
  float dt_ = 0;  ///< The step, in seconds.
  float inverseDt_ = 0;
  bool separateGrip_ = false;
  bool sameLayout_ = false;        ///< All lanes share one GearLayout, so its values need be read only once.
  std::vector<ContactRows> rows_;  ///< Only grows. The first `rowCount_` are in use.
  std::size_t rowCount_ = 0;
  std::vector<ShaftRow> shafts_;
  std::vector<MotorRow> motors_;
};

/// With warm starting, this many iterations settle a vehicle that touches nothing but fixed ground.
inline constexpr int wheelIterations = 4;

/// Whether two vehicles can be solved in one pack.
bool solveAlike(const RunningGear& a, const RunningGear& b);

}  // namespace grouser
