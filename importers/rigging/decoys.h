#pragma once

#include "importers/rigging/survey.h"

namespace grouser {

/// Hides colliders and lesser levels of detail, which only their names give away.
void hideNamedDecoys(Survey& survey);

/// Once the running gear is known: hides the ground, boxes round the whole vehicle, and spare parts that lie apart from
/// it or reach into the ground.
void hideStrays(Survey& survey);

}  // namespace grouser
