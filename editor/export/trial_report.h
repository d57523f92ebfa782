// Formats the results of a vehicle's trials as a text table, JSON or HTML.
#pragma once

#include <string>

#include "simcore/level/fields/json.h"
#include "simcore/sim/trials/trials.h"

namespace grouser {

/// The value to about three significant digits, or a dash if there is no value.
std::string figureText(const TrialFigure& figure);

std::string trialTable(const TrialReport& report, const TrialReport* before = nullptr);
Json trialJson(const TrialReport& report);
/// Reads back the figures and the settings, as the `before` that a report is compared with.
Result<TrialReport> trialFromJson(const Json& json);
/// A self-contained page with inline SVG plots. It loads nothing else and has no scripts.
std::string trialHtml(const TrialReport& report, const TrialReport* before = nullptr);

}  // namespace grouser
