#include "simcore/level/roads/ramps.h"

#include "simcore/level/roads/junction_rules.h"

namespace grouser {
namespace {

/// The sideways acceleration that curves are laid out for, in m/s². It is a little under a driver's default.
constexpr double designCornering = 2.3;

/// Where an arm's stretch meets the junction, facing outward.
DirectedPoint endOfArm(const RoadNetwork& network, const Arm& arm) {
  const Path& path = network.stretches[arm.stretch].centre;
  return arm.name.toward == RoadEnd::End ? DirectedPoint{path.points().front(), path.directionAt(0)}
                                         : DirectedPoint{path.points().back(), -path.directionAt(path.length())};
}

int lanesOfArm(const RoadNetwork& network, const Arm& arm, bool inward) {
  return network.stretches[arm.stretch].lanes[inward == (arm.name.toward == RoadEnd::End)];
}

/// Gives the junction up to `metres` of an arm's stretch, but no more than a third of it.
void takeFromArm(RoadNetwork& network, Junction& junction, const Arm& arm, double metres) {
  Stretch& stretch = network.stretches[arm.stretch];
  const Road& road = network.roads[stretch.road];
  const double length = stretch.to - stretch.from;
  const double taken = std::min(metres, length / 3);
  if (taken < 1) return;
  const bool atStart = arm.name.toward == RoadEnd::End;
  for (Passage& piece : junction.inner) {
    double& end = atStart ? piece.to : piece.from;
    if (piece.road == stretch.road &&
        std::abs(road.wrapped(end) - road.wrapped(atStart ? stretch.from : stretch.to)) < 0.1)
      end += atStart ? taken : -taken;
  }
  stretch.from = road.wrapped(stretch.from + (atStart ? taken : 0));
  stretch.to = stretch.from + length - taken;
  stretch.centre = road.centre.part(stretch.from, stretch.to);
}

}  // namespace

std::optional<Ramp> findRamp(const RoadNetwork& network, const Junction& junction) {
  // The intersections of a ramp lie along one line. A longer junction holds other roads too.
  constexpr std::size_t mostInnerRoads = 3;
  const JunctionSettings& settings = junction.settings;
  if (junction.arms.size() != 3 || junction.inner.empty() || junction.inner.size() > mostInnerRoads ||
      settings.rampLane == 0 || (settings.kind != JunctionKind::Auto && settings.kind != JunctionKind::Priority) ||
      !settings.stopSigns.empty() || !settings.giveWaySigns.empty())
    return {};
  std::optional<Ramp> best;
  double bestScore = -infinity;
  for (int index = 0; index < 6; ++index) {
    const int rampArm = index / 2;
    const int besideArm = (rampArm + 1 + index % 2) % 3;
    const Arm& ramp = junction.arms[rampArm];
    const Arm& beside = junction.arms[besideArm];
    const Arm& other = junction.arms[3 - rampArm - besideArm];
    const bool joins = lanesOfArm(network, ramp, true) > 0;
    const int through = lanesOfArm(network, other, joins);
    const int onward = lanesOfArm(network, beside, !joins);
    const DirectedPoint along = endOfArm(network, beside);
    const auto turnFrom = [&](const Arm& arm) {
      return std::abs(turnBetween(-endOfArm(network, arm).direction, along.direction));
    };
    if (network.settingsOf(ramp).twoWay || through == 0 || onward == 0 || turnFrom(ramp) > straightOn ||
        turnFrom(other) > straightOn)
      continue;
    const DirectedPoint mouth = endOfArm(network, other);
    const double left =
        glm::dot(endOfArm(network, ramp).point - mouth.point, leftOf(mouth.direction)) * (joins ? -1 : 1);
    const bool kerbside = left * signOf(network.side) > 0;
    if (!kerbside && (network.settingsOf(beside).twoWay || network.settingsOf(other).twoWay)) continue;
    // The through road is the one that goes on, or else the more important, or else the straighter.
    const double score =
        (other.name.road == beside.name.road ? 1e6 : 0) + standingOf(network.settingsOf(other)) - 0.5 * turnFrom(other);
    if (score <= bestScore) continue;
    bestScore = score;
    best = {rampArm, besideArm, joins, kerbside, onward > through};
  }
  return best;
}

/// An arc of radius R joins two lines that meet at an angle θ, at R tan(θ / 2) from where they meet.
void makeRoomForRamp(RoadNetwork& network, Junction& junction, const Ramp& ramp) {
  constexpr double longestTangent = 40;
  constexpr double leastAngle = glm::radians(1.5);
  const Arm& arm = junction.arms[ramp.arm];
  const Arm& beside = junction.arms[ramp.beside];
  const RoadSettings& road = network.settingsOf(beside);
  const DirectedPoint from = endOfArm(network, arm);
  const DirectedPoint to = endOfArm(network, beside);
  const Vec3 outside = leftOf(to.direction) * (signOf(network.side) * (ramp.kerbside == ramp.joins ? 1.0 : -1.0));
  const double laneOffset = road.halfWidth() - RoadSettings::margin + (ramp.hasOwnLane ? -0.5 : 0.5) * road.laneWidth;
  const double angle = std::asin(std::clamp(glm::dot(from.direction, outside), -1.0, 1.0));
  if (angle < leastAngle) return;
  const double toCrossing = (glm::dot(from.point - to.point, outside) - laneOffset) / std::sin(angle);
  const double fromCrossing = glm::dot(to.point - (from.point - from.direction * toCrossing), to.direction);
  const double speed = std::min(network.settingsOf(arm).speedLimit, road.highestSpeedLimit());
  const double tangent = std::min(speed * speed / designCornering * std::tan(angle / 2), longestTangent);
  takeFromArm(network, junction, arm, tangent - toCrossing);
  takeFromArm(network, junction, beside, tangent - fromCrossing);
}

void makeRoomForLaneShift(RoadNetwork& network, Junction& junction) {
  if (junction.arms.size() != 2 || !junction.compact || junction.entity) return;
  const RoadSettings& a = network.settingsOf(junction.arms[0]);
  const RoadSettings& b = network.settingsOf(junction.arms[1]);
  const DirectedPoint from = endOfArm(network, junction.arms[0]);
  const DirectedPoint to = endOfArm(network, junction.arms[1]);
  if (std::abs(turnBetween(-from.direction, to.direction)) > straightOn) return;
  const double needed =
      taperLength(std::min(a.highestSpeedLimit(), b.highestSpeedLimit()), std::abs(a.halfWidth() - b.halfWidth()));
  for (const Arm& arm : junction.arms)
    takeFromArm(network, junction, arm, (needed - levelDistance(from.point, to.point)) / 2);
}

/// A cubic S-curve of length T has its greatest curvature, 6 shift / T², at its ends.
double taperLength(double speed, double shift) { return speed * std::sqrt(6 * shift / designCornering); }

}  // namespace grouser
