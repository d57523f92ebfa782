#include "simcore/level/roads/conflicts.h"

namespace grouser {
namespace {

/// How a vehicle sits on a lane at one of its points.
struct Sweep {
  bool swings = false;  ///< It is turning or has just turned, so that its rear is off the line.
  Vec3 nose{0};         ///< Where the middle of a car's bumper passes, which is outside a bend.
  bool runsWide =
      false;  ///< It has just met a bend that is tighter than a car's lock, and has not yet regained its lane.
};

std::vector<Sweep> sweepsOf(const Lane& lane, SweepClass sweep) {
  // A car's bumper runs this many metres outside the lane for each 1/m of curvature.
  constexpr double noseSwing = 5.5;
  constexpr float fullLock = 0.25F;  // A car's greatest curvature, in 1/m.
  constexpr int cellsToRecover = 5;
  const int cellsBehind = sweep == SweepClass::Articulated ? 7 : 3;
  const int cellsAhead = sweep == SweepClass::Articulated ? 4 : 2;
  std::vector<Sweep> sweeps;
  for (std::size_t i = 0; i < lane.path.points().size(); ++i) {
    const double distance = lane.path.distanceTo(i);
    const auto cell = static_cast<std::ptrdiff_t>(distance / Lane::bendSpacing);
    const auto first = lane.bends.begin() + std::max<std::ptrdiff_t>(cell - cellsBehind, 0);
    const auto last = lane.bends.begin() + std::min(cell + cellsAhead, std::ssize(lane.bends));
    const double outside = std::clamp(-noseSwing * lane.curvatures[std::max<std::ptrdiff_t>(cell - 1, 0)], -1.0, 1.0);
    const auto recent = lane.bends.begin() + std::max<std::ptrdiff_t>(cell - cellsToRecover, 0);
    sweeps.push_back({std::any_of(first, last, [](float bend) { return bend > 0.03F; }),
                      lane.path.points()[i] + leftOf(lane.path.directionAt(distance)) * outside,
                      std::any_of(recent, last, [](float bend) { return bend > fullLock; })});
  }
  return sweeps;
}

void addConflicts(const RoadNetwork& network, Conflicts& conflicts, int first, const std::vector<Sweep>& aSweeps,
                  int second, const std::vector<Sweep>& bSweeps, SweepClass sweep) {
  // Two cars' bumpers, with a little to spare.
  constexpr double noseRoom = 2.4;
  // How far a car may be off its lane where it runs wide, in metres.
  constexpr double overrun = 2;
  // No two points further apart than this can conflict.
  const double furthest = std::max(conflictReach(sweep) + overrun, noseRoom + 2);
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
      const double reach = passing + (aSweeps[i].swings || bSweeps[j].swings ? swing : 0) +
                           (aSweeps[i].runsWide || bSweeps[j].runsWide ? overrun : 0);
      const double apart = glm::length(offset);
      if (apart >= furthest ||
          (apart >= reach && levelDistance(aSweeps[i].nose, bSweeps[j].nose) >= std::min(noseRoom, passing))) {
        // Points are less than 1.5 m apart, so skip those that cannot be within reach either.
        j += static_cast<std::size_t>(std::max(0.0, (apart - furthest) / 1.5));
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
    std::vector<std::vector<Sweep>> sweeps;
    for (std::size_t i = 0; i < junction.connectors.size(); ++i) {
      sweeps.push_back(sweepsOf(network.lanes[junction.connectors[i]], sweep));
      for (std::size_t j = 0; j < i; ++j) {
        addConflicts(network, conflicts, junction.connectors[i], sweeps[i], junction.connectors[j], sweeps[j], sweep);
      }
    }
  }
  return conflicts;
}

}  // namespace grouser
