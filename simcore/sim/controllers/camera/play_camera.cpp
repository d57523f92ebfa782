#include "simcore/sim/controllers/camera/play_camera.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace grouser {
namespace {

constexpr double playFieldOfView = 50;

/// The camera's scale for a target, which is 1 at 2 m long. It is sublinear, so a bus still looks larger than a car.
double sizeOf(const Transform& pose, const Box& bounds) {
  const Vec3 size = bounds.size() * pose.scale;
  return std::pow(std::max({size.z, size.y, 0.1}) / 2, 0.6);
}

Vec3 aimOf(const Transform& pose, const Box& bounds) {
  const bool stands = bounds.size().y > bounds.size().z;
  return pose.position + upward * ((stands ? 0.8 : 0.6) * bounds.high.y * pose.scale.y);
}

/// Steps a first-order lag, d(lag)/dt = -rate * lag - moved / seconds, where the target moves by `moved` at constant
/// speed. The solution is exact for a step of any length.
double lagAfter(double lag, double moved, double rate, double seconds) {
  const double kept = std::exp(-rate * seconds);
  return lag * kept - moved * (rate > 0 ? (1 - kept) / (rate * seconds) : 1);
}

/// The first-person view: from just above the gun, or from a driver's or a character's eyes.
Camera gunnerView(const CameraSubject& subject) {
  const Box& bounds = subject.bounds;
  const Transform& pose = subject.state.pose;
  const bool walks = subject.state.kind == BodyKind::Character;
  Ray sight{{0, (walks ? 0.93 : 1.02) * bounds.high.y, walks ? 0 : 0.15 * bounds.high.z}, forward};
  if (subject.barrel) {
    sight.origin = subject.barrel->at(-0.55 * bounds.high.z) + upward * (0.13 * bounds.high.y);
    sight.direction = subject.barrel->direction;
  }
  const Vec3 eye = pose.apply(sight.origin);
  return {eye, eye + pose.rotation * sight.direction * 4.0, subject.barrel ? 30 : playFieldOfView};
}

}  // namespace

Camera restingView(const FollowCameraSettings& settings, const Transform& pose, const Box& bounds) {
  const Vec3 behind = headingRotation(headingOf(pose.rotation * forward)) * -forward;
  const Vec3 aim = aimOf(pose, bounds);
  return {aim + (behind * settings.distance + upward * settings.height) * sizeOf(pose, bounds), aim, playFieldOfView};
}

void PlayCamera::step(const FollowCameraSettings& settings, const CameraSubject& subject, const Input& input,
                      const PhysicsWorld& world, double seconds) {
  if (std::exchange(subject_, subject.state.id) != subject.state.id) view_.reset();
  if (!view_) {
    heading_ = wantedHeading_ = headingOf(subject.state.ahead());
    height_ = wantedHeight_ = restingView(settings, subject.state.pose, subject.bounds).eye.y;
    clear_ = 1;
    pitch_ = 0;
  }
  turnBy(input, seconds);
  if (mode == CameraMode::Free && view_) return fly(input, subject, world, seconds);
  trail(settings, subject, input, world, seconds);
  if (mode != CameraMode::Gunner) return;
  view_ = gunnerView(subject);
  // A character looks where the camera turns, independently of its body.
  if (subject.state.kind == BodyKind::Character)
    view_->target = view_->eye + headingRotation(heading_) * glm::angleAxis(pitch_, leftward) * forward * 2.0;
}

void PlayCamera::turnBy(const Input& input, double seconds) {
  constexpr double stickRate = 2.2;  // Radians a second.
  const Vec2 turn = input.dragged - std::exchange(dragged_, input.dragged) + input.look * (stickRate * seconds);
  zoom_ = std::clamp(zoom_ * std::pow(0.85, input.wheeled - std::exchange(wheeled_, input.wheeled)), 0.2, 10.0);
  heading_ -= turn.x;
  pitch_ = std::clamp(pitch_ - turn.y, -1.2, 1.2);
  held_ = turn == Vec2(0) ? held_ - seconds : 2;
}

