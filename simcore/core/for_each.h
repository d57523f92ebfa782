// The type of a parallel loop, so that code can share out work without depending on a thread library.
#pragma once

#include <cstddef>
#include <functional>

namespace grouser {

/// Calls `work` for each index below `count`, in any order and on any thread. Fewer than `grain` indices are not worth
/// a thread of their own.
using ForEach = std::function<void(std::size_t count, const std::function<void(std::size_t)>& work, std::size_t grain)>;

/// The grain for work of about a microsecond an index.
inline constexpr std::size_t lightWork = 32;

}  // namespace grouser
