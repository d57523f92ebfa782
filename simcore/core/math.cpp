#include "simcore/core/math.h"

namespace grouser {

Mat4 Transform::matrix() const {
  Mat4 result = glm::mat4_cast(rotation);
  for (int axis = 0; axis < 3; ++axis) result[axis] *= scale[axis];
  result[3] = glm::dvec4(position, 1);
  return result;
}

Box Box::transformed(const Mat4& matrix) const {
  Box result;
  for (int i = 0; i < 8 && !empty(); ++i) result.add(transformPoint(matrix, corner(i)));
  return result;
}

Quat rotationFromDegrees(const Vec3& degrees) {
  const Vec3 angles = glm::radians(degrees);
  return glm::angleAxis(angles.y, upward) * glm::angleAxis(angles.x, leftward) * glm::angleAxis(angles.z, forward);
}

Vec3 degreesFromRotation(const Quat& rotation) {
  const Mat3 axes = glm::mat3_cast(rotation);
  const double pitch = std::asin(std::clamp(-axes[2].y, -1.0, 1.0));
  // Gimbal lock: pointing straight up or down, yaw and roll turn about one axis. Report all of that as yaw.
  if (std::abs(axes[2].y) > 1 - 1e-12) return glm::degrees(Vec3(pitch, std::atan2(-axes[0].z, axes[0].x), 0));
  return glm::degrees(Vec3(pitch, headingOf(axes[2]), std::atan2(axes[0].y, axes[1].y)));
}

Quat standingOn(const Vec3& normal, double heading) {
  const Vec3 ahead = glm::normalize(glm::cross(headingRotation(heading) * leftward, normal));
  return glm::quat_cast(Mat3(glm::cross(normal, ahead), normal, ahead));
}

// Möller and Trumbore's method. The slack keeps a ray from slipping between two triangles along their edge.
std::optional<double> intersect(const Ray& ray, const Vec3& a, const Vec3& b, const Vec3& c) {
  constexpr double slack = 1e-9;
  const Vec3 across = glm::cross(ray.direction, c - a);
  const double determinant = glm::dot(b - a, across);
  if (determinant == 0) return {};
  const Vec3 offset = ray.origin - a;
  const Vec3 along = glm::cross(offset, b - a);
  const double u = glm::dot(offset, across) / determinant;
  const double v = glm::dot(ray.direction, along) / determinant;
  const double t = glm::dot(c - a, along) / determinant;
  if (u < -slack || v < -slack || u + v > 1 + slack || !(t >= 0)) return {};
  return t;
}

std::optional<Vec2> intersect(const Ray& ray, const Box& box) {
  if (box.empty()) return {};
  Vec2 span(0, infinity);
  for (int axis = 0; axis < 3; ++axis) {
    if (ray.direction[axis] == 0) {
      if (ray.origin[axis] < box.low[axis] || ray.origin[axis] > box.high[axis]) return {};
      continue;
    }
    const double a = (box.low[axis] - ray.origin[axis]) / ray.direction[axis];
    const double b = (box.high[axis] - ray.origin[axis]) / ray.direction[axis];
    span = {std::max(span.x, std::min(a, b)), std::min(span.y, std::max(a, b))};
  }
  if (span.x > span.y) return {};
  return span;
}

}  // namespace grouser
