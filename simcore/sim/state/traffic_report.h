// Traffic AI state and statistics, for the overlays, the junction panel and a run's summary.
#pragma once

#include <string>
#include <vector>

#include "simcore/core/id.h"
#include "simcore/core/math.h"

namespace grouser {

enum class DriverStatus { Go, SlowDown, Stop };
inline std::vector<std::string> choiceNames(DriverStatus) { return {"Go", "Slow down", "Stop"}; }

enum class Reason { None, Signal, GivingWay, ExitFull, Leader, Obstacle, Bend, Destination, NoRoad };
inline std::vector<std::string> choiceNames(Reason) {
  return {"", "signal", "giving way", "exit full", "leader", "obstacle", "bend", "destination", "no road"};
}

/// What keeps a driver from going faster.
struct Hold {
  Reason reason = Reason::None;
  Id blocker;
  Vec3 point{0};
};

/// A driver's obstacle sensor: rays that fan out from an anchor to the vehicle's width, then run parallel to its path.
struct SensorFan {
  struct Hit {
    int ray = 0;
    double distance = 0;
    bool ahead = true;  ///< Whether the body's centre is ahead of the vehicle's.
  };

  std::vector<Vec3> spine;  ///< The centre line: points `stride` metres apart, from the anchor.
  double stride = 1;
  int rays = 0;
  double spacing = 0;  ///< The angle between adjacent rays, in radians.
  double halfWidth = 0;
  std::vector<Hit> hits;

  /// The point of ray `ray` abreast of `spine[index]`.
  Vec3 point(int ray, std::size_t index) const;
};

struct DriverView {
  Id id;
  Vec3 target{0};
  DriverStatus status = DriverStatus::Go;
  Hold hold;
  SensorFan fan;
};

/// Statistics for one way, as the approach to the junction at its end.
struct WayFigures {
  int queue = 0;  ///< Vehicles stopped on the way now.
  int longestQueue = 0;
  int present = 0;
  int passed = 0;
  double waited = 0;  ///< Total time stopped, in vehicle-seconds.
  double delay = 0;   ///< The share of their time that its vehicles have lately lost against the speed limit.

  double meanWait() const { return waited / std::max(passed + present, 1); }
};

/// A deadlock: vehicles that each wait for the next, and the last for the first.
struct CircularWait {
  std::vector<Id> vehicles;
  Vec3 place{0};
};

struct TrafficFigures {
  double seconds = 0;  ///< The period over which `ways` was counted.
  std::vector<WayFigures> ways;
  std::vector<CircularWait> circularWaits;
  int redLightsRun = 0;

  double perHour(int way) const { return seconds > 0 ? ways[way].passed * 3600 / seconds : 0; }
};

struct TrafficReport {
  TrafficFigures figures;
  std::vector<DriverView> drivers;
};

}  // namespace grouser
