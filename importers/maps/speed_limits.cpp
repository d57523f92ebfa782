// Reads the speed limits of OpenStreetMap's ways. The zones are those of the OSM wiki's "implicit maxspeed values".
#include "importers/maps/speed_limits.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "importers/maps/map_tags.h"
#include "simcore/core/text.h"

namespace grouser {
namespace {

// In m/s.
constexpr double kilometrePerHour = 1 / 3.6;
constexpr double milePerHour = 0.44704;
constexpr double knot = 0.5144;
constexpr double slowestLimit = 5 * kilometrePerHour;
constexpr double fastestLimit = 45;

/// The general limits for cars, in the unit of the country's signs.
struct NationalLimits {
  std::string_view code;
  double urban;
  double rural;
  double trunk;  ///< An expressway or a dual carriageway.
  double motorway;
  double livingStreet = 20;
  double unit = kilometrePerHour;
};

constexpr NationalLimits commonLimits{"", 50, 80, 100, 120, 15};

// Germany's motorways have no limit, and get the advisory speed.
constexpr auto nationalLimits = std::to_array<NationalLimits>({
    {"ar", 40, 110, 120, 130},
    {"at", 50, 100, 100, 130, 7},
    {"au", 50, 100, 100, 110, 10},
    {"be", 50, 90, 120, 120},
    {"be-bru", 30, 70, 120, 120},
    {"be-vlg", 50, 70, 120, 120},
    {"bg", 50, 90, 120, 140},
    {"br", 60, 100, 110, 110},
    {"by", 60, 90, 90, 110},
    {"ca", 50, 80, 90, 100},
    {"ch", 50, 80, 100, 120},
    {"cn", 50, 70, 100, 120},
    {"cz", 50, 90, 110, 130},
    {"de", 50, 100, 130, 130, 7},
    {"dk", 50, 80, 80, 130, 15},
    {"ee", 50, 90, 90, 110},
    {"es", 50, 90, 90, 120},
    {"fi", 50, 80, 100, 120},
    {"fr", 50, 80, 110, 130},
    {"gb", 30, 60, 70, 70, 10, milePerHour},
    {"gr", 50, 90, 110, 130},
    {"hr", 50, 90, 110, 130},
    {"hu", 50, 90, 110, 130},
    {"ie", 50, 80, 100, 120},
    {"il", 50, 80, 90, 110},
    {"in", 50, 70, 100, 120},
    {"is", 50, 90, 90, 90, 10},
    {"it", 50, 90, 110, 130},
    {"jp", 60, 60, 60, 100},
    {"kr", 50, 60, 80, 100},
    {"kz", 60, 90, 110, 140},
    {"lt", 50, 90, 120, 130},
    {"lu", 50, 90, 90, 130},
    {"lv", 50, 90, 90, 110},
    {"nl", 50, 80, 100, 130, 15},
    {"no", 50, 80, 90, 110, 15},
    {"nz", 50, 100, 100, 100},
    {"ph", 40, 80, 80, 100},
    {"pl", 50, 90, 120, 140},
    {"pt", 50, 90, 100, 120},
    {"ro", 50, 90, 100, 130},
    {"rs", 50, 80, 100, 130, 10},
    {"ru", 60, 90, 90, 110},
    {"se", 50, 70, 90, 110, 7},
    {"si", 50, 90, 110, 130, 10},
    {"sk", 50, 90, 90, 130},
    {"tr", 50, 90, 110, 120},
    {"ua", 50, 90, 110, 130},
    {"us", 30, 55, 55, 65, 15, milePerHour},
    {"uz", 60, 100, 100, 110},
    {"za", 60, 100, 100, 120},
});

/// The limits of a subdivision such as "be-vlg" if it has its own, else those of its country, else commonLimits.
const NationalLimits& limitsOf(const std::string& code) {
  for (const std::string& wanted : {code, code.substr(0, 2)}) {
    const auto* found = std::ranges::find(nationalLimits, wanted == "uk" ? "gb" : wanted, &NationalLimits::code);
    if (found != nationalLimits.end()) return *found;
  }
  return commonLimits;
}

std::optional<double> zoneLimit(const std::string& zone, const NationalLimits& law) {
  const std::size_t digits = zone.find_first_of("0123456789");
  if (digits != std::string::npos) return leadingNumber(zone.substr(digits)).value_or(0) * law.unit;
  for (const auto& [name, limit] : {std::pair("urban", law.urban),
                                    {"nsl_restricted", law.urban},
                                    {"rural", law.rural},
                                    {"national", law.rural},
                                    {"nsl_single", law.rural},
                                    {"trunk", law.trunk},
                                    {"expressway", law.trunk},
                                    {"motorroad", law.trunk},
                                    {"nsl_dual", law.trunk},
                                    {"motorway", law.motorway},
                                    {"living_street", law.livingStreet}}) {
    if (zone == name) return limit * law.unit;
  }
  for (const auto& [name, limit] : {std::pair("none", 130), {"bicycle_road", 30}, {"walk", 10}}) {
    if (zone == name) return limit * kilometrePerHour;
  }
  return {};
}

}  // namespace

std::optional<double> speedIn(const std::string& value, const Country& country) {
  const std::string first = lowered(trimmed(value.substr(0, value.find(';'))));
  const std::size_t colon = first.find(':');
  std::optional<double> speed = leadingNumber(first);
  if (speed) {
    *speed *= first.find("mph") != std::string::npos     ? milePerHour
              : first.find("knots") != std::string::npos ? knot
                                                         : kilometrePerHour;
  } else if (colon != std::string::npos) {
    speed = zoneLimit(first.substr(colon + 1), limitsOf(first.substr(0, colon)));
  } else {
    const bool ownSubdivision = country.subdivision.starts_with(country.code);
    speed = zoneLimit(first, limitsOf(lowered(ownSubdivision ? country.subdivision : country.code)));
  }
  if (!speed || *speed <= 0) return {};
  return std::clamp(*speed, slowestLimit, fastestLimit);
}

}  // namespace grouser
