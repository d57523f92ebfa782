// Decides which end of a vehicle is its front, by a weighted vote of clues in its names, colours and shape.
#pragma once

#include <string>

#include "importers/rigging/survey.h"

namespace grouser {

/// The evidence that a vehicle's front is the survey's +Z rather than its -Z. The caller adds the gun's vote.
struct Heading {
  double votes = 0;    ///< Positive for +Z, negative for -Z. A magnitude of about 3 is convincing.
  std::string reason;  ///< The strongest clue.
};

/// `usual` is 1 or -1: the direction along the survey's Z in which most model files face.
Heading weighHeading(const Survey& survey, double usual);

}  // namespace grouser
