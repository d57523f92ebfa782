// The state of a vehicle's wheels, tracks and shafts. Everything here is in the vehicle's own axes, about its centre of
// mass.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "simcore/vehicle/gear_layout.h"
#include "simcore/vehicle/suspension.h"

namespace grouser {

/// What turns as one: a track with all its wheels, or one wheel of a car.
struct Shaft {
  float speed = 0;       ///< Of its tread, in m/s; positive drives forward.
  double travelled = 0;  ///< Metres that its tread has run.
  float brake = 0;       ///< The most force that holds it, in N. The driveline sets this.
  float drag = 0;        ///< From rolling resistance, in N.
  float impulse = 0;     ///< That the brake and the drag gave in the last step.
  /// The brake slows it to this speed and no further, which is how ABS and traction control act. Usually it is zero.
  float brakeTarget = 0;
  float engineShare = 0;  ///< Of the engine's force, that an open differential gives it.
  float engineMass = 0;   ///< Its share of the engine's inertia, as a mass at the tread.
};

/// Drives `weightA` × shaft a's speed + `weightB` × shaft b's speed toward a target, with limited force.
struct Motor {
  /// As `a`, this drives the mean of all shafts' speeds, weighted by their `engineShare`, as open differentials do.
  static constexpr int differentials = -1;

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
  HostBody* body = nullptr;
  Vec3f centre{0};
  float inverseMass = 0;
  Mat3f inverseInertia{0};
  Velocity velocity;
};

struct WheelState {
  Vec2f heading{1, 0};  ///< The cosine and the sine of its steering. The driveline sets this.
  float lift = 0;       ///< Above its modelled place; negative when it droops.
  bool grounded = false;
  float stiffening = 1;  ///< What self-levelling multiplies its suspension's forces and its load at rest by.

  /// Radians to the left.
  float steer() const { return std::atan2(heading.y, heading.x); }
};

/// Where a wheel or a rigid part meets the ground, and the impulse that it took there in the last step.
struct WheelContact {
  Vec2f point{0};  ///< (z, y).
  Vec3f normal{0, 1, 0};
  float depth = 0;  ///< These two are as in Touch.
  float leverage = 1;
  Surface surface;
  Vec3f impulse{0};  ///< Along the normal, the tread and the axle.
  Vec2f speed{0};    ///< Of the hub over the ground, along the tread and the axle, at the end of the last step.
  SuspensionForce suspension;
  int part = -1;        ///< Among the layout's rigid parts, or -1 for a sprung wheel.
  int groundBody = -1;  ///< Among the gear's ground bodies, or -1 for fixed ground.
  Id stoodOn;           ///< That body, by id: a new body could have the address of an old one.
};

/// What the ground gave a wheel or a rigid part in the last step.
struct ContactImpulse {
  Vec3f point{0};
  Vec3f normal{0};
  Vec3f friction{0};
  int groundBody = -1;
};

/// All of the running gear that changes.
struct GearState {
  std::vector<Shaft> shafts;
  std::vector<Motor> motors;
  std::vector<GroundBody> groundBodies;
  /// One for each wheel, on the ground or not, and then one for each rigid part that touches, in their order.
  std::vector<WheelContact> contacts;
  std::vector<WheelState> wheels;  ///< In the order of the description.
  /// If set, friction along the tread and along the axle have limits of their own, multiplied by these. Otherwise the
  /// two share one limit, as Coulomb's law has it.
  std::optional<Vec2f> separateGrip;
  bool isParked = false;    ///< Auto hold has latched, and stays on until the throttle opens.
  bool legsRaised = false;  ///< These two are set by the host, when it couples vehicles.
  double towedMass = 0;
};

class RunningGear : public GearState {
 public:
  RunningGear(std::shared_ptr<const GearLayout> layout, TimeStep step);

  const GearLayout& layout() const { return *layout_; }
  const VehicleSpec& spec() const { return layout_->spec; }
  /// The force on a wheel along the ground's normal, in N.
  double load(int wheel) const { return contacts[wheel].impulse.x * timeStep.perSecond(); }
  /// Visits each contact that carried a load in the last step.
  void visitImpulses(const std::function<void(const ContactImpulse&)>& visit) const;

  /// Rests the wheels on the ground, which is given as one profile for each row.
  void touchGround(std::span<const GroundProfile> profiles, const Velocity& velocity);
  /// Turns the shafts by a step at their speeds.
  void roll();
  /// Sets every wheel rolling, for a body that has just been given that forward speed.
  void setRolling(double speed);
  /// Has self-levelling springs take a trailer's weight, in N, that rests `z` ahead of the vehicle's origin.
  void levelUnder(double weight, double z);
  void prefetch() const;

  TimeStep timeStep;  ///< The host may change it between steps.

 private:
  void touchWheels(const GearLayout::Group& group, const GroundProfile& ground, const Velocity& velocity);
  void addAntiRoll();
  void touchRigidParts(std::span<const GroundProfile> profiles, const Velocity& velocity);
  void take(WheelContact& contact, const Touch& touch);

  std::shared_ptr<const GearLayout> layout_;
};

/// The share of a weight at `z` that each wheel but the landing legs would carry, on equal springs under a rigid body:
/// 1/n + (z − z̄)(zᵢ − z̄)/Σ(zᵢ − z̄)².
std::vector<double> staticShares(std::span<const WheelSpec> wheels, double z);

}  // namespace grouser