void PlayCamera::trail(const FollowCameraSettings& settings, const CameraSubject& subject, const Input& input,
                       const PhysicsWorld& world, double seconds) {
  const Camera resting = restingView(settings, subject.state.pose, subject.bounds);
  const double size = sizeOf(subject.state.pose, subject.bounds);
  const double heading = headingOf(subject.state.ahead());
  const double lag = wrapAngle(heading_ - wantedHeading_);
  double swing = mode == CameraMode::Orbit || held_ > 0 ? 0 : settings.rotationDamping;
  // A character moves relative to the view, so if it walks toward the camera and the camera swings behind it, the two
  // circle for ever. Fade the swing out in that case.
  if (subject.state.kind == BodyKind::Character)
    swing *= std::max(std::min(std::cos(lag), std::cos(std::atan2(input.steer, input.throttle))) + 0.7, 0.0) / 1.7;
  heading_ = heading + lagAfter(lag, wrapAngle(heading - wantedHeading_), swing, seconds);
  height_ =
      resting.eye.y + lagAfter(height_ - wantedHeight_, resting.eye.y - wantedHeight_, settings.heightDamping, seconds);
  wantedHeading_ = heading;
  wantedHeight_ = resting.eye.y;
  if (mode == CameraMode::Follow && held_ <= 0) pitch_ *= std::exp(-settings.heightDamping * seconds);

  const Vec3& aim = resting.target;
  const Vec2 arm(settings.distance * size + subject.trailing.y,
                 height_ - aim.y + 0.4 * subject.trailing.y + 0.8 * subject.trailing.x);
  const double pitch = std::clamp(std::atan2(arm.y, arm.x) + pitch_, -1.5, 1.5);
  Vec3 eye = aim + headingRotation(heading_) * Vec3(0, std::sin(pitch), -std::cos(pitch)) * (glm::length(arm) * zoom_);
  if (subject.filter.layers.meets(world.ground().filter) && world.ground().land.terrain->covers(eye))
    eye.y = std::max(eye.y, world.ground().land.terrain->groundAt(eye).y + 0.4 * size);

  // Avoid obstacles with a sphere sweep: pull in at once, and ease back out. When pulled in very close, rise and look
  // down over the target.
  const double radius = 0.2 * std::min(size, 1.0) + 0.02 * (size - std::min(size, 1.0));
  const auto freeShare = [&](const Vec3& from, const Vec3& move) {
    const std::optional<SweepHit> hit = sweepBall(world, radius, from, move, subject.filter);
    return hit ? std::max(hit->fraction - 0.01 / glm::length(move), 0.0) : 1;
  };
  clear_ = std::min(freeShare(aim, eye - aim), 1 - (1 - clear_) * std::exp(-2 * seconds));
  const Vec3 unblocked = eye;
  eye = glm::mix(aim, eye, std::max(clear_, 0.002));
  const Vec3 lift = upward * std::max(1.2 * size - glm::distance(eye, aim), 0.0);
  eye += lift * freeShare(eye, lift);
  // A vehicle that is wedged under something leaves no room at all. A view through that is better than one from inside.
  const Vec3 own = subject.state.pose.unapply(eye);
  const bool isInside = subject.state.kind != BodyKind::Character && subject.bounds.holds({own, own});
  view_ = Camera{isInside ? unblocked : eye, aim, playFieldOfView};
}

void PlayCamera::fly(const Input& input, const CameraSubject& subject, const PhysicsWorld& world, double seconds) {
  const Quat facing = headingRotation(heading_) * glm::angleAxis(pitch_ + 0.25, leftward);
  Vec3 move = (facing * (forward * input.throttle - leftward * input.steer) + upward * (input.jump ? 1.0 : 0.0)) *
              ((input.run ? 40 : 10) * zoom_ * seconds);
  Vec3 eye = view_->eye;
  for (int pass = 0; pass < 3; ++pass) {
    const std::optional<SweepHit> hit = sweepBall(world, 0.2, eye, move, subject.filter);
    eye += hit ? move * hit->fraction + hit->normal * 0.005 : move;
    if (!hit) break;
    move = (move - hit->normal * glm::dot(move, hit->normal)) * (1 - hit->fraction);
  }
  view_ = Camera{eye, eye + facing * forward * 4.0, playFieldOfView};
}

}  // namespace grouser
