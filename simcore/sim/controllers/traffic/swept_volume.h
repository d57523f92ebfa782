// The space that a vehicle's body would pass through along a path, and the first thing that lies in it.
#pragma once

#include <optional>
#include <span>

#include "simcore/sim/physics/body.h"

namespace grouser {

/// The cross-section of a vehicle's body, in metres from its centre line and from the ground.
struct BodySection {
  double halfWidth = 0;
  double clearance = 0;  ///< The vehicle passes over anything lower.
  double height = 0;
};

/// A cross-section, swept along a line that runs `lift` metres above the ground.
struct SweptVolume {
  struct Hit {
    Body* body = nullptr;
    double distance = 0;  ///< Along the line.
    Vec2 across{0};       ///< The least and the greatest offset to the left of the face that was hit.
    Vec3 point{0};
    Vec3 direction{0};  ///< Of the line there.
  };

  std::span<const Vec3> line;
  double stride = 1;  ///< The distance between the line's points.
  double lift = 0;
  double start = 0;  ///< Nothing before this distance counts as a hit.
  BodySection section;
  /// Up to this distance the section is `inset` metres narrower on each side.
  double narrowUntil = 0;
  double inset = 0;

  Box bounds() const;
  /// The nearest face of `bodies` in the volume. Fixed slopes that can be driven up are no hits, and lift the volume.
  std::optional<Hit> firstHit(std::span<Body* const> bodies, const Land& land) const;
};

/// A pedestrian's bounds, with the extra room that a driver leaves for one.
Box roomFor(const Body& pedestrian);
bool isPedestrian(const Body& body);

}  // namespace grouser
