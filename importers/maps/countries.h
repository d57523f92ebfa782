// Finds the country that a place is in, and the side of the road that it drives on.
#pragma once

#include <optional>
#include <string>

#include "importers/maps/geodesy.h"
#include "simcore/level/geometry/rig.h"

namespace grouser {

/// All fields are empty for a place outside every country, such as the open sea.
struct Country {
  std::string code;         ///< ISO 3166-1, such as "BE".
  std::string subdivision;  ///< ISO 3166-2, such as "BE-VLG", in the countries whose outlines have them.
  std::optional<Side> drivingSide;
};

Country countryAt(const LatLon& place);

}  // namespace grouser
