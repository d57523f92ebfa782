// Infers the road wheels of a model that has no round parts, from the outline where it meets the ground.
#pragma once

#include <optional>
#include <vector>

#include "importers/rigging/evidence.h"
#include "importers/rigging/survey.h"

namespace grouser {

struct Footing {
  std::vector<WheelStation> stations;  ///< After the turn, with X measured from the middle. They have no islands.
  bool isRails = false;
  Evidence evidence;
};

/// Places road wheels in the arcs on which the model stands, or along two rails, as solid tracks are. `turn` is about
/// X, and `middle` is the X of the plane of symmetry.
std::optional<Footing> findFooting(const Survey& survey, const Mat3& turn, double middle);

}  // namespace grouser
