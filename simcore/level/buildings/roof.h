// The shape of a building's roof, as the lowest of a few planes over its footprint.
#pragma once

#include <vector>

#include "simcore/level/building_settings.h"

namespace grouser {

class Roof {
 public:
  /// `top` is the height of the ridge.
  Roof(const Building& building, double top);

  double eaves() const { return eaves_; }
  /// Cuts a convex polygon, or a line of two points, along the ridges, and lifts each piece onto the roof.
  std::vector<std::vector<Vec3>> lift(const std::vector<Vec3>& shape) const;

 private:
  struct Plane {
    Vec3 slope{0};
    double height = 0;  ///< Over the origin.

    double at(const Vec3& point) const { return height + glm::dot(slope, point); }
  };

  std::vector<Plane> planes_;
  double eaves_;
};

}  // namespace grouser
