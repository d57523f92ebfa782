#include "simcore/level/roads/auxiliary_lanes.h"

#include <cassert>
#include <numeric>

#include "simcore/level/roads/ramps.h"

namespace grouser {
namespace {

// An automatic lane is as long as a car on the through road goes in so many seconds.
constexpr double secondsToMerge = 8;
constexpr double secondsToSlow = 4.5;
/// A map's streets have houses beside them, so only its faster roads get automatic lanes. In m/s.
constexpr double slowestMapRamp = 16.5;
// The least lengths in metres: of the lane, of its taper, and of the plain road that is left.
constexpr double shortestAuxiliary = 15;
constexpr double shortestTaper = 12;
constexpr double shortestRest = 8;

/// The lanes that a junction wants added to one end of a stretch.
struct Widening {
  std::array<Auxiliary, 2> lanes{};  ///< Forward and backward.
  double length = 0;
  std::optional<Ramp> ramp;

  explicit operator bool() const { return length > 0; }
};

class AuxiliaryBuilder {
 public:
  explicit AuxiliaryBuilder(RoadNetwork& network) : network_(network) {}

  void run() {
    for (Junction& junction : network_.junctions) {
      makeRoomForLaneShift(network_, junction);
      noteRamp(junction);
      noteTurnLanes(junction);
    }
    if (widenings_.empty()) return;
    for (int index = 0; index < std::ssize(network_.stretches); ++index) {
      const Path& path = network_.stretches[index].centre;
      for (int mark = 0; mark * markSpacing <= path.length(); ++mark)
        marks_.insert(path.at(mark * markSpacing), {index, path.at(mark * markSpacing)});
      widest_ = std::max(widest_, network_.roads[network_.stretches[index].road].settings->halfWidth());
    }
    for (const auto& [stretch, ends] : widenings_) widen(stretch, ends);
    sortStretches();
  }

 private:
  static constexpr double markSpacing = 3;

  Widening& wideningAt(const Arm& arm) { return widenings_[arm.stretch][arm.name.toward == RoadEnd::Start]; }

  static void markRamp(Junction& junction, const Ramp& ramp) {
    junction.isRamp = junction.compact = junction.arms[ramp.arm].isRamp = true;
  }

  void noteRamp(Junction& junction) {
    const std::optional<Ramp> ramp = findRamp(network_, junction);
    if (!ramp) return;
    const Arm& arm = junction.arms[ramp->beside];
    const RoadSettings& road = network_.settingsOf(arm);
    if (!road.surface || (road.fromMap && road.highestSpeedLimit() < slowestMapRamp && !junction.settings.rampLane))
      return;
    makeRoomForRamp(network_, junction, *ramp);
    if (ramp->hasOwnLane) return markRamp(junction, *ramp);
    Widening& widening = wideningAt(arm);
    Auxiliary& lanes = widening.lanes[ramp->joins != (arm.name.toward == RoadEnd::End)];
    (ramp->kerbside ? lanes.kerbside : lanes.offside) = true;
    const double usual = road.highestSpeedLimit() * (ramp->joins ? secondsToMerge : secondsToSlow);
    widening.length = std::max(junction.settings.rampLane.value_or(usual), shortestAuxiliary);
    widening.ramp = ramp;
  }

  void noteTurnLanes(const Junction& junction) {
    for (const TurnLane& wanted : junction.settings.turnLanes) {
      const auto arm = std::ranges::find(junction.arms, wanted.arm, &Arm::name);
      if (arm == junction.arms.end()) continue;
      const bool backward = arm->name.toward == RoadEnd::End;
      if (network_.stretches[arm->stretch].lanes[backward] == 0) continue;
      Widening& widening = wideningAt(*arm);
      (wanted.side == network_.side ? widening.lanes[backward].kerbside : widening.lanes[backward].offside) = true;
      widening.length = std::max(widening.length, wanted.length);
    }
  }

