#pragma once

#include <vector>

#include "importers/rigging/survey.h"

namespace grouser {

/// Spreads roles from the islands in `anchors` to the islands in `loose` through what touches what: each takes the role
/// that it touches most. Returns those that touch nothing.
std::vector<int> spreadByContact(Survey& survey, const std::vector<int>& anchors, std::vector<int> loose);

}  // namespace grouser
