// The waits mirror those that drivers obey in driving.cpp. Going further never takes room from another vehicle, so
// advancing each vehicle in turn until none can move gives the same end whatever their real speeds.
#include "simcore/sim/controllers/traffic/wait_graph.h"

#include "simcore/sim/controllers/traffic/right_of_way.h"

namespace grouser {
namespace {

/// The odometer's reading when a vehicle's nose is `distance` along a leg.
double odometerAt(const Reservation& claim, double distance) {
  return claim.driver->route.legs[claim.leg].start + distance - claim.driver->nose;
}

/// Of two vehicles with reservations from one lane, whether `other` will be on that lane first.
bool comesFirst(Reservation other, Reservation own, const RightOfWay& rightOfWay) {
  const auto laneOf = [](const Reservation& claim) { return claim.driver->route.legs[claim.leg].lane; };
  const bool isNearer = other.nose() > own.nose();
  // Go back to where their routes came together. Unless one has passed there, the order of merging decides.
  while (other.leg >= 2 && own.leg >= 2 && other.driver->noseOn(other.leg - 1) < 0 &&
         own.driver->noseOn(own.leg - 1) < 0) {
    other.leg -= 2;
    own.leg -= 2;
    if (other.grant() == 0 || own.grant() == 0) break;
    const Conflict* merge = nullptr;
    rightOfWay.visitConflicts(
        rightOfWay.granted(), laneOf(own), *own.driver, [&](const Conflict& conflict, const Reservation& claim) {
          if (claim.driver == other.driver && claim.leg == other.leg && (!merge || conflict.leave > merge->leave))
            merge = &conflict;
        });
    if (merge && !rightOfWay.isFork(laneOf(own), *merge)) return waitsFor(own, other, *merge);
  }
  return isNearer;
}

}  // namespace

std::size_t WaitGraph::nodeOf(Driver& driver) {
  const auto found = std::ranges::find(nodes_, &driver, &Node::driver);
  if (found != nodes_.end()) return found - nodes_.begin();
  const Route& route = driver.route;
  Node node{&driver, route.odometer, route.odometer};
  for (std::size_t leg = 0; leg + 1 < route.legs.size(); ++leg) {
    if (route.legs[leg].grant != 0) node.end = route.legs[leg + 1].start + driver.length - driver.nose;
  }
  nodes_.push_back(node);
  return nodes_.size() - 1;
}

void WaitGraph::addFollowing(const Reservation& own, const Reservation& leader, double shift, double from, double to,
                             double stop) {
  const double length = leader.driver->length;
  if (leader.nose() - length > to) return;
  const double offset = odometerAt(own, shift - length - own.driver->settings.gap) - odometerAt(leader, 0);
  waits_.push_back({nodeOf(*leader.driver), odometerAt(own, stop), odometerAt(leader, from + length), offset,
                    odometerAt(leader, to + length)});
}

void WaitGraph::addWaits(Driver& driver, const RightOfWay& rightOfWay, const LaneTraffic& traffic) {
  const RoadNetwork& network = rightOfWay.network();
  for (int leg = 0; leg < std::ssize(driver.route.legs); ++leg) {
    const Reservation own{&driver, leg};
    const int lane = driver.route.legs[leg].lane;
    if (own.grant() == 0) continue;
    const auto followFromLine = [&](const Reservation& other, double to) {
      if (other.driver != &driver && other.grant() != 0 && comesFirst(other, own, rightOfWay))
        addFollowing(own, other, 0, -infinity, to, 0);
    };
    for (const Reservation& other : rightOfWay.granted()[lane])
      followFromLine(other, network.lanes[lane].path.length());
    rightOfWay.visitConflicts(
        rightOfWay.granted(), lane, driver, [&](const Conflict& conflict, const Reservation& other) {
          if (rightOfWay.isFork(lane, conflict)) return followFromLine(other, conflict.otherLeave);
          if (other.grant() == 0 || own.nose() > conflict.leave + driver.length || !waitsFor(own, other, conflict))
            return;
          addFollowing(own, other, conflict.shift.value_or(0),
                       conflict.shift ? conflict.enter - *conflict.shift : infinity, conflict.otherLeave,
                       conflict.enter - lineMargin);
        });
    // The exit has room only once the vehicles there that hold reservations for the next junction have gone on.
    if (leg + 1 == std::ssize(driver.route.legs)) continue;
    const int exit = driver.route.legs[leg + 1].lane;
    const LaneUser* last = traffic.ahead(exit, driver.noseOn(leg + 1), &driver);
    if (last && last->leg >= 0 && Reservation{last->driver, last->leg + 1}.grant() != 0)
      addFollowing({&driver, leg + 1}, {last->driver, last->leg}, 0, -infinity, network.lanes[exit].path.length(), 0);
  }
}

bool WaitGraph::canFinish(Driver& driver, const RightOfWay& rightOfWay, const LaneTraffic& traffic) {
  // Vehicles that could only creep by less than this many metres at a time count as stuck.
  constexpr double leastMove = 1;
  nodes_.clear();
  waits_.clear();
  nodeOf(driver);
  // NOLINTNEXTLINE(modernize-loop-convert): the loop adds nodes.
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    nodes_[i].firstWait = waits_.size();
    addWaits(*nodes_[i].driver, rightOfWay, traffic);
    nodes_[i].lastWait = waits_.size();
  }
  for (bool moved = true; moved && nodes_[0].position < infinity;) {
    moved = false;
    for (auto node = nodes_.end(); node != nodes_.begin();) {
      --node;
      double limit = infinity;
      for (std::size_t i = node->firstWait; i < node->lastWait; ++i) {
        const Wait& wait = waits_[i];
        const double leader = nodes_[wait.leader].position;
        if (leader <= wait.release)
          limit = std::min(limit, leader > wait.followsFrom ? leader + wait.offset : wait.stop);
      }
      if (limit >= node->end) limit = infinity;
      if (limit <= node->position + leastMove) continue;
      node->position = limit;
      moved = true;
    }
  }
  return nodes_[0].position == infinity;
}

}  // namespace grouser
