// Proposes the directions in which a model's axles may lie, and measures how well it mirrors across each.
#pragma once

#include <vector>

#include "importers/rigging/survey.h"

namespace grouser {

/// Rotations that each turn one such direction onto X: the file's axes, the directions that most edges have, and the
/// principal axes of the surface. The file's +Y stays as near to up as it can.
std::vector<Mat3> proposeAxleFrames(const Survey& survey);

struct Symmetry {
  double middle = 0;  ///< The X of the plane.
  double share = 0;   ///< Of the side view, whose two surfaces mirror each other across that plane.
};
Symmetry measureSymmetry(const Survey& survey);

}  // namespace grouser
