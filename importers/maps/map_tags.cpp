// What the tags of OpenStreetMap mean for cars and for buildings.
#include "importers/maps/map_tags.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <initializer_list>
#include <utility>

#include "importers/maps/speed_limits.h"
#include "simcore/core/text.h"

namespace grouser {
namespace {

struct HighwayClass {
  std::string_view tag;
  const char* title;
  int priority;
  double kilometresPerHour;
  double laneWidth;
  const char* zone = "";  ///< The statutory zone whose limit replaces kilometresPerHour if the country is known.
};

constexpr std::array<HighwayClass, 10> highwayClasses{{{"motorway", "Motorway", 6, 110, 3.6, "motorway"},
                                                       {"trunk", "Trunk road", 5, 80, 3.5},
                                                       {"primary", "Primary road", 4, 50, 3.3, "urban"},
                                                       {"secondary", "Secondary road", 3, 50, 3.2, "urban"},
                                                       {"tertiary", "Tertiary road", 2, 50, 3.1, "urban"},
                                                       {"unclassified", "Road", 1, 40, 3},
                                                       {"road", "Road", 0, 40, 3},
                                                       {"residential", "Street", 0, 30, 3},
                                                       {"living_street", "Street", -1, 20, 3},
                                                       {"service", "Service road", -2, 20, 3}}};

bool isSet(const std::string& value) { return !value.empty() && value != "no" && value != "false" && value != "0"; }

bool isAnyOf(std::string_view value, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, trimmed(value)) != choices.end();
}

/// The most specific access tag that covers cars. `direction` is "", ":forward" or ":backward".
std::string carAccess(const Tags& tags, const std::string& direction = "") {
  for (const std::string key : {"motorcar", "motor_vehicle", "vehicle", "access"}) {
    if (!tags.of(key + direction).empty()) return tags.of(key + direction);
    if (!tags.of(key).empty()) return tags.of(key);
  }
  return {};
}

/// Whether an access value, which may be a list, excludes ordinary cars.
bool shutsOutCars(const std::string& access) {
  return std::ranges::all_of(split(access, ';'), [](const std::string& user) {
    return isAnyOf(user, {"no", "agricultural", "forestry", "emergency", "delivery", "military", "psv", "bus", "taxi",
                          "hgv", "goods", "foot", "bicycle"});
  });
}

/// The tagged speed limit in m/s. Tries the keys from the most specific, maxspeed, to the road's traffic zone.
std::optional<double> taggedLimit(const Tags& tags, const std::string& direction, const Country& country) {
  for (const std::string key : {"maxspeed", "maxspeed:type", "source:maxspeed", "zone:maxspeed", "zone:traffic"}) {
    for (const std::string& value : {tags.of(key + direction), tags.of(key)}) {
      // source:maxspeed may hold a survey date or a URL, whose digits must not be read as a speed.
      const bool namesZone = value.find(':') == 2 || (value.size() > 2 && value[2] == '-');
      if (key == "source:maxspeed" && (!namesZone || leadingNumber(value))) continue;
      if (const std::optional<double> speed = speedIn(value, country)) return speed;
    }
  }
  return {};
}

int laneCount(double count) { return static_cast<int>(std::clamp(count, 1.0, 8.0)); }

}  // namespace

std::optional<double> leadingNumber(std::string_view value) {
  value = trimmed(value);
  return parseNumber(
      value.substr(0, value.find_first_not_of("0123456789.,", value.starts_with('-') || value.starts_with('+'))));
}

std::optional<double> lengthIn(const std::string& value) {
  const std::optional<double> number = leadingNumber(value);
  if (!number || *number <= 0) return {};
  const std::size_t mark = value.find('\'');
  if (mark != std::string::npos)
    return *number * 0.3048 + std::abs(leadingNumber(value.substr(mark + 1)).value_or(0)) * 0.0254;
  return *number * (value.find("ft") != std::string::npos ? 0.3048 : 1);
}

