#include "simcore/level/roads/lane_use.h"

#include <set>

#include "simcore/level/roads/junction_rules.h"

namespace grouser {
namespace {

/// In metres. On a shorter way there is no room to change lane, so every turn is allowed from every lane.
constexpr double roomToChange = 45;

class LanePlanner {
 public:
  LanePlanner(const RoadNetwork& network, const Junction& junction, int arm, std::vector<ArmTurn>& turns)
      : network_(network),
        junction_(junction),
        arm_(arm),
        way_(network.ways[junction.arms[arm].in]),
        extra_(auxiliaryOf(way_)),
        turns_(turns) {}

  void plan() {
    if (junction_.arms.size() == 2 && turns_[0].arm != arm_ && !junction_.isRound()) return continueRoad(turns_[0]);
    std::vector<std::set<int>> used = usualLanes();
    applyRules(used);
    for (int lane = 0; lane < way_.lanes; ++lane) {
      const auto distanceTo = [&](const std::set<int>& lanes) {
        return std::ranges::min(lanes, {}, [&](int other) { return std::abs(other - lane); }) - lane;
      };
      // A lane that is left with no turn shares that of its nearest neighbour, or cars in it could not go on.
      std::ranges::min_element(used, {}, [&](const auto& lanes) { return std::abs(distanceTo(lanes)); })->insert(lane);
    }
    for (std::size_t i = 0; i < turns_.size(); ++i) leadOut(turns_[i], used[i]);
  }

 private:
  Auxiliary auxiliaryOf(const Way& way) const { return network_.stretches[way.stretch].auxiliary[way.backward]; }
  const Way& exitOf(const ArmTurn& turn) const { return network_.ways[junction_.arms[turn.arm].out]; }

  /// Where a road only goes on, each lane continues, one that ends merges into its neighbour, and a new one branches
  /// from its neighbour. The road's own lanes are added and dropped on the offside.
  void continueRoad(ArmTurn& turn) const {
    const Way& exit = exitOf(turn);
    const Auxiliary added = auxiliaryOf(exit);
    const int last = exit.lanes - 1 - added.offside;
    for (int lane = 0; lane < way_.lanes; ++lane)
      turn.lanes.emplace_back(lane, std::clamp<int>(lane - extra_.kerbside + added.kerbside, added.kerbside, last));
    const auto [offside, reached] = turn.lanes.back();
    if (reached + 1 < exit.lanes) turn.lanes.emplace_back(offside, reached + 1);
    if (added.kerbside) turn.lanes.emplace_back(0, 0);
  }

  /// The most nearly straight turn may be taken from any through lane, and the others only from the outermost lane on
  /// their side. With no straight turn, the lanes are shared out in order.
  std::vector<std::set<int>> usualLanes() const {
    const int count = static_cast<int>(turns_.size());
    const auto straightness = [&](const ArmTurn& turn) {
      return std::abs(turn.angle) + junction_.arms[turn.arm].isRamp;
    };
    const int main = static_cast<int>(std::ranges::min_element(turns_, {}, straightness) - turns_.begin());
    const bool hasMain = count == 1 || std::abs(turns_[main].angle) < straightOn;
    const bool isShort = network_.lanes[way_.firstLane].path.length() < roomToChange && extra_.count() == 0;
    int first = main > 0 && extra_.kerbside;
    int last = way_.lanes - 1 - (main + 1 < count && extra_.offside);
    // If fewer lanes go straight on, the outer ones are left to the cars that turn.
    const auto hasSpare = [&] { return last - first >= exitOf(turns_[main]).lanes; };
    if (hasSpare() && main + 1 < count && !extra_.offside) --last;
    if (hasSpare() && main > 0 && !extra_.kerbside) ++first;
    std::vector<std::set<int>> used(count);
    for (int i = 0; i < count; ++i) {
      glm::ivec2 range(i * way_.lanes / count, std::max(i * way_.lanes / count, (i + 1) * way_.lanes / count - 1));
      if (hasMain) range = i == main ? glm::ivec2(first, last) : glm::ivec2(i < main ? 0 : way_.lanes - 1);
      if (isShort) range = {0, way_.lanes - 1};
      for (int lane = range.x; lane <= range.y; ++lane) used[i].insert(lane);
    }
    return used;
  }

  void applyRules(std::vector<std::set<int>>& used) const {
    for (std::size_t i = 0; i < turns_.size(); ++i) {
      const TurnRule* rule = findTurnRule(junction_, arm_, turns_[i].arm);
      std::set<int> given;
      for (std::size_t k = 0; rule && k < rule->lanes.size(); ++k) {
        if (rule->lanes[k] <= way_.lanes) given.insert(rule->lanes[k] - 1);
      }
      if (!given.empty()) used[i] = std::move(given);
    }
  }

  /// The lanes of the other approaches that run straight into the same exit: on the kerb side of this one, and on its
  /// offside. Such roads merge side by side if the exit is wide enough.
  std::array<int, 2> lanesAlongside(const ArmTurn& turn) const {
    std::array<int, 2> lanes{};
    const Arm& own = junction_.arms[arm_];
    for (int other = 0; other < std::ssize(junction_.arms) && std::abs(turn.angle) < straightOn; ++other) {
      const Arm& arm = junction_.arms[other];
      if (other == arm_ || other == turn.arm || arm.in < 0 ||
          std::abs(turnAngle(junction_, other, turn.arm)) > straightOn)
        continue;
      // The mouth faces out of the junction, so its left is the approaching driver's right.
      const bool isOffside =
          glm::dot(arm.mouth.centre - own.mouth.centre, flat(own.mouth.left)) * signOf(network_.side) > 0;
      lanes[isOffside] += network_.ways[arm.in].lanes;
    }
    return lanes;
  }

  void leadOut(ArmTurn& turn, const std::set<int>& used) const {
    const int lanes = exitOf(turn).lanes;
    const auto [kerbward, offside] = junction_.isRound() ? std::array<int, 2>{} : lanesAlongside(turn);
    const bool keepsOffside = turn.angle > straightOn || (kerbward > 0 && offside == 0);
    // A ramp's cars stay out of the through lanes, even if the ramp has more lanes than are left.
    const int room = junction_.arms[arm_].isRamp ? std::max(lanes - kerbward - offside, 1) : lanes;
    int place = 0;
    for (const int lane : used) {
      const int fromEdge = std::min(keepsOffside ? static_cast<int>(used.size()) - 1 - place : place, room - 1);
      turn.lanes.emplace_back(lane, keepsOffside ? lanes - 1 - fromEdge : fromEdge);
      ++place;
    }
  }

  const RoadNetwork& network_;
  const Junction& junction_;
  int arm_;
  const Way& way_;
  Auxiliary extra_;
  std::vector<ArmTurn>& turns_;
};

}  // namespace

std::vector<ArmTurn> turnsFrom(const RoadNetwork& network, const Junction& junction, int arm) {
  std::vector<ArmTurn> turns;
  for (int to = 0; to < std::ssize(junction.arms); ++to) {
    const double weight = turnWeight(network, junction, arm, to).value_or(0);
    if (weight > 0)
      turns.push_back({to, weight, to == arm ? pi : -signOf(network.side) * turnAngle(junction, arm, to)});
  }
  std::ranges::stable_sort(turns, {}, &ArmTurn::angle);
  if (!turns.empty()) LanePlanner(network, junction, arm, turns).plan();
  return turns;
}

}  // namespace grouser
