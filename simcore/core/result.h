// The return type of operations that the user can cause to fail.
#pragma once

#include <string>

#include <tl/expected.hpp>

namespace grouser {

/// A value, or a message for the user that names the file, the cause and the remedy.
template <class T = void>
using Result = tl::expected<T, std::string>;

inline tl::unexpected<std::string> failure(std::string message) { return tl::make_unexpected(std::move(message)); }

}  // namespace grouser
