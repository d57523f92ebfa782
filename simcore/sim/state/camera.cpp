#include "simcore/sim/state/camera.h"

namespace grouser {

Mat3 Camera::axes() const {
  const Vec3 back = unitOr(eye - target, forward);
  const Vec3 right = unitOr(glm::cross(upward, back), leftward);
  return {right, glm::cross(back, right), back};
}

Ray Camera::rayThrough(const Vec2& pixel, const Vec2& screen) const {
  const Vec2 offset = (pixel - screen / 2.0) * pixelSize(screen);
  return {eye, glm::normalize(axes() * Vec3(offset.x, -offset.y, -1))};
}

std::optional<Vec2> Camera::project(const Vec3& point, const Vec2& screen) const {
  const Vec3 local = (point - eye) * axes();
  if (local.z >= 0) return {};
  return screen / 2.0 + Vec2(local.x, -local.y) / (-local.z * pixelSize(screen));
}

Camera Camera::framing(const Box& box, const Vec3& direction) {
  Camera camera;
  const double radius = box.empty() ? 10 : std::max(glm::length(box.size()) / 2, 0.01);
  camera.target = box.centre();
  camera.eye = camera.target - glm::normalize(direction) * (radius / std::tan(glm::radians(camera.fieldOfView) / 2));
  return camera;
}

}  // namespace grouser
