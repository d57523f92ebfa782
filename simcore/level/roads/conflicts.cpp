#include "simcore/level/roads/conflicts.h"

namespace grouser {
namespace {

/// For each point of a lane, whether a vehicle there is turning or has just turned, so that its rear is off the line.
std::vector<bool> swingsOf(const Lane& lane, SweepClass sweep) {
  const int cellsBehind = sweep == SweepClass::Articulated ? 7 : 3;
  const int cellsAhead = sweep == SweepClass::Articulated ? 4 : 2;
  std::vector<bool> swings;
  for (std::size_t i = 0; i < lane.path.points().size(); ++i) {
    const auto cell = static_cast<std::ptrdiff_t>(lane.path.distanceTo(i) / Lane::bendSpacing);
    const auto first = lane.bends.begin() + std::max<std::ptrdiff_t>(cell - cellsBehind, 0);
    const auto last = lane.bends.begin() + std::min(cell + cellsAhead, std::ssize(lane.bends));
    swings.push_back(std::any_of(first, last, [](float bend) { return bend > 0.03F; }));
  }
  return swings;
}

void addConflicts(const RoadNetwork& network, Conflicts& conflicts, int first, const std::vector<bool>& aSwings,
                  int second, const std::vector<bool>& bSwings, SweepClass sweep) {
  const Path& a = network.lanes[first].path;
  const Path& b = network.lanes[second].path;
  const double passing = std::min(3.2, std::min(network.lanes[first].width, network.lanes[second].width) - 0.25);
  // Extra clearance in turns: for a long vehicle's swept path, or for a car's corners where lanes are narrow.
  const double swing = conflictReach(sweep) - passing;
  std::optional<Conflict> open;
  double closest = infinity;
  Vec2 shifts(infinity, -infinity);
  const auto close = [&] {
    if (!open) return;
    // If the connectors run together and also cross nearby, following is unsafe, so vehicles must take turns.
    if (shifts.y - shifts.x > 24) open->shift.reset();
    shifts = {infinity, -infinity};
    conflicts[first].push_back(*open);
    conflicts[second].push_back({first, open->otherEnter, open->otherLeave, open->enter, open->leave,
                                 open->shift ? std::optional(-*open->shift) : std::nullopt});
    open.reset();
    closest = infinity;
  };
  for (std::size_t i = 0; i < a.points().size(); ++i) {
    bool nearby = false;
    const double here = a.distanceTo(i);
    for (std::size_t j = 0; j < b.points().size(); ++j) {
      const Vec3 offset = flat(a.points()[i] - b.points()[j]);
      const double reach = passing + (aSwings[i] || bSwings[j] ? swing : 0);
      const double apart = glm::length(offset);
      if (apart >= reach) {
        // Points are less than 1.5 m apart, so skip those that cannot be within reach either.
        j += static_cast<std::size_t>(std::max(0.0, (apart - passing - swing) / 1.5));
        continue;
      }
      nearby = true;
      const double there = b.distanceTo(j);
      if (!open) open = {second, here, here, there, there};
      open->leave = here;
      open->otherEnter = std::min(open->otherEnter, there);
      open->otherLeave = std::max(open->otherLeave, there);
      shifts = {std::min(shifts.x, here - there), std::max(shifts.y, here - there)};
      if (apart < std::min(closest, 0.7) && glm::dot(a.directionAt(here), b.directionAt(there)) > 0.95) {
        closest = apart;
        open->shift = here - there;
      }
    }
    if (!nearby) close();
  }
  close();
}

}  // namespace

Conflicts findConflicts(const RoadNetwork& network, SweepClass sweep) {
  Conflicts conflicts(network.lanes.size());
  for (const Junction& junction : network.junctions) {
    std::vector<std::vector<bool>> swings;
    for (std::size_t i = 0; i < junction.connectors.size(); ++i) {
      swings.push_back(swingsOf(network.lanes[junction.connectors[i]], sweep));
      for (std::size_t j = 0; j < i; ++j) {
        addConflicts(network, conflicts, junction.connectors[i], swings[i], junction.connectors[j], swings[j], sweep);
      }
    }
  }
  return conflicts;
}

}  // namespace grouser
