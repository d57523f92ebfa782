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
/// The same for a value that stands `indent` spaces deep in a larger text. It ends without a line break.
std::string formatNestedJson(const Json& json, int indent);
/// On one line. Bytes that are not UTF-8 are replaced, where the library would throw.
std::string compactJson(const Json& json);

}  // namespace grouser
