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

/// All that turns on one hub.
struct WheelStation {
  Disc disc;
  bool road = false;
  bool fused = false;        ///< It is a part of a larger island.
  std::vector<int> islands;  ///< Those that are round about the hub. None where only a silhouette shows it.

  Side side() const { return disc.hub.x > 0 ? Side::Left : Side::Right; }
  double bottom() const { return disc.hub.y - disc.radius; }
  double inner() const { return std::abs(disc.hub.x) - disc.width / 2; }
  double outer() const { return std::abs(disc.hub.x) + disc.width / 2; }
  /// From the hub, seen from the side.
  double reach(const Vec3& point) const { return std::hypot(point.y - disc.hub.y, point.z - disc.hub.z); }
};

/// A model's islands and what is known of them so far, which each stage of guessing a rig adds to.
struct Survey {
  explicit Survey(const Model& surveyed);

  const Model& model;
  std::vector<MeshIsland> islands;       ///< In the frame that `fromModel` gives.
  std::vector<Box> imported;             ///< Each island's box in the imported frame.
  std::vector<NodeRole> roles;           ///< Of each island. A wheel's index is its place in `stations`.
  std::vector<std::vector<int>> ofNode;  ///< Each node's islands.
  Mat4 fromModel{1};

  // Once the stance is found, +Y is up, the axles lie along X, and the origin is under the middle of the road wheels.
  // Which end is the front is settled last, so until then "left" means +X.
  std::vector<WheelStation> stations;
  double radius = 0;  ///< Of the middling road wheel.
  Box gear;           ///< Round the wheels and the tracks.
  bool tracked = false;

  void move(const Mat4& motion);

  /// Whether the island still counts as hull, which all do at first.
  bool isFree(int island) const { return roles[island].role == Role::Hull; }
  std::vector<int> withRole(Role role) const;
  Box boundsOf(std::span<const int> group) const;
  double areaOf(std::span<const int> group) const;
  std::vector<Vec3> pointsOf(std::span<const int> group) const;

  /// Whether the name of the island's node, or of the bone that moves it, has one of the words.
  bool isNamed(int island, Hints hints) const;
  const std::string& pathOf(int island) const { return model.nodes[islands[island].node].path; }
};

inline bool isNear(double a, double b, double share) { return std::abs(a - b) <= share * std::max(a, b); }

/// The direction in which points spread most.
Vec3 longAxisOf(std::span<const Vec3> points);

}  // namespace grouser
