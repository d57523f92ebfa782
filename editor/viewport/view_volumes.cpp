// Frustum planes are sums and differences of the clip matrix's rows (the Gribb-Hartmann method). The shadow map is one
// orthographic projection, snapped to whole texels so that shadow edges do not shimmer.
#include "editor/viewport/view_volumes.h"

#include <glm/gtc/matrix_transform.hpp>

namespace grouser {

Frustum::Frustum(const Mat4& toClip, const Vec3& origin) {
  const Mat4 rows = glm::transpose(toClip);
  for (int i = 0; i < 6; ++i) {
    planes_[i] = rows[3] + (i % 2 ? rows[i / 2] : -rows[i / 2]);
    planes_[i] /= glm::length(Vec3(planes_[i]));
    planes_[i].w -= glm::dot(Vec3(planes_[i]), origin);
  }
}

bool Frustum::touches(const Vec3& centre, double radius) const {
  return std::ranges::all_of(
      planes_, [&](const glm::dvec4& plane) { return glm::dot(Vec3(plane), centre) + plane.w > -radius; });
}

ViewVolumes::ViewVolumes(const Camera& view, const Vec2& size, const Vec3& sun, const Box& world)
    : camera(view), screen(size), pixelSize(view.pixelSize(size)), origin(glm::round(view.eye / 256.0) * 256.0) {
  const double distance = std::max(glm::distance(camera.eye, camera.target), 0.01);
  const double far = glm::distance(camera.eye, world.centre()) + glm::length(world.size()) + 100;
  const Mat4 fromWorld = glm::translate(Mat4(glm::transpose(camera.axes())), origin - camera.eye);
  // A view with almost no perspective stands far off, and needs a far near plane to tell a road from the ground.
  const double near = camera.fieldOfView < 20 && camera.eye.y > world.high.y
                          ? std::max(std::min(0.3 * distance, 0.5 * (camera.eye.y - world.high.y)), 0.01)
                          : std::clamp(0.03 * distance, 0.01, 20.0);
  toClip = glm::perspective(glm::radians(camera.fieldOfView), screen.x / screen.y, near, far) * fromWorld;
  nearReach = near * glm::length(Vec3(screen * pixelSize / 2.0, 1));
  seen = Frustum(toClip, origin);

  // The shadow map covers the area around the target. Its size and position change in steps, or edges would shimmer.
  const double radius = std::pow(
      1.5, std::ceil(std::log(std::clamp(2.6 * distance * std::min(camera.fieldOfView / 45, 1.0), 2.0, 400.0)) /
                     std::log(1.5)));
  shadowTexel = 2 * radius / shadowSide;
  const Mat3 toSun = glm::transpose(Camera{sun, Vec3(0)}.axes());
  const Vec3 middle =
      camera.target + flat(camera.target - camera.eye) * (camera.fieldOfView < 20 ? 0 : 0.45 * radius / distance);
  const double stride = 64 * shadowTexel;  // Long, so that the map can be kept while the camera moves a little.
  const Vec3 snapped = glm::round(toSun * middle / stride) * stride - toSun * origin;
  const double depth = 2 * radius + 30;
  const Mat4 toSunClip =
      glm::ortho(-radius, radius, -radius, radius, -depth, depth) * glm::translate(Mat4(1), -snapped) * Mat4(toSun);
  toShadow = Transform{Vec3(0.5), {1, 0, 0, 0}, Vec3(0.5)}.matrix() * toSunClip;
  shadowed = Frustum(toSunClip, origin);
}

bool ViewVolumes::mayShow(const Box& box) const {
  const double radius = glm::length(box.size()) / 2;
  return seen.touches(box.centre(), radius) || shadowed.touches(box.centre(), radius);
}

}  // namespace grouser
