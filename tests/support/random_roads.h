#pragma once

#include "tests/support/stage.h"

namespace grouser {

/// Bent roads of every sort, thrown across each other on rolling ground, with 20 vehicles. One more road meets the
/// first at 2° to 20°, and another crosses the second 20 to 40 m from a third. Even seeds have buses among the cars.
Stage randomRoads(std::uint64_t seed);

}  // namespace grouser
