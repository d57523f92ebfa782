#include "simcore/core/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace grouser {

std::string lowered(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return result;
}

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(" \t\r\n") - first + 1);
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts(1);
  for (const char letter : text) {
    if (letter == separator) {
      parts.emplace_back();
    } else {
      parts.back() += letter;
    }
  }
  return parts;
}

std::vector<std::string> wordsOf(std::string_view name) {
  const auto isLower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  std::string spaced;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const bool isUpper = name[i] >= 'A' && name[i] <= 'Z';
    if (isUpper && i > 0 && isLower(name[i - 1])) spaced += ' ';
    spaced += isUpper || isLower(name[i]) ? name[i] : ' ';
  }
  std::vector<std::string> words = split(lowered(spaced), ' ');
  std::erase(words, "");
  return words;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  std::string result;
  for (const std::string& part : parts) {
    if (&part != parts.data()) result += separator;
    result += part;
  }
  return result;
}

std::string listFirst(std::vector<std::string> parts, std::size_t most) {
  const std::size_t count = parts.size();
  parts.resize(std::min(count, most));
  return joined(parts, ", ") + (count > most ? " and " + std::to_string(count - most) + " more" : "");
}

std::string inQuotes(std::string_view text) { return std::string(1, '"').append(text).append(1, '"'); }

std::string formatNumber(double value, int decimals) {
  std::array<char, 400> buffer;  // The largest double has 309 digits.
  char* end =
      std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, std::chars_format::fixed, decimals).ptr;
  std::string_view text(buffer.data(), end);
  if (text.find('.') != std::string_view::npos) {
    text = text.substr(0, text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.remove_suffix(1);
  }
  return std::string(text == "-0" ? "0" : text);
}

std::optional<double> parseNumber(std::string_view text) {
  std::string digits(trimmed(text));
  constexpr std::string_view typesetMinus = "\u2212";
  if (digits.starts_with(typesetMinus)) digits.replace(0, typesetMinus.size(), 1, '-');
  std::replace(digits.begin(), digits.end(), ',', '.');
  const char* begin = digits.data() + (digits.starts_with('+') && !digits.starts_with("+-") ? 1 : 0);
  const char* end = digits.data() + digits.size();
  double value = 0;
  const auto [stop, error] = std::from_chars(begin, end, value);
  if (error != std::errc() || stop != end || !std::isfinite(value)) return {};
  return value;
}

}  // namespace grouser
