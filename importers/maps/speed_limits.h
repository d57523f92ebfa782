// Reads the speed limits of OpenStreetMap's ways, where they are numbers and where they name a country's law.
#pragma once

#include <optional>
#include <string>

#include "importers/maps/countries.h"

namespace grouser {

/// Parses a limit such as "50", "30 mph", "50;30", "FR:urban", "DE:zone30", "walk" or "none" into m/s. A zone that
/// names no country, such as "rural", is looked up for `country`.
std::optional<double> speedIn(const std::string& value, const Country& country = {});

}  // namespace grouser
