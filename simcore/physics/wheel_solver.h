#pragma once

#include <vector>

#include "simcore/base/id.h"
#include "simcore/physics/ground_profile.h"

// Sequential impulses for one vehicle: springs, friction, brakes and motors, solved together so that a braked vehicle
// does not creep and a belt pulls with no more than its motor gives. Everything is in floats, in the vehicle's own
// axes about its centre of mass.
namespace grouser {

/// What turns as one: a belt with all its wheels, or one wheel of a car.
struct Spinner {
  float speed = 0;       ///< Of its tread, in m/s; positive drives forward.
  double travelled = 0;  ///< By its tread.
  float brake = 0;       ///< The most force that holds it, in N. The drivetrain sets this.
  float drag = 0;        ///< From rolling resistance, in N.
  float impulse = 0;
};

/// Drives a weighted sum of two spinners' speeds toward a target, with limited force.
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
struct Support {
  Body* body = nullptr;
  Vec3f centre{0};
  float inverseMass = 0;
  Mat3f inverseInertia{0};
  Velocity velocity;
};

struct Contact {
  int slot = 0;  ///< The part of the vehicle that touches. The same slot starts from its last impulse.
  int spinner = 0;
  int support = -1;
  Vec3f point{0};
  Vec3f normal{0};
  Vec3f axle{1, 0, 0};
  Surface surface;
  // The normal impulse makes: speed of parting + softness × impulse = bias.
  float bias = 0;
  float softness = 0;
  float maxImpulse = std::numeric_limits<float>::max();
};

class WheelSolver {
 public:
  WheelSolver(float mass, const Vec3f& inertia, float spinnerMass, int slots);

  /// Starts a step's list of contacts.
  void clear();
  void add(const Contact& contact);
  /// Applies the impulses of the last step, which are nearly those of this one.
  void warmStart(float seconds);
  void iterate(float seconds);
  /// Turns the spinners and keeps the impulses.
  void finish(float seconds);

  /// The last step's impulse at a slot: along the normal, the tread and the axle.
  const Vec3f& impulse(int slot) const { return impulses_[slot]; }

  Velocity velocity;
  std::vector<Spinner> spinners;
  std::vector<Motor> motors;
  std::vector<Support> supports;
  /// If set, friction along the tread and along the axle have limits of their own, multiplied by these. True friction
  /// has one limit for both.
  std::optional<Vec2f> separateGrip;

 private:
  struct Direction {
    Vec3f linear{0};
    Vec3f angular{0};
    Vec3f turn{0};  ///< The spin that a unit impulse gives.
  };
  struct Row {
    Contact contact;
    Direction normal, tread, axle;
    float normalMass, frictionMass;
    Vec3f impulse{0};
  };

  template <bool supported>
  void solve(Row& row, Velocity& own);
  template <bool supported>
  float speedAlong(const Row& row, const Direction& direction, const Velocity& own) const;
  template <bool supported>
  void push(const Row& row, const Direction& direction, float impulse, Velocity& own);
  void turn(const Motor& motor, float impulse);

  float inverseMass_;
  Vec3f inverseInertia_{0};
  float spinnerMass_;
  std::vector<Row> rows_;
  std::vector<Vec3f> impulses_;
  std::vector<Id> stoodOn_;  ///< Not addresses, which a new body may or may not reuse.
};

}  // namespace grouser
