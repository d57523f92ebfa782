// The identifier of an entity, an asset or any other record of a level.
#pragma once

#include <compare>
#include <cstdint>
#include <functional>

namespace grouser {

/// How things in a level refer to each other. Zero refers to nothing.
struct Id {
  std::uint64_t value = 0;

  explicit operator bool() const { return value != 0; }
  auto operator<=>(const Id&) const = default;
};

}  // namespace grouser

template <>
struct std::hash<grouser::Id> {
  std::size_t operator()(grouser::Id id) const noexcept { return std::hash<std::uint64_t>()(id.value); }
};
