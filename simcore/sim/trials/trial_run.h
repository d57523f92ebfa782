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

  static Result<TrialSubject> from(const Level& level, const ModelLibrary& models, Id vehicle);

  double length() const { return spec.bounds.size().z; }
  /// A walking pace for this size of vehicle, and the time it takes to go its length at that.
  double crawl() const { return 0.25 * std::sqrt(length()); }
  double crawlSeconds() const { return length() / crawl(); }
};

struct TrialCourse {
  Vec2 slope{0};            ///< Rise over run, along X and along Z.
  std::vector<Box> blocks;  ///< Fixed, and of the ground's material.
  double startHeight = 0;
};

/// The subject on a course of asphalt, settled on its springs with the brakes on, facing +Z.
class TrialRun {
 public:
  explicit TrialRun(const TrialSubject& subject, const TrialCourse& course = {});

  const BodyState& state() const { return simulation_->player()->state; }
  /// From where it settled.
  Vec3 moved() const { return state().pose.position - start_; }
  double seconds() const { return simulation_->seconds() - startSeconds_; }
  /// Makes `moved` and `seconds` count from here.
  void mark();

  void step(const Input& input);
  /// One step with as much throttle as holds the treads at a speed.
  void stepAt(double speed, double steer = 0);

 private:
  std::unique_ptr<Simulation> simulation_;
  Vec3 start_{0};
  double startSeconds_ = 0;
  double trim_ = 0;  ///< The throttle that has been found to hold the speed.
};

}  // namespace grouser
