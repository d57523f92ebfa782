#include "simcore/level/geometry/pavement.h"

namespace grouser {

Pavement::Pavement(const std::vector<Face>& faces) {
  entries_.reserve(faces.size());
  for (const Face& face : faces) {
    Box box;
    for (const Vec3& corner : face) box.add(corner);
    bounds_.add(box);
    const glm::ivec2 low = cellOf(box.low);
    const glm::ivec2 high = cellOf(box.high);
    for (int z = low.y; z <= high.y; ++z) {
      for (int x = low.x; x <= high.x; ++x) cells_[keyOf(x, z)].push_back(static_cast<int>(entries_.size()));
    }
    entries_.push_back({box, low, face});
  }
}

std::optional<double> Pavement::heightAt(const Vec3& point, double below, double above) const {
  const Ray down{point + upward * above, -upward};
  double nearest = infinity;
  visit({point - upward * below, down.origin}, [&](const Face& face, int) {
    nearest = std::min(nearest, intersect(down, face[0], face[1], face[2]).value_or(infinity));
  });
  if (nearest == infinity || nearest > below + above) return {};
  return down.origin.y - nearest;
}

Vec3 Land::groundAt(const Vec3& point) const {
  constexpr double headroom = 2;
  Vec3 ground = terrain->groundAt(point);
  const double from = std::max(point.y, ground.y);
  if (lid) ground.y = lid->heightAt({point.x, from, point.z}, from - ground.y, headroom).value_or(ground.y);
  if (const auto road = pavement->heightAt({point.x, from, point.z}, from - ground.y, headroom)) ground.y = *road;
  return ground;
}

Vec3 Land::normalAt(const Vec3& point, double reach) const {
  const auto across = [&](const Vec3& axis) { return groundAt(point + axis * reach) - groundAt(point - axis * reach); };
  return glm::normalize(glm::cross(across(forward), across(leftward)));
}

}  // namespace grouser
