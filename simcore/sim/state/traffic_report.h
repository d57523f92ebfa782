#pragma once

#include <string>
#include <vector>

#include "simcore/core/id.h"
#include "simcore/core/math.h"

// What the traffic shows of itself: for the overlays, the junction panel and a run's summary.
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

/// Rays that spread from an anchor until they span the vehicle, and then run on side by side along its way.
struct SensorFan {
  struct Hit {
    int ray = 0;
    double distance = 0;
    bool ahead = true;  ///< Whether the body's centre is ahead of the vehicle's.
  };

  std::vector<Vec3> spine;  ///< From the anchor, `stride` apart.
  double stride = 1;
  int rays = 0;
  double spacing = 0;  ///< Radians.
  double halfWidth = 0;
  std::vector<Hit> hits;

  /// Where a ray is, level with a point of the spine.
  Vec3 point(int ray, std::size_t index) const;
};

struct DriverView {
  Id id;
  Vec3 target{0};
  DriverStatus status = DriverStatus::Go;
  Hold hold;
  SensorFan fan;
};

/// The record of one way, as the approach to the junction at its end.
struct WayFigures {
  int queue = 0;  ///< Vehicles that stand on it now.
  int longestQueue = 0;
  int present = 0;
  int passed = 0;
  double waited = 0;  ///< Seconds that vehicles have stood on it, all told.
  double delay = 0;   ///< The share of their time that its vehicles have lately lost against the speed limit.

  double meanWait() const { return waited / std::max(passed + present, 1); }
};

/// Vehicles that each wait for the next, and the last for the first.
struct CircularWait {
  std::vector<Id> vehicles;
  Vec3 place{0};
};

struct TrafficFigures {
  double seconds = 0;  ///< That `ways` has been counted over.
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
