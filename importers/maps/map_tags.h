#pragma once

#include <optional>
#include <string>

#include "importers/maps/osm_file.h"
#include "simcore/level/road_settings.h"

namespace grouser {

/// A kind of road, with the values that hold where a way's tags are silent.
struct RoadStyle {
  std::string name;
  int lanes = 1;
  int lanesBack = 0;  ///< None on a one-way road.
  double laneWidth = 3;
  double speedLimit = 0;
  int priority = 0;
  bool roundabout = false;

  double halfWidth() const { return (lanes + lanesBack) * laneWidth / 2 + RoadSettings::margin; }
  bool operator==(const RoadStyle&) const = default;
};

struct WayMeaning {
  RoadStyle style;
  bool reversed = false;  ///< It is driven against the order of its nodes.
  bool service = false;
  int layer = 0;
  bool leavesGround = false;  ///< A bridge or a tunnel.
};

/// Nothing for a way that no car may drive.
std::optional<WayMeaning> meaningOf(const Tags& tags);
/// In m/s: "50", "30 mph", "50;30", "FR:urban", "walk", "none".
std::optional<double> speedIn(const std::string& value);
/// In metres: "12", "12,5 m", "40 ft", "7'6\"".
std::optional<double> lengthIn(const std::string& value);
double buildingHeight(const Tags& tags, double area);

}  // namespace grouser
