#include "editor/tools/transform_gizmo.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>

#include "simcore/core/text.h"

namespace grouser {

namespace {

constexpr double gizmoPixels = 90;
constexpr int ringPieces = 48;

}  // namespace

const FieldTable& GizmoOptions::fields() {
  static const FieldTable table{
      field("grid", &GizmoOptions::grid, "What a move snaps to.").in("m").range(0.01, 100),
      field("angle", &GizmoOptions::angle, "What a turn snaps to.").in("°").range(0.1, 180),
  };
  return table;
}

TransformGizmo::TransformGizmo(const GizmoOptions& options, const Transform& pivot, const Pointer& view)
    : options_(options),
      pivot_(pivot),
      size_(gizmoPixels * view.camera.pixelSize(view.screen) *
            std::abs(glm::dot(pivot.position - view.camera.eye, view.camera.axes()[2]))) {
  if (!options.local && options.mode != GizmoMode::Scale) pivot_.rotation = {1, 0, 0, 0};
}

Vec3 TransformGizmo::pointOn(int handle, double radians) const {
  if (handle == middle) return pivot_.position;
  if (options_.mode != GizmoMode::Rotate) return pivot_.position + axis(handle) * size_;
  return pivot_.position +
         (axis((handle + 1) % 3) * std::cos(radians) + axis((handle + 2) % 3) * std::sin(radians)) * size_;
}

double TransformGizmo::pixelsToHandle(const Pointer& pointer, int handle) const {
  const auto toLine = [&](const Vec3& a, const Vec3& b) {
    const std::optional<Vec2> from = pointer.camera.project(a, pointer.screen);
    const std::optional<Vec2> to = pointer.camera.project(b, pointer.screen);
    return from && to ? glm::distance(pointer.pixel, glm::mix(*from, *to, nearestFraction(*from, *to, pointer.pixel)))
                      : infinity;
  };
  if (options_.mode != GizmoMode::Rotate)
    return handle == middle ? pointer.pixelsTo(pivot_.position) - grabPixels / 2
                            : toLine(glm::mix(pivot_.position, pointOn(handle), 0.25), pointOn(handle));
  double least = infinity;
  for (int i = 0; i < ringPieces && handle != middle; ++i)
    least = std::min(least,
                     toLine(pointOn(handle, 2 * pi * i / ringPieces), pointOn(handle, 2 * pi * (i + 1) / ringPieces)));
  return least;
}

int TransformGizmo::handleAt(const Pointer& pointer) const {
  int nearest = -1;
  double least = 0.8 * grabPixels;
  for (int handle = 0; handle <= middle && options_.mode != GizmoMode::None; ++handle) {
    const double pixels = pixelsToHandle(pointer, handle);
    if (pixels < least) nearest = handle;
    least = std::min(least, pixels);
  }
  return nearest;
}

void TransformGizmo::draw(Lines& lines, int active) const {
  if (options_.mode == GizmoMode::None) return;
  const auto colourOf = [&](int handle) {
    return handle == active ? rgb(0xffe94d) : handle == middle ? Colour() : axisColours[handle];
  };
  for (int handle = 0; handle < middle; ++handle) {
    const Colour colour = colourOf(handle);
    const Vec3 tip = pointOn(handle);
    if (options_.mode == GizmoMode::Rotate) {
      for (int i = 0; i < ringPieces; ++i)
        lines.push_back(
            {pointOn(handle, 2 * pi * i / ringPieces), pointOn(handle, 2 * pi * (i + 1) / ringPieces), colour, 3});
      continue;
    }
    lines.push_back({pivot_.position, tip, colour, 3});
    if (options_.mode == GizmoMode::Scale)
      addBox(lines, {tip, pivot_.rotation}, Box{Vec3(0), Vec3(0)}.grown(0.05 * size_), colour);
    for (int i = 0; i < 12 && options_.mode == GizmoMode::Move; ++i) {
      const Vec3 aside = axis((handle + 1) % 3) * std::cos(i * pi / 6) + axis((handle + 2) % 3) * std::sin(i * pi / 6);
      lines.push_back({tip, tip + (aside * 0.055 - axis(handle) * 0.2) * size_, colour, 3});
    }
  }
  if (options_.mode != GizmoMode::Rotate) addDot(lines, pivot_.position, colourOf(middle), 13);
}

std::optional<Vec3> TransformGizmo::onPlane(const Pointer& pointer, const Vec3& normal) const {
  const Ray ray = pointer.ray();
  const double distance = glm::dot(pivot_.position - ray.origin, normal) / glm::dot(ray.direction, normal);
  return distance > 0 && distance < 300 * size_ ? std::optional(ray.at(distance)) : std::nullopt;
}

double TransformGizmo::snapped(double value, double step, const Pointer& pointer) const {
  return options_.snaps != pointer.control && step > 0 ? std::round(value / step) * step : value;
}

Vec3 TransformGizmo::shift(int handle, const Pointer& from, const Pointer& to) const {
  const Vec3 sight = unitOr(pivot_.position - from.camera.eye, forward);
  const Vec3 normal = handle == middle ? upward : unitOr(sight - axis(handle) * glm::dot(sight, axis(handle)), Vec3(0));
  const std::optional<Vec3> start = onPlane(from, normal);
  const std::optional<Vec3> end = onPlane(to, normal);
  if (!start || !end) return Vec3(0);
  // On world axes, snap the position to the grid. On local axes, snap the distance moved.
  const auto along = [&](const Vec3& way, bool onGrid) {
    const double origin = onGrid ? glm::dot(pivot_.position, way) : 0;
    return way * (snapped(origin + glm::dot(*end - *start, way), options_.grid, to) - origin);
  };
  return handle == middle ? along(leftward, true) + along(forward, true) : along(axis(handle), !options_.local);
}

double TransformGizmo::turn(int handle, const Pointer& from, const Pointer& to) const {
  const std::optional<Vec3> start = onPlane(from, axis(handle));
  const std::optional<Vec3> end = onPlane(to, axis(handle));
  const Vec3 sight = unitOr(pivot_.position - from.camera.eye, forward);
  // A ring seen edge-on has no usable plane intersection, so by default take the angle from the drag along the ring's
  // tangent on the screen.
  const Vec3 rolling = glm::cross(axis(handle), -sight) * from.camera.axes();
  double radians = glm::dot(to.pixel - from.pixel, Vec2(rolling.x, -rolling.y)) / gizmoPixels;
  if (start && end && std::abs(glm::dot(sight, axis(handle))) > 0.2) {
    const Vec3 a = *start - pivot_.position;
    const Vec3 b = *end - pivot_.position;
    radians = std::atan2(glm::dot(glm::cross(a, b), axis(handle)), glm::dot(a, b));
  }
  return snapped(glm::degrees(radians), options_.angle, to);
}

double TransformGizmo::factor(int handle, const Pointer& from, const Pointer& to) const {
  TransformGizmo unsnapped = *this;
  unsnapped.options_.grid = 0;
  const double free = handle == middle ? std::exp((to.pixel.x - from.pixel.x - to.pixel.y + from.pixel.y) / 150)
                                       : 1 + glm::dot(unsnapped.shift(handle, from, to), axis(handle)) / size_;
  return std::max(snapped(free, 0.1, to), 0.05);
}

Transform TransformGizmo::dragged(const Transform& world, int handle, const Pointer& from, const Pointer& to) const {
  Transform result = world;
  if (options_.mode == GizmoMode::Move) result.position += shift(handle, from, to);
  if (options_.mode == GizmoMode::Rotate) {
    const Quat rotation = glm::angleAxis(glm::radians(turn(handle, from, to)), axis(handle));
    result = {pivot_.position + rotation * (world.position - pivot_.position), rotation * world.rotation, world.scale};
  }
  if (options_.mode != GizmoMode::Scale) return result;
  const double gain = factor(handle, from, to) - 1;
  const Vec3 offset = world.position - pivot_.position;
  result.position += (handle == middle ? offset : axis(handle) * glm::dot(offset, axis(handle))) * gain;
  // Share the scaling among the object's local axes by their squared cosines to the handle's axis, which avoids shear.
  const Vec3 own = handle == middle ? Vec3(1) : glm::conjugate(world.rotation) * axis(handle);
  result.scale *= 1.0 + own * own * gain;
  return result;
}

std::string TransformGizmo::amountText(int handle, const Pointer& from, const Pointer& to) const {
  if (options_.mode == GizmoMode::Rotate) return formatNumber(turn(handle, from, to), 1) + "°";
  return options_.mode == GizmoMode::Move ? formatNumber(glm::length(shift(handle, from, to)), 2) + " m"
                                          : "× " + formatNumber(factor(handle, from, to), 2);
}

}  // namespace grouser
