#include "simcore/level/buildings/roof.h"

#include <utility>

namespace grouser {

Roof::Roof(const Building& building, double top) : planes_{{Vec3(0), top}}, eaves_(top) {
  constexpr double usualPitch = 0.5, tallestUsual = 4;
  if (building.roof == RoofShape::Flat) return;
  Vec3 longest(0);
  for (const BuildingPart& part : building.parts) {
    for (std::size_t i = 0; i < part.outline.size(); ++i) {
      const Vec3 wall = flat(part.outline[(i + 1) % part.outline.size()] - part.outline[i]);
      if (glm::length(wall) > glm::length(longest)) longest = wall;
    }
  }
  Quat turn = headingRotation(headingOf(unitOr(longest, forward)));
  Box box;
  for (const BuildingPart& part : building.parts) {
    for (const Vec3& corner : part.outline) box.add(glm::conjugate(turn) * flat(corner));
  }
  if (box.empty() || std::min(box.size().x, box.size().z) < 0.1) return;
  const Vec3 middle = turn * box.centre();
  Vec3 half = box.size() / 2.0;
  if (half.x > half.z) std::swap(half.x, half.z), turn = turn * headingRotation(pi / 2);
  const double rise =
      std::min(building.roofHeight.value_or(std::min({usualPitch * half.x, tallestUsual, building.height / 3})),
               0.9 * building.height);
  eaves_ = top - rise;
  planes_.clear();
  // Each plane rises from the eaves on one side, and reaches the ridge after `run` metres.
  const auto addSlope = [&](const Vec3& outward, double reach, double run) {
    const Vec3 slope = turn * outward * (-rise / run);
    planes_.push_back({slope, eaves_ + reach * rise / run - glm::dot(slope, middle)});
  };
  for (const double side : {-1, 1}) {
    addSlope(leftward * side, half.x, half.x);
    if (building.roof != RoofShape::Gabled)
      addSlope(forward * side, half.z, building.roof == RoofShape::Hipped ? half.x : half.z);
  }
}

std::vector<std::vector<Vec3>> Roof::lift(const std::vector<Vec3>& shape) const {
  std::vector<std::vector<Vec3>> pieces;
  const bool isLine = shape.size() == 2;
  for (const Plane& plane : planes_) {
    // Sutherland-Hodgman clipping keeps the part in which no other plane is lower.
    std::vector<Vec3> piece = shape;
    for (const Plane& other : planes_) {
      if (&other == &plane) continue;
      const std::vector<Vec3> before = std::exchange(piece, {});
      for (std::size_t i = 0; i < before.size(); ++i) {
        const Vec3 &a = before[i], &b = before[(i + 1) % before.size()];
        const double overA = plane.at(a) - other.at(a), overB = plane.at(b) - other.at(b);
        if (overA <= 0) piece.push_back(a);
        if ((overA <= 0) != (overB <= 0) && !(isLine && i > 0))
          piece.push_back(glm::mix(a, b, overA / (overA - overB)));
      }
    }
    for (Vec3& point : piece) point.y = plane.at(point);
    if (piece.size() >= shape.size()) pieces.push_back(std::move(piece));
  }
  return pieces;
}

}  // namespace grouser
