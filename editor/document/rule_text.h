// Puts a rule into words, for the list in the Rules panel.
#pragma once

#include <string>

#include "simcore/level/level.h"
#include "simcore/level/mission/rule_settings.h"

namespace grouser {

/// One line each for "When", for "If" where there are conditions, and for "Do". A missing subject shows as "?".
std::string describeRule(const Level& level, const RuleSettings& rule);

}  // namespace grouser
