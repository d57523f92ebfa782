// Drives a car or a tank to a point across country: it plans a path, follows it by pure pursuit, brakes for what moves
// ahead, and backs off when it is stuck.
#pragma once

#include <optional>
#include <vector>

#include "simcore/sim/controllers/offroad/pathfinder.h"
#include "simcore/sim/state/snapshot.h"

namespace grouser {

struct Destination {
  Vec3 point{0};
  double speed = 0;            ///< The fastest that the vehicle may go now, in m/s.
  std::optional<Vec3> beyond;  ///< Where it goes next. With none, it stops at the point.
  Id followed;                 ///< A vehicle that is not to be driven round.
};

/// All of an off-road driver that changes. Times are in seconds.
struct OffroadState {
  std::vector<Vec3> path;
  std::size_t leg = 0;  ///< The vehicle is between this corner of the path and the next.
  Vec3 plannedFor{0};
  double reach = 0;  ///< See Pathfinder::reachOf.
  double checksAt = 0;
  double stalled = 0;
  double backing = 0;  ///< How long it still reverses.

  // What it holds until it next decides.
  bool stands = true;
  double acceleration = 0;
  double curvature = 0;
  double steer = 0;  ///< While it reverses, or pivots on its tracks.
  bool pivots = false;
};

/// It is made afresh for each decision, round the state that lasts.
class OffroadDriver {
 public:
  OffroadDriver(OffroadState& state, const PhysicsWorld& physics, const Body& vehicle, const BodyState& body)
      : state_(state), physics_(physics), vehicle_(vehicle), body_(body), spec_(vehicle.gear()->spec()) {}

  /// Call one of these two once in each `decisionSeconds`.
  void driveTo(const Destination& destination, double seconds);
  void stand() { state_ = {}; }
  /// Whether the vehicle is near enough to a point to go on to the next, or to stop.
  bool hasReached(const Destination& destination) const;
  /// The controls for the coming step.
  Input input() const;

 private:
  bool isObstacle(const Body& other, const Destination& destination) const;
  /// Of two vehicles that meet head on, one waits while the other drives round it. If both swerved, they could choose
  /// the same side.
  bool givesWayTo(const Body& other) const;
  bool mustGiveWay(const Destination& destination) const;
  void plan(const Destination& destination, double seconds);
  /// The point of the path `distance` metres beyond the vehicle.
  Vec3 pointAhead(double distance) const;
  double speedForPath(const Destination& destination) const;
  double speedForTraffic() const;
  void steer(const Destination& destination);

  OffroadState& state_;
  const PhysicsWorld& physics_;
  const Body& vehicle_;
  const BodyState& body_;
  const VehicleSpec& spec_;
};

}  // namespace grouser
