#pragma once

#include <string>

namespace grouser {

/// Times `grouser import` on made towns of three sizes and, if `map` is an .osm file, on that beside SUMO's netconvert.
void registerMapBenchmarks(const std::string& map);

}  // namespace grouser
