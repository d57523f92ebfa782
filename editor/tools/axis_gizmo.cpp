#include "editor/tools/axis_gizmo.h"

namespace grouser {
namespace {

constexpr double armPixels = 28;

/// The middle of the gizmo, or the end of an arm, on the screen.
Vec2 gizmoPixel(const Pointer& view, const Vec3& arm) {
  constexpr double inset = 52;
  const Vec3 seen = arm * view.camera.axes();
  return Vec2(view.screen.x - inset, view.screen.y - inset) + Vec2(seen.x, -seen.y) * armPixels;
}

}  // namespace

void addAxisGizmo(Frame& frame, const Pointer& view) {
  constexpr std::array colours{rgb(0xf0524a), rgb(0x6fd04f), rgb(0x4f8ff0)};
  // Lines are drawn over everything, so any point on the ray through a pixel serves.
  const auto placeOf = [&](const Vec2& pixel) {
    const Ray ray = Pointer{view.camera, pixel, view.screen}.ray();
    return ray.origin + glm::normalize(ray.direction) * glm::distance(view.camera.eye, view.camera.target);
  };
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 end = placeOf(gizmoPixel(view, Mat3(1)[axis]));
    frame.lines.push_back({placeOf(gizmoPixel(view, Vec3(0))), end, colours[axis], 2.5F});
    addDot(frame.lines, end, colours[axis], 9);
    frame.labels.push_back({end, std::string(1, "XYZ"[axis]), colours[axis]});
  }
}

std::optional<Vec3> axisUnder(const Pointer& pointer) {
  for (int axis = 0; axis < 3; ++axis) {
    // A view exactly along an axis would have no up, or would graze the ground.
    if (glm::distance(gizmoPixel(pointer, Mat3(1)[axis]), pointer.pixel) < grabPixels)
      return -Mat3(1)[axis] - (axis == 1 ? forward * 0.02 : upward * 0.01);
  }
  return {};
}

}  // namespace grouser