  /// How far to the left the middle of the asphalt moves, in metres. The other lanes stay where they are, except that
  /// a two-way road spreads to both sides for a lane in its middle, so that opposite arms still line up.
  double shiftFor(const RoadSettings& road, const std::array<Auxiliary, 2>& lanes) const {
    const int towardKerb = lanes[0].kerbside - lanes[1].kerbside - (!road.twoWay && lanes[0].offside);
    return signOf(network_.side) * towardKerb * road.laneWidth / 2;
  }

  /// How far from one end of a stretch a ramp's lane can run before it would lie on another road.
  double freeLength(int index, int end, const Widening& widening) const {
    constexpr double headroom = 4.5;
    const Stretch& stretch = network_.stretches[index];
    const RoadSettings& road = *network_.roads[stretch.road].settings;
    const double offset = std::copysign(road.halfWidth() + road.laneWidth / 2, shiftFor(road, widening.lanes));
    const double length = stretch.centre.length();
    // The mouths of the junction's other arms lie close to the first few metres.
    for (int mark = 2; mark * markSpacing < length; ++mark) {
      const double along = end == 0 ? mark * markSpacing : length - mark * markSpacing;
      const Vec3 point = stretch.centre.at(along) + leftOf(stretch.centre.directionAt(along)) * offset;
      bool isTaken = false;
      marks_.visitNear(point, widest_ + road.laneWidth, [&](const std::pair<int, Vec3>& other) {
        const double reach =
            network_.roads[network_.stretches[other.first].road].settings->halfWidth() + road.laneWidth / 2;
        isTaken = isTaken || (other.first != index && levelDistance(other.second, point) < reach &&
                              std::abs(other.second.y - point.y) < headroom);
      });
      if (isTaken) return (mark - 1) * markSpacing;
    }
    return length;
  }

  void widen(int index, const std::array<Widening, 2>& ends) {
    const Stretch& stretch = network_.stretches[index];
    const RoadSettings& road = *network_.roads[stretch.road].settings;
    const double length = stretch.to - stretch.from;
    const double usualTaper = std::max(taperLength(road.highestSpeedLimit(), road.laneWidth), shortestTaper);
    std::array<double, 2> free{};
    for (int end = 0; end < 2; ++end) free[end] = ends[end].ramp ? freeLength(index, end, ends[end]) : length;
    // An entry and an exit that are close together share one lane, in which their cars weave.
    if (ends[0].ramp && ends[1].ramp && ends[0].lanes == ends[1].lanes && free[0] + free[1] > length &&
        ends[0].length + ends[1].length + 2 * usualTaper + shortestRest > length) {
      for (int end = 0; end < 2; ++end) markRamp(network_.junctions[stretch.junctions[end]], *ends[end].ramp);
      return addLanes(network_.stretches[index], ends[0].lanes);
    }
    for (int end = 0; end < 2; ++end) {
      if (!ends[end]) continue;
      const double room = std::min(free[end], (length - shortestRest) / (ends[1 - end] ? 2 : 1));
      if (room < shortestAuxiliary + shortestTaper) continue;
      const double share = std::min(1.0, room / (ends[end].length + usualTaper));
      // The taper gives up its length first, since a shorter one only slows the cars.
      const double taper = std::clamp(usualTaper * share * share, shortestTaper, room - shortestAuxiliary);
      split(index, end, std::min(ends[end].length, room - taper), taper, ends[end]);
    }
  }

  void addLanes(Stretch& stretch, const std::array<Auxiliary, 2>& lanes) const {
    stretch.auxiliary = lanes;
    for (int way = 0; way < 2; ++way) stretch.lanes[way] += lanes[way].count();
    const double shift = shiftFor(*network_.roads[stretch.road].settings, lanes);
    const Path& path = stretch.centre;
    std::vector<Vec3> points = path.points();
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Vec3 along = flat(path.at(path.distanceTo(i) + 0.7) - path.at(path.distanceTo(i) - 0.7));
      points[i] += leftOf(unitOr(along, forward)) * shift;
    }
    stretch.centre = Path(points);
  }

