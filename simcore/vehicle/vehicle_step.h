// One step of one vehicle, for a host that has only a rigid body and some triangles:
//
//   step.prepare(vehicle, input, body, ground);
//   for (int i = 0; i < wheelIterations; ++i) step.iterate();
//   const Impulse impulse = step.finish();
//
// The host then applies that impulse to the body, and the gravity of the vehicle's TimeStep, and moves the body by its
// new velocity. The step itself calls Vehicle::drive and RunningGear::roll. docs/extending.md has an example.
#pragma once

#include "simcore/vehicle/ground_cutter.h"
#include "simcore/vehicle/vehicle.h"
#include "simcore/vehicle/wheel_solver.h"

namespace grouser {

/// In the world's axes, about the body's centre of mass.
struct Impulse {
  Vec3 linear{0};
  Vec3 angular{0};
};

/// A body that a wheel may stand on and push, such as a crate or a moving platform.
struct MovingGround : HostBody {
  RigidState state;        ///< Its velocity must already include this step's gravity and other forces.
  double inverseMass = 0;  ///< Zero, like the inverse inertia, for one that nothing can push.
  Mat3 inverseInertia{0};  ///< In the world's axes.
  Impulse impulse;         ///< `finish` adds to this what the wheels gave it.
};

struct GroundTriangle {
  std::array<Vec3, 3> corners;  ///< In the world, anticlockwise seen from outside.
  Surface surface;
  bool isTerrain = true;         ///< If true, all below it is solid. If false, it is one face of an obstacle.
  MovingGround* body = nullptr;  ///< Null for fixed ground.
};

/// The box, in the world's axes, that a vehicle's wheels can reach within a step.
Box reachOf(const Vehicle& vehicle, const RigidState& body, double seconds);

/// It keeps only scratch memory between steps, so one can serve many vehicles in turn.
class VehicleStep {
 public:
  /// `body` is the state before this step's gravity. `ground` must hold the triangles within `reachOf`. The
  /// vehicle and every MovingGround must stay alive, at the same address, until `finish`.
  void prepare(Vehicle& vehicle, const VehicleInput& input, const RigidState& body,
               std::span<const GroundTriangle> ground);
  void iterate() { solver_.iterate(); }
  /// Returns this step's whole impulse from the wheels and the air. It does not include gravity.
  Impulse finish();

  // A host with a solver of its own can call these between calls of `iterate`.
  /// The impulse so far.
  Impulse impulse() const;
  /// The body's velocity with that impulse and the step's gravity.
  BodyVelocity velocity() const;
  /// Tells the wheels of a change in the body's velocity that something else has made, in the world's axes.
  void addVelocity(const Vec3& velocity, const Vec3& spin);

 private:
  void touchGround(const RigidState& body, std::span<const GroundTriangle> ground);

  Vehicle* vehicle_ = nullptr;
  Mat3 axes_{1};
  Vec3 air_{0};       ///< Drag and downforce, as a change of velocity.
  Velocity unaided_;  ///< What the body's velocity would become without the wheels.
  GroundCutter cutter_;
  WheelSolver<float> solver_;
};

}  // namespace grouser
