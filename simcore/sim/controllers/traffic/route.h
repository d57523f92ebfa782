#pragma once

#include <cstdint>
#include <vector>

#include "simcore/level/roads/network.h"

namespace grouser {

struct Leg {
  int lane = 0;
  double start = 0;         ///< The odometer's reading at its start.
  std::uint64_t grant = 0;  ///< A connector's leave to enter. Of two that conflict, the lower number goes first.
  bool entered = false;
};

/// A move sideways from the lane and back, laid out along the odometer.
struct Swerve {
  double from = 0;  ///< Metres to the left: at `start`, and from `out` to `back`.
  double held = 0;
  double start = 0;
  double out = 0;
  double back = 0;
  double end = -infinity;

  double offsetAt(double odometer) const;
};

/// The lanes that a vehicle covers and has chosen to take. The odometer is where its guide point is along them.
struct Route {
  std::vector<Leg> legs;
  int at = 0;
  double odometer = 0;
  /// The turn at the end of the last leg, where that lane does not have it.
  int wantedTurn = -1;
  Swerve swerve;

  Route() = default;
  explicit Route(LanePlace place) : legs{{place.lane}}, odometer(place.distance) {}

  bool empty() const { return legs.empty(); }
  int lane() const { return legs[at].lane; }
  double distance() const { return odometer - legs[at].start; }
  double endOf(const RoadNetwork& network, int leg) const {
    return legs[leg].start + network.lanes[legs[leg].lane].path.length();
  }
  /// To the end of the last leg.
  double remaining(const RoadNetwork& network) const {
    return endOf(network, static_cast<int>(legs.size()) - 1) - odometer;
  }
  void append(const RoadNetwork& network, int next) { legs.push_back({next, odometer + remaining(network)}); }
  bool isSwerving() const { return odometer < swerve.end; }

  /// Moves to where the vehicle now is, at most `reach` away, and drops the legs that its tail has left.
  void follow(const RoadNetwork& network, const Vec3& position, double reach, double tail);
  LanePlace placeAt(double ahead) const;
  /// On the lanes, or beside them as a swerve has it.
  Vec3 pointAt(const RoadNetwork& network, double ahead, const Swerve& beside) const;
  Vec3 pointAt(const RoadNetwork& network, double ahead) const { return pointAt(network, ahead, swerve); }
};

}  // namespace grouser
