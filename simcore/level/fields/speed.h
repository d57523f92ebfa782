// Units of speed: conversion, parsing and formatting.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grouser {

enum class SpeedUnit { KilometresPerHour, MilesPerHour, MetresPerSecond };
inline std::vector<std::string> choiceNames(SpeedUnit) { return {"km/h", "mph", "m/s"}; }

/// The size of one `unit`, in m/s.
double metresPerSecond(SpeedUnit unit);
/// Parses text such as "50 km/h" or "30mph", and returns m/s.
std::optional<double> parseSpeed(std::string_view text);
/// Formats a speed given in m/s as a whole number of `unit`, followed by the unit's name.
std::string formatSpeed(double speed, SpeedUnit unit);

}  // namespace grouser
