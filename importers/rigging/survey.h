// The working state of rig guessing: a model's mesh islands (connected sets of triangles), the role given to each so
// far, and the wheel stations found.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <string>
#include <vector>

#include "importers/rigging/name_hints.h"
#include "simcore/level/geometry/chassis.h"
#include "simcore/level/geometry/mesh_islands.h"
#include "simcore/level/geometry/outline.h"

namespace grouser {

/// One wheel position on one side of the vehicle: all the discs that turn on one hub.
struct WheelStation {
  Disc disc;
  bool road = false;         ///< A road wheel, which carries weight. Otherwise a sprocket, idler or return roller.
  bool fused = false;        ///< The wheel is part of a larger island, and must be cut out.
  std::vector<int> islands;  ///< The wheel's round islands. Empty if it was inferred from a silhouette.

  Side side() const { return disc.hub.x > 0 ? Side::Left : Side::Right; }
  Box bounds() const {
    const Vec3 half(disc.width / 2, disc.radius, disc.radius);
    return {disc.hub - half, disc.hub + half};
  }
  double bottom() const { return disc.hub.y - disc.radius; }
  double inner() const { return std::abs(disc.hub.x) - disc.width / 2; }
  double outer() const { return std::abs(disc.hub.x) + disc.width / 2; }
  /// A point's distance from the wheel's axis.
  double reach(const Vec3& point) const { return std::hypot(point.y - disc.hub.y, point.z - disc.hub.z); }
};

/// A model's islands and what is known of them so far. Each stage of guessing a rig adds to it.
struct Survey {
  explicit Survey(const Model& surveyed, std::string fileName = {});

  const Model& model;
  std::string title;                     ///< The file's name, and those of the largest part and the groups above it.
  std::vector<MeshIsland> islands;       ///< In the frame that `fromModel` gives.
  std::vector<Box> imported;             ///< Each island's box in the imported frame.
  std::vector<NodeRole> roles;           ///< Each island's role. A wheel role's index points into `stations`.
  std::vector<std::vector<int>> ofNode;  ///< Each node's islands.
  Mat4 fromModel{1};

  // Once the stance is found, +Y is up, the axles lie along X, and the origin is under the middle of the road wheels.
  // Which end is the front is settled last, so until then "left" means +X.
  std::vector<WheelStation> stations;
  double radius = 0;  ///< The median road wheel radius.
  Box gear;           ///< The bounds of the running gear: wheels and tracks.
  bool tracked = false;

  void move(const Mat4& motion);

  /// Whether no stage has claimed the island yet. Every island starts with the role Hull.
  bool isFree(int island) const { return roles[island].role == Role::Hull; }
  std::vector<int> withRole(Role role) const;
  Box boundsOf(std::span<const int> group) const;
  double areaOf(std::span<const int> group) const;
  std::vector<Vec3> pointsOf(std::span<const int> group) const;

  /// Points spread over the islands' surface by area. So they do not depend on how finely each part is modelled.
  std::vector<Vec3> sampleSurface(std::span<const int> group) const;
  /// The islands that show.
  std::vector<int> visible() const;
  /// The Z of each axle that carries weight, from +Z.
  std::vector<double> axlePlaces() const;

  bool isTitled(Hints hints) const { return hasHint(title, hints); }
  /// Whether the name of the island's node, or of the bone that moves it, has one of the words.
  bool isNamed(int island, Hints hints) const;
  const std::string& pathOf(int island) const { return model.nodes[islands[island].node].path; }
};

inline bool isNear(double a, double b, double share) { return std::abs(a - b) <= share * std::max(a, b); }

/// The volume that two boxes have in common, as a share of the larger.
inline double sharedVolume(const Box& a, const Box& b) {
  const Box both{glm::max(a.low, b.low), glm::min(a.high, b.high)};
  return a.touches(b) ? both.volume() / std::max({a.volume(), b.volume(), 1e-30}) : 0;
}

/// The direction in which points spread most: their first principal component, found by power iteration.
Vec3 longAxisOf(std::span<const Vec3> points);

}  // namespace grouser
