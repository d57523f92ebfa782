#pragma once

#include <optional>
#include <string>

#include "simcore/core/random.h"

namespace grouser {

/// A few bytes changed, dropped or repeated.
std::string mutateBytes(std::string bytes, Random& random);
/// A few values replaced by extreme ones, dropped or repeated, so that it is still JSON. Nothing if it was none.
std::optional<std::string> mutateJson(const std::string& text, Random& random);

}  // namespace grouser
