// The size limits on levels, models and other input files. Each lies well above real use, and low enough that the
// refusal comes within a few seconds and 2 GB. docs/limits.md lists them.
#pragma once

#include <cstddef>
#include <string>

namespace grouser::limits {

inline constexpr std::size_t textMegabytes = 128;
inline constexpr std::size_t runMegabytes = 384;
inline constexpr std::size_t fileMegabytes = 512;

inline constexpr std::size_t nesting = 64;
inline constexpr std::size_t jsonValues = 10'000'000;
inline constexpr std::size_t listItems = 2'000'000;
inline constexpr std::size_t recordKeys = 1'000;

inline constexpr std::size_t entities = 200'000;
inline constexpr std::size_t ancestors = 256;
inline constexpr std::size_t assets = 5'000;
inline constexpr std::size_t vehicles = 20'000;
inline constexpr std::size_t roadKilometres = 3'000;
inline constexpr std::size_t layers = 256;  ///< Collision layers. Ground materials have the same limit.
inline constexpr std::size_t wheels = 256;  ///< On one side of a vehicle.

inline constexpr std::size_t triangles = 5'000'000;
inline constexpr std::size_t nodes = 50'000;
inline constexpr std::size_t bones = 5'000;
inline constexpr std::size_t textureSide = 16'384;
inline constexpr std::size_t soundSeconds = 120;

inline constexpr std::size_t mapNodes = 10'000'000;
inline constexpr std::size_t inputLines = 1'000'000;
inline constexpr std::size_t inputColumns = 1'000;
inline constexpr std::size_t loggedEvents = 100'000;

/// Formats a count with thousands separators, as in "200,000".
inline std::string withCommas(std::size_t count) {
  std::string digits = std::to_string(count);
  for (std::size_t place = digits.size(); place > 3;) digits.insert(place -= 3, 1, ',');
  return digits;
}

/// The cause of a refusal: "it has more than 200,000 entities, which is the limit".
inline std::string exceededMessage(std::size_t limit, const std::string& things) {
  return "it has more than " + withCommas(limit) + ' ' + things + ", which is the limit";
}

}  // namespace grouser::limits
