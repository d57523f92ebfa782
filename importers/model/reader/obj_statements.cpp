#include "importers/model/reader/obj_statements.h"

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <string>

#include "simcore/core/text.h"

namespace grouser {
namespace {

bool isObjBlank(char letter) { return letter == ' ' || letter == '\t'; }

/// Whether the '#' at that place is part of a name, as in "part#2", 3ds Max's "Material #25" or "Paint #ff8800".
bool isHashInName(std::string_view line, std::size_t hash) {
  std::string_view rest = line;
  const std::string keyword = lowered(takeWord(rest));
  const bool takesName = keyword == "o" || keyword == "g" || keyword.find("mtl") != std::string::npos ||
                         keyword.starts_with("map_") || keyword == "bump" || keyword == "norm";
  if (!takesName || keyword.find('#') != std::string::npos) return false;
  if (!isObjBlank(line[hash - 1]) || rest.data() == &line[hash]) return true;
  const std::string_view after = line.substr(hash + 1);
  const auto end = std::ranges::find_if_not(after, [](unsigned char letter) { return std::isalnum(letter) != 0; });
  return end != after.begin() &&
         std::all_of(after.begin(), end, [](unsigned char letter) { return std::isxdigit(letter) != 0; });
}

std::string_view withoutComment(std::string_view line) {
  std::size_t hash = line.find('#');
  while (hash != std::string_view::npos && isHashInName(line, hash)) hash = line.find('#', hash + 1);
  return trimmed(line.substr(0, hash));
}

}  // namespace

std::string_view takeWord(std::string_view& text) {
  const auto end = std::ranges::find_if(text, isObjBlank);
  const std::string_view word(text.begin(), end);
  text = {std::find_if_not(end, text.end(), isObjBlank), text.end()};
  return word;
}

std::string_view withoutQuotes(std::string_view name) {
  const bool quoted = name.size() > 1 && name.front() == '"' && name.find('"', 1) == name.size() - 1;
  return quoted ? name.substr(1, name.size() - 2) : name;
}

void forEachStatement(std::string_view text,
                      const std::function<void(std::string_view keyword, std::string_view rest)>& visit) {
  std::string continued;
  while (!text.empty()) {
    const auto end = std::ranges::find_if(text, [](char letter) { return letter == '\n' || letter == '\r'; });
    std::string_view line = withoutComment(trimmed({text.begin(), end}));
    text = {end, text.end()};
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    if (line.ends_with('\\') && !text.empty()) {
      continued.append(line.substr(0, line.size() - 1)) += ' ';
      continue;
    }
    if (!continued.empty()) line = trimmed(continued.append(line));
    if (const std::string_view keyword = takeWord(line); !keyword.empty()) visit(keyword, line);
    continued.clear();
  }
}

}  // namespace grouser
