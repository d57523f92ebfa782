// One step of one vehicle, for a host that has only a rigid body and some triangles:
//
//   step.prepare(vehicle, input, body, ground);
//   for (int i = 0; i < wheelIterations; ++i) step.iterate();
//   const Impulse impulse = step.finish();
//
// The host then applies that impulse and its own gravity to the body, and moves the body by the new velocity.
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
  RigidState state;        ///< With the velocity that it would have at the end of the step, without the vehicle.
  double inverseMass = 0;  ///< Zero, like the inverse inertia, for one that nothing can push.
  Mat3 inverseInertia{0};  ///< In the world's axes.
  Impulse impulse;         ///< `finish` adds to this what the wheels gave it.
};

struct GroundTriangle {
  std::array<Vec3, 3> corners;  ///< In the world, anticlockwise seen from outside.
  Surface surface;
  bool isTerrain = true;         ///< All below it is solid. Otherwise it is one face of an obstacle.
  MovingGround* body = nullptr;  ///< Null for fixed ground.
};

/// It keeps only scratch memory between steps, so one can serve many vehicles in turn.
class VehicleStep {
 public:
  /// `ground` must hold the triangles within reach of the wheels. The vehicle and any moving ground must stay in place
  /// until `finish`.
  void prepare(Vehicle& vehicle, const VehicleInput& input, const RigidState& body,
               std::span<const GroundTriangle> ground);
  void iterate() { solver_.iterate(); }
  /// Returns all that the wheels and the air give the body in this step.
  Impulse finish();

  // A host with a solver of its own can interleave it with `iterate` through these two.
  /// The impulse so far.
  Impulse impulse() const;
  /// Tells the wheels of a change in the body's velocity that something else has made, in the world's axes.
  void addVelocity(const Vec3& velocity, const Vec3& spin);

 private:
  void touchGround(const RigidState& body, std::span<const GroundTriangle> ground);

  Vehicle* vehicle_ = nullptr;
  Mat3 axes_{1};
  Vec3 downforce_{0};  ///< As a change of velocity.
  Velocity unaided_;   ///< What the body's velocity would become without the wheels.
  GroundCutter cutter_;
  WheelSolver<true> solver_;
};

}  // namespace grouser
