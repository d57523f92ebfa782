#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "simcore/level/geometry/spatial_grid.h"
#include "simcore/level/junction_settings.h"
#include "simcore/level/level.h"
#include "simcore/level/roads/path.h"
#include "simcore/level/roads/signals.h"

// A level's roads, compiled. All of it is derived, and its parts refer to each other by their places in the
// network's lists, with -1 for none.
namespace grouser {

struct Road {
  std::shared_ptr<const Entity> entity;
  const RoadSettings* settings = nullptr;
  Path centre;
  bool loop = false;

  Id id() const { return entity->id; }
  /// A distance along a loop, brought back onto its first lap.
  double wrapped(double distance) const {
    return loop ? distance - std::floor(distance / centre.length()) * centre.length() : distance;
  }
};

inline bool isDriven(const RoadLink& link, const Road& from, const Road& to) {
  return !from.loop && !to.loop && (link.from == RoadEnd::End || from.settings->twoWay) &&
         (link.to == RoadEnd::Start || to.settings->twoWay);
}

/// A road across its width.
struct Section {
  Vec3 centre{0};
  Vec3 left{0};  ///< One level metre to the left, with the rise that the bank gives.
  double laneWidth = 0;
  double halfWidth = 0;

  Vec3 at(double offset) const { return centre + left * offset; }
};

/// The part of a road between two junctions or ends.
struct Stretch {
  int road = 0;
  double from = 0;  ///< Along the road.
  double to = 0;
  Path centre;
  std::vector<Section> sections;         ///< One for each point of `centre`.
  std::array<int, 2> junctions{-1, -1};  ///< At its start and its end.
  std::array<int, 2> ways{-1, -1};       ///< Forward and backward.
  bool loop = false;

  Section sectionAt(double distance) const;
};

struct Turn {
  int to = 0;  ///< A way.
  double weight = 1;
  std::vector<int> connectors;
};

/// The lanes of a stretch that run one way.
struct Way {
  int stretch = 0;
  bool backward = false;
  int firstLane = 0;  ///< At the kerb. The others follow it in the list.
  int lanes = 0;
  int junction = -1;  ///< Ahead.
  int arm = -1;
  std::vector<Turn> turns;
  bool isEntry = true;  ///< Nothing leads to it.
  bool isExit = true;   ///< It leads nowhere, so cars leave the level at its end.
  double carsPerHour = 0;
};

/// The line that cars follow: along a stretch or, as a connector, through a junction.
struct Lane {
  Path path;
  double speedLimit = 0;
  double width = 0;
  int way = 0;  ///< For a connector, the one that it leaves.
  std::vector<int> next;
  std::vector<float> bends;  ///< The greatest curvature in each `bendSpacing` of its length.
  double tightest = 0;       ///< The greatest of those.
  int junction = -1;
  int from = -1;
  int rank = 0;  ///< Of two connectors that conflict, the higher goes first.

  static constexpr double bendSpacing = 2;
  bool isConnector() const { return junction >= 0; }
  void measureBends();
};

/// A piece of one road within a junction, by distances along it. It runs backward if `to` is the less.
struct Passage {
  int road = 0;
  double from = 0;
  double to = 0;
};

struct Arm {
  ArmName name;
  int stretch = 0;
  Section mouth;  ///< Facing out of the junction.
  int in = -1;    ///< Ways.
  int out = -1;
  bool major = false;
  bool stops = false;                           ///< Its cars halt at the line.
  std::map<int, std::vector<Passage>> reaches;  ///< The arms that the roads within the junction lead to, and how.

  Vec3 outward() const { return -leftOf(mouth.left); }
};

/// Where roads meet. Two ends that merely continue each other make one too, and so does a place to turn round.
struct Junction {
  Vec3 centre{0};
  Vec3 slope{0};          ///< Its surface is a plane, which rises by the product of this and a step.
  std::vector<Arm> arms;  ///< In order, turning left.
  JunctionKind kind = JunctionKind::Priority;
  JunctionKind usualKind = JunctionKind::Priority;  ///< What "auto" gives.
  Id entity;                                        ///< The one that holds its settings, if any.
  JunctionSettings settings;
  SignalPlan signals;
  std::vector<int> connectors;
  // Where it is not compact: the roads within it, and the corners that connectors cut between them.
  std::vector<Passage> inner;
  std::vector<Path> corners;
  bool paved = false;
  bool compact = true;   ///< Its roads all meet at about one point.
  bool turning = false;  ///< A dead end's place to turn round.

  Vec3 onPlane(const Vec3& point) const { return {point.x, centre.y + glm::dot(slope, point - centre), point.z}; }
  bool isRound() const { return turning || kind == JunctionKind::Roundabout; }
  /// It is more than one road going on or ending.
  bool isCrossing() const { return arms.size() > 2 || (entity && !turning); }
  Ring ring(Side traffic) const { return {centre, turning ? turningRadius : settings.radius, -signOf(traffic)}; }

  static constexpr double turningRadius = 7;
};

struct LanePlace {
  int lane = 0;
  double distance = 0;
};

struct RoadNetwork {
  Side side = Side::Right;
  std::vector<Road> roads;  ///< In id order.
  std::vector<Stretch> stretches;
  std::vector<Way> ways;
  std::vector<Lane> lanes;
  std::vector<Junction> junctions;
  SpatialGrid<LanePlace> marks{20};  ///< Along every lane, `markSpacing` apart.

  static constexpr double markSpacing = 4;

  const Road& roadOf(const Way& way) const { return roads[stretches[way.stretch].road]; }
  const Road* findRoad(Id id) const;
  /// The nearest place within `reach`, preferring lanes that run along `direction` unless that is zero.
  std::optional<LanePlace> locate(const Vec3& point, const Vec3& direction, double reach, bool connectors = true) const;
  /// The junction whose area holds the point.
  int junctionAt(const Vec3& point) const;
  /// Such as "High street / Hill road".
  std::string nameOf(const Junction& junction) const;
  /// Such as "High street, north".
  std::string nameOf(const Arm& arm) const;
  /// Whether a place or a route in one means the same in the other.
  bool hasLanesOf(const RoadNetwork& other) const;
};

/// What an arm is marked with in the editor: A, B and so on.
inline std::string armLetter(int arm) {
  return arm < 26 ? std::string(1, static_cast<char>('A' + arm)) : std::to_string(arm + 1);
}

RoadNetwork compileRoadNetwork(const Level& level);
/// Whether an edit, already applied, may have changed what `compileRoads` gives.
bool changesRoads(const Level& level, const Edit& edit);

/// How far from a lane a car may stand and still find it.
inline constexpr double laneReach = 30;

}  // namespace grouser
