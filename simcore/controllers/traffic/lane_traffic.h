#pragma once

#include <vector>

#include "simcore/base/id.h"

namespace grouser {

/// A vehicle on a lane or, at a negative distance, on its way there.
struct LaneUser {
  Id id;
  double distance = 0;
  double speed = 0;
  double tail = 0;  ///< How far it reaches behind `distance`.
  int from = -1;    ///< The lane that it comes by, while it is on its way.
};

/// Who is on each lane, in order, so that finding the vehicle ahead needs no search of the world.
class LaneTraffic {
 public:
  void reset(std::size_t lanes) {
    users_.resize(lanes);
    for (auto& lane : users_) lane.clear();
  }
  void add(int lane, const LaneUser& user) { users_[lane].push_back(user); }
  void sort();
  /// The nearest other user that is further along than `id` is at `distance`. Of two that are level, the lower id
  /// leads.
  const LaneUser* ahead(int lane, double distance, Id id) const;

 private:
  std::vector<std::vector<LaneUser>> users_;
};

}  // namespace grouser