  /// A junction is a plane with plain curves across it, so a taper is shortened until the road under it is as simple.
  static double fittedTaper(const Road& road, double start, double sign, double taper) {
    constexpr double greatestTurn = glm::radians(15.0);
    constexpr double greatestHump = 0.2;
    const auto at = [&](double share) { return road.wrapped(start + sign * taper * share); };
    const auto fits = [&] {
      const Path& path = road.centre;
      const auto turn = [&](double share) {
        return turnBetween(path.directionAt(at(0.5)), path.directionAt(at(share)));
      };
      return std::abs(turn(0)) + std::abs(turn(1)) < greatestTurn &&
             std::abs((path.at(at(0)).y + path.at(at(1)).y) / 2 - path.at(at(0.5)).y) < greatestHump;
    };
    while (taper > shortestTaper && !fits()) taper = std::max(0.8 * taper, shortestTaper);
    return taper;
  }

  /// Makes a new, wider stretch of the `length` metres at one end of a stretch. The old one keeps the rest.
  void split(int index, int end, double length, double taper, const Widening& widening) {
    const int wideIndex = static_cast<int>(network_.stretches.size());
    const int taperIndex = static_cast<int>(network_.junctions.size());
    network_.stretches.push_back(network_.stretches[index]);
    Stretch& rest = network_.stretches[index];
    Stretch& wide = network_.stretches.back();
    const Road& road = network_.roads[rest.road];
    const int served = rest.junctions[end];
    const double sign = end == 0 ? 1 : -1;
    const double inner = (end == 0 ? rest.from : rest.to) + sign * length;
    const double outer = inner + sign * fittedTaper(road, inner, sign, taper);
    (end == 0 ? wide.to : wide.from) = inner;
    (end == 0 ? rest.from : rest.to) = outer;
    wide.junctions[1 - end] = rest.junctions[end] = taperIndex;
    for (Stretch* part : {&wide, &rest}) {
      assert(part->to > part->from);
      part->to += road.wrapped(part->from) - part->from;
      part->from = road.wrapped(part->from);
      part->centre = road.centre.part(part->from, part->to);
    }
    addLanes(wide, widening.lanes);
    const RoadEnd away = end == 0 ? RoadEnd::End : RoadEnd::Start;
    for (Arm& arm : network_.junctions[served].arms) {
      if (arm.stretch == index && arm.name.toward == away) arm.stretch = wideIndex;
    }
    if (widening.ramp) markRamp(network_.junctions[served], *widening.ramp);

    Junction& added = network_.junctions.emplace_back();
    added.centre = road.centre.at(road.wrapped((inner + outer) / 2));
    added.taperOf = served;
    added.arms = {{{{}, road.id(), opposite(away)}, wideIndex}, {{{}, road.id(), away}, index}};
    added.arms[0].reaches[1] = {{rest.road, inner, outer}};
    added.arms[1].reaches[0] = {{rest.road, outer, inner}};
  }

  /// Puts the stretches of each road together again, in order along it.
  void sortStretches() {
    std::vector<Stretch>& stretches = network_.stretches;
    std::vector<int> order(stretches.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int i) { return std::pair(stretches[i].road, stretches[i].from); });
    std::vector<int> placeOf(order.size());
    std::vector<Stretch> sorted;
    for (const int index : order) {
      placeOf[index] = static_cast<int>(sorted.size());
      sorted.push_back(std::move(stretches[index]));
    }
    stretches = std::move(sorted);
    for (Junction& junction : network_.junctions) {
      for (Arm& arm : junction.arms) arm.stretch = placeOf[arm.stretch];
    }
  }

  RoadNetwork& network_;
  std::map<int, std::array<Widening, 2>> widenings_;  ///< By stretch: at its start and at its end.
  SpatialGrid<std::pair<int, Vec3>> marks_{16};       ///< Points along every stretch, with its index.
  double widest_ = 0;
};

}  // namespace

void addAuxiliaryLanes(RoadNetwork& network) { AuxiliaryBuilder(network).run(); }

}  // namespace grouser
