// Finds a trailer that is in one model with the vehicle that tows it.
#pragma once

#include <optional>
#include <vector>

#include "importers/rigging/survey.h"

namespace grouser {

struct TowedPart {
  double front = 1;   ///< The sign of Z at the towing vehicle's end.
  double behind = 0;  ///< The trailer's axles have `front` × Z below this.
  std::vector<int> islands;
};

/// There is a trailer if nothing that rests on the last axles reaches the first, and nothing of the tractor reaches the
/// last. The wheels must have been claimed.
std::optional<TowedPart> findTrailer(const Survey& survey);

}  // namespace grouser
