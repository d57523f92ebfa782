#pragma once

#include <string>

#include "simcore/level/fields/json.h"
#include "simcore/sim/trials/trials.h"

namespace grouser {

/// To three figures or so, or a dash.
std::string figureText(const TrialFigure& figure);

std::string trialTable(const TrialReport& report);
Json trialJson(const TrialReport& report);
/// One file, with its plots drawn in it, that fetches nothing and runs no script.
std::string trialHtml(const TrialReport& report);

}  // namespace grouser
