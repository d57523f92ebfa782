#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grouser {

enum class SpeedUnit { KilometresPerHour, MilesPerHour, MetresPerSecond };
inline std::vector<std::string> choiceNames(SpeedUnit) { return {"km/h", "mph", "m/s"}; }

/// One of the unit, in m/s.
double metresPerSecond(SpeedUnit unit);
/// Such as "50 km/h" or "30mph", in m/s.
std::optional<double> parseSpeed(std::string_view text);
/// To the nearest whole unit, with its name.
std::string formatSpeed(double speed, SpeedUnit unit);

}  // namespace grouser
