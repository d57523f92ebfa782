// The rectangles of ground that vehicles stand on, so that none is put on top of another.
#pragma once

#include "simcore/level/geometry/spatial_grid.h"

namespace grouser {

/// A vehicle's bounds, where it stands. The pose's scale is ignored.
struct Footprint {
  Transform pose;
  Box bounds;

  Vec3 centre() const { return pose.position + pose.rotation * bounds.centre(); }
  /// Whether the two touch, or all but touch. One on a bridge does not touch one beneath it.
  bool overlaps(const Footprint& other) const;
};

class Footprints {
 public:
  void add(const Footprint& footprint);
  bool overlap(const Footprint& footprint) const;

 private:
  SpatialGrid<Footprint> grid_{20};
  double longest_ = 0;
};

}  // namespace grouser
