#include "simcore/controllers/traffic/lane_traffic.h"

#include <algorithm>

namespace grouser {
namespace {

bool isBehind(const LaneUser& a, const LaneUser& b) {
  return a.distance != b.distance ? a.distance < b.distance : a.id > b.id;
}

}  // namespace

void LaneTraffic::sort() {
  for (auto& lane : users_) std::sort(lane.begin(), lane.end(), isBehind);
}

const LaneUser* LaneTraffic::ahead(int lane, double distance, Id id) const {
  const std::vector<LaneUser>& users = users_[lane];
  auto next = std::upper_bound(users.begin(), users.end(), LaneUser{id, distance}, isBehind);
  while (next != users.end() && next->id == id) ++next;
  return next == users.end() ? nullptr : &*next;
}

}  // namespace grouser
