// What the tags of OpenStreetMap mean for cars and for buildings.
#pragma once

#include <optional>
#include <string>
#include <string_view>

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
  double speedLimitBack = 0;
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
  RoadStructure structure = RoadStructure::Ground;
};

/// A building's extent above the ground, in metres.
struct BuildingHeights {
  double base = 0;
  double top = 0;
};

/// Nothing for a way that no car may drive. `country` gives the limits that the tags leave to the law.
std::optional<WayMeaning> meaningOf(const Tags& tags, const Country& country = {});
/// Whether a node is a barrier that no ordinary car gets past.
bool blocksCars(const Tags& tags);
/// Such as "no_left_turn". Empty for a relation that restricts no car.
std::string carRestriction(const Tags& tags);
/// Nothing for a building that lies wholly underground. `area` is in m².
std::optional<BuildingHeights> buildingHeights(const Tags& tags, double area);

/// The number that a value begins with, so the first of "2;3" and of "3-4".
std::optional<double> leadingNumber(std::string_view value);
/// In metres: "12", "12,5 m", "40 ft", "7'6\"".
std::optional<double> lengthIn(const std::string& value);

}  // namespace grouser
