// The test rig for trials: simulates one vehicle alone on a generated course.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "simcore/sim/simulation.h"

namespace grouser {

/// A vehicle taken out of its level, with that level's ground materials.
struct TrialSubject {
  Level level;  ///< Holds the vehicle as its player, at the origin.
  ModelLibrary models;
  VehicleSpec spec;
  BodyKind kind = BodyKind::Tank;
  std::vector<Entity> trailers;  ///< Those that it tows, from the front. `level` holds only their assets.

  static Result<TrialSubject> from(const Level& level, const ModelLibrary& models, Id vehicle);

  double length() const { return spec.bounds.size().z; }
  /// The crawl speed in m/s, scaled by √length (constant Froude number), and the time to cover one length at it.
  double crawl() const { return 0.25 * std::sqrt(length()); }
  double crawlSeconds() const { return length() / crawl(); }
};

struct TrialCourse {
  Vec2 slope{0};            ///< Rise over run, along X and along Z.
  std::vector<Box> blocks;  ///< Fixed obstacles, of the ground's material.
  double startHeight = 0;
  bool withTrailers = false;
};

/// The subject on a course of asphalt, settled on its springs with the brakes on, facing +Z.
class TrialRun {
 public:
  explicit TrialRun(const TrialSubject& subject, const TrialCourse& course = {});

  const BodyState& state() const { return simulation_->player()->state; }
  const Simulation& simulation() const { return *simulation_; }
  const Vehicle& vehicle() const { return *simulation_->player()->body->vehicle(); }
  /// The displacement since the last `mark`, initially since the vehicle settled.
  Vec3 moved() const { return state().pose.position - start_; }
  double seconds() const { return simulation_->seconds() - startSeconds_; }
  /// Makes `moved` and `seconds` count from here.
  void mark();

  /// Sets the vehicle going forward at a speed.
  void launch(double speed);
  void step(Input input);
  /// The input that gives an acceleration, and a curvature to the left.
  Input inputFor(double acceleration, double curvature) const;
  /// Steps once, with a PI controller on the throttle holding the mean tread speed at `speed` (m/s).
  void stepAt(double speed, double steer = 0);

 private:
  std::unique_ptr<Simulation> simulation_;
  Vec3 start_{0};
  double startSeconds_ = 0;
  double trim_ = 0;  ///< The integral term of `stepAt`'s controller.
};

}  // namespace grouser
