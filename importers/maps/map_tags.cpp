#include "importers/maps/map_tags.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "simcore/base/text.h"

namespace grouser {
namespace {

struct HighwayClass {
  std::string_view tag;
  const char* title;
  int priority;
  double kilometresPerHour;
  double laneWidth;
};

constexpr std::array<HighwayClass, 10> highwayClasses{{{"motorway", "Motorway", 6, 110, 3.6},
                                                       {"trunk", "Trunk road", 5, 80, 3.5},
                                                       {"primary", "Primary road", 4, 50, 3.3},
                                                       {"secondary", "Secondary road", 3, 50, 3.2},
                                                       {"tertiary", "Tertiary road", 2, 50, 3.1},
                                                       {"unclassified", "Road", 1, 40, 3},
                                                       {"road", "Road", 0, 40, 3},
                                                       {"residential", "Street", 0, 30, 3},
                                                       {"living_street", "Street", -1, 20, 3},
                                                       {"service", "Service road", -2, 20, 3}}};

/// The number that a value begins with, so the first of "2;3" and of "3-4".
std::optional<double> leadingNumber(std::string_view value) {
  value = trimmed(value);
  return parseNumber(
      value.substr(0, value.find_first_not_of("0123456789.,", value.starts_with('-') || value.starts_with('+'))));
}

bool isSet(const std::string& value) { return !value.empty() && value != "no" && value != "false" && value != "0"; }

bool isClosedToCars(const Tags& tags) {
  for (const char* key : {"motorcar", "motor_vehicle", "vehicle", "access"}) {
    if (!tags.of(key).empty()) return tags.of(key) == "no";
  }
  return false;
}

int laneCount(double count) { return static_cast<int>(std::clamp(count, 1.0, 8.0)); }

}  // namespace

std::optional<double> speedIn(const std::string& value) {
  const std::string first = lowered(value.substr(0, value.find(';')));
  if (const std::optional<double> number = leadingNumber(first); number && *number > 0)
    return std::clamp(*number * (first.find("mph") != std::string::npos     ? 0.44704
                                 : first.find("knots") != std::string::npos ? 0.5144
                                                                            : 1 / 3.6),
                      2.8, 45.0);
  for (const auto& [word, speed] : {std::pair("none", 130),
                                    {"motorway", 120},
                                    {"rural", 80},
                                    {"urban", 50},
                                    {"30", 30},
                                    {"living_street", 15},
                                    {"walk", 10}}) {
    if (first.ends_with(word)) return speed / 3.6;
  }
  return {};
}

std::optional<double> lengthIn(const std::string& value) {
  const std::optional<double> number = leadingNumber(value);
  if (!number || *number <= 0) return {};
  const std::size_t mark = value.find('\'');
  if (mark != std::string::npos)
    return *number * 0.3048 + std::abs(leadingNumber(value.substr(mark + 1)).value_or(0)) * 0.0254;
  return *number * (value.find("ft") != std::string::npos ? 0.3048 : 1);
}

std::optional<WayMeaning> meaningOf(const Tags& tags) {
  std::string_view tag = tags.of("highway");
  const bool link = tag.ends_with("_link");
  if (link) tag.remove_suffix(5);
  const auto* kind = std::ranges::find(highwayClasses, tag, &HighwayClass::tag);
  if (kind == highwayClasses.end() || isSet(tags.of("area")) || isClosedToCars(tags)) return {};

  WayMeaning meaning;
  RoadStyle& style = meaning.style;
  style.roundabout = tags.of("junction") == "roundabout" || tags.of("junction") == "circular";
  const std::string& oneWay = tags.of("oneway");
  meaning.reversed = oneWay == "-1" || oneWay == "reverse";
  const bool twoWay =
      oneWay.empty() ? !style.roundabout && tag != "motorway" : !isSet(oneWay) || oneWay == "alternating";
  const double total = leadingNumber(tags.of("lanes")).value_or(twoWay || (tag == "motorway" && !link) ? 2 : 1) -
                       leadingNumber(tags.of("lanes:both_ways")).value_or(0);
  const std::optional<double> back = leadingNumber(tags.of("lanes:backward"));
  style.lanes =
      laneCount(!twoWay ? total : leadingNumber(tags.of("lanes:forward")).value_or(back ? total - *back : total / 2));
  style.lanesBack =
      !twoWay ? 0 : laneCount(back.value_or(tags.contains("lanes:forward") ? total - style.lanes : total / 2));
  style.laneWidth = kind->laneWidth;
  const double usual = std::min(kind->kilometresPerHour, style.roundabout ? 30 : link ? 60 : infinity) / 3.6;
  style.speedLimit = std::round(100 * speedIn(tags.of("maxspeed")).value_or(usual)) / 100;
  style.priority = style.roundabout ? 8 : kind->priority - link;
  style.name = tags.of(tags.contains("name") ? "name" : "ref");
  if (style.name.empty()) style.name = style.roundabout ? "Roundabout" : link ? "Slip road" : kind->title;

  meaning.service = tag == "service";
  const bool bridge = isSet(tags.of("bridge"));
  const bool tunnel = isSet(tags.of("tunnel")) && tags.of("tunnel") != "building_passage";
  meaning.leavesGround = bridge || tunnel;
  meaning.layer = static_cast<int>(std::clamp(leadingNumber(tags.of("layer")).value_or(0), -5.0, 5.0));
  if (meaning.layer == 0) meaning.layer = bridge - tunnel;
  return meaning;
}

double buildingHeight(const Tags& tags, double area) {
  const double storeys = leadingNumber(tags.of("building:levels")).value_or(area < 40 ? 1 : area < 250 ? 2 : 4);
  return std::clamp(lengthIn(tags.of("height")).value_or(3 * storeys), 2.0, 1000.0);
}

}  // namespace grouser