std::optional<WayMeaning> meaningOf(const Tags& tags, const Country& country) {
  std::string_view tag = tags.of("highway");
  const bool link = tag.ends_with("_link");
  if (link) tag.remove_suffix(5);
  const auto* kind = std::ranges::find(highwayClasses, tag, &HighwayClass::tag);
  if (kind == highwayClasses.end() || isSet(tags.of("area"))) return {};

  WayMeaning meaning;
  RoadStyle& style = meaning.style;
  style.roundabout = tags.of("junction") == "roundabout" || tags.of("junction") == "circular";
  const std::string& oneWay = tags.of("oneway");
  const bool against = oneWay == "-1" || oneWay == "reverse";
  const bool bothWays =
      oneWay.empty() ? !style.roundabout && tag != "motorway" : !isSet(oneWay) || oneWay == "alternating";
  const bool drivenForward = !against && !shutsOutCars(carAccess(tags, ":forward"));
  const bool drivenBackward = (against || bothWays) && !shutsOutCars(carAccess(tags, ":backward"));
  if (!drivenForward && !drivenBackward) return {};
  meaning.reversed = !drivenForward;
  const double total = leadingNumber(tags.of("lanes")).value_or(bothWays || (tag == "motorway" && !link) ? 2 : 1) -
                       leadingNumber(tags.of("lanes:both_ways")).value_or(0);
  const std::optional<double> back = leadingNumber(tags.of("lanes:backward"));
  style.lanes =
      laneCount(!bothWays ? total : leadingNumber(tags.of("lanes:forward")).value_or(back ? total - *back : total / 2));
  style.lanesBack =
      !bothWays ? 0 : laneCount(back.value_or(tags.contains("lanes:forward") ? total - style.lanes : total / 2));
  style.laneWidth = kind->laneWidth;
  const double ofClass = country.code.empty() ? kind->kilometresPerHour / 3.6
                                              : speedIn(kind->zone, country).value_or(kind->kilometresPerHour / 3.6);
  const double usual = std::min(ofClass, (style.roundabout ? 30 : link ? 60 : infinity) / 3.6);
  const auto limit = [&](const char* direction) {
    return std::round(100 * taggedLimit(tags, direction, country).value_or(usual)) / 100;
  };
  style.speedLimit = limit(meaning.reversed ? ":backward" : ":forward");
  style.speedLimitBack = drivenForward && drivenBackward ? limit(":backward") : style.speedLimit;
  // Where one direction is for buses or the like, the road keeps only the lanes of the other.
  if (bothWays && !drivenForward) style.lanes = style.lanesBack;
  if (!drivenForward || !drivenBackward) style.lanesBack = 0;
  style.priority = style.roundabout ? 8 : kind->priority - link;
  const std::string surface = ' ' + tags.of("surface") + ' ';
  if (std::string_view(" gravel fine_gravel compacted pebblestone unpaved ").find(surface) != std::string_view::npos)
    style.material = RoadMaterial::Gravel;
  if (std::string_view(" dirt earth ground mud sand grass ").find(surface) != std::string_view::npos)
    style.material = RoadMaterial::Dirt;
  style.name = tags.of(tags.contains("name") ? "name" : "ref");
  if (style.name.empty()) style.name = style.roundabout ? "Roundabout" : link ? "Slip road" : kind->title;

  meaning.service = tag == "service";
  const bool bridge = isSet(tags.of("bridge"));
  const bool tunnel = isSet(tags.of("tunnel")) && tags.of("tunnel") != "building_passage";
  meaning.structure = bridge ? RoadStructure::Bridge : tunnel ? RoadStructure::Tunnel : RoadStructure::Ground;
  meaning.layer = static_cast<int>(std::clamp(leadingNumber(tags.of("layer")).value_or(0), -5.0, 5.0));
  if (meaning.layer == 0) meaning.layer = bridge - tunnel;
  return meaning;
}

bool blocksCars(const Tags& tags) {
  const std::string& barrier = tags.of("barrier");
  if (!isSet(barrier)) return false;
  const std::string access = carAccess(tags);
  if (isAnyOf(access, {"yes", "permissive", "designated", "destination"})) return false;
  // Gates, toll booths, cattle grids and the like let cars through unless they are tagged otherwise.
  return shutsOutCars(access) || tags.of("locked") == "yes" ||
         isAnyOf(barrier, {"bollard", "block", "jersey_barrier", "planter", "log", "debris", "chain", "rope", "wall",
                           "fence", "tank_trap", "bus_trap", "sump_buster", "cycle_barrier", "motorcycle_barrier",
                           "stile", "turnstile", "full-height_turnstile", "kissing_gate"});
}

std::string carRestriction(const Tags& tags) {
  const auto coversCars = [](const std::string& mode) {
    return isAnyOf(mode, {"motorcar", "motor_vehicle", "vehicle"});
  };
  if (std::ranges::any_of(split(tags.of("except"), ';'), coversCars)) return {};
  // The older scheme names the vehicle in the type, as in type=restriction:hgv.
  const std::vector<std::string> type = split(tags.of("type"), ':');
  if (type.size() > 1 && !coversCars(type[1])) return {};
  for (const char* key : {"restriction:motorcar", "restriction:motor_vehicle", "restriction:vehicle", "restriction"}) {
    const std::string& rule = tags.of(key);
    if (rule.ends_with("_on_red")) return {};
    if (rule.starts_with("no_") || rule.starts_with("only_")) return rule;
  }
  return {};
}

std::optional<BuildingHeights> buildingHeights(const Tags& tags, double area) {
  constexpr double storey = 3;
  constexpr double canopyTop = 5.5;
  constexpr double thinnest = 0.5;
  const auto length = [&](const std::string& key) {
    return lengthIn(tags.of(tags.contains(key) ? key : "building:" + key));
  };
  const std::optional<double> height = length("height");
  const std::optional<double> levels = leadingNumber(tags.of("building:levels"));
  const bool canopy = tags.of("building") == "roof";
  // A negative layer alone only orders the building below a neighbour.
  const bool hasBasement = leadingNumber(tags.of("building:levels:underground")).value_or(0) > 0;
  const bool sunken = tags.of("parking") == "underground" || (hasBasement && tags.of("layer").starts_with('-'));
  const bool hasRoofLevels = leadingNumber(tags.of("roof:levels")).value_or(0) > 0;
  if (tags.of("location") == "underground" ||
      (!height && !canopy && !hasRoofLevels && (levels ? *levels <= 0 : sunken)))
    return {};

  // The levels are counted from the ground, so they include those that min_level skips.
  const double base =
      length("min_height").value_or(storey * std::max(leadingNumber(tags.of("building:min_level")).value_or(0), 0.0));
  const double usualLevels = area < 40 ? 1 : area < 250 ? 2 : 4;
  const double byLevels = canopy   ? std::max(canopyTop, base + thinnest)
                          : levels ? (storey * *levels > base ? 0 : base) + storey * *levels
                                   : base + storey * usualLevels;
  const double top = std::clamp(height.value_or(byLevels), 2.0, 1000.0);
  return BuildingHeights{std::min(canopy && base == 0 ? top : base, top - thinnest), top};
}

}  // namespace grouser
