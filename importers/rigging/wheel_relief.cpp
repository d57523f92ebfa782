// A Hough transform on the side view's depth: a circle is where the depth steps along the radius all the way round.
#include "importers/rigging/wheel_relief.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "importers/rigging/depth_map.h"
#include "simcore/core/pack.h"

namespace grouser {
namespace {

constexpr double leastRimShare = 0.5;

/// The cells that are compared round a circle. Moving the circle by whole cells moves them all alike.
class RimProbe {
 public:
  RimProbe(const DepthMap& side, const Vec2& hub, double radius) : side_(side) {
    for (int i = 0; i < points; ++i) {
      const Vec2 out(std::cos(2 * pi * i / points), std::sin(2 * pi * i / points));
      const Vec2 along(-out.y, out.x);
      const Vec2 rim = (hub + out * radius - Vec2(side.bounds().low)) / side.cell();
      cells_[i] = {glm::floor(rim + out), glm::floor(rim - out), glm::floor(rim + along), glm::floor(rim - along)};
    }
  }

  /// The share of the circle's points at which the depth steps outward or inward, and not along the rim. It is zero if
  /// it would be less than `leastRimShare`.
  GROUSER_FLATTEN double shareAt(const glm::ivec2& shift) const {
    const auto depthAt = [&](const glm::ivec2& cell) {
      const glm::ivec2 at = glm::clamp(cell + shift, glm::ivec2(0), side_.size() - 1);
      return max(side_.greatest(at.x, at.y), side_.bounds().low.z);
    };
    int stepping = 0;
    for (int i = 0; i < points; ++i) {
      if (i - stepping > (1 - leastRimShare) * points) return 0;
      const double step = std::abs(depthAt(cells_[i][0]) - depthAt(cells_[i][1]));
      stepping += step > 0.3 * side_.cell() && step > 2 * std::abs(depthAt(cells_[i][2]) - depthAt(cells_[i][3]));
    }
    return static_cast<double>(stepping) / points;
  }

 private:
  static constexpr int points = 24;

  const DepthMap& side_;
  std::array<std::array<glm::ivec2, 4>, points> cells_{};  ///< Outside, inside, ahead and behind.
};

}  // namespace

std::vector<Disc> findEmbossedWheels(const Survey& survey, const Mat3& turn, double ground, const Vec2& ends) {
  constexpr int cells = 256;
  const DepthMap side(survey, survey.withRole(Role::Hull), fromTheSide * turn, cells);
  const double length = ends.y - ends.x;
  std::vector<Disc> best;
  double most = 0;
  // Radii run from that of twelve wheels in a row to that of three. The rim may be a tyre's inner edge.
  for (int size = std::max(static_cast<int>(length / 28 / side.cell()), 3); size * side.cell() < length / 5; ++size) {
    const double radius = size * side.cell();
    const RimProbe probe(side, {ends.x - radius / 2, ground + radius}, radius);
    for (int lift = 0; lift <= size; ++lift) {
      const double height = ground + radius + lift * side.cell();
      std::vector<Disc> circles;
      for (int step = 0; step * side.cell() < length + radius; ++step) {
        const double z = ends.x - radius / 2 + step * side.cell();
        if (const double share = probe.shareAt({step, lift}); share >= leastRimShare)
          circles.push_back({{0, height, z}, radius, 0, share});
      }
      std::ranges::stable_sort(circles, std::greater(), &Disc::roundness);
      std::vector<Disc> row;
      double worth = 0;
      for (const Disc& circle : circles) {
        if (std::ranges::any_of(row,
                                [&](const Disc& other) { return std::abs(other.hub.z - circle.hub.z) < 1.8 * radius; }))
          continue;
        row.push_back(circle);
        worth += (circle.roundness - 0.8 * leastRimShare) * radius;
      }
      if (row.size() < 3 || worth <= most) continue;
      most = worth;
      best = std::move(row);
    }
  }
  Box hubs;
  for (const Disc& wheel : best) hubs.add(wheel.hub);
  if (hubs.size().z < 0.6 * length) return {};
  // The wheels reach down to the track, whichever of their circles was found.
  for (Disc& wheel : best) wheel.radius = std::max(wheel.radius, 0.9 * (wheel.hub.y - ground));
  return best;
}

}  // namespace grouser
