// The road component: one road segment's waypoints, lanes, speed limits and links to other segments.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "simcore/level/fields/fields.h"

namespace grouser {

/// What carries a road at a waypoint.
enum class RoadStructure { Ground, Bridge, Tunnel };
inline std::vector<std::string> choiceNames(RoadStructure) { return {"ground", "bridge", "tunnel"}; }

struct Waypoint : Record {
  Id id;
  Vec3 position{0};  ///< The y is the height above the terrain.
  RoadStructure structure = RoadStructure::Ground;

  static const FieldTable& fields();
};

enum class RoadEnd { Start, End };
inline std::vector<std::string> choiceNames(RoadEnd) { return {"start", "end"}; }
inline RoadEnd opposite(RoadEnd end) { return end == RoadEnd::Start ? RoadEnd::End : RoadEnd::Start; }

/// A connection from the end of one road segment to another, made by hand.
struct RoadLink : Record {
  Id road;
  double weight = 1;
  RoadEnd from = RoadEnd::End;
  RoadEnd to = RoadEnd::Start;

  static const FieldTable& fields();
};

enum class DeadEnd { Auto, TurnRound, Open };
inline std::vector<std::string> choiceNames(DeadEnd) { return {"auto", "turn_round", "open"}; }

/// What happens at an end of a road that meets no other.
struct FreeEnd : Record {
  DeadEnd kind = DeadEnd::Auto;
  double carsPerHour = 0;

  static const FieldTable& fields();
};

/// From the best to the worst.
enum class RoadMaterial { Asphalt, Gravel, Dirt };
inline std::vector<std::string> choiceNames(RoadMaterial) { return {"asphalt", "gravel", "dirt"}; }

struct RoadSettings : Record {
  bool twoWay = true;
  int lanes = 1;
  std::optional<int> lanesBack;
  double laneWidth = 3.5;
  double speedLimit = 13.89;
  std::optional<double> speedLimitBack;
  int priority = 0;
  bool curved = true;
  bool closed = false;
  bool surface = true;
  bool fromMap = false;
  FreeEnd start;
  FreeEnd end;
  std::vector<RoadLink> next;
  std::vector<Waypoint> waypoints;
  RoadMaterial material = RoadMaterial::Asphalt;
  double footway = 0;  ///< The width of the kerbed pavement on each side.

  int backwardLanes() const { return twoWay ? lanesBack.value_or(lanes) : 0; }
  double backwardSpeedLimit() const { return twoWay ? speedLimitBack.value_or(speedLimit) : speedLimit; }
  double highestSpeedLimit() const { return std::max(speedLimit, backwardSpeedLimit()); }
  /// From the centre line to the edge of the asphalt.
  double halfWidth() const { return (lanes + backwardLanes()) * laneWidth / 2 + margin; }
  bool isLoop() const { return closed && waypoints.size() > 2; }
  const FreeEnd& at(RoadEnd which) const { return which == RoadEnd::Start ? start : end; }
  FreeEnd& at(RoadEnd which) { return which == RoadEnd::Start ? start : end; }

  /// Asphalt beyond the outer lanes, in metres.
  static constexpr double margin = 0.35;
  static const FieldTable& fields();
};

}  // namespace grouser
