// Parses and formats JSON text, with error messages for people who edit files by hand.
#pragma once

#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

#include "simcore/core/result.h"

namespace grouser {

using Json = nlohmann::ordered_json;

/// Comments and a comma after the last item are allowed, and a repeated key is not. A failure names the line or the
/// key.
Result<Json> parseJson(std::string_view text);
bool hasJsonComments(std::string_view text);
/// Whether git has left an unfinished merge in the text.
bool hasConflictMarkers(std::string_view text);

/// Indented, with short lists and objects on one line each, so that a small change is a small diff.
std::string formatJson(const Json& json);
/// Like formatJson, for a value nested `indent` spaces deep in a larger text. The result has no final line break.
std::string formatNestedJson(const Json& json, int indent);
/// Formats on one line. Invalid UTF-8 is replaced, since nlohmann::json would otherwise throw.
std::string compactJson(const Json& json);

}  // namespace grouser
