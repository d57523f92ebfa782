// The paint between junctions: lane lines, and arrows that show where each lane leads.
#include <set>

#include "simcore/level/roads/junction_rules.h"
#include "simcore/level/roads/lanes.h"
#include "simcore/view/road_markings.h"

namespace grouser {
namespace {

/// How far before the end of a lane the arrows for its turns lie, in metres.
constexpr std::array turnArrowSetbacks{7.0, 30.0};
constexpr double arrowLength = 4.6;

class StretchPainter {
 public:
  StretchPainter(const RoadNetwork& network, const Stretch& stretch, const Paving& paving)
      : network_(network), stretch_(stretch), paving_(paving), length_(stretch.centre.length()) {}

  std::vector<Marking> paint() {
    const int count = stretch_.lanes[0] + stretch_.lanes[1];
    for (int line = 0; line <= count; ++line) {
      const double lanes = laneOffset(stretch_, network_.side, line - 0.5);
      if (line == 0 || line == count || (line == stretch_.lanes[0] && count > 2)) {
        addStripe(Marking::SolidLine, 0, length_, lanes);
        continue;
      }
      const int dashes = std::max(1, static_cast<int>(length_ / dashPeriod));
      for (int dash = 0; dash < dashes; ++dash)
        addStripe(Marking::DashedLine, length_ * (dash + (1 - dashShare) / 2) / dashes,
                  length_ * (dash + (1 + dashShare) / 2) / dashes, lanes);
    }
    for (const int way : stretch_.ways) {
      for (int lane = 0; way >= 0 && lane < network_.ways[way].lanes; ++lane) addArrows(network_.ways[way], lane);
    }
    return std::move(markings_);
  }

 private:
  /// A line `lanes` lane widths to the left of the centre. Its corners follow the paving's rows, so it lies flat.
  void addStripe(Marking::Kind kind, double from, double to, double lanes) {
    const auto edge = [&](double distance, double side) {
      const Section section = stretch_.sectionAt(distance);
      return section.at(lanes * section.laneWidth + side * stripeWidth / 2);
    };
    for (auto row = std::ranges::upper_bound(paving_.rows, from); from < to; ++row) {
      const double next = row == paving_.rows.end() ? to : std::min(*row, to);
      if (next > from) markings_.push_back({kind, {edge(from, 1), edge(from, -1), edge(next, -1), edge(next, 1)}});
      from = next;
    }
  }

  /// The directions of the heads of a lane's arrow, in radians to the left. Empty unless a driver must choose a lane.
  std::set<double> headsFor(const Way& way, const Lane& lane) const {
    constexpr double turning = glm::radians(60.0);
    constexpr double merging = glm::radians(25.0);
    if (lane.mergesTo != 0) return {-signOf(network_.side) * lane.mergesTo * merging};
    if (way.lanes < 2 || way.junction < 0) return {};
    const Junction& junction = network_.junctions[way.junction];
    if (junction.arms.size() < 3 || junction.isRamp) return {};
    std::set<double> heads;
    for (const int connector : lane.next) {
      const int exit = network_.lanes[network_.lanes[connector].next.front()].way;
      const auto arm = static_cast<int>(std::ranges::find(junction.arms, exit, &Arm::out) - junction.arms.begin());
      const double angle = arm == way.arm ? -signOf(network_.side) * pi : turnAngle(junction, way.arm, arm);
      heads.insert(std::abs(angle) < straightOn ? 0 : std::copysign(turning, angle));
    }
    return heads;
  }

  void addArrows(const Way& way, int lane) {
    constexpr double oneWayPeriod = 40;
    const std::set<double> heads = headsFor(way, network_.lanes[way.firstLane + lane]);
    double unmarked = length_;
    for (const double setback : turnArrowSetbacks) {
      if (heads.empty() || setback + arrowLength / 2 > length_) break;
      addArrow(way, lane, length_ - setback, heads);
      unmarked = length_ - setback - oneWayPeriod / 2;
    }
    const bool isOneWay = stretch_.lanes[1] == 0;
    const int arrows =
        !isOneWay || unmarked < 1.5 * arrowLength ? 0 : std::max(1, static_cast<int>(unmarked / oneWayPeriod));
    for (int arrow = 0; arrow < arrows; ++arrow) addArrow(way, lane, unmarked * (arrow + 0.5) / arrows, {0.0});
  }

  /// One stem with a branch for each head. Its points are metres ahead of `distance` along the way, and to the left.
  void addArrow(const Way& way, int lane, double distance, const std::set<double>& heads) {
    constexpr double halfStem = 0.09;
    constexpr double halfHead = 0.36;
    constexpr double roomyLane = 3.2;  // The arrow is narrowed for a lane that is narrower.
    const double sign = way.backward ? -1 : 1;
    const auto at = [&](const Vec2& point) {
      const Section section = stretch_.sectionAt(way.backward ? length_ - distance - point.x : distance + point.x);
      return section.at(sign * (laneOffset(stretch_, network_.side, lane) * section.laneWidth +
                                point.y * std::min(1.0, section.laneWidth / roomyLane)));
    };
    const auto addStem = [&](const Vec2& from, const Vec2& to, const Vec2& left) {
      const Vec2 half = left * halfStem;
      markings_.push_back({Marking::ArrowStem, {at(from + half), at(from - half), at(to - half), at(to + half)}});
    };
    const Vec2 fork(-0.4, 0);
    addStem({-arrowLength / 2, 0}, fork, {0, 1});
    for (const double angle : heads) {
      const Vec2 ahead(std::cos(angle), std::sin(angle));
      const Vec2 left(-ahead.y, ahead.x);
      const double reach = glm::mix(arrowLength / 2 - fork.x, 1.2, std::abs(ahead.y));
      const Vec2 neck = fork + ahead * (0.5 * reach);
      addStem(fork - ahead * halfStem, neck, left);
      markings_.push_back({Marking::ArrowHead,
                           {at(fork + ahead * reach), at(neck + left * halfHead), at(neck - ahead * 0.02),
                            at(neck - left * halfHead)}});
    }
  }

  const RoadNetwork& network_;
  const Stretch& stretch_;
  const Paving& paving_;
  double length_;
  std::vector<Marking> markings_;
};

}  // namespace

std::vector<Marking> markingsOf(const RoadNetwork& network, const Stretch& stretch, const Paving& paving) {
  if (!network.roads[stretch.road].settings->surface) return {};
  return StretchPainter(network, stretch, paving).paint();
}

}  // namespace grouser
