// Finds a vehicle's way across country, by A* on a grid whose cells are probed only when the search reaches them. So
// there is no navigation mesh to build, and a wreck or a gate counts from the moment that it is there.
#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include "simcore/sim/physics/physics_world.h"

namespace grouser {

/// How far a vehicle reaches ahead of its origin, with its gun if that is solid.
double noseOf(const VehicleSpec& spec);

/// It remembers what it has probed, so it serves for only one moment.
class Pathfinder {
 public:
  Pathfinder(const PhysicsWorld& physics, const Body& vehicle, std::function<bool(const Body&)> isObstacle);

  /// Whether the vehicle fits along a straight line.
  bool isClear(const Vec3& from, const Vec3& to) { return worstAlong(from, to) != Room::None; }
  /// The corners of a path from the vehicle to `goal`. If there is none, it leads as near to the goal as it can.
  std::vector<Vec3> findPath(const Vec3& goal);
  /// How near the vehicle can come to a goal that lies in an obstacle. It is zero for a goal in the open.
  double reachOf(const Vec3& goal);

 private:
  enum class Room { Open, Tight, None };  ///< Where it is tight, the vehicle fits but could not turn.
  struct Cell {
    Vec3 place{0};
    Room room = Room::Open;
    double cost = infinity;
    const Cell* before = nullptr;
    bool isClosed = false;
  };

  /// `near` gives the height from which the ground is sought, which tells a bridge from the land under it.
  Cell& cellAt(const Vec3& near);
  /// Whether the ground within `distance` of a place rises or falls more steeply than the vehicle can drive.
  bool isNearCliff(const Vec3& place, double distance) const;
  Room roomAt(const Vec3& place) const;
  Room worstAlong(const Vec3& from, const Vec3& to);
  std::vector<Vec3> straightened(const std::vector<Vec3>& cells);

  const PhysicsWorld& physics_;
  const Body& vehicle_;
  std::function<bool(const Body&)> isObstacle_;
  Vec3 start_;
  double halfWidth_;  ///< With a margin.
  double halfLength_;
  double side_;  ///< Of a cell.
  std::unordered_map<std::int64_t, Cell> cells_;
};

}  // namespace grouser
