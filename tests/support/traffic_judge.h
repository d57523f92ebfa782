#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "simcore/sim/simulation.h"

namespace grouser {

/// Watches a run, and judges the traffic by where the bodies are, whatever the drivers say of themselves.
class TrafficJudge {
 public:
  explicit TrafficJudge(Simulation& simulation) : simulation_(simulation) {}

  void run(double seconds, const std::function<void()>& each = {});

  /// Collisions, red lights run and cars overturned, each with its time and place.
  std::vector<std::string> faults;
  /// The longest that any car has taken to move 5 m.
  double longestWait = 0;
  std::string whereWaited;
  /// The share of the time that cars' middles were within 0.5 m of a lane's centre, outside lane changes.
  double keptToLane() const { return inLane_ / std::max(samples_, 1.0); }
  double meanSpeed() const { return speeds_ / std::max(all_, 1.0); }

 private:
  struct Track {
    Vec3 nose{0};
    Vec3 waitingAt{0};
    double waitingSince = 0;
  };

  void look();
  void checkLights(const Actor& car, const Vec3& from, const Vec3& to);
  std::string describe(const Actor& car) const;

  Simulation& simulation_;
  std::map<Id, Track> tracks_;
  std::set<std::pair<Id, Id>> reported_;
  double samples_ = 0;
  double inLane_ = 0;
  double speeds_ = 0;
  double all_ = 0;
};

}  // namespace grouser
