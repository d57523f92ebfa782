// The type of a parallel loop, so that code can share out work without depending on a thread library.
#pragma once

#include <cstddef>
#include <functional>

namespace grouser {

/// Calls its second argument for each index below its first, in any order and on any thread.
using ForEach = std::function<void(std::size_t, const std::function<void(std::size_t)>&)>;

}  // namespace grouser
