// Reads a player's scripted inputs from a CSV table.
#pragma once

#include <string>
#include <vector>

#include "simcore/core/result.h"
#include "simcore/sim/state/input.h"

namespace grouser {

/// The player's inputs from a table, as docs/commands.md describes it. A failure names the line and the cause.
Result<std::vector<TimedEvent>> parseInputs(const std::string& text, std::vector<std::string>& warnings);
Result<std::vector<TimedEvent>> readInputs(const std::string& path, std::vector<std::string>& warnings);

}  // namespace grouser
