#pragma once

#include <set>

#include "simcore/frame/input.h"

namespace grouser {

/// The keys that are held, as Qt::Key values.
using HeldKeys = std::set<int>;

/// 1 while a key of the first pair is held, -1 for the second pair, and 0 for neither or both.
double axisOf(const HeldKeys& keys, std::pair<int, int> positive, std::pair<int, int> negative);
Input inputFromKeys(const HeldKeys& keys);

}  // namespace grouser
