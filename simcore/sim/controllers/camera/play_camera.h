// The camera during play, in its follow, orbit, gunner and free modes.
#pragma once

#include <optional>

#include "simcore/level/camera_settings.h"
#include "simcore/sim/physics/sweep.h"
#include "simcore/sim/state/input.h"
#include "simcore/sim/state/snapshot.h"

namespace grouser {

/// What a camera follows.
struct CameraSubject {
  BodyState state;
  Box bounds;                 ///< The subject's bounding box, in its local frame.
  std::optional<Ray> barrel;  ///< The gun's axis, in the same local frame.
  SweepFilter filter;         ///< Selects the bodies that the camera collides with.
  Vec2 trailing{0};           ///< The height and the length of its trailers, in metres.
};

/// Where the follow camera rests, with nothing in its way.
Camera restingView(const FollowCameraSettings& settings, const Transform& pose, const Box& bounds);

/// The view during play. It moves with the simulation's steps, so its path does not depend on the frame rate.
class PlayCamera {
 public:
  void step(const FollowCameraSettings& settings, const CameraSubject& subject, const Input& input,
            const PhysicsWorld& world, double seconds);
  void reset() { view_.reset(); }
  const std::optional<Camera>& view() const { return view_; }

  CameraMode mode = CameraMode::Follow;

 private:
  void turnBy(const Input& input, double seconds);
  void trail(const FollowCameraSettings& settings, const CameraSubject& subject, const Input& input,
             const PhysicsWorld& world, double seconds);
  void fly(const Input& input, const CameraSubject& subject, const PhysicsWorld& world, double seconds);

  std::optional<Camera> view_;
  Id subject_;
  double heading_ = 0;
  double pitch_ = 0;  ///< The user's pitch offset, in radians. Positive raises the eye.
  double height_ = 0;
  double zoom_ = 1;
  double held_ = 0;   ///< Seconds left before the camera swings back behind, after the user has turned it.
  double clear_ = 1;  ///< The fraction of the camera's distance that is free of obstacles.
  // The targets and the mouse totals of the previous step.
  double wantedHeading_ = 0;
  double wantedHeight_ = 0;
  Vec2 dragged_{0};
  double wheeled_ = 0;
};

}  // namespace grouser
