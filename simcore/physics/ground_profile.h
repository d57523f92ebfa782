#pragma once

#include <vector>

#include "simcore/base/math.h"

namespace grouser {

class Body;

struct Surface {
  float grip = 0.8F;
  float rollingResistance = 0.02F;
};

/// Where a triangle crosses the plane of a row of wheels. Points are (z, y) from the vehicle's centre of mass.
struct GroundEdge {
  Vec2f a{0};
  Vec2f b{0};        ///< No further back than `a`.
  Vec2f outward{0};  ///< Of unit length.
  float sideways;    ///< The x of the triangle's normal.
  Surface surface;
  Body* body;  ///< Null unless it can move.
  bool isTerrain;

  Vec3f normal() const {
    const Vec2f inPlane = outward * std::sqrt(1 - sideways * sideways);
    return {sideways, inPlane.y, inPlane.x};
  }
};

/// The ground under one side of a vehicle, cut into a line. Wheels and belts then meet terrain, boxes and meshes by
/// the same plane geometry, exactly, and at a small part of the cost of sweeping a shape.
struct GroundProfile {
  std::vector<GroundEdge> edges;
  Vec2f low{0};  ///< Edges wholly outside `low` to `high` are left out.
  Vec2f high{0};

  /// Adds the cut at `x`, if there is one. The corners run anticlockwise seen from outside.
  void cut(const Vec3f& p, const Vec3f& q, const Vec3f& r, float x, Surface surface, Body* body, bool isTerrain) {
    const bool pLeft = p.x > x;
    const bool qLeft = q.x > x;
    const bool rLeft = r.x > x;
    if (pLeft == qLeft && qLeft == rLeft) return;
    const Vec3f& lone = qLeft == rLeft ? p : pLeft == rLeft ? q : r;
    const auto toward = [&](const Vec3f& other) {
      const float t = (x - lone.x) / (other.x - lone.x);
      return Vec2f(lone.z + (other.z - lone.z) * t, lone.y + (other.y - lone.y) * t);
    };
    Vec2f a = toward(&lone == &p ? q : p);
    Vec2f b = toward(&lone == &r ? q : r);
    if (a.x > b.x) std::swap(a, b);
    if (b.x < low.x || a.x > high.x || std::max(a.y, b.y) < low.y) return;
    if (!isTerrain && std::min(a.y, b.y) > high.y) return;
    const Vec3f normal = glm::cross(q - p, r - p);
    const float inPlane = std::sqrt(normal.y * normal.y + normal.z * normal.z);
    const float length = glm::length(normal);
    // A face that the plane only grazes is beside the wheel, not under it.
    if (!(inPlane > 0.3F * length)) return;
    edges.push_back({a, b, Vec2f(normal.z, normal.y) / inPlane, normal.x / length, surface, body, isTerrain});
  }
};

}  // namespace grouser
