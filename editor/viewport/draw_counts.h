#pragma once

#include <cstdint>

namespace grouser {

/// Over all passes, the shadows' included.
struct DrawCounts {
  int calls = 0;
  std::int64_t triangles = 0;
};

}  // namespace grouser
