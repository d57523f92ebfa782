// Text helpers that do not depend on the locale. Strings are UTF-8.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grouser {

/// Lowers ASCII letters only.
std::string lowered(std::string_view text);
std::string_view trimmed(std::string_view text);
std::vector<std::string> split(std::string_view text, char separator);
/// The runs of letters in a name, in lower case: "L_DriveWheel01" gives l, drive, wheel.
std::vector<std::string> wordsOf(std::string_view name);
std::string joined(const std::vector<std::string>& parts, std::string_view separator);
/// The first `most` parts, as in "a, b and 3 more".
std::string listFirst(std::vector<std::string> parts, std::size_t most);
std::string inQuotes(std::string_view text);
/// Formats a number with at most `decimals` decimal places and no trailing zeros.
std::string formatNumber(double value, int decimals = 6);
/// Parses the whole text as one finite number, with a decimal point or a decimal comma.
std::optional<double> parseNumber(std::string_view text);

}  // namespace grouser
