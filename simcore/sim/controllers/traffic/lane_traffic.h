// The vehicles on each lane, in order, for finding a driver's leader and follower.
#pragma once

#include <vector>

#include "simcore/sim/controllers/traffic/driver.h"

namespace grouser {

struct LaneUser {
  Driver* driver = nullptr;
  int leg = -1;     ///< The leg of the driver's route, or -1 if the vehicle only straddles the lane.
  double nose = 0;  ///< The front bumper's distance along the lane, which may be past the lane's end.
  double length = 0;
  double speed = 0;

  double tail() const { return nose - length; }
};

/// Who is on each lane, from back to front, so that finding the vehicle ahead needs no search of the world. A vehicle
/// is listed on every lane that a part of it covers.
class LaneTraffic {
 public:
  void rebuild(const RoadNetwork& network, const std::vector<Driver*>& drivers);
  /// Lists a driver on the lane that it has begun to straddle or has changed to.
  void insert(int lane, const LaneUser& user);

  /// Lists a driver that waits to merge into a lane, so that one behind it lets it in.
  void addMerger(int lane, const LaneUser& merger) {
    mergers_.emplace(std::ranges::upper_bound(mergers_, lane, {}, &Merger::first), lane, merger);
  }
  /// The nearest merger ahead of the distance `nose` that `driver` could let in without braking hard, or null.
  const LaneUser* mergerAhead(int lane, double nose, const Driver& driver) const;

  const std::vector<LaneUser>& on(int lane) const { return users_[lane]; }
  std::vector<LaneUser>& on(int lane) { return users_[lane]; }
  /// The nearest vehicle ahead of, or behind, the distance `nose` along a lane, ignoring `self`. Null if there is none.
  const LaneUser* ahead(int lane, double nose, const Driver* self) const;
  const LaneUser* behind(int lane, double nose, const Driver* self) const;

 private:
  using Merger = std::pair<int, LaneUser>;

  std::vector<std::vector<LaneUser>> users_;
  std::vector<Merger> mergers_;  ///< Sorted by lane.
};

/// A driver merges only with this many metres free before and behind it.
inline constexpr double leastMergingGap = 1;

/// Whether other drivers queue behind this one. If not, they treat it as an obstacle.
bool isInTraffic(const Driver& driver);
/// A driver as it is listed on the lane that it straddles.
LaneUser straddler(Driver& driver);

}  // namespace grouser
