#pragma once

#include <array>
#include <functional>
#include <vector>

#include "simcore/physics/vehicle_spec.h"
#include "simcore/physics/wheel_geometry.h"
#include "simcore/physics/wheel_solver.h"

namespace grouser {

struct WheelState {
  float steer = 0;  ///< Radians to the left. The drivetrain sets this.
  float lift = 0;   ///< Above its modelled place; negative when it droops.
  bool grounded = false;
};

/// A vehicle's wheels and belts: it turns the ground under them into contacts for its solver.
class RunningGear {
 public:
  explicit RunningGear(VehicleSpec spec);

  const VehicleSpec& spec() const { return spec_; }
  /// The space that the wheels can reach, from the centre of mass.
  const Box& reach() const { return reach_; }
  /// Wheels are numbered down the left side and then down the right, from the front.
  std::vector<WheelState>& wheels() { return wheels_; }
  const std::vector<WheelState>& wheels() const { return wheels_; }
  /// The force on a wheel along the ground's normal, in N.
  double load(int wheel) const;
  /// Visits each touch that bore in the last step: its point, and its impulses along the normal and across it.
  void visitImpulses(const std::function<void(const Vec3f&, const Vec3f&, const Vec3f&)>& visit) const;

  /// Rests the wheels on the profiles, which the caller has just filled.
  void touchGround(const Velocity& velocity);
  /// Hands those touches to the solver, once the drivetrain has steered. `up` is the world's, in the vehicle's axes.
  void makeContacts(const Vec3f& up);

  std::array<GroundProfile, 2> profiles;
  WheelSolver solver;

 private:
  struct Station {
    const WheelSpec* spec;
    int side;
    WheelOutline outline;
    float x;
  };
  /// The belt or a wheel at its bump stop, or an end wheel: what does not give.
  struct RigidPart {
    int side;
    int wheel;  ///< The road wheel whose spinner and steering it shares.
    Circle circle;
    std::optional<Span> span;  ///< If set, the part is this run of belt, and the circle only gives its thickness.
    float lowest;
  };
  struct SlotTouch {
    int slot;
    int wheel;
    Touch touch;
  };

  void addSide(int side);
  int supportFor(Body* body);

  VehicleSpec spec_;
  Box reach_;
  std::vector<Station> stations_;
  std::vector<RigidPart> rigidParts_;
  std::vector<WheelState> wheels_;
  std::vector<SlotTouch> touches_;
};

}  // namespace grouser
