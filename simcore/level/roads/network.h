// The road network: a lane graph derived from a level's roads. Junctions divide a Road into Stretches; a stretch has a
// Way for each direction, and a way has Lanes. Connectors are the lanes that lead through a junction. Parts refer to
// each other by index into the network's lists, with -1 for none.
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

/// Nothing unless the entity is a road of at least a metre.
std::optional<Road> roadOf(const Level& level, Id id);

inline bool isDriven(const RoadLink& link, const Road& from, const Road& to) {
  return !from.loop && !to.loop && (link.from == RoadEnd::End || from.settings->twoWay) &&
         (link.to == RoadEnd::Start || to.settings->twoWay);
}

/// A cross-section of a road.
struct Section {
  Vec3 centre{0};
  Vec3 left{0};  ///< One horizontal metre to the left, with y giving the road's cross slope.
  double laneWidth = 0;
  double halfWidth = 0;

  Vec3 at(double offset) const { return centre + left * offset; }
};

/// The lanes that one direction of a stretch has beyond those of its road: acceleration, deceleration and turn lanes.
struct Auxiliary {
  bool kerbside = false;
  bool offside = false;

  int count() const { return kerbside + offside; }
  bool operator==(const Auxiliary&) const = default;
};

/// The part of a road between two junctions or ends.
struct Stretch {
  int road = 0;
  double from = 0;  ///< `from` and `to` are distances along the road.
  double to = 0;
  Path centre;                    ///< The middle of the asphalt, which an auxiliary lane may move off the road's.
  std::vector<Section> sections;  ///< One for each point of `centre`.
  std::array<int, 2> lanes{};     ///< Forward and backward, with the auxiliary lanes.
  std::array<Auxiliary, 2> auxiliary{};  ///< Forward and backward.
  std::array<int, 2> junctions{-1, -1};  ///< At its start and its end.
  std::array<int, 2> ways{-1, -1};       ///< Forward and backward.
  bool loop = false;

  Section sectionAt(double distance) const;
};

struct Turn {
  int to = 0;  ///< The index of the way that the turn leads to.
  double weight = 1;
  std::vector<int> connectors;
};

/// The lanes of a stretch that run one way.
struct Way {
  int stretch = 0;
  bool backward = false;
  int firstLane = 0;  ///< The kerbside lane. The way's other lanes follow it in RoadNetwork::lanes.
  int lanes = 0;
  int junction = -1;  ///< The junction at the end of the way.
  int arm = -1;
  std::vector<Turn> turns;
  bool isEntry = true;  ///< No turn leads into this way.
  bool isExit = true;   ///< No turn leads out, so cars leave the level at the way's end.
  double carsPerHour = 0;
};

/// The line that cars follow: along a stretch or, as a connector, through a junction.
struct Lane {
  Path path;
  double speedLimit = 0;
  double width = 0;
  int way = 0;  ///< For a connector, the way that it starts from.
  std::vector<int> next;
  std::vector<float> bends;       ///< The greatest curvature in each `bendSpacing` of its length.
  std::vector<float> curvatures;  ///< The curvature in plan amid each `bendSpacing`, positive to the left.
  double tightest = 0;            ///< The greatest curvature in `bends`, in 1/m.
  /// For a lane that ends by merging: 1 or -1, the step in RoadNetwork::lanes toward the lanes that go on. Else 0.
  int mergesTo = 0;
  int junction = -1;
  int from = -1;
  bool isPaved = true;
  int rank = 0;  ///< Of two connectors that conflict, the higher goes first.

  static constexpr double bendSpacing = 2;
  bool isConnector() const { return junction >= 0; }
  void measureBends();
};

/// An interval of one road within a junction, as distances along the road. It runs backward if `to` < `from`.
struct Passage {
  int road = 0;
  double from = 0;
  double to = 0;
};

struct Arm {
  ArmName name;
  int stretch = 0;
  Section mouth;  ///< The cross-section where the road meets the junction, facing outward.
  int in = -1;    ///< `in` and `out` are the ways that enter and leave the junction.
  int out = -1;
  bool major = false;
  bool isRamp = false;
  /// It comes from a junction of the same kind that is too near for a car to wait between them. The two then work as
  /// one, and this arm has no stop line, sign or light.
  bool isInner = false;
  bool stops = false;                           ///< Cars on this arm must halt at the stop line.
  std::map<int, std::vector<Passage>> reaches;  ///< For each arm reachable from this one, the route to it.

