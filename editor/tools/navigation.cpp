#include "editor/tools/navigation.h"

namespace grouser {
namespace {

/// The vector from the eye to the target, rotated by a drag. The pitch is clamped just short of vertical.
Vec3 turnedSight(const Camera& camera, const Vec2& drag) {
  constexpr double radiansPerPixel = 0.005;
  const Vec3 sight = camera.target - camera.eye;
  const double pitch =
      std::clamp(std::atan2(sight.y, glm::length(flat(sight))) - drag.y * radiansPerPixel, -1.55, 1.55);
  return headingRotation(headingOf(sight) - drag.x * radiansPerPixel) * Vec3(0, std::sin(pitch), std::cos(pitch)) *
         glm::length(sight);
}

void shift(Camera& camera, const Vec3& offset) {
  camera.eye += offset;
  camera.target += offset;
}

}  // namespace

void orbit(Camera& camera, const Vec2& drag) {
  setFieldOfView(camera, Camera().fieldOfView);
  camera.eye = camera.target - turnedSight(camera, drag);
}

void setFieldOfView(Camera& camera, double degrees) {
  const double before = camera.pixelSize({1, 1});
  camera.fieldOfView = degrees;
  camera.eye = glm::mix(camera.target, camera.eye, before / camera.pixelSize({1, 1}));
}

void lookAround(Camera& camera, const Vec2& drag) {
  setFieldOfView(camera, Camera().fieldOfView);
  camera.target = camera.eye + turnedSight(camera, drag * 0.6);
}

void pan(Camera& camera, const Vec2& drag, const Vec2& screen) {
  shift(camera, camera.axes() * Vec3(-drag.x, drag.y, 0) *
                    (camera.pixelSize(screen) * glm::distance(camera.eye, camera.target)));
}

void zoom(Camera& camera, const Vec3& toward, double notches) {
  const double distance = glm::distance(camera.eye, camera.target);
  const double factor = std::clamp(distance * std::pow(0.85, notches), 0.05, 1e5) / distance;
  camera.eye = glm::mix(toward, camera.eye, factor);
  camera.target = glm::mix(toward, camera.target, factor);
}

void fly(Camera& camera, const Vec3& direction, double seconds) {
  const Mat3 axes = camera.axes();
  const double speed = std::clamp(glm::distance(camera.eye, camera.target), 2.0, 500.0);
  shift(camera, (axes[0] * direction.x + upward * direction.y - axes[2] * direction.z) * (speed * seconds));
}

}  // namespace grouser
