// A stance is a hypothesis of how a vehicle stands: which way is up, which way its axles lie, and where its road wheels
// are. This file proposes stances and scores them.
#pragma once

#include <optional>
#include <vector>

#include "importers/rigging/evidence.h"
#include "importers/rigging/survey.h"

namespace grouser {

/// What the road wheels were found by.
enum class WheelSource {
  Discs,  ///< Round parts.
  Rings,  ///< Circles of edges within larger parts.
  Arcs,   ///< The curves on which the model stands.
  Rails   ///< Two long strips on which it stands.
};

struct Stance {
  Mat3 turn{1};                        ///< From the model to +Y up and the axles along X. Either end may be the front.
  double middle = 0;                   ///< The X of the plane of symmetry, after the turn.
  std::vector<WheelStation> stations;  ///< After the turn, with X measured from `middle`.
  WheelSource source = WheelSource::Discs;
  Evidence evidence;
};

/// The best stance for each way of turning the model, best first. `wheel` is an island that the user says is a wheel.
/// With `only`, no other turn is tried.
std::vector<Stance> proposeStances(const Survey& survey, std::optional<int> wheel = {},
                                   const std::optional<Mat3>& only = {});

/// Moves the survey into a stance's frame, with its origin under the middle of the road wheels, and gives it the
/// stations.
void takeStance(Survey& survey, Stance stance);

}  // namespace grouser
