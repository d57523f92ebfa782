#pragma once

#include "simcore/level/geometry/chassis.h"

namespace grouser {

/// How a track's texture changes along a metre of its bottom run, going forward. Zero for a track that is mapped onto
/// a corner of the hull's own image, over which it must not scroll.
Vec2 trackUvPerMetre(const Model& model, const Chassis& chassis, Side side);

}  // namespace grouser
