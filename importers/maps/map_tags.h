// What the tags of OpenStreetMap mean for cars and for buildings.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "importers/maps/osm_file.h"
#include "simcore/level/road_settings.h"

namespace grouser {

/// A road's name, lanes, speed limits (m/s) and priority, from a way's tags or the defaults of its highway class.
struct RoadStyle {
  std::string name;
  int lanes = 1;
  int lanesBack = 0;  ///< Zero on a one-way road.
  double laneWidth = 3;
  double speedLimit = 0;
  double speedLimitBack = 0;
  int priority = 0;
  bool roundabout = false;
  RoadMaterial material = RoadMaterial::Asphalt;

  double halfWidth() const { return (lanes + lanesBack) * laneWidth / 2 + RoadSettings::margin; }
  bool operator==(const RoadStyle&) const = default;
};

struct WayMeaning {
  RoadStyle style;
  bool reversed = false;  ///< Traffic runs against the order of the way's nodes.
  bool service = false;
  int layer = 0;
  RoadStructure structure = RoadStructure::Ground;
};

/// A building's extent above the ground, in metres.
struct BuildingHeights {
  double base = 0;
  double top = 0;
};

/// Interprets a highway's tags. Returns nothing for a way that no car may drive. `country` supplies the statutory speed
/// limits where none is tagged.
std::optional<WayMeaning> meaningOf(const Tags& tags, const Country& country = {});
/// Whether a node is a barrier that no ordinary car gets past.
bool blocksCars(const Tags& tags);
/// A relation's turn restriction for cars, such as "no_left_turn". Empty if it restricts no car.
std::string carRestriction(const Tags& tags);
/// Returns nothing for a building that lies wholly underground. `area` is the footprint in m².
std::optional<BuildingHeights> buildingHeights(const Tags& tags, double area);

/// The number that a value begins with, so the first of "2;3" and of "3-4".
std::optional<double> leadingNumber(std::string_view value);
/// Parses a length such as "12", "12,5 m", "40 ft" or "7'6\"" into metres.
std::optional<double> lengthIn(const std::string& value);

}  // namespace grouser
