#include "simcore/sim/footprints.h"

#include "simcore/level/roads/curves.h"

namespace grouser {

// Two rectangles are apart if their shadows on a side of either are: the separating axis theorem.
bool Footprint::overlaps(const Footprint& other) const {
  constexpr double leastRoom = 0.1;
  const Vec3 between = other.centre() - centre();
  if (std::abs(between.y) > (bounds.size().y + other.bounds.size().y) / 2 + leastRoom) return false;
  const Vec3 own = unitOr(flat(pose.rotation * forward), forward);
  const Vec3 theirs = unitOr(flat(other.pose.rotation * forward), forward);
  return std::ranges::all_of(std::array{own, leftOf(own), theirs, leftOf(theirs)}, [&](const Vec3& axis) {
    const auto shadow = [&](const Vec3& ahead, const Vec3& size) {
      return std::abs(glm::dot(ahead, axis)) * size.z + std::abs(glm::dot(leftOf(ahead), axis)) * size.x;
    };
    return std::abs(glm::dot(between, axis)) <
           (shadow(own, bounds.size()) + shadow(theirs, other.bounds.size())) / 2 + leastRoom;
  });
}

void Footprints::add(const Footprint& footprint) {
  grid_.insert(footprint.centre(), footprint);
  longest_ = std::max(longest_, glm::length(footprint.bounds.size()));
}

bool Footprints::overlap(const Footprint& footprint) const {
  bool found = false;
  grid_.visitNear(footprint.centre(), (longest_ + glm::length(footprint.bounds.size())) / 2,
                  [&](const Footprint& other) { found = found || footprint.overlaps(other); });
  return found;
}

}  // namespace grouser
