// The rendering quality levels.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>
namespace grouser {

/// Low has plain lighting and hard shadows. Medium adds highlights, normal maps and soft shadows. High has softer
/// shadows still, and antialiasing.
enum class Quality { Low, Medium, High };
inline std::vector<std::string> choiceNames(Quality) { return {"low", "medium", "high"}; }

inline std::optional<Quality> qualityNamed(const std::string& name) {
  const std::vector<std::string> names = choiceNames(Quality());
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? std::nullopt : std::optional(static_cast<Quality>(found - names.begin()));
}

}  // namespace grouser
