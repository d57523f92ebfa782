// One whole hypothesis of what a model is: a stance, completed with a kind, turrets, a front and a size.
#pragma once

#include <optional>

#include "importers/rigging/guess_rig.h"
#include "importers/rigging/stance.h"

namespace grouser {

struct Hypothesis {
  Rig rig;
  Evidence evidence;  ///< That the model is this vehicle, and not scenery.
};

/// `survey` is of the model, with only its decoys hidden. The result has no score above zero unless it can be driven.
Hypothesis completeStance(const Survey& survey, const Stance& stance, const GuessOptions& options);

/// The survey that every hypothesis starts from.
Survey startSurvey(const Model& model, const GuessOptions& options);
/// The island that has the triangle nearest to the point that the user has clicked.
std::optional<int> clickedWheel(const Survey& survey, const GuessOptions& options);

}  // namespace grouser
