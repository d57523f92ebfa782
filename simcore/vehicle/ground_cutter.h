// Turns the triangles near a vehicle into one ground profile for each of its rows of wheels.
#pragma once

#include "simcore/vehicle/running_gear.h"

namespace grouser {

/// All that the wheels can reach within the next step, in the vehicle's axes and from its centre of mass.
inline Box sweptByWheels(const RunningGear& gear, const Velocity& velocity) {
  const Box& reach = gear.layout().reach;
  const double seconds = gear.timeStep.seconds;
  const Vec3 motion = Vec3(velocity.linear) * seconds;
  const double swing = glm::length(velocity.angular) * (seconds / 2) * (reach.high.z - reach.low.z);
  return {reach.low + glm::min(motion, 0.0) - Vec3(0, swing, 0), reach.high + glm::max(motion, 0.0)};
}

/// It keeps its memory from one vehicle to the next. Points are in the vehicle's axes, from its centre of mass.
class GroundCutter {
 public:
  /// Starts on a vehicle. Ground outside `within` is left out.
  void reset(const GearLayout& layout, const Box& within) {
    rows_ = layout.rows;
    while (profiles_.size() < rows_.size()) {
      profiles_.emplace_back();
      crossings.emplace_back().reserve(GroundProfile::usualEdges);
      points.reserve(4 * GroundProfile::usualEdges);
    }
    for (std::size_t row = 0; row < rows_.size(); ++row) profiles_[row].reset(within);
  }

  /// Corners run anticlockwise seen from outside. `body` is null for what cannot move.
  void addTriangle(const std::array<Vec3f, 3>& corners, bool isTerrain, const Surface& surface, HostBody* body) {
    const float least = min(corners[0].x, corners[1].x, corners[2].x);
    const float most = max(corners[0].x, max(corners[1].x, corners[2].x));
    const int first = static_cast<int>(points.size());
    for (const Vec3f& corner : corners) points.emplace_back(corner.x, corner.y, corner.z);
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      // An obstacle is also cut near both edges of the tread, since it may lie under only one of them.
      for (const float across : {0.F, -0.4F, 0.4F}) {
        const float x = rows_[row].x + across * rows_[row].width;
        if (least <= x && most > x)
          crossings[row].push_back({{first, first + 1, first + 2}, x, surface, isTerrain, body});
        if (isTerrain) break;
      }
    }
  }

  /// Adds all that has been gathered to the profiles.
  void cut() {
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      profiles_[row].cut(crossings[row], points);
      crossings[row].clear();
    }
    points.clear();
  }

  std::span<const GroundProfile> profiles() const { return std::span(profiles_).first(rows_.size()); }

  // A host with a height field may fill these itself, so that neighbouring triangles share their corners.
  std::vector<Vec3f> points;
  std::vector<std::vector<Crossing>> crossings;  ///< For each row.

 private:
  std::span<const GearLayout::Row> rows_;
  std::vector<GroundProfile> profiles_;
};

}  // namespace grouser
