// Lays out the pieces of a row on the land.
#pragma once

#include "simcore/level/geometry/pavement.h"
#include "simcore/level/model_library.h"
#include "simcore/level/roads/network.h"
#include "simcore/level/row_settings.h"

namespace grouser {

/// A longer row has its pieces further apart.
inline constexpr int mostPiecesInRow = 10'000;

/// The pieces of an entity's row. Any that would stand on a road is left out, which leaves gaps at junctions and gates.
/// `road` is the one that the row names, or null.
std::vector<Appearance> piecesOf(const Level& level, const ModelLibrary& models, const Entity& entity, const Land& land,
                                 const Road* road);

/// A number for a piece that stays the same while its row does. It is above the numbers of the junctions' posts.
std::uint64_t pieceNumber(Id row, std::size_t piece);

/// Gives an entity a row of a style, with the collider, the strength and the light that suit it.
RowSettings& makeRow(Entity& entity, RowStyle style);

}  // namespace grouser
