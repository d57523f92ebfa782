// Measures the rate at which a track's texture must scroll to match the distance driven.
#pragma once

#include "simcore/level/geometry/chassis.h"

namespace grouser {

/// The change in UV along one metre of a track's bottom run, going forward. Zero if the track uses only part of a
/// texture that it shares with other parts, since scrolling would then show their texels.
Vec2 trackUvPerMetre(const Model& model, const Chassis& chassis, Side side);

}  // namespace grouser
