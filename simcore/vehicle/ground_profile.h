// The ground under a row of wheels, as a line in the plane of that row.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "simcore/vehicle/host.h"

namespace grouser {

struct Surface {
  float grip = 0.8F;                ///< The coefficient of friction.
  float rollingResistance = 0.02F;  ///< As a share of the load.
};

/// Where a triangle crosses the plane of a row of wheels. Points are (z, y) from the vehicle's centre of mass.
struct GroundEdge {
  Vec2f a{0};
  Vec2f b{0};        ///< No further back than `a`.
  Vec2f outward{0};  ///< Of unit length.
  float slope = 0;
  Vec3f normal{0};  ///< Of the triangle.
  Surface surface;
  bool isTerrain = false;    ///< All below it is solid, so it lifts a wheel however deep that has sunk.
  HostBody* body = nullptr;  ///< Null unless it can move.
};

/// A triangle that has corners on both sides of a plane.
struct Crossing {
  std::array<int, 3> corners;  ///< Among some points. They run anticlockwise seen from outside.
  float x;                     ///< Of the plane.
  Surface surface;
  bool isTerrain;
  HostBody* body;
};

/// The ground under one row of wheels, cut into a line. Wheels and tracks then meet terrain, boxes and meshes by
/// the same plane geometry, exactly, and at a small part of the cost of sweeping a shape.
class GroundProfile {
 public:
  /// Lists are made this long at first, so that a steady step does not allocate.
  static constexpr std::size_t usualEdges = 256;

  void reset(const Box& within);
  /// Adds an edge for each crossing. `points` are in the vehicle's axes, from its centre of mass.
  void cut(std::span<const Crossing> crossings, std::span<const Vec3f> points);
  std::span<const GroundEdge> edges() const { return std::span(edges_).first(count_); }

  Vec2f low{0};  ///< Edges wholly outside `low` to `high` are left out.
  Vec2f high{0};
  float highest = 0;  ///< Of the edges' ends.

 private:
  template <class F>
  void cutPack(std::span<const Crossing> crossings, std::span<const Vec3f> points);

  std::vector<GroundEdge> edges_{usualEdges};  ///< Only grows. The first `count_` are in use.
  std::size_t count_ = 0;
};

}  // namespace grouser
