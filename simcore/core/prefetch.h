// Cache prefetch hints. A simulation step reads more data than the CPU caches hold, and prefetching the data of many
// vehicles at once overlaps the cache misses.
#pragma once

#include <cstddef>
#include <vector>

namespace grouser {

inline void prefetch([[maybe_unused]] const void* start, [[maybe_unused]] std::size_t bytes = 1) {
#if defined(__GNUC__)
  constexpr std::size_t line = 64;
  for (std::size_t i = 0; i < bytes; i += line) __builtin_prefetch(static_cast<const char*>(start) + i);
  __builtin_prefetch(static_cast<const char*>(start) + bytes - 1);
  asm volatile("");  // Without this, GCC decides that the caller has no effect and drops the call.
#endif
}

template <class T>
void prefetch(const std::vector<T>& items) {
  if (!items.empty()) prefetch(items.data(), items.size() * sizeof(T));
}

}  // namespace grouser
