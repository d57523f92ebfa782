#pragma once

#include <array>
#include <functional>
#include <vector>

#include "simcore/core/id.h"
#include "simcore/sim/physics/gear_layout.h"
#include "simcore/sim/state/input.h"

// Everything here is in floats, in the vehicle's own axes about its centre of mass.
namespace grouser {

/// What turns as one: a belt with all its wheels, or one wheel of a car.
struct Shaft {
  float speed = 0;       ///< Of its tread, in m/s; positive drives forward.
  double travelled = 0;  ///< By its tread.
  float brake = 0;       ///< The most force that holds it, in N. The drivetrain sets this.
  float drag = 0;        ///< From rolling resistance, in N.
  float impulse = 0;
};

/// Drives a weighted sum of two shafts' speeds toward a target, with limited force.
struct Motor {
  int a = 0;
  int b = 0;
  float weightA = 1;
  float weightB = 0;
  float target = 0;
  float minForce = 0;
  float maxForce = 0;
  float impulse = 0;

  void limit(double speed, double least, double most) {
    target = static_cast<float>(speed);
    minForce = static_cast<float>(least);
    maxForce = static_cast<float>(most);
  }
};

struct Velocity {
  Vec3f linear{0};
  Vec3f angular{0};
};

/// A moving body that a wheel stands on.
struct GroundBody {
  Body* body = nullptr;
  Vec3f centre{0};
  float inverseMass = 0;
  Mat3f inverseInertia{0};
  Velocity velocity;
};

struct WheelState {
  Vec2f heading{1, 0};  ///< The cosine and the sine of its steering. The drivetrain sets this.
  float lift = 0;       ///< Above its modelled place; negative when it droops.
  bool grounded = false;

  /// Radians to the left.
  float steer() const { return std::atan2(heading.y, heading.x); }
};

/// Where a wheel or a rigid part meets the ground, and what it bore there in the last step.
struct WheelContact {
  Vec2f point{0};  ///< (z, y).
  Vec3f normal{0, 1, 0};
  float depth = 0;
  float leverage = 1;
  Surface surface;
  Vec3f impulse{0};  ///< Along the normal, the tread and the axle.
  int part = -1;     ///< Among the layout's rigid parts.
  int groundBody = -1;
  Id stoodOn;  ///< Not an address, which a new body may or may not reuse.
};

/// A vehicle's wheels and belts as they are now.
class RunningGear {
 public:
  explicit RunningGear(std::shared_ptr<const GearLayout> layout);

  const GearLayout& layout() const { return *layout_; }
  const VehicleSpec& spec() const { return layout_->spec; }
  /// Wheels are numbered down the left side and then down the right, from the front.
  std::vector<WheelState>& wheels() { return wheels_; }
  const std::vector<WheelState>& wheels() const { return wheels_; }
  /// The force on a wheel along the ground's normal, in N.
  double load(int wheel) const { return contacts[wheel].impulse.x * double{stepsPerSecond}; }
  /// Visits each touch that bore in the last step: its point, and its impulses along the normal and across it.
  void visitImpulses(const std::function<void(const Vec3f&, const Vec3f&, const Vec3f&)>& visit) const;

  /// Rests the wheels on the ground under each side.
  void touchGround(const std::array<GroundProfile, 2>& profiles, const Velocity& velocity);
  /// Turns the shafts by a step at their speeds.
  void roll();
  void prefetch() const;

  std::vector<Shaft> shafts;
  std::vector<Motor> motors;
  std::vector<GroundBody> groundBodies;
  /// One for each wheel, on the ground or not, and then one for each rigid part that touches, in their order.
  std::vector<WheelContact> contacts;
  /// If set, friction along the tread and along the axle have limits of their own, multiplied by these. True friction
  /// has one limit for both.
  std::optional<Vec2f> separateGrip;

 private:
  void touchRigidParts(const std::array<GroundProfile, 2>& profiles, const Velocity& velocity);
  void take(WheelContact& contact, const Touch& touch);

  std::shared_ptr<const GearLayout> layout_;
  std::vector<WheelState> wheels_;
};

}  // namespace grouser
