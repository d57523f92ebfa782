// The draw calls and triangles of one frame, for the statistics display.
#pragma once

#include <cstdint>

namespace grouser {

/// Totals over all render passes, including the shadow pass.
struct DrawCounts {
  int calls = 0;
  std::int64_t triangles = 0;
  bool keptShadows = false;  ///< Nothing had moved, so the shadows among these counts were not drawn again.
};

}  // namespace grouser
