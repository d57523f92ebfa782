#pragma once

#include <cstddef>
#include <vector>

// A step reads more than the caches hold. Asking for many vehicles' data at once overlaps the waits for it.
namespace grouser {

inline void prefetch([[maybe_unused]] const void* start, [[maybe_unused]] std::size_t bytes = 1) {
#if defined(__GNUC__)
  constexpr std::size_t line = 64;
  for (std::size_t i = 0; i < bytes; i += line) __builtin_prefetch(static_cast<const char*>(start) + i);
  __builtin_prefetch(static_cast<const char*>(start) + bytes - 1);
  asm volatile("");  // Or GCC finds that the caller has no effect, and drops the call.
#endif
}

template <class T>
void prefetch(const std::vector<T>& items) {
  if (!items.empty()) prefetch(items.data(), items.size() * sizeof(T));
}

}  // namespace grouser
