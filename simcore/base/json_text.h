#pragma once

#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

#include "simcore/base/result.h"

namespace grouser {

using Json = nlohmann::ordered_json;

/// Comments, a comma after the last item and a lone backslash are allowed, and a repeated key is not. A failure names
/// the line or the key.
Result<Json> parseJson(std::string_view text);
/// Indented, with short lists and objects on one line each, so that a small change is a small diff.
std::string formatJson(const Json& json);
/// On one line. Bytes that are not UTF-8 are replaced, where the library would throw.
std::string compactJson(const Json& json);

}  // namespace grouser
