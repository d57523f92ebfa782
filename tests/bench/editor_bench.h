#pragma once

#include <string>

namespace grouser {

/// Times the real window on small and large levels. `map` is an OpenStreetMap file, or else a town is generated.
void registerEditorBenchmarks(const std::string& map);

}  // namespace grouser
