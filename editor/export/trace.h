// Formats the CSV trace of moving bodies that `grouser run --trace` writes.
#pragma once

#include <string>
#include <string_view>

#include "simcore/level/level.h"
#include "simcore/sim/state/snapshot.h"

namespace grouser {

inline constexpr std::string_view traceHeader = "t,id,name,kind,x,y,z,qx,qy,qz,qw,vx,vy,vz\n";

/// A CSV row for each moving body.
std::string traceRows(const Snapshot& snapshot, const Level& level);

/// Escapes text as a CSV cell. Text that a spreadsheet would run as a formula gets an apostrophe in front.
std::string csvCell(std::string_view text);

}  // namespace grouser
