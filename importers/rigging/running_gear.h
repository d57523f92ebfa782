// Decides whether a vehicle runs on wheels, on tracks or on both, and which of its axles steer.
#pragma once

#include <optional>

#include "importers/rigging/stance.h"

namespace grouser {

/// The evidence for tracks, and against wheels. It gives any belts the role Track, and keeps only the upper wheels that
/// a belt would touch. `hasBelts` is set to whether belts were found.
Evidence weighTracks(Survey& survey, WheelSource source, bool& hasBelts);

/// Looks for belts under all the axles but one at an end. If there are such, it claims them and returns the sign of
/// that end's Z.
std::optional<double> findHalfTrack(Survey& survey);

/// Steers the axles ahead of the widest gap between axles, or the front half if the gaps are even. `places` are the
/// axles' positions from the front. Returns how many steer.
std::size_t steeredAxles(const std::vector<double>& places);

}  // namespace grouser