  Vec3 outward() const { return -leftOf(mouth.left); }
};

/// A place where roads meet. Two roads joined end to end also form a junction, as does a dead end's turning place.
struct Junction {
  Vec3 centre{0};
  Vec3 slope{0};          ///< The gradient of the surface plane: height changes by dot(slope, offset).
  std::vector<Arm> arms;  ///< Sorted anticlockwise, as seen from above.
  JunctionKind kind = JunctionKind::Priority;
  JunctionKind usualKind = JunctionKind::Priority;  ///< What "auto" gives.
  Id entity;                                        ///< The entity that holds the junction's settings, if any.
  JunctionSettings settings;
  SignalPlan signals;
  std::vector<int> connectors;
  // For a junction that is not compact: the roads within it, and the curves by which connectors turn between them.
  std::vector<Passage> inner;
  std::vector<Path> corners;
  bool paved = false;
  bool compact = true;   ///< All the roads meet at about one point.
  bool turning = false;  ///< This is a turning place at a dead end.
  /// For the taper at which auxiliary lanes begin or end: the junction that those lanes serve. Else -1.
  int taperOf = -1;
  /// A ramp joins or leaves here by a lane of its own, so no car gives way.
  bool isRamp = false;

  Vec3 onPlane(const Vec3& point) const { return {point.x, centre.y + glm::dot(slope, point - centre), point.z}; }
  Light lightAt(int arm, double seconds) const {
    return kind == JunctionKind::Lights && !arms[arm].isInner ? signals.lightAt(arm, seconds) : Light::Green;
  }
  bool isRound() const { return turning || kind == JunctionKind::Roundabout; }
  /// Whether this is a real junction, and not just a road that continues or ends.
  bool isCrossing() const { return arms.size() > 2 || (entity && !turning); }
  /// The lanes of a roundabout or a turning place. The inner one must be no tighter than a turning place.
  int ringLanes() const {
    return !turning && settings.radius - ringLaneWidth >= turningRadius ? settings.ringLanes : 1;
  }
  /// Lane 0 is the outer.
  Ring ring(Side traffic, int lane = 0) const {
    return {centre, turning ? turningRadius : settings.radius - lane * ringLaneWidth, -signOf(traffic)};
  }

  static constexpr double turningRadius = 7;
  static constexpr double ringLaneWidth = 5;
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
  SpatialGrid<LanePlace> marks{20};  ///< A spatial index of points along every lane, `markSpacing` apart.

  static constexpr double markSpacing = 4;

  const Road& roadOf(const Way& way) const { return roads[stretches[way.stretch].road]; }
  const RoadSettings& settingsOf(const Arm& arm) const { return *roads[stretches[arm.stretch].road].settings; }
  const Road* findRoad(Id id) const;
  /// The nearest place within `reach`, preferring lanes that run along `direction` unless that is zero.
  std::optional<LanePlace> locate(const Vec3& point, const Vec3& direction, double reach, bool connectors = true) const;
  /// The index of the junction that contains the point, or -1.
  int junctionAt(const Vec3& point) const;
  /// Such as "High street / Hill road".
  std::string nameOf(const Junction& junction) const;
  /// Such as "High street, north".
  std::string nameOf(const Arm& arm) const;
  /// Whether two networks have identical lanes, so that lane positions and routes are valid in both.
  bool hasLanesOf(const RoadNetwork& other) const;
};

/// What an arm is marked with in the editor: A, B and so on.
inline std::string armLetter(int arm) {
  return arm < 26 ? std::string(1, static_cast<char>('A' + arm)) : std::to_string(arm + 1);
}

RoadNetwork compileRoadNetwork(const Level& level);
/// Whether an edit, already applied, may have changed what `compileRoads` gives.
bool changesRoads(const Level& level, const Edit& edit);

/// The furthest that a car may be from a lane and still find it, in metres.
inline constexpr double laneReach = 30;

}  // namespace grouser
