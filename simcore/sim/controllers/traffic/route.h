// A driver's route: the sequence of lanes that it follows, and any sideways swerve from them.
#pragma once

#include <cstdint>
#include <vector>

#include "simcore/level/roads/network.h"

namespace grouser {

struct Leg {
  int lane = 0;
  double start = 0;         ///< The odometer's reading at the start of this leg.
  std::uint64_t grant = 0;  ///< A connector's reservation number, or zero. In a conflict, the lower number goes first.
  bool entered = false;
};

/// A sideways move from the lane and back. `start`, `out`, `back` and `end` are odometer readings.
struct Swerve {
  double from = 0;  ///< Offsets in metres to the left: `from` at `start`, and `held` from `out` to `back`.
  double held = 0;
  double start = 0;
  double out = 0;
  double back = 0;
  double end = -infinity;

  double offsetAt(double odometer) const;
};

/// The lanes that a vehicle is on and plans to take. `odometer` is the distance of its guide point along them, and `at`
/// is the current leg.
struct Route {
  std::vector<Leg> legs;
  int at = 0;
  double odometer = 0;
  /// The turn chosen at the end of the last leg if it needs a lane change first, or else -1.
  int wantedTurn = -1;
  /// Ways that were chosen before a lane change, and that are to be taken again. The next is at the back.
  std::vector<int> intended;
  Swerve swerve;

  Route() = default;
  explicit Route(LanePlace place) : legs{{place.lane}}, odometer(place.distance) {}

  bool empty() const { return legs.empty(); }
  int lane() const { return legs[at].lane; }
  double distance() const { return odometer - legs[at].start; }
  double endOf(const RoadNetwork& network, int leg) const {
    return legs[leg].start + network.lanes[legs[leg].lane].path.length();
  }
  /// The distance to the end of the last leg.
  double remaining(const RoadNetwork& network) const {
    return endOf(network, static_cast<int>(legs.size()) - 1) - odometer;
  }
  void append(const RoadNetwork& network, int next) {
    constexpr std::size_t usualLegs = 16;  // So that a steady step does not allocate.
    legs.reserve(usualLegs);
    intended.reserve(usualLegs);
    legs.push_back({next, odometer + remaining(network)});
  }
  bool isSwerving() const { return odometer < swerve.end; }

  /// Moves the odometer to `position`, searching within `reach`, and drops the legs that the vehicle's tail has left.
  void follow(const RoadNetwork& network, const Vec3& position, double reach, double tail);
  LanePlace placeAt(double ahead) const;
  /// The point `ahead` metres along the route, offset sideways by a swerve.
  Vec3 pointAt(const RoadNetwork& network, double ahead, const Swerve& beside) const;
  Vec3 pointAt(const RoadNetwork& network, double ahead) const { return pointAt(network, ahead, swerve); }
};

}  // namespace grouser
