#pragma once

#include <string>

#include "importers/rigging/survey.h"

namespace grouser {

/// The evidence that the front of a vehicle without a gun is the survey's +Z, and not its -Z.
struct Heading {
  double votes = 0;    ///< Negative for -Z. About 3 is sure.
  std::string reason;  ///< The strongest clue.
};

/// `usual` is 1 or -1: the end that such files mostly point with.
Heading weighHeading(const Survey& survey, double usual);

}  // namespace grouser
