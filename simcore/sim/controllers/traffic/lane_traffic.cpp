#include "simcore/sim/controllers/traffic/lane_traffic.h"

namespace grouser {
namespace {

bool isFurtherBack(const LaneUser& a, const LaneUser& b) {
  return a.nose != b.nose ? a.nose < b.nose : a.driver->state.id > b.driver->state.id;
}

}  // namespace

bool isInTraffic(const Driver& driver) {
  if (driver.route.empty() || driver.isWrecked()) return false;
  return !driver.astray || std::abs(driver.lateral) < 2.8 ||
         (std::abs(driver.lateral) < 7 && driver.speed > standingSpeed);
}

LaneUser straddler(Driver& driver) {
  const Straddle& straddle = driver.straddle;
  if (driver.isDetour) return {&driver, -1, straddle.nose, straddle.length, 0};
  return {&driver, -1, driver.route.odometer + straddle.nose, driver.length, driver.speed};
}

void LaneTraffic::rebuild(const RoadNetwork& network, const std::vector<Driver*>& drivers) {
  if (users_.size() != network.lanes.size()) {
    users_.resize(network.lanes.size());
    mergers_.reserve(network.ways.size());
    // Room for a queue from end to end, so that a step allocates nothing.
    for (std::size_t lane = 0; lane < users_.size(); ++lane)
      users_[lane].reserve(3 + static_cast<std::size_t>(network.lanes[lane].path.length() / 6));
  }
  for (auto& lane : users_) lane.clear();
  mergers_.clear();
  mergers_.reserve(drivers.size());
  for (Driver* driver : drivers) {
    if (!isInTraffic(*driver)) continue;
    const Route& route = driver->route;
    for (int leg = 0; leg < std::ssize(route.legs) && (leg <= route.at || driver->noseOn(leg) > 0); ++leg) {
      users_[route.legs[leg].lane].push_back(
          {driver, leg, driver->noseOn(leg), driver->length, driver->astray ? 0 : driver->speed});
    }
    if (driver->straddle.lane >= 0) users_[driver->straddle.lane].push_back(straddler(*driver));
  }
  for (auto& lane : users_) {
    if (lane.size() > 1) std::ranges::sort(lane, isFurtherBack);
  }
}

void LaneTraffic::insert(int lane, const LaneUser& user) {
  users_[lane].insert(std::ranges::upper_bound(users_[lane], user, isFurtherBack), user);
}

const LaneUser* LaneTraffic::ahead(int lane, double nose, const Driver* self) const {
  const std::vector<LaneUser>& users = users_[lane];
  auto next = std::ranges::lower_bound(users, nose, {}, &LaneUser::nose);
  const auto isPassed = [&](const LaneUser& user) {
    return user.driver == self || (self && user.nose == nose && user.driver->state.id > self->state.id);
  };
  while (next != users.end() && isPassed(*next)) ++next;
  return next == users.end() ? nullptr : &*next;
}

const LaneUser* LaneTraffic::mergerAhead(int lane, double nose, const Driver& driver) const {
  const LaneUser* nearest = nullptr;
  for (auto entry = std::ranges::lower_bound(mergers_, lane, {}, &Merger::first);
       entry != mergers_.end() && entry->first == lane; ++entry) {
    const LaneUser& merger = entry->second;
    // One that is alongside is passed. So each driver lets in one merger, and the two lanes take turns.
    const double room = merger.tail() - nose - 1.2 * leastMergingGap;
    const double closing = std::max(driver.speed - merger.speed, 0.0);
    if (merger.driver != &driver && room > closing * closing / (2 * driver.comfort.braking) &&
        (!nearest || merger.nose < nearest->nose))
      nearest = &merger;
  }
  return nearest;
}

const LaneUser* LaneTraffic::behind(int lane, double nose, const Driver* self) const {
  const std::vector<LaneUser>& users = users_[lane];
  for (auto next = std::ranges::upper_bound(users, nose, {}, &LaneUser::nose); next != users.begin();) {
    if ((--next)->driver != self) return &*next;
  }
  return nullptr;
}

}  // namespace grouser
